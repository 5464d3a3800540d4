"""18AL's own figures and state."""

from msgspec import Struct

from engine.game.own import OwnFigures, OwnState


class NamedTrain(Struct):
    name: str
    hexes: tuple[str, ...]
    bonus: int


class Objective(Struct):
    hex: str
    bonus: int


class Figures(OwnFigures):
    coal_bonus: int
    coal_hexes: tuple[str, ...]
    name_markers: tuple[NamedTrain, ...]
    objective: dict[str, Objective]


class Own(OwnState):
    coal: tuple[str, str] | None = None  # whose the marker is, and its hex
    named_trains: str | None = None  # whose they are
