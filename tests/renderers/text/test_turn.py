import re

import pytest

from engine import events as e
from engine.moves import LayTile
from engine.rounds.building import LayTrack
from engine.state import Ending, Train
from renderers.text.advice import advice_notes, advise
from renderers.text.prompts.operating import building_sites
from renderers.text.runs import routes
from renderers.text.turn import MOST_NEWS, choices, headline, turn_notice, what_is_left
from tests.renderers.words import AUCTION, FLOATING_NYNH, PASSES, game_after, play_until, text
from tests.typed import say, talk

ANN, BOB, CY = range(3)


@pytest.fixture
def operating():
    """NYNH's first turn."""
    return game_after(AUCTION, FLOATING_NYNH, PASSES)


@pytest.fixture
def second_stock_round(operating):
    return say(operating, "Ann", "lay 1 at F20 facing SW-E, W-NE, buy 2T, done")


@pytest.fixture
def with_a_train(second_stock_round):
    return talk(second_stock_round, PASSES)


def test_the_headline_names_the_game_the_round_and_who_acts(operating):
    assert headline(operating, "Friday") == "Friday (1830) OR 1.1: Ann to act for NYNH"
    assert headline(game_after()) == "1830 Auction: Ann to act"


def test_an_auction_shows_bids_and_the_cash_that_they_tie_up():
    notice = text(turn_notice(game_after("Ann: bid 165 on CA\nBob: bid 170 on CA\nCy: pass"), ANN))
    assert "You have $800, of which $165 is tied up in bids" in notice
    assert "CA $160 $25 $175 Bob $170, you $165" in " ".join(notice.split())


def test_a_purchase_says_what_it_would_bring_about():
    game = game_after(AUCTION, *FLOATING_NYNH.splitlines()[:5])
    notice = text(turn_notice(game, BOB))
    assert "Buy 1 NYNH from the IPO for $67 (that floats it)." in notice
    assert "Buy 1 B&O from the IPO for $100 (it is 4 shares short of floating)." in notice
    assert "Sell" not in notice


def test_a_sale_says_where_the_price_ends_and_who_takes_over(second_stock_round):
    notice = text(turn_notice(say(second_stock_round, "Cy", "pass"), ANN))
    assert (
        "Sell up to 3 NYNH for $65 each (the price ends at $63 / $60 / $50; selling 2 makes Bob president)." in notice
    )
    assert "NYNH at $65: you 30% (president), Bob 20%, Cy 10%, IPO 40%. Cash $590; train 2T" in notice


def test_the_first_notice_of_a_turn_covers_all_of_it(with_a_train):
    notice = text(turn_notice(with_a_train, ANN, [e.Passed(BOB)], ["run, pay"], advise(with_a_train)))
    for needed in (
        "- Bob passed.",
        "NYNH has $590",
        "Providence (F22): tile 57, for $80",
        "2-train, $50: ",
        "Pay          $15       $0    $67",
        "Withhold      $0      $50    $58",
        "The bank sells a 2-train for $80 (5 left).",
        "    run, pay",
    ):
        assert needed in notice


def test_without_advice_no_run_is_given_away(with_a_train):
    assert "best run" not in text(turn_notice(with_a_train, ANN))


@pytest.mark.parametrize("title", ["1830", "18EU"])
def test_a_lay_that_is_advised_can_be_typed_and_earns_what_was_said(title):
    game = play_until(
        game_after(title=title),
        lambda game: isinstance(game.step, LayTrack) and (advice := advise(game)) and advice.lays,
    )
    company, name = game.state.operating, game.name(game.decisions[0].player)
    advised = re.findall(
        r"Tile (\w+) at .*?([A-Z]\d+)\)? facing (.*): \+.*run of .(\d+)", text(advice_notes(game, advise(game)))
    )
    assert advised
    for tile, hex, facing, revenue in advised:
        then = say(game, name, f"lay {tile} at {hex} facing {facing}, wait")
        assert then.routes.best(then.companies[company]).revenue == int(revenue)


def test_routes_give_each_stop_s_value_and_never_claim_a_proof_that_they_lack(with_a_train):
    company = with_a_train.companies["NYNH"]
    best = with_a_train.routes.best(company)
    told = text(routes(with_a_train, company, best))
    assert "New York & Newark G19 (40)" in told and "F20 (10)" in told and "unproven" not in told
    assert "unproven" in text(routes(with_a_train, company, best._replace(proven=False)))


def test_a_train_that_starts_a_phase_names_what_it_rusts(operating):
    game = say(operating, "Ann", "no lay")
    game.state.depot |= {"2": 0, "3": 0}
    game.state.phase = "3"
    game.companies["B&O"].trains += [Train("2"), Train("2")]
    assert "The first 4-train starts phase 4: the train limit is 3. It rusts two 2-trains of B&O." in text(
        what_is_left(game, ANN)
    )


def test_a_forced_train_shows_what_is_missing(operating):
    game = say(operating, "Ann", "lay 1 at F20 facing SW-E, W-NE")
    game.companies["NYNH"].cash = 30
    notice = text(what_is_left(game, ANN))
    assert "NYNH must buy a train, and is $50 short of the bank's cheapest." in notice
    assert "paying $50 of it yourself (say `with my cash`)" in notice


def test_an_offer_shows_its_consequences_to_the_one_who_must_answer(operating):
    operating.state.phase = "3"
    game = say(operating, "Ann", "buy CA for 300")
    cash = game.players[BOB].cash
    notice = text(turn_notice(game, BOB))
    assert headline(game) == "1830 OR 1.1: Bob to answer offer 1"
    assert "offer 1: NYNH buys Camden & Amboy (CA) for $300." in notice
    assert f"Bob: cash ${cash} → ${cash + 300}" in notice
    assert "NYNH: cash $670 → $370; privates none → CA." in notice
    assert "You may withdraw it." in text(choices(game, ANN))


def test_out_of_turn_a_player_hears_who_is_awaited_and_of_their_powers(second_stock_round):
    told = text(choices(second_stock_round, ANN))
    assert "It is not your turn. Stock round 2: Cy to act." in told
    assert "Exchange MH for 1 NYC share from the IPO." in told


def test_the_coming_end_is_never_a_surprise(second_stock_round):
    second_stock_round.state.ending = Ending("bank", "set")
    assert "The game ends after the next set of operating rounds" in text(turn_notice(second_stock_round, CY))


def test_long_news_is_cut_at_the_old_end(operating):
    bids = [e.BidMade(amount % 2, "CA", amount) for amount in range(MOST_NEWS + 5)]
    notice = text(turn_notice(operating, ANN, bids))
    assert "5 earlier lines left out" in notice and "bid $4 " not in notice and "bid $5 " in notice


def test_each_tile_is_listed_with_its_own_cost():
    lays = [LayTile("H20", "5", 0), LayTile("H20", "75", 0), LayTile("H20", "6", 0)]
    assert list(building_sites(game_after(title="1853"), lays)) == [
        "Allahabad (H20): tile 75, for £50; tile 5 or 6, for £70"
    ]
