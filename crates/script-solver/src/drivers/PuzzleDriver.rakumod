# Runs a Raku script for the runner, and calls its routines. ../driver.rs has the protocol.
#
# It uses only documented Raku, and nothing of either compiler front end. The runner gives Raku a
# copy of the script with a few phasers at its end, which hand us its routines: see ../language.rs.
unit module PuzzleDriver;

# `calls` has the script's own calls, each with its object, if it has one, and its arguments.
my class Function { has ($.name, $.code, @.calls) is rw; has $.spent is rw = 0 }
my class Exit is Exception { has $.status; method message { "it exited with status $!status" } }

# What one routine may spend on being reported: a unit for each character, and more for each call.
my constant BUDGET = 50_000;
my ($requests, $events, $typed, $mode, $stop-at, $unit, $main, $is-serving, @stack, @wrappers, %functions);
my $is-traced = True;

sub emit($kind, $json) {
    $*ERR.flush;
    $events.print("\0\x[1]runner\{\"$kind\":$json}\n");
    $events.flush;
}

sub quote(Str $text) {
    my $is-plain = $text.chars == $text.encode.elems && !$text.contains(/<[\x0..\x1f"\\]>/);
    '"' ~ ($is-plain ?? $text !! $text.encode('utf16').list.map(*.fmt('\u%04x')).join) ~ '"'
}

sub encode(Mu \value, $level = 0) {
    die 'the result is nested too deeply' if $level > 90;
    return value.Bool ?? 'true' !! 'false' if value.WHAT =:= Junction;
    value.throw if value ~~ Failure:D;
    return 'null' unless value.DEFINITE;
    given value {
        when Bool { $_ ?? 'true' !! 'false' }
        when Enumeration { quote(.Str) }
        when Int { .Int.Str }
        when Real { .Num.abs < Inf ?? .Num.Str !! quote(.Str) }
        when Str { quote(.Str) }
        when Setty { encode(.keys.sort, $level) }
        when Associative { '{' ~ .sort.map({ quote(.key.Str) ~ ':' ~ encode(.value, $level + 1) }).join(',') ~ '}' }
        when Iterable { '[' ~ .cache.map({ encode($_, $level + 1) }).join(',') ~ ']' }
        default { quote($_ ~~ Cool || .can('Str') > 1 ?? .Str !! 'an object') }
    }
}

sub unquote($token) {
    my $text = $token.substr(1, *-1);
    return $text unless $text.contains('\\');
    my %escape = b => "\b", f => "\f", n => "\n", r => "\r", t => "\t";
    $text.subst(/'\\' [u (....) | (.)]/, { $0.chars == 4 ?? :16(~$0).chr !! %escape{$0} // ~$0 }, :g)
}

# The items of a list from the runner.
sub decode($json) {
    my @open = $[];
    for $json.split("\t") {
        my $token = .ends-with(',') || .ends-with(':') ?? .chop !! $_;
        given $token.substr(0, 1) {
            when '[' | '{' { @open.push([]) }
            when ']' { my $items = @open.pop; @open.tail.push($items) }
            when '}' { my $items = @open.pop; @open.tail.push($items.Hash) }
            when 't' | 'f' { @open.tail.push($token eq 'true') }
            when 'n' { @open.tail.push(Any) }
            when '-' | '0' .. '9' { @open.tail.append($token.split(',').map(*.Numeric)) }
            default { @open.tail.push(unquote($token)) }
        }
    }
    @open[0][0]<>
}

# `value`, with its lists of the types that they have in `sample`.
sub convert(Mu \sample, \value) {
    return value<> unless value ~~ Positional;
    my $is-known = sample ~~ Positional && sample.defined && sample.elems;
    return value<> if sample.WHAT =:= Array && !(value[0] ~~ Positional);
    my \items = value.kv.map(-> $at, $item { convert($is-known ?? sample[min $at, sample.end] !! Nil, $item) }).List;
    return items.eager if sample ~~ Positional && sample !~~ Array;
    (sample ~~ Array ?? sample.WHAT !! Array).new.append(items.map(*.item))
}

sub report-call($function, Capture $given) {
    my @positional = $given.list.map({ $_ ~~ Seq ?? .cache !! $_ ~~ Array ?? .clone !! $_ });
    my @object = $function.code ~~ Method ?? @positional.splice(0, 1) !! ();
    my @names = $given.hash.keys.sort;
    my $sample = (|@positional, |$given.hash{@names}).eager;
    my $arguments = ($sample.first({ $_ ~~ Iterable && .is-lazy }) ?? Nil !! try encode($sample)) // '[]';
    $function.calls.push: %(:@object, :@names, :$sample);
    serve(0, False) if "{$function.name} {+$function.calls}" eq $stop-at;
    $function.spent += 200 + $arguments.chars;
    emit 'Call', qq[\{"function":{quote $function.name},"depth":{+@stack},"context":"Unknown","arguments":$arguments}];
}

# Reports the calls of a routine, unless they are recursive or past its budget.
sub wrap($name, $code) {
    my $function = %functions{$name} //= Function.new(:$name);
    return if $function.code === $code || !$is-traced;
    $function.code = $code;
    @wrappers.push: $code.wrap: sub (|given) is raw {
        my &next = nextcallee;
        return-rw next(|given) if $function.spent > BUDGET || $*THREAD.id != 1 || @stack.first(* === $function);
        report-call($function, given);
        @stack.push($function);
        my \result = do { LEAVE @stack.pop; next(|given) };
        emit 'Return', +@stack;
        result
    }
}

sub is-own($code) { $code.candidates && $code.candidates[0].file !~~ / 'sources/' | ^SETTING | PuzzleDriver / }

# The copy of the script calls this with its outermost scope, and with that of a `unit sub MAIN`.
our sub watch($scope) {
    $unit = $scope unless $unit.defined;
    for $scope.keys.grep(/^ <[& A..Z]>/) -> $key {
        my \value = try $scope{$key};
        if $key eq '&MAIN' { $main //= value }
        elsif value.WHAT ~~ Sub { wrap($key.substr(1), value) if value.defined && is-own(value) && !$key.contains('USAGE') }
        elsif value.HOW ~~ Metamodel::ClassHOW && !$key.starts-with('&') {
            wrap($key ~ "." ~ .name, $_) for value.^methods(:local).grep({ $_ ~~ Method && .name ne 'new' && is-own($_) });
        }
    }
}

sub parameters($code) {
    |$code.candidates.map(*.signature.params.grep({ !.invocant && !(.named && (.slurpy || .type ~~ Bool)) }).List).max(*.elems)
}

# A routine has no text, so its mentions are the words from its declaration to the next one.
sub functions() {
    my @declarations = $*PROGRAM.slurp.subst(/'#' \N*/, '', :g).split(/« [[sub | multi | method | class] \s+]+/);
    %functions.values.sort(*.name).map: -> $function {
        my $name = $function.code.name;
        my @mentions = @declarations.map({ .comb(/\w [\w | '-' <alpha>]*/).List }).grep({ .elems && .[0] eq $name }).flat;
        my @parameters = parameters($function.code).map: { ('*' x .slurpy) ~ .usage-name ~ ('?' x (.optional && !.slurpy)) };
        my @unset = $unit.keys.grep({ /^ <[$@%]> (\w .*) / && ~$0 ∈ @mentions && !try $unit{$_} });
        %(name => $function.name, :@parameters, :@mentions, :@unset)
    }
}

# Runs `body`, and gives the message of what it dies of, or its status if it exits.
sub outcome(&body) {
    body();
    return 0;
    CATCH {
        when Exit { return .status }
        default {
            my $frame = .backtrace.first({ !.is-setting && !.file.contains('PuzzleDriver') });
            return .message ~ ($frame ?? "\nat {$frame.file}:{$frame.line}" !! '');
        }
    }
}

sub answer($name, $index, $wanted, $json) {
    my ($function, $start, $returned, $is-tuple) = %functions{$name}, now, 'null', False;
    my $code = $function.code;
    my %like = $index > 0 && $function.calls ?? $function.calls[min $index - 1, $function.calls.end] !! %(
        object => $code ~~ Method ?? [$code.package.new] !! [],
        names => [parameters($code).grep(*.named).map(*.named_names[0])],
    );
    my \values = convert(%like<sample> // (), decode($json));
    my $outcome = outcome {
        my @names = @(%like<names>).head(values.elems);
        my \result = $code(|@(%like<object>), |values.head(values.elems - @names), |Map.new((@names Z=> values.tail(+@names))));
        ($returned, $is-tuple) = encode(result), result.WHAT =:= List;
    }
    my $error = $outcome ~~ Str ?? $outcome !! $outcome ?? "it exited with status $outcome" !! Nil;
    my $argument = $wanted.contains('argument') ?? encode(values.first(Positional | Associative)) !! 'null';
    emit 'Reply', "[$returned,{encode $is-tuple},$argument,{encode $error},{(now - $start).Num}]";
}

# Hands `@*ARGS` to MAIN through Raku's own parser, and gives the exit status.
sub run-main() {
    my $outcome = outcome { CORE::<&RUN-MAIN>($main, Nil, :in-as-argsfiles) }
    note $outcome if $outcome ~~ Str;
    $outcome ~~ Str ?? 1 !! +$outcome
}

sub take-requests() {
    $is-serving = True;
    while (my $line = $requests.get).defined {
        my ($kind, $rest) = $line.split("\t", 2);
        unless $kind eq 'run' && $rest.starts-with('true') {
            $is-traced = False;
            @wrappers.pop.restore while @wrappers;
        }
        @stack = ();
        given $kind {
            when 'call' { answer(|$rest.split("\t", 4)) }
            when 'list' { emit 'Functions', encode(functions()) }
            when 'run' {
                .spent = 0 for %functions.values;
                @*ARGS = decode($rest.split("\t", 2)[1]);
                emit 'Ended', qq[\{"status":{run-main()}}];
            }
        }
    }
    sleep;
}

our sub serve($status, $is-early) {
    emit 'Ended', encode(%(:$status, is_early => $is-early, has_read => (try $*IN.tell > 0) // False));
    take-requests();
}

our sub reach-end() { serve(0, False) unless $main }

# Raku calls this in place of its own, once the rest of the script has run.
sub RUN-MAIN(&main, Mu $mainline, *%) is export {
    $mainline.sink;
    $main = &main;
    my @options = &main.candidates.map({ |.signature.params.grep({ .named && .type !~~ Bool }).map({ |.named_names }) });
    emit 'Loaded', encode(%(:@options, positional => parameters(&main).grep(!*.named).map(*.usage-name).List));
    take-requests() if $mode eq 'load';
    $is-serving = True;
    serve(run-main(), False);
}

INIT if %*ENV<RUNNER_SCRIPT>:delete -> $path {
    PROCESS::<$PROGRAM-NAME> = $path;
    PROCESS::<$PROGRAM> = $path.IO;
    ($typed, $mode, $stop-at) = %*ENV<RUNNER_TYPED RUNNER_MODE RUNNER_STOP_AT>:delete;
    ($requests, $events) = $*IN, $*OUT;
    PROCESS::<$IN> = open $typed;
    PROCESS::<&EXIT> = -> $status = 0 { $is-serving ?? Exit.new(:$status).throw !! serve(+$status, True) };
}
