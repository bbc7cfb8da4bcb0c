# Runs a Perl script for the runner, and calls its functions. ../driver.rs has the protocol.
package PuzzleDriver;
use strict;
use B ();
use IO ();
use Time::HiRes ();

my ($typed, $mode, $stop_at) = map { delete($ENV{"RUNNER_$_"}) =~ /(.*)/s } qw(TYPED MODE STOP_AT SCRIPT);
my (undef, @libraries) = @INC;
# What one function may spend on being reported: a unit for each character, and more for each call.
my $BUDGET = 50_000;
my ($main_pid, $has_compiled, $has_exited, $exit_status) = $$;
my (%lexical, %by_name, %by_address, %spent, %constructed, %is_own_file, %is_ignored, %relay);
our ($depth, $is_hidden, $is_serving, %is_active) = 0;
open my $requests, '<&', \*STDIN or die $!;
open my $events, '>&', \*STDOUT or die $!;
open STDIN, '<', $typed or die $!;
binmode $_ for $requests, $events;

sub emit {
    my ($kind, $json) = @_;
    local ($\, $,, $!);
    utf8::encode(my $line = qq(\0\1runner{"$kind":$json}\n));
    IO::Handle::flush(\*STDOUT);
    print {$events} $line;
    IO::Handle::flush($events);
}

# With `$.` put back, no message of the script's speaks of this handle.
sub next_request { local ($/, $.) = "\n"; return scalar <$requests> }

# The items of a list from the runner, with numbers and text of the kinds that `$like` had.
my %escape = (b => "\b", f => "\f", n => "\n", r => "\r", t => "\t");
my %word = (true => 1, false => 0, null => undef);
sub decode {
    my ($json, $like, @open) = (@_, []);
    for (split /[,:]?[\t\n]/, $json) {
        if (/^[-\d]/) {
            my $big = $like->{big};
            push @{$open[-1]}, map { $big ? $big->new($_) : length > 18 && !/[.eE]/ && 0 + $_ ne $_ ? $_ : 0 + $_ } split /,/;
        }
        elsif (/^"/) {
            my $text = substr $_, 1, -1;
            utf8::decode($text) unless $like->{bytes};
            push @{$open[-1]}, $text =~ s/\\(?:u(....)|(.))/defined $1 ? chr hex $1 : $escape{$2} || $2/ger;
        }
        elsif ($_ eq '[' || $_ eq '{') { push @open, [] }
        elsif (exists $word{$_}) { push @{$open[-1]}, $word{$_} }
        else { my $items = pop @open; push @{$open[-1]}, $_ eq ']' ? $items : {@$items} }
    }
    return @{$open[0][0]};
}

# Also notes in `$like`, if there is one, whether numbers are big and text is bytes.
sub encode {
    my ($value, $like, $level) = @_;
    return 'null' unless defined $value;
    if (my $kind = ref $value) {
        die "the result is nested too deeply\n" if ++$level > 90;
        return '[' . join(',', map { encode($_, $like, $level) } @$value) . ']' if $kind eq 'ARRAY';
        return '{' . join(',', map { encode("$_") . ':' . encode($value->{$_}, $like, $level) } sort keys %$value) . '}'
            if $kind eq 'HASH';
        $like->{big} = $kind if $kind =~ /^Math::Big/;
        $value = "$value" =~ s/^(\S+)\(0x\w+\)\z/a $1 reference/r;
    }
    return $value if !(B::svref_2object(\$value)->FLAGS & B::SVf_POK) && $value =~ /^-?\d/;
    $like->{bytes} = 1 if !utf8::is_utf8($value) && utf8::decode($value) && utf8::is_utf8($value);
    return '"' . $value =~ s/(["\\\x00-\x1f])/sprintf '\\u%04x', ord $1/ger . '"';
}

sub is_own_file {
    my $file = shift;
    return $is_own_file{$file} //= $file ne __FILE__ && -f $file && !grep index($file, "$_/") == 0 && m{^/}, @libraries;
}

sub is_own {
    my $compiled = B::svref_2object(shift);
    return 0 if !${$compiled->START} || $compiled->CvFLAGS & B::CVf_UNIQUE;
    return is_own_file($compiled->FILE) if $compiled->FILE !~ /^\(eval /;
    return $compiled->START->can('stashpv') && $compiled->START->stashpv eq 'main';
}

sub in_variables { map { my $held = $lexical{$_}; $_ => ref $held eq 'REF' ? $$held : $held } keys %lexical }

sub name_of {
    my ($code, %variable) = (shift, reverse in_variables());
    my $compiled = B::svref_2object($code);
    my $name = ($compiled->GV->STASH->NAME . '::' . $compiled->GV->NAME) =~ s/^main:://r;
    return $variable{$code} // ($name =~ /__ANON__/ && $compiled->START->can('line') ? 'sub@' . $compiled->START->line : $name);
}

# The record of a function, under a name that no other has. Its `calls` say how to call it as it is
# listed, and then as the script called it each time.
sub function {
    my ($code, $name) = @_;
    return $by_address{0 + $code} //= do {
        my ($stem, $count) = ($name //= name_of($code), 1);
        $name = "$stem#" . ++$count while $by_name{$name};
        $by_name{$name} = {code => $code, name => $name, calls => [{}]};
    };
}

sub report_call {
    my ($code, $context, @arguments) = @_;
    local ($is_hidden, $@) = 1;
    my ($function, %like) = function($code);
    if ($code == UNIVERSAL::can($arguments[0], $function->{name} =~ s/.*:://r)) {
        $like{object} = shift @arguments;
        my @first = @{$constructed{do { no overloading; "$like{object}" }} // []};
        $like{for_constructor} = @arguments ? 0 + @first : 'all' if @first;
        unshift @arguments, @first;
    }
    # A function with no arguments may read `$_`.
    $like{topic} = @arguments = $_ if !@arguments && defined && !$like{object};
    my $given = eval { encode(\@arguments, \%like) } // '[]';
    push @{$function->{calls}}, \%like;
    serve() if "$function->{name} $#{$function->{calls}}" eq $stop_at;
    $spent{${B::svref_2object($code)->START}} += 200 + length $given;
    $context = $context ? 'List' : defined $context ? 'Scalar' : 'Void';
    emit(Call => '{"function":' . encode($function->{name}) . qq(,"depth":$depth,"context":"$context","arguments":$given}));
}

# Before Perl 5.38, `goto` gives a function that is written in C the wrong context. This calls it
# from the caller's own package and line, where `reduce` looks for $a and $b.
sub relay {
    local ($@, $^P);
    return $relay{"@_"} //= eval qq(package $_[0];\n#line $_[2] "$_[1]"\nsub { &{+shift} });
}

# As DB::sub, this gets every call. It reports those of the script's own functions, unless they are
# recursive, inside a constructor, or past the function's budget.
sub trace {
    my $code = \&$DB::sub;
    goto &$code if !ref $DB::sub && $is_ignored{$DB::sub};
    if (!ref $DB::sub && $DB::sub =~ /(.*)::new\z/ && !$is_hidden && is_own_file($INC{"$1.pm" =~ s{::}{/}gr} // $0)) {
        # The `new` of a `class` calls its blocks with a bare hash, which no Perl code may copy.
        local ($is_hidden, $^P) = (1, 0);
        my (undef, @arguments) = @_;
        my $object = &$code;
        no overloading;
        $constructed{$object} = \@arguments;
        return $object;
    }
    my $compiled = B::svref_2object($code);
    if ($compiled->XSUB) {
        unshift @_, $code;
        goto &{relay((caller -1)[0 .. 2])};
    }
    goto &$code if $is_hidden || $is_active{0 + $code} || $$ != $main_pid;
    if (!is_own($code) || $spent{${$compiled->START}} > $BUDGET) {
        $is_ignored{$DB::sub} = 1 unless ref $DB::sub;
        goto &$code;
    }
    report_call($code, wantarray, @_);
    my @result = do {
        local ($depth, $is_active{0 + $code}) = ($depth + 1, 1);
        wantarray ? &$code : defined wantarray ? scalar &$code : do { &$code; () };
    };
    local $is_hidden = 1;
    emit(Return => $depth) if $$ == $main_pid;
    return wantarray ? @result : $result[0];
}

sub DB::lsub :lvalue { no strict 'refs'; &$DB::sub }

sub in_package {
    my ($package) = @_;
    no strict 'refs';
    return map {
        /::$/ ? ($_ eq 'main::' ? () : in_package("$package$_"))
            : /^\w+$/ && defined &{"$package$_"} ? ("$package$_" =~ s/^main:://r => \&{"$package$_"}) : ();
    } keys %$package;
}

# A function's parameters, from its text as B::Deparse writes it. `*` stands for the rest of `@_`.
sub parameters {
    my ($text) = @_;
    if (my ($signature) = $text =~ /^\s*(?::\s*\w+\s*)*\(([^)]*\w[^)]*)\)/) {
        return map { /^\s*([\$\@%])(\w+)(\s*\S)?/ ? ($1 eq '$' ? '' : '*') . $2 . ($3 ? '?' : '') : () } split /,/, $signature;
    }
    return if $text !~ /\@_\b|\$#?_\b|\$ARG\b|\b(?:shift|pop)\(\)/;
    my $list = join ',', $text =~ /\bmy (\$\w+) = (?:shift\b|\$_\[\d\])/g, $text =~ /\bmy ?(\([^)]*\)|[\@%]\w+) = \@_/;
    return (map({ /^\$(\w+)/ ? "$1?" : /^[\@%](\w+)/ ? "*$1" : '_?' } $list =~ /([\$\@%]\w+|undef)/g), '*');
}

# The variables from outside a function that it uses, and that have no value.
sub unset {
    my ($names, $values) = map [$_->ARRAY], B::svref_2object(shift)->PADLIST->ARRAY;
    return map $names->[$_]->PV, grep {
        my $held = $names->[$_]->can('PV') && $names->[$_]->FLAGS & B::SVf_FAKE && $values->[$_]->object_2svref;
        ref $held eq 'ARRAY' ? !@$held : ref $held eq 'HASH' ? !%$held : ref $held eq 'SCALAR' && !defined $$held;
    } 1 .. $#$names;
}

sub functions {
    require B::Deparse;
    my %all = (in_package('main::'), in_variables());
    delete @all{grep ref $all{$_} ne 'CODE' || /::new$/, keys %all};
    # Memoize puts a function of its own under the script's name.
    $all{$_} = eval { Memoize::unmemoize($all{$_}) } // $all{$_} for grep $INC{'Memoize.pm'}, keys %all;
    return map {
        my ($function, $text) = (function($all{$_}, $_), eval { B::Deparse->new->coderef2text($all{$_}) } // '@_');
        my @parameters = parameters($text);
        if ($parameters[0] =~ /^(self|class)\b/) {
            $function->{calls}[0] = {object => s/::\w+$//r, $1 eq 'self' ? (for_constructor => 0) : ()};
            shift @parameters;
        }
        # A variable may share a function's name.
        my @mentions = map "$_", $text =~ /(?<![\w\$\@%])(\w+)/g, $text =~ /(\$\w+)/g;
        +{name => $function->{name}, parameters => \@parameters, mentions => \@mentions, unset => [unset($all{$_})]};
    } sort grep { is_own($all{$_}) } keys %all;
}

sub answer {
    my ($name, $index, $wanted, $json) = @_;
    functions() unless $by_name{$name};
    my ($code, $calls) = @{$by_name{$name}}{qw(code calls)};
    my $like = $calls->[$index] // $calls->[-1];
    my @arguments = decode($json, $like);
    my ($argument) = $wanted =~ /argument/ ? grep ref, @arguments : ();
    my ($start, $pid, $is_list, $returned, $error) = (Time::HiRes::time, $$, scalar $wanted =~ /list/, 'null');
    $exit_status = 0;
    CALL: {
        local ($is_serving, $_) = ($pid, $like->{topic} ? shift @arguments : $arguments[0]);
        $returned = eval {
            my ($count, @object) = ($like->{for_constructor}, $like->{object} // ());
            @object = (ref $object[0] || $object[0])->new(splice @arguments, 0, $count eq 'all' ? 0 + @arguments : $count) if defined $count;
            encode($is_list ? [$code->(@object, @arguments)] : scalar $code->(@object, @arguments));
        } // do { $error = "$@" =~ s/^\t.*PuzzleDriver.*\n| at \S*PuzzleDriver.pm line \d+\.//gmr; 'null' };
    }
    CORE::exit if $$ != $pid;
    $error = "it exited with status $exit_status" if $exit_status;
    emit(Reply => '[' . join(',', $returned, $is_list ? 'true' : 'false', encode($argument), encode($error), Time::HiRes::time - $start) . ']');
}

sub serve {
    # Perl puts `$DB::sub` back as it leaves a call, so that variable must outlive the tracer.
    my $current = \$DB::sub;
    undef *DB::sub;
    *DB::sub = $current;
    my ($is_early, $has_read) = map { $_ ? 'true' : 'false' } $has_exited || $?, sysseek(STDIN, 0, 1) > 0;
    emit(Ended => qq({"status":$?,"is_early":$is_early,"has_read":$has_read}));
    while (defined(my $line = next_request())) {
        my ($kind, @request) = split /\t/, $line, 5;
        $kind eq 'call' ? answer(@request) : emit(Functions => encode([functions()]));
    }
    kill KILL => $$;
}

# Runs the compiled script in a fork for each request. It returns only in a fork, and says if that is traced.
sub run_in_forks {
    # The runner has passed one word, to learn whether the script decodes its arguments as it compiles.
    my $like = {bytes => !utf8::is_utf8($ARGV[0])};
    # The forks share each file's offset, which `__DATA__` needs to be put back.
    my $data_offset = tell main::DATA;
    emit(Loaded => 'null');
    while (defined(my $line = next_request())) {
        my (undef, $is_traced, $words) = split /\t/, $line, 3;
        my $child = fork // die "cannot fork: $!\n";
        if (!$child) {
            ($main_pid, @ARGV) = ($$, decode($words, $like));
            sysseek STDIN, 0, 0;
            seek main::DATA, $data_offset, 0 if $data_offset > 0;
            return $is_traced eq 'true';
        }
        waitpid $child, 0;
        emit(Ended => '{"status":' . ($? & 127 ? -($? & 127) : $? >> 8) . '}');
    }
    kill KILL => $$;
}

*CORE::GLOBAL::exit = sub (;$) {
    ($has_exited, $exit_status) = (1, $_[0] // 0);
    $is_serving == $$ ? last CALL : CORE::exit $exit_status;
};

# As the first to be compiled, this runs after the script's own END blocks.
END { serve() if $has_compiled && $mode ne 'load' && $$ == $main_pid && !$is_serving }

# The script has compiled. This holds on to its `my` variables and subs, which it may call.
INIT {
    my ($names, $values) = map [$_->ARRAY], B::main_cv->PADLIST->ARRAY;
    for (grep { $names->[$_]->can('PV') && $values->[$_]->isa('B::SV') } 1 .. $#$names) {
        $lexical{$1} = $values->[$_]->object_2svref if $names->[$_]->PV =~ /^(?|&(\w+)|(\$\w+))/;
    }
    $has_compiled = 1;
    *DB::sub = \&trace if $mode ne 'load' || run_in_forks();
}
$^P = 1;
