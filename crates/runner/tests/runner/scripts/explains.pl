sub jumps {
    my @ints = @{+shift};
    my @best = (0);
    for my $at (0 .. $#ints) {
        next unless defined $best[$at];
        $best[$_] //= $best[$at] + 1 for grep { $_ <= $at + $ints[$at] } $at + 1 .. $#ints;
    }
    return ($best[$#ints] // -1, "by way of @best");
}
my ($count, $why) = jumps([2, 3, 1, 1, 4]);
print "Output: $count\n$why\n";
exit;
