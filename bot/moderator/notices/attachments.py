"""Turning the sketches of a notice into pictures, advice and files."""

from collections.abc import Callable
from itertools import islice

import msgspec
from msgspec.structs import replace

from bot.messages import File
from bot.moderator import history
from bot.moderator.case import Case, setup_of
from bot.moderator.jobs import ADVISING, Drawn
from bot.moderator.notices import exports, pages, standings
from bot.moderator.notices.counsel import ADVICE_SECONDS as ADVICE_SECONDS
from bot.moderator.notices.counsel import NUMBERED, counsel_for
from bot.moderator.notices.sketches import case_of
from bot.store.records import Sketch, SketchKind
from bot.store.store import Store
from config.settings import Settings
from engine.assist.plans import Plan
from engine.box import catalogue
from engine.events import Event
from engine.game import Game
from engine.moves import LayTile, Route
from renderers import pictures
from renderers.geometry.frames import halves

LONGEST_TURN = 12  # entries


Artist = Callable[[Case, Game, str], Drawn]  # given the table, the position as anyone may see it, and `Sketch.about`


def draw(store: Store, settings: Settings, sketch: Sketch) -> Drawn:
    case = case_of(store, settings, sketch)
    if sketch.kind in ADVISING:
        return _ways_to_build(case, sketch)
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


def _prices(case: Case, view: Game, about: str) -> Drawn:
    rounds = standings.by_round(case)
    return _files(pictures.draw_prices(view, rounds)) if any(each.prices for each in rounds) else Drawn()


def _export(case: Case, view: Game, about: str) -> Drawn:
    return Drawn((exports.as_file(case, "orders"),))


def _page(case: Case, view: Game, about: str) -> Drawn:
    return Drawn((pages.as_file(case),))


def _ways_to_build(case: Case, sketch: Sketch) -> Drawn:
    words, ways = counsel_for(case, sketch)
    if not ways:
        return words
    numbers = [way.number for way in ways] if sketch.about == NUMBERED else []
    picture = pictures.draw_lays(case.game.view(None), [way.plan for way in ways], numbers)
    return replace(words, files=_files(picture).files)


def _hex(case: Case, view: Game, about: str) -> Drawn:
    hex, numbers, plans = msgspec.json.decode(about, type=tuple[str, list[int], list[Plan]])
    return _files(pictures.draw_lays(view, plans, numbers, f"What fits {hex}"))


def _company(case: Case, view: Game, company: str) -> Drawn:
    return _files(pictures.draw_company(view, company, _last_changed(case)))


def _region(case: Case, view: Game, name: str) -> Drawn:
    changed = _last_changed(case)
    return _files(*(pictures.draw_region(view, part, changed) for part in halves(view.edition.grid, name)))


ARTISTS: dict[SketchKind, Artist] = {
    "all": _everything,
    "close-up": _close_up,
    "company": _company,
    "export": _export,
    "hex": _hex,
    "map": _whole_map,
    "market": _market,
    "page": _page,
    "preview": _preview,
    "prices": _prices,
    "region": _region,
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
