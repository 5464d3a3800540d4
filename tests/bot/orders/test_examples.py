"""What a notice offers can be copied without regret, and `help` speaks of the game that it is asked in."""

import re
from itertools import islice, takewhile

import pytest

from bot import orders
from bot.moderator.commands.move_help import first_examples, topics
from bot.moderator.notices.counsel import counsel, whole_turns
from engine.board.faces import face_of
from engine.box import catalogue
from engine.box.reading import read_components
from engine.errors import with_article
from engine.events import PresidentChanged, RoundEnded, SharesSold, TileLaid, TrainBought, TrainsRan, TurnBegan
from engine.game import Game
from engine.moves import LayTile
from engine.state import Train
from renderers.text.turn import what_is_left
from tests.bot.orders import tables
from tests.club import Club
from tests.players import NAMES, play_out
from tests.renderers.words import text


def new_game(title, seed):
    counts = read_components(catalogue.components_text(title)).starting_cash
    return Game.new(title, NAMES[: min(counts, key=lambda count: abs(count - 4))], seed)


def gauges(game, tile):
    return {piece.gauge for piece in face_of(game.edition.tiles[tile], 0).pieces}


def offered(game, player):
    """What a notice shows before its advice is worked out, and after."""
    view = game.view(player)
    yield from orders.suggested(view, player)
    if game.state.operating and not game.step.interrupts:
        yield from whole_turns(view, counsel(view, advised=True).ways, numbered=True).suggestions


def check_harmless(game, player, suggestion):
    played = orders.play(game, player, suggestion.order, wary=True)
    assert played.moves and not played.rest, suggestion
    if game.step.duty(game, player):
        return  # the rules may leave nothing harmless
    assert not suggestion.typed and not (suggestion.order.endswith("done") and played.left)
    company = game.state.operating
    laid = [event.tile for event in played.events if isinstance(event, TileLaid)]
    for event in takewhile(lambda event: not isinstance(event, TurnBegan | RoundEnded), played.events):
        assert not isinstance(event, SharesSold)
        assert not (isinstance(event, PresidentChanged) and event.former is not None)
        if isinstance(event, TrainBought) and event.company == company:
            assert event.source in ("bank", "pool") and not event.contribution
            gauge = game.routes.gauge(event.train)
            assert gauge is None or all({gauge, "dual"} & gauges(game, tile) for tile in laid)
        if isinstance(event, TrainsRan) and (promised := re.search(r"runs for \D*([\d,]+)", suggestion.note)):
            assert event.revenue >= int(promised[1].replace(",", ""))


@pytest.mark.parametrize(
    ("seed", "moves", "every"),
    [pytest.param(5, 260, 9, marks=pytest.mark.slow), pytest.param(6, 1200, 7, marks=pytest.mark.records)],
)
@pytest.mark.parametrize("title", catalogue.names())
def test_every_example_plays_and_does_no_harm(title, seed, moves, every):
    game, tried = new_game(title, seed), 0
    for number, _ in enumerate(islice(play_out(game, seed, greedy=True), moves)):
        if number % every or game.over:
            continue
        player = game.decisions[0].player
        suggestions = dict.fromkeys(offered(game, player))
        assert suggestions, game.step
        for suggestion in suggestions:
            check_harmless(game, player, suggestion)
            tried += 1
    assert tried > 20


def test_advised_plans_become_whole_turns():
    game = tables.baltimore()
    lay = next(move for move in game.choices(1) if isinstance(move, LayTile))
    first, second, *_, last = orders.advised(game, 1, [([lay], "runs for $90")]).suggestions
    assert (first.order, first.note) == (f"{orders.spell(game, lay)}, run, pay, done", "runs for $90")
    assert second.order.endswith("run, withhold, done") and last.order == "run, pay, done"


def test_a_train_that_never_rusts_is_counted_on():
    game = tables.green()
    game.companies["B&O"].trains = [Train("5")]
    first = orders.suggested(game, 1)[0]
    assert first.order.endswith("run, pay, done") and "need a train" not in first.note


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


def test_no_sale_is_suggested_to_a_president_who_can_pay_for_the_cheapest_train():
    game = tables.at_trains(200, next_train="5")
    game.state.train_pool.append(Train("4"))
    game.players[1].cash = 100
    assert [each.order for each in orders.suggested(game, 1)] == ["buy 4T from pool with my cash"]


def test_an_emergency_that_no_sale_covers_says_so():
    game = tables.at_trains(0, next_train="6")
    game.players[1].cash = 0
    assert "No sale of your shares can raise that." in text(what_is_left(game, 1))
    assert [each.order for each in orders.suggested(game, 1) if each.typed] == ["bankrupt"]


@pytest.mark.parametrize("title", catalogue.names())
def test_every_example_in_help_can_be_read_in_its_title(title):
    game = new_game(title, seed=1)
    examples = [*first_examples(game), *(example for _, examples in topics(game).values() for example in examples)]
    assert len(examples) > 25
    for example in examples:
        reading = orders.read(game, example)
        assert reading.orders and not reading.ignored, example


def test_help_has_the_words_names_and_commands_of_its_game(tmp_path):
    club = Club(tmp_path)
    assert "In 1853: A contract bid" in club.member("Zed").say("help contract", game=None)
    ann, *_ = club.start("1853", "Ann", "Bob", "Cy")
    assert "contract Calcutta EIR" in ann.say("help contract") and "Place a base" in ann.say("help station")
    said = "".join(ann.say(f"help {topic}") for topic in ("", "standing orders", "looking", "train", "lay"))
    assert "Elephant" in said and "director" in said
    assert not re.findall(r"\b(?:PRR|NYC|NYNH|CA|E19|minor|Parliament)\b", said)


def test_a_refusal_has_the_article_that_is_spoken():
    assert [with_article(f"{name}-train") for name in ("3", "8", "8F")] == ["a 3-train", "an 8-train", "an 8F-train"]
