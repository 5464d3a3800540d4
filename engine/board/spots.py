"""The kind of a stop, from the letter of its id. That needs no board."""

from engine.moves import Spot


def is_city(spot: Spot) -> bool:
    """A mountain pass is one too."""
    return spot[1][0] == "c"


def is_town(spot: Spot) -> bool:
    return spot[1][0] == "t"


def is_offboard(spot: Spot) -> bool:
    return spot[1][0] == "o"
