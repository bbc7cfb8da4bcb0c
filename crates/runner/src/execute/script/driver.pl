# Loads a Perl script, and calls its functions for the runner. script/mod.rs has the protocol.
package PuzzleDriver;
use strict;
use warnings;
use B ();
use POSIX ();
use Time::HiRes ();

my $file = shift;
open my $requests, '<&:utf8', \*STDIN or die $!;
open my $replies, '>&:utf8', \*STDOUT or die $!;
open STDIN, '<', '/dev/null';
open STDOUT, '>', '/dev/null';
$replies->autoflush;

my %escape = (b => "\b", f => "\f", n => "\n", r => "\r", t => "\t");
my %word = (true => 1, false => 0, null => undef);

# JSON::PP is too slow for `stress`, and the runner's JSON needs no checking.
sub decode {
    my @open = ([]);
    for ($_[0] =~ /"[^"\\]*+(?:\\.[^"\\]*+)*+"|[][{}]|[^][{},:\s]+/g) {
        if (/^"/) {
            my $text = substr $_, 1, -1;
            $text =~ s/\\(?:u(....)|(.))/defined $1 ? chr hex $1 : $escape{$2} || $2/ge;
            push @{$open[-1]}, $text;
        }
        elsif (/^[-\d]/) { push @{$open[-1]}, 0 + $_ }
        elsif ($_ eq '[' || $_ eq '{') { push @open, [] }
        elsif (exists $word{$_}) { push @{$open[-1]}, $word{$_} }
        else { my $items = pop @open; push @{$open[-1]}, $_ eq ']' ? $items : {@$items} }
    }
    return $open[0][0];
}

sub encode {
    my ($value, $depth) = (@_, 0);
    die "the result is nested too deeply\n" if $depth > 90;
    return 'null' unless defined $value;
    return '[' . join(',', map { encode($_, $depth + 1) } @$value) . ']' if ref $value eq 'ARRAY';
    return '{' . join(',', map { encode($_) . ':' . encode($value->{$_}, $depth + 1) } sort keys %$value) . '}'
        if ref $value eq 'HASH';
    my $is_text = ref $value || B::svref_2object(\$value)->FLAGS & B::SVf_POK;
    my $text = "$value";
    return $text if !$is_text && $text =~ /^-?\d/;
    $text =~ s/(["\\\x00-\x1f])/sprintf '\\u%04x', ord $1/ge;
    return qq("$text");
}

# Runs the script's top level, for its `my` variables, until it ends, exits, dies or takes too long.
sub load {
    open my $source, '<', $file or die "$!\n";
    my $code = do { local $/; <$source> };
    seek $source, $code =~ /^\xEF\xBB\xBF/ ? 3 : 0, 0;
    our $compiled;
    my $name = $file =~ tr/"\n//dr;
    my $start = "package main; \$PuzzleDriver::compiled = 1;\n#line 1 \"$name\"\n";
    unshift @INC, sub { $_[1] eq 'the script' ? (\$start, $source) : () };
    no warnings 'once';
    *CORE::GLOBAL::exit = sub { die "it called exit\n" };
    *0 = \(my $program = $file);
    local $SIG{ALRM} = sub { die "its top level took more than 5 s\n" };
    alarm 5;
    do 'the script';
    alarm 0;
    die $@ unless $compiled;
    return ($name, $code, "$@" =~ s/^it called exit\n//r);
}

# The functions that were compiled from `$name`, in any package.
sub functions {
    my ($name, $package) = @_;
    no strict 'refs';
    return map {
        my $code = /^\w+$/ && defined &{"$package$_"} && \&{"$package$_"};
        my $compiled = $code && B::svref_2object($code);
        /::$/ ? ($_ eq 'main::' ? () : functions($name, "$package$_"))
            : $compiled && ($compiled->FILE // '') eq $name && $compiled->START->isa('B::OP')
            ? ("$package$_" =~ s/^main:://r => $code) : ();
    } keys %$package;
}

my ($name, $code, $trouble) = load();
my %functions = functions($name, 'main::');
my (%place, %body);
for (keys %functions) {
    my $short = s/.*:://r;
    ($place{$_}, $body{$_}) = $code =~ /\bsub\s+$short\b(.*?)(?=^[^\s{#]|^\s*sub\s+\w|\z)/ms ? ($-[0], $1) : (0, '');
}
my @described = map {
    my $body = $body{$_} =~ s/(?:^|\s)#.*//gr;
    +{name => $_, mentions => [$body =~ /(?<![\$\@%\w])([A-Za-z_]\w*)/g], parameters => []};
} sort { $place{$a} <=> $place{$b} or $a cmp $b } keys %functions;

sub reply { local ($\, $,); print {$replies} @_, "\n" }

sub answer {
    my ($function, $arguments, $as_list) = @_;
    open my $capture, '>:utf8', \my $printed or die $!;
    my $start = Time::HiRes::time;
    my $returned = eval {
        local *STDOUT = $capture;
        local $_;
        select STDOUT;
        encode($as_list ? [$functions{$function}->(@$arguments)] : scalar $functions{$function}->(@$arguments));
    };
    my ($error, $seconds) = (defined $returned ? undef : "$@", Time::HiRes::time - $start);
    close $capture;
    utf8::decode($printed //= '');
    reply('[', join(',', $returned // 'null', encode($printed), encode($error), $seconds), ']');
}

reply("ready\t", encode({functions => \@described, trouble => $trouble}));
while (defined(my $line = do { local $/ = "\n"; <$requests> })) {
    my ($is_try, @call) = @{decode($line)};
    if (!$is_try) { answer(@call); next }
    my $child = fork // die $!;
    if (!$child) { answer(@call); POSIX::_exit(0) }
    waitpid $child, 0;
    reply('[null,"","it died",0]') if $?;
}
