# Loads a Perl script, and calls its functions for the runner. script/mod.rs has the protocol.
package PuzzleDriver;
use strict;
use warnings;

# First, so that Carp and other modules leave through these too.
BEGIN {
    no warnings 'once';
    *CORE::GLOBAL::exit = sub { goes_on() or CORE::die "it called exit\n" };
    *CORE::GLOBAL::die = sub { goes_on() or goto &CORE::die };
}
use B ();
use POSIX ();
use Time::HiRes ();

my $file = shift;
my $name = $file =~ tr/"\n//dr;
open my $requests, '<&', \*STDIN or die $!;
open my $replies, '>&', \*STDOUT or die $!;
open STDIN, '<', '/dev/null';
open STDOUT, '>', '/dev/null';
binmode $_ for $requests, $replies;
$replies->autoflush;

my %escape = (b => "\b", f => "\f", n => "\n", r => "\r", t => "\t");
my %word = (true => 1, false => 0, null => undef);

# JSON::PP is too slow for `stress`, and the runner's JSON needs no checking.
sub decode {
    my @open = ([]);
    for ($_[0] =~ /"[^"\\]*+(?:\\.[^"\\]*+)*+"|[][{}]|[-\d][-+.eE\d, ]*|[a-z]+/ga) {
        if (/^[-\d]/) { push @{$open[-1]}, map 0 + $_, split ' ', tr/,/ /r }
        elsif (/^"/) {
            utf8::decode(my $text = substr $_, 1, -1);
            $text =~ s/\\(?:u(....)|(.))/defined $1 ? chr hex $1 : $escape{$2} || $2/ge;
            push @{$open[-1]}, $text;
        }
        elsif ($_ eq '[' || $_ eq '{') { push @open, [] }
        elsif (exists $word{$_}) { push @{$open[-1]}, $word{$_} }
        else { my $items = pop @open; push @{$open[-1]}, $_ eq ']' ? $items : {@$items} }
    }
    return $open[0][0];
}

# Text is characters, unless the script has made bytes of UTF-8 of it.
sub characters { utf8::decode($_[0]) unless utf8::is_utf8($_[0]); $_[0] }

# STDOUT is tied to this. `print` then returns a value of its own, which is never taken for an answer.
my $printed;
sub TIEHANDLE { bless [] }
sub PRINT { shift; $printed .= characters(join($, // '', map $_ // '', @_) . ($\ // '')); \$printed }
sub PRINTF { my (undef, $format, @values) = @_; no warnings; $printed .= characters(sprintf $format, @values); \$printed }
sub WRITE { $printed .= characters($_[1]); \$printed }
sub BINMODE { 1 }
sub FILENO { 1 }

sub encode {
    my ($value, $depth) = (@_, 0);
    return 'null' unless defined $value;
    if (my $kind = ref $value) {
        die "the result is nested too deeply\n" if $depth > 90;
        return 'null' if $kind eq 'SCALAR' && $value == \$printed;
        return '[' . join(',', map { encode($_, $depth + 1) } @$value) . ']' if $kind eq 'ARRAY';
        return '{' . join(',', map { encode($_) . ':' . encode($value->{$_}, $depth + 1) } sort keys %$value) . '}'
            if $kind eq 'HASH';
        $value = "$value" =~ s/^(\S+)\(0x\w+\)\z/a $1 reference/r;
    }
    return $value if !(B::svref_2object(\$value)->FLAGS & B::SVf_POK) && $value =~ /^-?\d/;
    return '"' . characters($value) =~ s/(["\\\x00-\x1f])/sprintf '\\u%04x', ord $1/ger . '"';
}

# The source without comments, POD and plain strings: the top level, and each function's place and text.
sub outline {
    my ($top, $place, %text) = (shift =~ s/^__(?:END|DATA)__\b.*//msr, 0);
    my $line_ends = sub { $_[0] =~ tr/\n//cdr };
    my $interpolated = sub { join ' ', (shift // '') =~ /[\$\@](?:\{.*\}|\w+)/g };
    $top =~ s/(^=[a-z].*?(?:^=cut|\z))/$line_ends->($1)/gmse;
    $top =~ s/\\[^\w&\@\$\n]|(?<![^\s;])#.*|'[^'\n]*'|"((?:[^"\\\n]|\\.)*)"/$interpolated->($1)/ge;
    my $head = qr/(?:\bmy\s+)?\bsub\s+(?:\w+::)*(\w+)|(\$\w+)\s*=\s*sub\b/;
    my $body = qr/(?:[^{;(]|\([^)]*\))*(\{(?:[^{}]++|(?-1))*\})/;
    $top =~ s/$head($body)/$text{$1 || $2} = [$place++, $3]; ($2 ? 'sub' : '') . $line_ends->($&)/ge;
    return ($top, %text);
}

sub words { $_[0] =~ /[\$\@%]?\w+/g }

# As a signature or the first statements name them. `@_` stands for those that have no name.
sub parameters {
    my ($text) = @_;
    my ($list) = $text =~ /^\s*\(([^)]*\w[^)]*)\)/;
    $list //= join ',', $text =~ /\bmy\s*(\$\w+)\s*=\s*shift\b/g, $text =~ /\bmy\s*(\([^)]*\)|[\@%]\w+)\s*=\s*\@_/;
    my @names = grep !/^\$(?:self|class)$/, $list =~ /(?:^|[,(])\s*([\$\@%]\w+|undef)/g;
    return @names ? @names : $text =~ /\@_\b|\$#?_\s*\[|\b(?:shift|pop)\b/ ? '@_' : ();
}

open my $source, '<:raw', $file or die "$!\n";
read $source, my $code, -s $source;
seek $source, $code =~ s/^\xEF\xBB\xBF// ? 3 : 0, 0;
my $pragma = utf8::decode($code) && utf8::is_utf8($code) ? 'use utf8;' : '';
my ($top, %text) = outline($code);

# Whether this part of the top level makes a function, or may set a variable that one uses.
sub is_needed {
    my ($part, %shared) = shift;
    for my $function (keys %text) {
        local $_ = $text{$function}[1];
        my %own = map { $_ => 1 } join(' ', parameters($_), /\b(?:my|state)\s*(\([^)]*|\S\w+)/g) =~ /\w+/g;
        my @outer = grep !$own{$_} && !/^(?:a|b|ARGV)$/, /[\$\@%]#?([A-Za-z]\w*)/g;
        $shared{$_} = 1 for @outer, @outer && !parameters($_) ? $function : ();
    }
    return grep $shared{$_} || $_ eq 'sub', $part =~ /\w+/g;
}

# Whether to go on past an `exit` or `die` that would end the top level. One that comes again is in a loop.
my ($is_loading, $rest, %lexical, %passed);
sub goes_on {
    return 0 unless $is_loading;
    my @frames = grep @$_, map [caller $_], 0 .. 50;
    my ($line) = map $_->[2], grep $_->[1] eq $name, reverse @frames;
    return 0 unless $line && 1 == grep $_->[3] eq '(eval)', @frames;
    $rest = (split /\n/, $top, $line + 1)[$line] // '';
    return is_needed($rest) && !$passed{$line}++;
}

# Holds on to the script's own `my` variables and subs, which have no other way in.
sub start {
    my ($names, $values) = map [$_->ARRAY], B::svref_2object(\&anchor)->OUTSIDE->PADLIST->ARRAY;
    for (grep { $names->[$_]->can('PV') && $values->[$_]->isa('B::SV') } 1 .. $#$names) {
        $lexical{$1} = $values->[$_]->object_2svref if ($names->[$_]->PV // '') =~ /^(?|&(\w+)|(\$\w+))/;
    }
    $is_loading = 1;
}

# The last error, without the lines of this file that `croak` blames.
sub cause { "$@" =~ s/^\t.* at -e line \d+\n| at -e line \d+\.//gmr }

# Runs the script's top level, for its variables, and returns why it did not get to the end.
sub load {
    my $prelude = "package main; BEGIN { shift \@INC } sub PuzzleDriver::anchor {} PuzzleDriver::start(); $pragma\n#line 1 \"$name\"\n";
    unshift @INC, sub { \$prelude, $source };
    *0 = \(my $program = $file);
    local $SIG{ALRM} = sub { CORE::die "it took more than 5 s\n" };
    alarm 5;
    do 'the script';
    alarm 0;
    die $@ unless $is_loading;
    $is_loading = 0;
    return $@ eq "it called exit\n" && ($rest // '') !~ /[a-z]/ ? '' : cause();
}

sub subs_in {
    my ($package) = @_;
    no strict 'refs';
    return map {
        /::$/ ? ($_ eq 'main::' ? () : subs_in("$package$_"))
            : /^\w+$/ && defined &{"$package$_"} ? ("$package$_" =~ s/^main:://r => \&{"$package$_"}) : ();
    } keys %$package;
}

my $trouble = load();
my %functions = (subs_in('main::'), map { $_ => ref $lexical{$_} eq 'REF' ? ${$lexical{$_}} : $lexical{$_} } keys %lexical);
my @described = sort { $a->{place} <=> $b->{place} or $a->{name} cmp $b->{name} } map {
    my ($place, $text) = @{$text{s/.*:://r} // [0, '']};
    +{name => $_, place => $place, mentions => [words($text)], parameters => [parameters($text)]};
} grep {
    my $compiled = ref $functions{$_} eq 'CODE' && B::svref_2object($functions{$_});
    # Memoize puts a function of its own under the script's name.
    $compiled && (($compiled->FILE // '') eq $name || $text{$_}) && $compiled->START->isa('B::OP');
} keys %functions;

sub reply { local ($\, $,); utf8::encode(my $line = join '', @_, "\n"); print {$replies} $line }

sub answer {
    my ($function, $arguments, $wanted) = ($functions{$_[0]}, $_[1], $_[2]);
    my $start = Time::HiRes::time;
    $printed = '';
    my $returned = eval {
        local $_ = $arguments->[0];
        my ($changed) = $wanted eq 'argument' ? grep ref, @$arguments : ();
        my $value = $wanted eq 'list' ? [$function->(@$arguments)] : $function->(@$arguments);
        encode($wanted eq 'argument' ? $changed : $value);
    };
    my ($error, $seconds) = (defined $returned ? 'null' : encode(cause()), Time::HiRes::time - $start);
    reply('[', $returned // 'null', ',', length $printed ? encode($printed) : '""', ",$error,$seconds]");
}

tie *STDOUT, __PACKAGE__;
select STDOUT;
reply("ready\t", encode({functions => \@described, mentions => [words($top)], trouble => $trouble}));
# With `$.` put back, no message of the script's speaks of this handle.
while (defined(my $line = do { local ($/, $.) = "\n"; <$requests> })) {
    my ($in_fork, @call) = @{decode($line)};
    if (!$in_fork) { answer(@call); next }
    my $child = fork // die $!;
    if (!$child) { answer(@call); POSIX::_exit(0) }
    waitpid $child, 0;
    reply('[null,"","it died",0]') if $?;
}
