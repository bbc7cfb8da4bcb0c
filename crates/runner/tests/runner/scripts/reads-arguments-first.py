from __future__ import annotations
import functools
import sys

ints = [int(word) for word in sys.argv[1].split(",")]


def fewest(*ints: Missing) -> None:
    @functools.cache
    def onward(at):
        if at == len(ints) - 1:
            return 0
        later = [onward(to) for to in range(at + 1, min(len(ints), at + ints[at] + 1))]
        return min((n + 1 for n in later if n >= 0), default=-1)

    print(f"{list(ints)} -> {onward(0)}")


fewest(*ints)
