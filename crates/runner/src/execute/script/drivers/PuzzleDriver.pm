# Watches a Perl script, and calls its functions for the runner. ../driver.rs has the protocol.
package PuzzleDriver;
use strict;
use B ();
use IO ();
use Time::HiRes ();

my ($typed, $stop_at, $scratch) = map { delete($ENV{"RUNNER_$_"}) =~ /(.*)/s } qw(TYPED STOP_AT SCRATCH);
my (undef, @libraries) = @INC;
my ($main_pid, $has_exited, $exit_status, %lexical, %named, %by_address, %spent, %made, %own, %is_ignored, %relay) = $$;
our ($depth, $is_hidden, $is_serving, %active) = 0;
open my $requests, '<&', \*STDIN or die $!;
open my $events, '>&', \*STDOUT or die $!;
open STDIN, '<', $typed or die $!;
binmode $_ for $requests, $events;

sub emit {
    local ($\, $,, $!);
    utf8::encode(my $line = qq(\0\1runner{"$_[0]":$_[1]}\n));
    IO::Handle::flush(\*STDOUT);
    print {$events} $line;
    IO::Handle::flush($events);
}

# JSON::PP is too slow for `stress`, and the runner's JSON needs no checking.
my %escape = (b => "\b", f => "\f", n => "\n", r => "\r", t => "\t");
my %word = (true => 1, false => 0, null => undef);
sub decode {
    my ($json, $function, @open) = (@_, []);
    $json =~ s/\\(["\\])/sprintf '\\u%04x', ord $1/ge;
    for ($json =~ /"[^"]*"|[][{}]|[-\d][-+.eE\d, ]*|[a-z]+/ga) {
        if (/^[-\d]/) {
            my ($big, @numbers) = ($function->{big}, split ' ', tr/,/ /r);
            push @{$open[-1]}, map { $big ? $big->new($_) : length > 18 && !/[.eE]/ && 0 + $_ ne $_ ? $_ : 0 + $_ } @numbers;
        }
        elsif (/^"/) {
            my $text = substr $_, 1, -1;
            utf8::decode($text) unless $function->{takes_bytes};
            push @{$open[-1]}, $text =~ s/\\(?:u(....)|(.))/defined $1 ? chr hex $1 : $escape{$2} || $2/ger;
        }
        elsif ($_ eq '[' || $_ eq '{') { push @open, [] }
        elsif (exists $word{$_}) { push @{$open[-1]}, $word{$_} }
        else { my $items = pop @open; push @{$open[-1]}, $_ eq ']' ? $items : {@$items} }
    }
    return @{$open[0][0]};
}

# Also notes in `$function`, if there is one, what form its numbers and its text have.
sub encode {
    my ($value, $function, $level) = @_;
    return 'null' unless defined $value;
    if (my $kind = ref $value) {
        die "the result is nested too deeply\n" if ++$level > 90;
        return '[' . join(',', map { encode($_, $function, $level) } @$value) . ']' if $kind eq 'ARRAY';
        return '{' . join(',', map { encode("$_") . ':' . encode($value->{$_}, $function, $level) } sort keys %$value) . '}'
            if $kind eq 'HASH';
        $function->{big} = $kind if $kind =~ /^Math::Big/;
        $value = $kind eq 'CODE' ? '&' . name_of($value) : "$value" =~ s/^(\S+)\(0x\w+\)\z/a $1 reference/r;
    }
    return $value if !(B::svref_2object(\$value)->FLAGS & B::SVf_POK) && $value =~ /^-?\d/;
    $function->{takes_bytes} = 1 if !utf8::is_utf8($value) && utf8::decode($value) && utf8::is_utf8($value);
    return '"' . $value =~ s/(["\\\x00-\x1f])/sprintf '\\u%04x', ord $1/ger . '"';
}

sub is_own_file { my $file = shift; $own{$file} //= $file ne __FILE__ && -f $file && !grep index($file, "$_/") == 0 && m{^/}, @libraries }

sub is_own {
    my $compiled = B::svref_2object(shift);
    return 0 if !${$compiled->START} || $compiled->CvFLAGS & B::CVf_UNIQUE;
    return $compiled->FILE =~ /^\(eval / ? $compiled->START->can('stashpv') && $compiled->START->stashpv eq 'main' : is_own_file($compiled->FILE);
}

sub in_variables { map { my $held = $lexical{$_}; $_ => ref $held eq 'REF' ? $$held : $held } keys %lexical }

sub name_of {
    my ($code, %variable) = (shift, reverse in_variables());
    my $compiled = B::svref_2object($code);
    my $name = ($compiled->GV->STASH->NAME . '::' . $compiled->GV->NAME) =~ s/^main:://r;
    return $variable{$code} // ($name =~ /__ANON__/ && $compiled->START->can('line') ? 'sub@' . $compiled->START->line : $name);
}

# The record of a function, under a name that no other has.
sub function {
    my ($code, $name) = @_;
    return $by_address{0 + $code} //= do {
        my ($stem, $count) = ($name //= name_of($code), 1);
        $name = "$stem#" . ++$count while $named{$name};
        $named{$name} = {code => $code, name => $name};
    };
}

# Reports a call, unless it is a recursive one.
sub enter {
    my ($code, $context, @arguments) = @_;
    my $body = ${B::svref_2object($code)->START};
    return if $$ != $main_pid || $active{0 + $code};
    local ($is_hidden, $@) = 1;
    my ($function, $made) = function($code);
    if ($code == UNIVERSAL::can($arguments[0], $function->{name} =~ s/.*:://r)) {
        $function->{object} //= $arguments[0];
        $made = $made{do { no overloading; shift @arguments }};
    }
    serve() if $function->{name} eq $stop_at;
    my $given = eval { encode([$made, [@arguments ? @arguments : $_ // ()], {}], $function) } // '[null,[],{}]';
    $function->{takes_topic} = !@arguments && defined $_;
    $spent{$body} += 100 + length $given;
    $context = $context ? 'List' : defined $context ? 'Scalar' : 'Void';
    emit(Call => '{"function":' . encode($function->{name}) . qq(,"depth":$depth,"context":"$context","arguments":$given}));
}

sub is_constructor {
    my ($code, $class) = @_;
    return !ref $DB::sub && $DB::sub =~ /::new\z/ && !ref $class && is_own_file($INC{"$class.pm" =~ s{::}{/}gr} // $0);
}

# Before Perl 5.38, `goto` gives a function that is written in C the wrong context. This calls it
# from the caller's own package and line, where `reduce` looks for $a and $b.
sub relay {
    local ($@, $^P);
    return $relay{"@_"} //= eval qq(package $_[0];\n#line $_[2] "$_[1]"\nsub { &{+shift} });
}

sub DB::sub {
    my $code = \&$DB::sub;
    goto &$code if !ref $DB::sub && $is_ignored{$DB::sub};
    if (B::svref_2object($code)->XSUB) {
        unshift @_, $code;
        goto &{relay((caller -1)[0 .. 2])};
    }
    goto &$code if $is_hidden;
    if (is_constructor($code, $_[0])) {
        local $is_hidden = 1;
        my (undef, @arguments) = @_;
        my $object = &$code;
        no overloading;
        return (($made{$object} = \@arguments) && $object);
    }
    my $is_wanted = is_own($code) && $spent{${B::svref_2object($code)->START}} < 20_000;
    $is_ignored{$DB::sub} = !$is_wanted unless ref $DB::sub || $DB::sub =~ /::new\z/;
    goto &$code unless $is_wanted && enter($code, wantarray, @_);
    my @result = do {
        local ($depth, $active{0 + $code}) = ($depth + 1, 1);
        wantarray ? &$code : defined wantarray ? scalar &$code : do { &$code; () };
    };
    local ($is_hidden, $@) = 1;
    my $context = wantarray;
    emit(Return => "[$depth," . (defined $context && eval { encode([$context ? \@result : $result[0]]) } || '[]') . ']') if $$ == $main_pid;
    return wantarray ? @result : $result[0];
}

sub in_package {
    my ($package) = @_;
    no strict 'refs';
    return map {
        /::$/ ? ($_ eq 'main::' ? () : in_package("$package$_"))
            : /^\w+$/ && defined &{"$package$_"} ? ("$package$_" =~ s/^main:://r => \&{"$package$_"}) : ();
    } keys %$package;
}

# Each function that exists, with its parameters as Perl itself writes them. `@_` stands for unnamed ones.
sub existing {
    require B::Deparse;
    my %all = (in_package('main::'), in_variables());
    # Memoize puts a function of its own under the script's name.
    $all{$_} = eval { Memoize::unmemoize($all{$_}) } // $all{$_} for grep ref $all{$_} eq 'CODE' && $INC{'Memoize.pm'}, keys %all;
    return map {
        my ($function, $text) = (function($all{$_}, $_), eval { B::Deparse->new->coderef2text($all{$_}) } // '($self, @_)');
        my ($list) = $text =~ /^\s*\(([^)]*\w[^)]*)\)/;
        $list //= join ',', $text =~ /\bmy (\$\w+) = (?:shift\b|\$_\[\d\])/g, $text =~ /\bmy ?(\([^)]*\)|[\@%]\w+) = \@_/;
        my @names = $list =~ /(?:^|[,(])\s*([\$\@%]\w+|undef)/g;
        $function->{object} //= $_ =~ s/::\w+$//r, $function->{is_made} = shift(@names) eq '$self' if $names[0] =~ /^\$(?:self|class)$/;
        @names = '@_' if !@names && $text =~ /\@_\b|\$#?_\b|\$ARG\b|\b(?:shift|pop)\(\)/;
        +{name => $function->{name}, parameters => \@names};
    } sort grep { ref $all{$_} eq 'CODE' && !/::new$/ && is_own($all{$_}) } keys %all;
}

sub answer {
    my ($function, $wanted, $json) = ($named{$_[0]}, $_[1], $_[2]);
    my ($made, $arguments) = decode($json, $function);
    my ($start, $pid, $returned, $error) = (Time::HiRes::time, $$, 'null');
    $exit_status = 0;
    CALL: {
        local ($is_serving, $_) = ($pid, $arguments->[0]);
        $returned = eval {
            my @object = $function->{object} // ();
            @object = (ref $object[0] || $object[0])->new(@{$made // []}) if $made || $function->{is_made};
            my ($changed) = grep ref, @$arguments;
            @$arguments = () if $function->{takes_topic};
            my $value = $wanted eq 'List' ? [$function->{code}->(@object, @$arguments)] : $function->{code}->(@object, @$arguments);
            encode($wanted eq 'Argument' ? $changed : $value);
        } // do { $error = "$@" =~ s/^\t.*PuzzleDriver.*\n| at \S*PuzzleDriver.pm line \d+\.//gmr; 'null' };
    }
    CORE::exit if $$ != $pid;
    $error = "it exited with status $exit_status" if $exit_status;
    emit(Reply => "[$returned," . encode($error) . ',false,' . (Time::HiRes::time - $start) . ']');
}

sub serve {
    my $stopped = $has_exited || $? ? 'true' : 'false';
    local ($is_hidden, $depth, %active) = (1, 1);
    my $functions = encode([$scratch ? existing() : ()]);
    chdir $scratch if $scratch;
    emit(Ready => "[$stopped," . (sysseek(STDIN, 0, 1) > 0 ? 'true' : 'false') . ",$functions]");
    # With `$.` put back, no message of the script's speaks of this handle.
    while (defined(my $line = do { local ($/, $.) = "\n"; <$requests> })) {
        my ($explores, @request) = split /\t/, $line, 4;
        if ($explores eq 'false') { undef *DB::sub if defined &DB::sub; answer(@request); next }
        if (my $child = fork) { waitpid $child, 0; emit(Reply => '[null,"it died",false,0]') if $? != 9; next }
        ($main_pid, $is_hidden, %spent, %is_ignored) = ($$, 0);
        answer(@request);
        kill KILL => $$;
    }
    kill KILL => $$;
}

*CORE::GLOBAL::exit = sub (;$) {
    ($has_exited, $exit_status) = (1, $_[0] // 0);
    $is_serving == $$ ? last CALL : CORE::exit $exit_status;
};

# The script has compiled. This holds on to its `my` variables and subs, and waits for its end.
INIT {
    my ($names, $values) = map [$_->ARRAY], B::main_cv->PADLIST->ARRAY;
    for (grep { $names->[$_]->can('PV') && $values->[$_]->isa('B::SV') } 1 .. $#$names) {
        $lexical{$1} = $values->[$_]->object_2svref if $names->[$_]->PV =~ /^(?|&(\w+)|(\$\w+))/;
    }
    local $^P = 0;
    eval 'END { at_end() }';
}
sub at_end { serve() if $$ == $main_pid && !$is_serving }
$^P = 1;
