"""Each kind of sketch, as it would wait in the release's outbox, and what is drawn from it."""

from pathlib import PurePath

import msgspec
from bot.moderator.drawing import draw

from bot.moderator import history
from bot.store.records import Sketch, as_text
from engine import titles
from engine.moves import LayTile


def survey(release, subjects):
    club, found = release.club, {}
    for stored in subjects or map(as_text, sketches(club)):
        try:
            drawn = draw(club.store, club.settings, msgspec.json.decode(stored, type=Sketch))
        except Exception:
            assert subjects, stored
            continue
        found[stored] = [f"gives a {PurePath(file.name).suffix} file" for file in drawn.files]
        if drawn.advice:
            found[stored].append("gives advice")
    return found


def sketches(club):
    """The games are those of make_games.py: the one after the titles is over, and the last but one is about to run."""
    case = club.moderator.look(len(titles.names()) + 1)
    yield from map(case.sketch, ("turn", "all", "map", "market", "sheet", "tiles", "worth", "export"))
    yield case.sketch("close-up", "E19")
    yield case.sketch("preview", "E19 F20")
    for entry in history.line_of_play(case):
        if lays := [move for move in history.moves_of(case, entry) if isinstance(move, LayTile)]:
            yield Sketch("ways", case.table.id, entry.parent, as_text(lays[:1]))
            break
    case = club.moderator.look(club.store.last_game() - 1)
    company = case.game.companies[case.game.decisions[0].company]
    yield case.sketch("run", as_text([company.id, case.game.routes.best(company).routes]), case.game)
    yield case.sketch("advice")
