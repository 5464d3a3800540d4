"""Which of a notice's pictures a decision needs. It stands directly under the question."""

from functools import singledispatch

from engine.game.stations import ChooseCity
from engine.game.step import Step
from engine.rounds.auction import SetPar
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.running import RunTrains
from engine.rounds.stock import StockTurn

CLOSE_UP = ("lays.png", "close-up.png")
MAP = ("map.png",)
MARKET = ("market.png",)


@singledispatch
def picture_for(step: Step) -> tuple[str, ...]:
    """The files that would do, the best first. There is none where the figures say it all."""
    return ()


@picture_for.register
def _(step: LayTrack | PlaceStations | ChooseCity | RunTrains) -> tuple[str, ...]:
    return CLOSE_UP


@picture_for.register
def _(step: StockTurn | SetPar) -> tuple[str, ...]:
    return MARKET
