# Watches a Raku script, and calls its routines for the runner. ../driver.rs has the protocol.
use nqp;

my class Function { has ($.name, $.code, $.object, $.sample) is rw }
my class Exit is Exception { has $.status; method message { "it exited with status $!status" } }
my ($requests, $events, $stop-at, $scratch, $is-serving, $is-quiet, $main, @listed, @stack, %named, %by-object, %spent);

sub emit($kind, $json) {
    $events.print("\0\x[1]runner\{\"$kind\":$json}\n");
    $events.flush;
}

sub encode(Mu \value, $level = 0) {
    die 'the result is nested too deeply' if $level > 90;
    return value.Bool ?? 'true' !! 'false' if nqp::istype(value, Junction);
    value.throw if nqp::istype(value, Failure);
    return 'null' unless nqp::isconcrete(nqp::decont(value));
    given value {
        when Bool { $_ ?? 'true' !! 'false' }
        when Enumeration { encode(.Str) }
        when Int { .Int.Str }
        when Real { .Num.abs < Inf ?? .Num.Str !! encode(.Str) }
        when Str { Rakudo::Internals::JSON.to-json(.Str) }
        when Setty { encode(.keys.sort, $level) }
        when Associative { '{' ~ .sort.map({ encode(.key.Str) ~ ':' ~ encode(.value, $level + 1) }).join(',') ~ '}' }
        when Iterable { '[' ~ .cache.map({ encode($_, $level + 1) }).join(',') ~ ']' }
        when Code { encode('&' ~ name-of($_)) }
        when Cool { encode(.Str) }
        default { encode(.can('Str') > 1 ?? .Str !! 'an object') }
    }
}

# `value`, with its lists of the types that they have in `sample`.
sub mould(Mu \sample, \value) {
    return value<> unless value ~~ Positional;
    return value.map({ mould(Nil, $_) }).Array unless sample ~~ Positional && sample.defined;
    my \items = value.kv.map(-> $at, $item { mould(sample[min $at, max 0, sample.end], $item) }).List;
    sample ~~ Array ?? sample.WHAT.new.append(items.map(*.item)) !! items.eager
}

sub name-of($code) { $code ~~ Method ?? "{$code.package.^name}.{$code.name}" !! (try $code.name) || "sub\@{$code.line}" }

# The record of a routine, under a name that no other has. Each entry to a block clones the named ones in it.
sub function($code) {
    %by-object{(try $code.name) ?? $code.static_id !! nqp::objectid(nqp::decont($code))} //= do {
        my $stem = name-of($code);
        my $name = ($stem, |(2 .. %named + 2).map({ "$stem#$_" })).first({ !%named{$_} });
        %named{$name} = Function.new(:$name, :$code);
    }
}

# Makes a call. It is reported, unless it is recursive or its routine has been seen enough.
sub watched($code, Capture $given, &call) is raw {
    return-rw call() if $*THREAD.id != 1 || (%spent{$code.static_id} // 0) > 20_000;
    my $function = function($code);
    return-rw call() if @stack.first(* === $function);
    my @positional = $given.list;
    my $made;
    if $code ~~ Method {
        $function.object //= [my \object = @positional.shift];
        $made = object.defined ?? [object.Capture.hash.item] !! Nil;
    }
    $function.code = $code;
    $function.sample = @positional.map({ $_ ~~ Seq ?? .cache !! $_ ~~ Array ?? .clone !! $_ }).List.eager;
    serve(False) if $function.name eq $stop-at;
    my $arguments = (try encode(($made, $function.sample, $given.hash))) // '[null,[],{}]';
    %spent{$code.static_id} += 200 + $arguments.chars;
    emit 'Call', qq[\{"function":{encode $function.name},"depth":{+@stack},"context":"Unknown","arguments":$arguments}];
    @stack.push($function);
    my \result = do { LEAVE @stack.pop; call() };
    my $is-plain = !nqp::istype(result, Seq) && !nqp::istype(result, Failure);
    emit 'Return', "[{+@stack},[{($is-plain && try encode(result)) || ''}]]";
    result
}

# Unlike `wrap`, this keeps each closure with its own variables.
my role Watched {
    method CALL-ME(|given) is raw {
        my $body := nqp::getattr(self, Code, '$!do');
        $is-quiet ?? $body(|given) !! watched(self, given, { $body(|given) })
    }
}

sub watch($code) {
    if $code ~~ Routine && $code.is_dispatcher {
        $code.wrap(sub (|given) is raw { my &next = nextcallee; $is-quiet ?? next(|given) !! watched($code, given, { next(|given) }) });
    }
    else { $code does Watched }
}

sub answer($name, $wanted, $json) {
    my ($function, $start, $error, $is-declined) = %named{$name}, nqp::time();
    my ($made, $positional, $named) = Rakudo::Internals::JSON.from-json($json);
    my $is-main = $function.code === $main;
    @*ARGS = @$positional if $is-main;
    my \arguments = $is-main ?? $positional.map(&val).List !! mould($function.sample // (), $positional);
    my $returned = do {
        my @object = $made ?? $function.object[0].WHAT.new(|$made[0].map({ .key => .value<> }).Map) !! @($function.object // ());
        my $given = \(|@object, |arguments, |$named.map({ .key => .value<> }).Map);
        CATCH {
            when Exit { $error = .message if .status }
            default {
                # A constraint has refused the input itself, and not something that the script made of it.
                $is-declined = $_ ~~ X::Multi::NoMatch | X::TypeCheck::Binding::Parameter
                    && (!$function.code.cando($given) || .?constraint && arguments.first(* eqv .got, :k).defined);
                my $frame = .backtrace.first({ !.is-setting && !.file.contains('PuzzleDriver') });
                $error = .message ~ ($frame && "\nat {$frame.file}:{$frame.line}" || '');
            }
        }
        my \result = $function.code.(|$given);
        result.sink if $is-main;
        $is-main ?? 'null'
            !! $wanted eq 'Argument' ?? encode(arguments.first(Positional | Associative))
            !! encode($wanted eq 'List' && result.WHAT !=:= List ?? Nil !! result);
    }
    emit 'Reply', "[{$returned ~~ Str ?? $returned !! 'null'},{encode $error},{encode ?$is-declined},{(nqp::time() - $start) / 1e9}]";
}

sub serve($stopped) {
    ($is-serving, $is-quiet) = True, True;
    my @functions = @listed.map: -> $code {
        my $function = function($code);
        $function.object //= [$code.package.new] if $scratch && $code ~~ Method;
        my @longest = |$code.candidates.map(*.signature.params.grep({ !.invocant && !(.named && (.slurpy || .type ~~ Bool)) }).List).max(*.elems);
        my @parameters = flat @longest.map({ .named ?? .named_names.map(':' ~ *) !! .slurpy ?? '*' !! .usage-name });
        %(name => $function.name, :@parameters)
    }
    chdir $scratch if $scratch;
    emit 'Ready', encode(($stopped, (try $*IN.tell > 0) // False, @functions));
    while (my $line = $requests.get).defined {
        my ($explores, @request) = $line.split("\t", 4);
        ($is-quiet, @stack, %spent) = $explores eq 'false';
        answer(|@request);
    }
    nqp::exit(0);
}

sub is-watchable(Mu \code) {
    return False unless nqp::istype(code, Block) && nqp::isconcrete(code) && try code.signature.params;
    return code.arity > 0 && code.signature.params[0].name ne '$_' unless nqp::istype(code, Routine);
    my $is-accessor = code ~~ Method && code.package.HOW !~~ Metamodel::ClassHOW;
    !(code ~~ Regex | Submethod || $is-accessor || code.name eq 'new' || code.multi && !code.is_dispatcher)
}

sub EXPORT(|) {
    ($requests, $events, $stop-at, $scratch) = $*IN, $*OUT, |(%*ENV<RUNNER_STOP_AT RUNNER_SCRATCH>:delete);
    PROCESS::<$IN> = open %*ENV<RUNNER_TYPED>:delete;
    PROCESS::<&EXIT> = -> $status = 0 { $is-serving ?? Exit.new(:$status).throw !! serve(True) };
    # Once the script has compiled, the compiler knows all of its code, however deeply that is nested.
    my $world := $*W;
    $world.add_phaser($*LANG, 'CHECK', {
        my @compiled = (^nqp::scobjcount($world.sc)).map({ nqp::scgetobj($world.sc, $_) }).grep(&is-watchable);
        my @outermost = nqp::hllize($*UNIT.symtable).values.map({ nqp::hllize($_)<value><> }).grep({ nqp::istype($_, Sub) && is-watchable($_) });
        my @imported = @outermost.grep({ $_ !(elem) @compiled && .file !~~ / '#sources/' | ^SETTING / });
        @listed = |@compiled.grep({ $_ ~~ Method || $_ (elem) @outermost }), |@imported;
        $main = @listed.first(*.name eq 'MAIN');
        watch($_) for |@compiled, |@imported;
        nqp::unshift(nqp::gethllsym('Raku', '@END_PHASERS'), { serve(Nil) });
    });
    Map.new
}
