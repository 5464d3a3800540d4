import pytest

from bot.orders import examples, likely_ways
from bot.orders.sensible import carries
from engine.game import Game
from engine.moves import Pass
from engine.rounds.running import RunTrains
from engine.titles.t1853.contracts import Contract
from engine.titles.t1853.parts import own
from engine.titles.t1853.stock import ElephantSale
from renderers.text.prompts.operating import dividend_table
from tests.bot.orders.tables import NAMES, awaited
from tests.renderers.words import play_until
from tests.typed import refused, send

CITIES = "Madras MSM, Bangalore, Hyderabad, Mysore"


@pytest.mark.parametrize(
    "text",
    [
        f"contract {CITIES}; bond 95",
        f"bid {CITIES} for £95",
        f"My bid: £95. {CITIES}",
        f"{CITIES}, bond 95",
        f"Bond 95: {CITIES}",
    ],
)
def test_ways_to_bid_for_a_contract(text):
    (move,) = send(Game.new("1853", NAMES), "Ann", text).moves
    assert isinstance(move, Contract) and (len(move.cities), move.bond) == (4, 95)


def test_a_drawn_card_is_shown_before_it_is_bought():
    played = send(Game.new("1853", NAMES, options=["random-draw"]), "Ann", "draw and buy")
    assert (played.text, played.rest) == ("draw", "buy it")


def test_to_take_a_card_is_to_draw_it_and_then_to_buy_it():
    drawn = send(Game.new("1853", NAMES, options=["random-draw"]), "Ann", "take a card")
    assert (drawn.text, send(drawn.game, "Ann", "take the card").text) == ("draw", "buy it")


def test_the_elephant_is_kept_by_name():
    game = play_until(Game.new("1853", NAMES), lambda game: isinstance(game.step, ElephantSale))
    assert examples(game, game.decisions[0].player)[-1] == "keep Elephant"
    assert str(refused(game, awaited(game), "lay 9 at L10")) == "That cannot be done in your Elephant step."


def test_a_managed_company_withholds_whether_or_not_it_is_told_to():
    game = play_until(Game.new("1853", NAMES), lambda game: isinstance(game.step, RunTrains))
    company = game.companies[game.step.company]
    company.president = None
    assert examples(game, game.decisions[0].player)[0] == "run, withhold, done"
    assert send(game, awaited(game), "run, withhold").moves[0] == send(game, awaited(game), "run").moves[0]
    refusal = refused(game, awaited(game), "run, pay")
    assert str(refusal) == f"{company.id} can only withhold while it has a manager and no director."
    assert refusal.fix == "run, withhold"
    table = dividend_table(game, game.decisions[0].player, company.id, 100)
    assert table[-1].text == "It must withhold while it has a manager and no director."


def test_the_turn_that_is_suggested_can_be_played_though_its_mail_clears_a_debt():
    game = play_until(Game.new("1853", NAMES), lambda game: isinstance(game.step, RunTrains))
    company = game.companies[game.step.company]
    company.cash, own(game).debts[company.id] = 0, 1
    after = send(game, awaited(game), examples(game, game.decisions[0].player)[0]).game
    assert not own(after).debts


def test_keep_it_answers_the_question_about_the_elephant():
    game = play_until(Game.new("1853", NAMES), lambda game: isinstance(game.step, ElephantSale))
    assert send(game, awaited(game), "keep it").moves == [Pass()]
    drawn = send(Game.new("1853", NAMES, options=["random-draw"]), "Ann", "draw").game
    assert send(drawn, "Ann", "keep it").text == "buy it"


def test_metre_gauge_is_not_suggested_while_no_train_could_use_it():
    game = play_until(Game.new("1853", NAMES), lambda game: game.state.operating)
    ways = likely_ways(game, game.decisions[0].player, ())
    assert ways and all(carries(game, way.plan.moves[0].tile, "2") for way in ways)
