#!/usr/bin/perl
use strict;
use warnings;
my %word = (0 => 'false', 1 => 'true');
die "Usage: $0 STR WORDS\n" unless @ARGV;
print can_split(@ARGV), "\n";

sub can_split {
    my ($str, @words) = @_;
    return $word{length $str && rest($str, grep length, @words) ? 1 : 0};
}

sub rest {
    my ($str, @words) = @_;
    my $any = join '|', map quotemeta, @words;
    return @words && $str =~ /^(?:$any)+\z/;
}
