"""One function to ask for each kind of picture. `attachments.py` has the one that draws it.

`tried` is a position that is not in the history.
"""

from collections.abc import Sequence

from bot.moderator.case import Case
from bot.store.draft import Draft
from bot.store.records import Sketch, as_text
from bot.store.store import Store
from config.settings import Settings
from engine.assist.plans import Plan
from engine.game import Game
from engine.moves import LayTile, Route


def case_of(store: Store, settings: Settings, sketch: Sketch) -> Case:
    """The table at the sketch's position, though the game may have gone on since."""
    case = Case(Draft(store, 0), settings)
    case.open(sketch.game)
    case.table.position = sketch.position
    return case


def turn(case: Case) -> Sketch:
    """The map, the market, the sheet and a close-up, the most useful first."""
    return case.sketch("turn")


def everything(case: Case) -> Sketch:
    return case.sketch("all")


def whole_map(case: Case) -> Sketch:
    return case.sketch("map")


def close_up(case: Case, hexes: Sequence[str] = ()) -> Sketch:
    """Of these hexes, or else of the acting company."""
    return case.sketch("close-up", " ".join(hexes))


def company(case: Case, name: str) -> Sketch:
    return case.sketch("company", name)


def region(case: Case, name: str) -> Sketch:
    return case.sketch("region", name)


def plans_at(case: Case, hex: str, plans: Sequence[Plan], numbers: Sequence[int]) -> Sketch:
    return case.sketch("hex", as_text([hex, numbers, plans]))


def preview(case: Case, built: Sequence[str], tried: Game) -> Sketch:
    return case.sketch("preview", " ".join(built), tried)


def market(case: Case) -> Sketch:
    return case.sketch("market")


def sheet(case: Case, tried: Game | None = None) -> Sketch:
    return case.sketch("sheet", "", tried)


def tiles(case: Case) -> Sketch:
    """Those that are left."""
    return case.sketch("tiles")


def ways(case: Case, lays: Sequence[LayTile], tried: Game | None = None) -> Sketch:
    """Numbered from 1."""
    return case.sketch("ways", as_text(lays), tried)


def run(case: Case, company: str, routes: Sequence[Route], tried: Game | None = None) -> Sketch:
    return case.sketch("run", as_text([company, routes]), tried)


def worth(case: Case) -> Sketch:
    """Each player's, round by round."""
    return case.sketch("worth")


def prices(case: Case) -> Sketch:
    """Each company's, round by round."""
    return case.sketch("prices")


def export(case: Case) -> Sketch:
    """No picture, but the transcript as a file."""
    return case.sketch("export")


def advice(case: Case, about: str = "") -> Sketch:
    """Words for the notice and a picture of ways to build, unless that turn is over by then.

    Where the host allows no advice, the ways are shown without a word on their worth.
    """
    return case.sketch("advice" if case.table.advice else "lays", about)
