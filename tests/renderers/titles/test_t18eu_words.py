import re

from engine.game import Game
from engine.game.offers import Offer
from engine.titles.t18eu.minors import ExchangeTurn
from engine.titles.t18eu.stock import ChooseHome
from renderers.text.figures import in_turn
from renderers.text.prompts.trains import first_of_its_kind
from renderers.text.turn import turn_notice
from tests.bot.orders.test_18eu import minor_two
from tests.renderers.words import game_after, play_until, text


def notice(game):
    return text(turn_notice(game, game.decisions[0].player, game.events))


def test_bidding_names_the_leader_and_who_is_still_in():
    told = notice(game_after("Ann: bid 100 on minor 7", title="18EU"))
    assert "Ann bids £100 on minor 7 of Berlin (J5). Bid £105 to £450" in told and "Still in: Ann and Cy." in told


def test_a_falling_price_says_what_comes_next():
    told = notice(game_after("Ann: auction minor 7\nBob: pass\nCy: pass", title="18EU"))
    assert "You may buy minor 7 of Berlin (J5) for £90, or pass. If everybody passes, it falls to £80." in told


def test_a_founder_sees_what_each_minor_brings():
    game = play_until(game_after(title="18EU"), lambda game: isinstance(game.step, ChooseHome))
    minors = [c for c in game.companies.values() if c.minor and c.president == game.decisions[0].player]
    assert minors and all(f"Minor {m.id} of" in notice(game) and f"with £{m.cash} and" in notice(game) for m in minors)


def test_the_final_exchange_lists_every_way_out():
    game = play_until(game_after(title="18EU"), lambda game: isinstance(game.step, ExchangeTurn))
    single = [move for move in game.choices(game.step.player) if len(getattr(move, "minors", "x")) == 1]
    assert notice(game).count("- Merge minor") + notice(game).count("- Close minor") == len(single) > 0


def test_a_list_that_the_moves_part_from_its_question_has_words_to_lead_in():
    game = game_after(title="18EU")
    told = text(turn_notice(game, 0, examples=["auction minor 1"]))
    assert "auction minor 1\n\nIn detail:\n\n- Minors owned" in told


def test_companies_that_lose_the_same_trains_are_named_together():
    told = first_of_its_kind(minor_two(), "4")
    assert "It rusts a 2-train of each of minor 1, minor 2, " in told and told.count("2-train") == 1


def test_whoever_must_allow_a_lay_is_told_why_and_which_way_it_faces():
    game = play_until(game_after(title="18EU"), lambda game: isinstance(game.step, Offer))
    assert re.search(r"will face \w+-\w+\. You are asked because that hex is kept for minor \d", notice(game))


def test_the_corporations_that_are_to_operate_are_not_listed_as_minors():
    assert in_turn(Game.new("18EU", ["Ann", "Bob"]), ["14", "15", "BNR", "DR"]) == "minors 14, 15; then BNR, DR"
