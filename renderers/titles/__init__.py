"""What a title adds to the text and the pictures. Its module here is named like its folder in the engine.

The module registers its sentences and prompts by type (see `renderers.text.wording`), and may set `LOOK`.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import ClassVar, NamedTuple

from engine.board.hexes import Border
from engine.box import catalogue
from engine.game import Game
from engine.moves import Route
from engine.state import Company, Player


class Mark(NamedTuple):
    """Something on a hex that is neither track nor a station."""

    hex: str
    label: str  # a few letters, for the map
    meaning: str  # a few words, for the text
    company: str = ""  # whose colour it has
    colour: str = ""  # if it is no company's
    key: str = ""  # what the map's key says of all such marks, if that is not their meaning


class Area(NamedTuple):
    """The part of the map to which a company is held."""

    company: str
    hexes: frozenset[str]
    meaning: str  # "territory"


class Progress(NamedTuple):
    """How near somebody is to a goal on the map."""

    label: str  # as on its marks
    colour: str
    done: int
    needed: int
    text: str


class Look:
    """Facts are a short label and a short value, such as {"Permit": "freight"}."""

    words: ClassVar[Mapping[str, str]] = {}  # its own for the usual ones, such as {"president": "director"}
    trains: ClassVar[Mapping[str, str]] = {}  # what it calls any train that is not just a "3-train"
    rounds: ClassVar[Mapping[str, str]] = {}  # the full names of its own kinds of round
    flags: ClassVar[Mapping[str, str]] = {}  # a clause for each flag of a phase whose own name will not do
    endings: ClassVar[Mapping[str, str]] = {}  # its own reasons for the end, as clauses: "the LNER has formed"
    bankruptcy: ClassVar[str] = "You would leave the game."  # where that does not end it

    def train_note(self, label: str) -> str:
        """What follows a train's name in a sentence, for any marks on its label."""
        return ""

    def route_note(self, game: Game, route: Route) -> str:
        """What follows the name of the train, where a route is set out."""
        return ""

    def game_facts(self, game: Game) -> dict[str, str]:
        return {}

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        return {}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        return {}

    def marks(self, game: Game) -> Iterable[Mark]:
        return ()

    def areas(self, game: Game) -> Iterable[Area]:
        return ()

    def frontiers(self, game: Game) -> Collection[Border]:
        """The sides along which a political border runs at present."""
        return ()

    def progress(self, game: Game) -> Iterable[Progress]:
        return ()


LOOK = Look()  # for a title that has none
Look1830 = Look18GA = Look1876v2By1830 = Look  # released names


def look(game: Game) -> Look:
    return look_of(game.setup.title)


@cache
def look_of(title: str) -> Look:
    """The title's own, or else that of a mechanic which it uses. This also loads the sentences of both."""
    modules = [catalogue.module_in(__name__, title), *catalogue.mechanics_in("renderers.mechanics", title)]
    looks: list[Look] = [module.LOOK for module in modules if module and hasattr(module, "LOOK")]
    return looks[0] if looks else LOOK
