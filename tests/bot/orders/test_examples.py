"""What a notice offers can be copied without regret, and `help` speaks of the game that it is asked in."""

from itertools import islice

import pytest

from bot import orders
from bot.moderator.commands.move_help import first_examples, topics
from engine.board.faces import face_of
from engine.box import catalogue
from engine.events import PresidentChanged, SharesSold, TileLaid, TrainBought
from engine.game import Game
from engine.moves import LayTile
from renderers.text.turn import what_is_left
from tests.bot.orders import tables
from tests.players import NAMES, play_out
from tests.renderers.words import text


def gauges(game, tile):
    return {piece.gauge for piece in face_of(game.edition.tiles[tile], 0).pieces}


@pytest.mark.slow
@pytest.mark.parametrize("title", ["1830", "1853", "1862", "18EU"])
def test_every_example_plays_and_does_no_harm(title):
    game, tried = Game.new(title, NAMES[:4], seed=5), 0
    for number, _ in enumerate(islice(play_out(game, seed=5, greedy=True), 260)):
        player = game.decisions[0].player
        if number % 4 or game.step.duty(game, player):
            continue
        for suggestion in orders.suggested(game.view(player), player):
            played = orders.play(game, player, suggestion.order, advice=False)
            tried += 1
            assert played.moves and not played.rest and not suggestion.typed
            assert not (suggestion.order.endswith("done") and played.left)
            laid = [event.tile for event in played.events if isinstance(event, TileLaid)]
            for event in played.events:
                assert not isinstance(event, SharesSold), suggestion
                assert not (isinstance(event, PresidentChanged) and event.former is not None), suggestion
                if isinstance(event, TrainBought) and event.company == game.state.operating:
                    assert event.source in ("bank", "pool") and not event.contribution, suggestion
                    gauge = game.routes.gauge(event.train)
                    assert gauge is None or all(gauge in gauges(game, tile) for tile in laid), suggestion
    assert tried > 60


def test_advised_plans_become_whole_turns():
    game = tables.baltimore()
    lay = next(move for move in game.choices(1) if isinstance(move, LayTile))
    first, second, *_, last = orders.advised(game, 1, [([lay], "runs for $90")]).suggestions
    assert (first.order, first.note) == (f"{orders.spell(game, lay)}, run, pay, done", "runs for $90")
    assert second.order.endswith("run, withhold, done") and last.order == "run, pay, done"


def emergency(cash):
    """Bob's B&O has $200 and needs a 4-train, for $300."""
    game = tables.at_trains(200, next_train="4")
    game.players[1].cash = cash
    return game


def test_the_presidents_cash_is_named_and_is_never_a_link():
    game = emergency(150)
    [purchase] = orders.suggested(game, 1)
    assert (purchase.order, purchase.typed) == ("buy 4T from bank with my cash", True)
    assert "only if the order says `with my cash`" in text(what_is_left(game, 1))


def test_an_emergency_says_which_sales_would_cover_the_train():
    game = emergency(10)
    sale = orders.suggested(game, 1)[0]
    played = orders.play(game, 1, f"{sale.order}, buy 4T with my cash")
    [sold] = [event for event in played.events if isinstance(event, SharesSold)]
    assert not sale.typed and played.game.companies["B&O"].trains
    said = text(what_is_left(game, 1))
    assert (
        f"$90 is missing. Selling {sold.count} {sold.company} (${sold.proceeds})" in said and "`with my cash`" in said
    )


def test_an_emergency_that_no_sale_covers_says_so():
    game = tables.at_trains(0, next_train="6")
    game.players[1].cash = 0
    assert "No sale of your shares can raise that." in text(what_is_left(game, 1))
    assert [each.order for each in orders.suggested(game, 1) if each.typed] == ["bankrupt"]


@pytest.mark.parametrize("title", catalogue.names())
def test_every_example_in_help_can_be_read_in_its_title(title):
    game = Game.new(title, NAMES[:3], seed=1)
    examples = [*first_examples(game), *(example for _, examples in topics(game).values() for example in examples)]
    assert len(examples) > 25
    for example in examples:
        reading = orders.read(game, example)
        assert reading.orders and not reading.ignored, example
