"""Whether a train can get somewhere without crossing any hex side twice, as it would by going out and coming back.

Its way takes turns between track within a hex and a step across a side. That makes it an alternating path, with the
two halves of each side as matched pairs, and Edmonds' blossom search finds one without trying the ways one by one.
"""

from collections import deque
from collections.abc import Callable, Iterable

from engine.board.hexes import Side

START: Side = ("", 0)


def can_enter(goal: Side, exits: Callable[[Side], Iterable[Side]], across: Callable[[Side], Side | None]) -> bool:
    """`exits` gives the sides by which a hex can be left after entering it by one, or from the `START`."""
    entered = {START: 0}  # in the order found
    came_from: dict[Side, tuple[Side, Side]] = {}  # the side entered before, and the one left by
    loop_of: dict[Side, Side] = {}  # towards the side by which its loop is first entered
    queue = deque([START])

    def mouth(side: Side) -> Side:
        while side in loop_of:
            side = loop_of[side]
        return side

    def close_loop(first: Side, second: Side) -> None:
        """Two ways have met head on, so each can be run backwards as far as the place where they parted."""
        while (first := mouth(first)) != (second := mouth(second)):
            later = max(first, second, key=entered.__getitem__)
            before, way_out = came_from[later]
            loop_of[later] = loop_of[way_out] = mouth(before)
            entered[way_out] = len(entered)
            queue.append(way_out)

    while queue and goal not in entered:
        here = queue.popleft()
        for way_out in exits(here):
            if way_out in entered:
                close_loop(here, way_out)
            elif (beyond := across(way_out)) and beyond not in entered:
                entered[beyond] = len(entered)
                came_from[beyond] = here, way_out
                queue.append(beyond)
    return goal in entered
