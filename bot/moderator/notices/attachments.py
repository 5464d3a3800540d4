"""Turning the sketches of a notice into pictures, advice and files."""

from collections.abc import Iterable
from itertools import islice

import msgspec

from bot.messages import File
from bot.moderator import history
from bot.moderator.case import Case, setup_of
from bot.moderator.jobs import Drawn
from bot.moderator.notices import exports
from bot.store.draft import Draft
from bot.store.records import Sketch
from bot.store.store import Store
from config.settings import Settings
from engine.box import catalogue
from engine.events import Event, RoundBegan
from engine.game import Game
from engine.moves import LayTile, Route
from renderers import pictures
from renderers.text.advice import advice_notes, advise

LONGEST_TURN = 12  # entries
ADVICE_SECONDS = 1.0  # the turn notice waits for it


def draw(store: Store, settings: Settings, sketch: Sketch) -> Drawn:
    case = Case(Draft(store, 0), settings)
    case.open(sketch.game)
    if sketch.kind == "advice" and not any(seat.since <= sketch.position for seat in case.table.awaited):
        return Drawn()  # that turn is over
    case.table.position = sketch.position  # the game may have gone on since
    game = Game.load(setup_of(case.draft, sketch.game), sketch.state) if sketch.state else case.game
    view = game.view(None)
    if sketch.kind == "advice":
        advice = advise(view, ADVICE_SECONDS)
        return Drawn(advice=advice_notes(view, advice) if advice else [])
    if sketch.kind == "export":
        return Drawn((exports.as_file(case, "orders"),))
    return Drawn(tuple(File(picture.name, picture.png, picture.alt) for picture in _pictures(case, view, sketch)))


def _pictures(case: Case, view: Game, sketch: Sketch) -> list[pictures.Picture]:
    about = sketch.about
    match sketch.kind:
        case "turn":
            return pictures.turn_pictures(view, _last_changed(case))
        case "all":
            return pictures.all_pictures(view, _last_changed(case))
        case "map":
            return [pictures.draw_map(view, _last_changed(case))]
        case "close-up":
            return [pictures.draw_close_up(view, about.split(), _last_changed(case))]
        case "preview":
            return [pictures.draw_close_up(view, about.split(), about.split())]
        case "market":
            return [pictures.draw_market(view)]
        case "sheet":
            return [pictures.draw_sheet(view)]
        case "tiles":
            return [pictures.draw_tiles(view)]
        case "ways":
            return [pictures.draw_ways(view, msgspec.json.decode(about, type=list[LayTile]))]
        case "run":
            return [pictures.draw_run(view, *msgspec.json.decode(about, type=tuple[str, tuple[Route, ...]]))]
        case "worth":
            return [pictures.draw_worth(view, list(_worth_by_round(case)))]
    raise ValueError(f"no sketch is called {sketch.kind}")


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


def _worth_by_round(case: Case) -> Iterable[tuple[str, dict[int, int]]]:
    entries = list(history.line_of_play(case))[::-1]
    for entry in entries:
        if entry is entries[-1] or any(isinstance(event, RoundBegan) for event in history.events_of(case, [entry])):
            game = case.game_at(entry.number)
            label = "End" if game.over else game.state.round.label
            yield label, {player.id: game.shares.worth(player) for player in game.players}


def warm_up() -> None:
    """Importing this module is most of it."""
    catalogue.names()
