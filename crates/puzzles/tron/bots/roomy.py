#!/usr/bin/env python3
"""An example bot: it goes where there is most room, and keeps to the walls so as to waste none.

    tron match 'cmd:python3 roomy.py' fixed-ccw
"""
import sys


def room(free: set[int], start: int, steps: list[int]) -> int:
    """The number of free cells that can be reached from start."""
    seen, edge = {start}, {start}
    while edge:
        edge = ({cell + step for cell in edge for step in steps} & free) - seen
        seen |= edge
    return len(seen)


for header in sys.stdin:
    width, height = map(int, header.split())
    board = "".join(next(sys.stdin)[:width] for _ in range(height))
    free = {cell for cell, symbol in enumerate(board) if symbol == " "}
    me = board.index("1")
    steps = [-width, 1, width, -1]  # North, east, south and west are the moves 1 to 4.

    def worth(step: int) -> tuple[int, int]:
        if me + step not in free:
            return (0, 0)
        walls = sum(me + step + onward not in free for onward in steps)
        return (room(free, me + step, steps), walls)

    print(steps.index(max(steps, key=worth)) + 1, flush=True)
