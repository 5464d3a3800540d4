"""One function to ask for each kind of picture. `attachments.py` has the one that draws it.

`tried` is a position that is not in the history.
"""

from collections.abc import Sequence

from bot.moderator.case import Case
from bot.store.records import Sketch, as_text
from engine.game import Game
from engine.moves import LayTile, Route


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


def export(case: Case) -> Sketch:
    """No picture, but the transcript as a file."""
    return case.sketch("export")


def advice(case: Case) -> Sketch:
    """No picture, but words to follow the notice, unless that turn is over by then."""
    return case.sketch("advice")
