"""1835's own figures and state."""

from collections.abc import Iterator

from engine.components import Components, Edge
from engine.frozen import Frozen
from engine.game.own import OwnFigures, OwnState
from engine.state import Place

PRUSSIAN = "PR"
FOUNDER = "2"  # the minor that becomes its president's certificate
BAVARIAN = "BY"


class Elbe(Frozen):
    hex: str
    tile: str
    north: tuple[Edge, ...]
    toll: int


class Figures(OwnFigures):
    packet: tuple[tuple[str, ...], ...]
    minor_prices: dict[str, int]
    papers: dict[str, int]
    releases: dict[str, dict[str, int]]
    station_cost_per_hex: int
    nationalising_needs_percent: int
    nationalising_pays_percent: int
    extra_certificate_at_percent: int
    prussian_extra_trains: int
    elbe: Elbe

    def mistakes(self, box: Components) -> Iterator[str]:
        charters = {charter.id: charter for charter in box.companies}
        items = {item for row in self.packet for item in row}
        minors = {charter.id for charter in box.companies if charter.minor}
        if items != {BAVARIAN, *minors, *(private.id for private in box.privates)}:
            yield f"figures.packet: it must hold every private, every minor and {BAVARIAN}, and nothing else"
        if self.minor_prices.keys() != minors or not minors <= self.papers.keys() <= items - {BAVARIAN}:
            yield "figures: every minor needs a price in minor_prices and a size in papers, which may add privates"
        prussian = charters.get(PRUSSIAN)
        if prussian and sorted(self.papers.values()) != sorted(prussian.certificates[:1] + prussian.reserved):
            yield f"figures.papers: they must match the president's and the reserved certificates of {PRUSSIAN}"
        for name in sorted(set(self.releases).union(*self.releases.values()) - charters.keys()):
            yield f"figures.releases: there is no company {name}"


class Swap(Frozen):
    """A new president gave one large certificate, and could have given two small ones."""

    former: int
    heir: int
    place: Place  # where it went: to the former president or, if they had sold that much, to the pool


class Own(OwnState):
    unsold: list[str] = []  # of the start packet
    released: list[str] = []  # the corporations that have gone on sale since the game began
    founder: int = 0  # who bought minor 2, and is asked first in an exchange round
    swaps: dict[str, Swap] = {}  # by corporation, until its shares next change hands
    unearning: dict[int, int] = {}  # by player: shares of PR whose papers have earned in this round
    free_tiles: dict[str, str] = {}  # by private: the round in which it last laid one
    debts: dict[str, int] = {}  # what corporations owe the bank
    abandoned_by: dict[str, int] = {}  # the bankrupt who last was a corporation's president
