"""No title may have an event or a decision that cannot be put into words."""

import pkgutil
import re
from importlib import import_module
from itertools import islice

import pytest

import renderers.mechanics
from bot.orders import examples, play
from engine.box import catalogue
from engine.events import Event
from engine.game import Game
from engine.game.codec import kinds_of
from engine.game.step import Step, Task
from renderers.text.advice import advise
from renderers.text.news import lines
from renderers.text.reports import announcement, final_scores, report
from renderers.text.sentences import sentence
from renderers.text.sheet import sheet_csv, status
from renderers.text.supply import tiles, tiles_at, trains
from renderers.text.turn import choices, headline, turn_notice
from renderers.text.wording import prompt
from renderers.titles import look_of
from tests.players import NAMES, play_out
from tests.renderers.words import text

MOVES = {"1862": 300}  # beyond these, its routes take seconds to find
SLIPS = re.compile(r"\bNone\b|[{}]|\(\)|\.\.| [,.;]|: \.|\S  \S.*\.$|\ba [aeio8]|\b(\w\w\w+) \1\b(?<!\d)", re.MULTILINE)


def engine_kinds(base):
    for title in catalogue.names():
        catalogue.load(title)
        look_of(title)
    for mechanic in pkgutil.iter_modules(renderers.mechanics.__path__):
        import_module(f"renderers.mechanics.{mechanic.name}")
    return [kind for kind in kinds_of(base) if kind.__module__.startswith("engine.")]


def test_every_event_has_a_sentence():
    unsaid = [kind.__name__ for kind in engine_kinds(Event) if sentence.dispatch(kind) is sentence.dispatch(Event)]
    assert unsaid == []


def test_every_step_that_waits_has_a_prompt():
    waiting = [kind for kind in engine_kinds(Step) if kind.name and not issubclass(kind, Task)]
    assert len(waiting) > 20
    assert [kind.__name__ for kind in waiting if prompt.dispatch(kind) is prompt.dispatch(Step)] == []


def assert_well_written(words):
    assert words and not (slip := SLIPS.search(words)), f"{slip and slip[0]!r} in:\n{words}"


@pytest.mark.slow
@pytest.mark.parametrize("title", catalogue.names())
def test_a_whole_game_can_be_told(title):
    game = Game.new(title, NAMES[:4], seed=3)
    assert_well_written(text(announcement(game)))
    events, seen = list(game.events), set()
    for _ in islice(play_out(game, seed=3, greedy=True), MOVES.get(title, 900)):
        events += game.events
        if game.over or (kind := (type(game.step), game.state.phase)) in seen:
            continue
        seen.add(kind)
        player = game.decisions[0].player
        view = game.view(player)
        before = view.save()
        assert game.name(player) in headline(view)
        orders = examples(view, player)
        assert_well_written(text(turn_notice(view, player, game.events, orders, advise(view, 0.02))))
        assert orders and all(play(game, player, order, advice=False).moves for order in orders)
        assert_well_written(text(choices(view, game.left_of(player)) + status(view)))
        assert view.save() == before
    assert_well_written("\n".join(lines(game, events)))
    assert_well_written(text(report(game) + final_scores(game) + trains(game) + tiles(game)))
    assert_well_written(text([block for hex in game.edition.grid.hexes for block in tiles_at(game, hex)]))
    assert all(name in sheet_csv(game) for name in NAMES[:4])
