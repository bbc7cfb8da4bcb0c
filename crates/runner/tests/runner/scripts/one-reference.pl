use v5.36;
use utf8;
package Words;

sub split_up ($example) {
    my ($str, $words) = @$example;
    my $any = join '|', map quotemeta, grep length, @$words or return;
    return $str =~ /^(?:$any)+\z/;
}

package main;
$, = ' ';
$\ = "\n";
while (<DATA>) { my ($str, @words) = split; print $str, Words::split_up([$str, \@words]) }
__DATA__
perlrakuperl raku perl
