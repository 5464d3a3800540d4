"""Turning the sketches of a notice into pictures, advice and files."""

from collections.abc import Callable
from itertools import islice

import msgspec

from bot.messages import File
from bot.moderator import history
from bot.moderator.case import Case, setup_of
from bot.moderator.jobs import Drawn
from bot.moderator.notices import exports, standings
from bot.store.draft import Draft
from bot.store.records import Sketch, SketchKind
from bot.store.store import Store
from config.settings import Settings
from engine.box import catalogue
from engine.events import Event
from engine.game import Game
from engine.moves import LayTile, Route
from renderers import pictures
from renderers.text.advice import advice_notes, advise

LONGEST_TURN = 12  # entries
ADVICE_SECONDS = 1.0  # the turn notice waits for it


Artist = Callable[[Case, Game, str], Drawn]  # given the table, the position as anyone may see it, and `Sketch.about`


def draw(store: Store, settings: Settings, sketch: Sketch) -> Drawn:
    case = Case(Draft(store, 0), settings)
    case.open(sketch.game)
    case.table.position = sketch.position  # the game may have gone on since
    game = Game.load(setup_of(case.draft, sketch.game), sketch.state) if sketch.state else case.game
    return ARTISTS[sketch.kind](case, game.view(None), sketch.about)


def _turn(case: Case, view: Game, about: str) -> Drawn:
    return _files(*pictures.turn_pictures(view, _last_changed(case)))


def _everything(case: Case, view: Game, about: str) -> Drawn:
    return _files(*pictures.all_pictures(view, _last_changed(case)))


def _whole_map(case: Case, view: Game, about: str) -> Drawn:
    return _files(pictures.draw_map(view, _last_changed(case)))


def _close_up(case: Case, view: Game, hexes: str) -> Drawn:
    return _files(pictures.draw_close_up(view, hexes.split(), _last_changed(case)))


def _preview(case: Case, view: Game, built: str) -> Drawn:
    return _files(pictures.draw_close_up(view, built.split(), built.split()))


def _market(case: Case, view: Game, about: str) -> Drawn:
    return _files(pictures.draw_market(view))


def _sheet(case: Case, view: Game, about: str) -> Drawn:
    return _files(pictures.draw_sheet(view))


def _tiles(case: Case, view: Game, about: str) -> Drawn:
    return _files(pictures.draw_tiles(view))


def _ways(case: Case, view: Game, lays: str) -> Drawn:
    return _files(pictures.draw_ways(view, msgspec.json.decode(lays, type=list[LayTile])))


def _run(case: Case, view: Game, about: str) -> Drawn:
    company, routes = msgspec.json.decode(about, type=tuple[str, tuple[Route, ...]])
    return _files(pictures.draw_run(view, company, routes))


def _worth(case: Case, view: Game, about: str) -> Drawn:
    return _files(pictures.draw_worth(view, [(each.round, each.worths) for each in standings.by_round(case)]))


def _export(case: Case, view: Game, about: str) -> Drawn:
    return Drawn((exports.as_file(case, "orders"),))


def _advice(case: Case, view: Game, about: str) -> Drawn:
    if not any(seat.since <= case.table.position for seat in case.table.awaited):
        return Drawn()  # that turn is over
    return Drawn(advice=advice_notes(view, advise(view, ADVICE_SECONDS)))


ARTISTS: dict[SketchKind, Artist] = {
    "advice": _advice,
    "all": _everything,
    "close-up": _close_up,
    "export": _export,
    "map": _whole_map,
    "market": _market,
    "preview": _preview,
    "run": _run,
    "sheet": _sheet,
    "tiles": _tiles,
    "turn": _turn,
    "ways": _ways,
    "worth": _worth,
}


def _files(*drawn: pictures.Picture) -> Drawn:
    return Drawn(tuple(File(picture.name, picture.png, picture.alt) for picture in drawn))


def _last_changed(case: Case) -> tuple[str, ...]:
    """The hexes that the last turn touched, however many messages it took."""
    events: list[Event] = []
    player = None
    for entry in islice(history.line_of_play(case), LONGEST_TURN):
        if entry.kind == "moves":
            if player not in (None, entry.player):
                break
            player = entry.player
            events += history.events_of(case, [entry])
    return pictures.changed_hexes(events)


def warm_up() -> None:
    """Importing this module is most of it."""
    catalogue.names()
