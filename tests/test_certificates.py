"""Certificates of several sizes, a unit that changes, and companies as shareholders: in rules, orders and words."""

from itertools import islice

import pytest

from bot import orders
from bot.moderator.standing.commands import read_order
from bot.moderator.standing.order import Stop
from bot.orders.refusals import Ambiguous, Illegal
from engine.box import catalogue
from engine.box.proofreading import check_components
from engine.errors import BadSetup, IllegalMove
from engine.game import Game
from engine.moves import BuyShare, Par, SellShares
from engine.rounds import emergency
from engine.rounds.running import PayDividend
from engine.summary import summary
from renderers.pictures import draw_sheet
from renderers.text.figures import company_line
from renderers.text.plain import plain
from renderers.text.sentences import sentence
from renderers.text.wording import prompt
from tests.players import assert_conserved, assert_survives_storage, play_out
from tests.positions import operating_round, refusal, set_cash, stock_round
from tests.typed import assert_reads_back, assert_transcript_plays
from tests.uneven import COMPONENTS, CompanyTrades, deal, held, new_game, table

ANN, BOB, CY, DI = range(4)


def turn(name, price=100, first="Ann", **holdings):
    game = table()
    deal(game, name, price, **holdings)
    return stock_round(game, first)


def said(game):
    return " ".join(filter(None, (sentence(event, game) for event in game.events)))


def meant(game, text):
    return orders.play(game, game.decisions[0].player, text, advice=False).moves[0]


def offered(game, kind):
    return [move for move in game.choices(game.decisions[0].player) if isinstance(move, kind)]


# Buying


def test_the_ipo_sells_in_the_order_of_the_charter():
    game = stock_round(table())
    game.play(ANN, Par("CPR", 67))
    sizes = []
    for player in (BOB, CY, DI, BOB, CY, DI):
        stock_round(game, game.name(player))
        (move,) = offered(game, BuyShare)
        game.play(player, move)
        sizes.append(move.size)
    assert sizes == [2, 1, 1, 1, 1, 2]
    assert (held(game, "CPR", "Bob"), game.players[BOB].cash) == ([20, 10], 600 - 3 * 67)
    assert game.shares.certificates(game.players[BOB]) == 2
    assert_conserved(game)


def test_a_single_is_never_bought_in_place_of_a_double_or_the_other_way():
    game = turn("CPR", Ann=[20])
    assert refusal(game, ANN, BuyShare("CPR", "ipo")) == "The CPR certificate on sale in the IPO is 20%, not 10%."
    for text in ("buy 1 CPR", "buy 10% CPR", "buy 30% CPR"):
        with pytest.raises(Illegal, match="is 20%, not 10%"):
            meant(game, text)
    for text in ("buy CPR", "buy 20% CPR", "buy 2 CPR from ipo", "buy the CPR double", "buy CPR for 200"):
        assert meant(game, text) == BuyShare("CPR", "ipo", 2)
    game.play(ANN, BuyShare("CPR", "ipo", 2))
    assert "Ann bought 20% of CPR from the IPO for $200." in said(game)


def test_the_pool_sells_any_size_and_an_order_that_names_none_is_asked_about():
    game = turn("NYC", Ann=[20, 10, 10, 10], Bob=[10, 10], pool=[10, 20], first="Bob")
    with pytest.raises(Ambiguous) as asked:
        meant(game, "buy NYC")
    assert [option.move for option in asked.value.options] == [BuyShare("NYC", "pool"), BuyShare("NYC", "pool", 2)]


def test_a_double_must_fit_the_purse_and_the_holding_limit():
    game = turn("NYC", Ann=[20, 10, 10, 10], pool=[20])
    assert "may not go over 60%" in refusal(game, ANN, BuyShare("NYC", "pool", 2))
    set_cash(game, "Bob", 150)
    stock_round(game, "Bob")
    assert refusal(game, BOB, BuyShare("NYC", "pool", 2)) == "Bob has $150; 20% of NYC from the pool costs $200."


def test_money_follows_what_the_price_is_quoted_for():
    game = turn("C&O", Ann=[10, 10, 5], pool=[5])
    company = game.companies["C&O"]
    assert (game.shares.cost(company, "pool"), game.shares.cost(company, "ipo", 2)) == (50, 100)
    assert game.shares.value(game.players[ANN], company) == 250
    assert meant(game, "buy 5% C&O") == BuyShare("C&O", "pool")
    assert meant(game, "sell 15% C&O as 10+5") == SellShares("C&O", 3, (2,))
    game.shares.give(game.players[BOB], company, "reserved", "SV")
    assert company_line(game, company).startswith(
        "C&O at $100: Ann 25% (president) with a 10% certificate, Bob 5%, IPO 60% with 6 of the 10% certificates, "
        "pool 5%, reserved 5%."
    )


def test_a_company_of_five_shares():
    game = stock_round(table())
    game.play(ANN, Par("ERIE", 100))
    assert (game.players[ANN].cash, held(game, "ERIE", "Ann")) == (400, [40])
    stock_round(game, "Bob")
    with pytest.raises(Illegal, match="A share of ERIE is 20%, so there is no way to make 10%"):
        meant(game, "buy 10% ERIE")
    game.play(BOB, meant(game, "buy 20% ERIE"))
    assert (game.companies["ERIE"].floated, game.companies["ERIE"].cash) == (True, 500)


def test_the_prompt_gives_each_size_and_what_it_costs():
    game = turn("NYC", Ann=[20, 10, 10], Bob=[20, 10], pool=[10], first="Bob")
    deal(game, "C&O", 90, Cy=[10], pool=[10, 5])
    text = plain(prompt(game.step, game, BOB), 1000)
    assert "Buy 5% C&O from the IPO for $45 or from the pool for $45." in text
    assert "Buy 10% C&O from the pool for $90." in text
    assert "Sell 10%, 20% or 30% NYC for $100 / $200 / $300 (the price ends at" in text
    assert "(the president's 40% costs twice that)" in text


def test_a_standing_order_stops_short_of_a_certificate_that_passes_its_goal():
    game = turn("CPR", Ann=[20])
    (short,), (enough,) = (read_order(game, ANN, f"buy CPR up to {goal}%") for goal in (30, 40))
    with pytest.raises(Stop, match="would take you to 40%"):
        short.answer(game, ANN)
    assert enough.answer(game, ANN).moves[0] == BuyShare("CPR", "ipo", 2)


# Selling, and the presidency


def test_certificates_are_sold_whole_and_the_seller_says_which():
    game = turn("NYC", Ann=[20, 10, 10, 10], Bob=[20, 10, 10], first="Bob")
    ways = [(sale.count, sale.large) for sale in offered(game, SellShares)]
    assert ways == [(1, ()), (2, ()), (2, (2,)), (3, (2,)), (4, (2,))]
    assert "go whole" in refusal(game, BOB, SellShares("NYC", 3))
    with pytest.raises(Ambiguous):
        meant(game, "sell 2 NYC")
    for text in ("sell 2 singles of NYC", "sell 20% NYC as 10+10", "sell 20% of NYC as singles"):
        assert meant(game, text) == SellShares("NYC", 2)
    for text in ("sell the NYC double", "sell 20% NYC as one certificate", "sell 2 NYC with my 20% cert"):
        assert meant(game, text) == SellShares("NYC", 2, (2,))
    assert (meant(game, "sell 3 NYC").large, meant(game, "sell all NYC").large) == ((2,), (2,))
    game.play(BOB, SellShares("NYC", 3, (2,)))
    assert (held(game, "NYC", "Bob"), held(game, "NYC", "pool")) == ([10], [20, 10])


@pytest.mark.parametrize(
    ("bob", "pool", "count", "after"),
    [
        ([20, 10, 10], [], 2, ([], [20, 20], [10, 10])),
        ([20], [], 2, ([], [20], [20])),
        ([20], [10], 1, ([10], [20], [20])),
        ([20], [], 1, None),
    ],
)
def test_a_president_sells_into_the_certificate_only_where_there_is_change(bob, pool, count, after):
    game = turn("NYC", Ann=[20], Bob=bob, pool=pool)
    if after is None:
        assert "nobody can change it" in refusal(game, ANN, SellShares("NYC", count))
        return
    game.play(ANN, SellShares("NYC", count))
    assert game.companies["NYC"].president == BOB
    assert tuple(held(game, "NYC", who) for who in ("Ann", "Bob", "pool")) == after


def test_a_president_who_would_stay_so_cannot_sell_that_certificate_and_keep_a_double():
    game = turn("NYC", Ann=[20, 20], Bob=[10, 10])
    assert offered(game, SellShares) == [SellShares("NYC", count, (2,)) for count in (2, 3, 4)]


def test_a_new_president_with_too_few_singles_gives_the_double():
    game = turn("NYC", Ann=[20], Bob=[20], first="Bob")
    game.play(BOB, BuyShare("NYC", "ipo"))
    assert (held(game, "NYC", "Ann"), held(game, "NYC", "Bob")) == ([20], [20, 10])
    assert game.shares.large(game.companies["NYC"], ANN) == (2,)


def test_an_emergency_sale_is_measured_by_its_smallest_certificate():
    game = table()
    deal(game, "NYC", 100, Ann=[20, 10, 10], Bob=[20, 10])
    emergency.check_need(game, SellShares("NYC", 2, (2,)), 30)
    with pytest.raises(IllegalMove, match="fewer NYC shares"):
        emergency.check_need(game, SellShares("NYC", 3, (2,)), 200)


# A unit that changes


def test_a_split_keeps_each_per_cent_and_what_was_said_before_it():
    game = turn("PRR", Ann=[20, 10, 10], Bob=[10, 10])
    (sale, *_) = game.play(ANN, SellShares("PRR", 1))
    game.shares.change_certificates(game.companies["PRR"], [10, *[5] * 18])
    game = game.copy()
    assert (game.players[ANN].shares, summary(game)["players"]["1"]["shares"]) == ({"PRR": 6}, {"PRR": 30})
    assert sentence(sale, game) == "Ann sold 1 PRR share for $100."
    assert meant(game, "sell 15% PRR") == meant(game, "sell 3 PRR") == SellShares("PRR", 3)
    assert game.shares.holding_limit(game.companies["PRR"]) == 12
    game.play(ANN, SellShares("PRR", 3))
    assert "Ann sold 15% of PRR for $270. Bob became president of PRR" in said(game)
    assert_conserved(game)


def test_diluting_keeps_each_count():
    game = turn("ERIE", Ann=[40], Bob=[20])
    game.shares.change_certificates(game.companies["ERIE"], [20, *[10] * 8], dilute=True)
    assert [held(game, "ERIE", who) for who in ("Ann", "Bob", "ipo")] == [[20], [10], [10] * 7]


def test_holdings_that_do_not_fit_the_new_certificates_are_left_alone():
    game = turn("PRR", Ann=[20, 10], Bob=[10])
    before = game.save()
    with pytest.raises(ValueError, match="cannot be made of"):
        game.shares.change_certificates(game.companies["PRR"], [40, 20, 20, 20])
    assert game.save() == before


# Companies that hold shares


@pytest.fixture
def chain():
    """Ann runs PRR, which runs NYC, which runs ERIE."""
    game = table()
    deal(game, "PRR", 100, Ann=[20, 10], Bob=[10, 10])
    deal(game, "NYC", 90, PRR=[20, 10], Bob=[20, 10], Ann=[10])
    deal(game, "ERIE", 67, NYC=[40], PRR=[20], Cy=[20])
    for name in ("PRR", "NYC"):
        set_cash(game, name, 500)
    return game


def trading(game, company):
    game.state.agenda.clear()
    game.state.operating = company
    game.push(CompanyTrades(company))
    return game


def test_the_player_at_the_top_of_a_chain_runs_all_of_it(chain):
    erie = chain.companies["ERIE"]
    assert (chain.shares.chain(erie), chain.shares.runs(erie)) == (["NYC", "PRR", ANN], ANN)
    assert chain.shares.controlled(chain.players[ANN], erie) == 3
    set_cash(chain, "ERIE", 100)
    assert operating_round(chain, "ERIE").decisions[0][:2] == (ANN, "ERIE")
    assert_survives_storage(chain)
    stock_round(chain).play(ANN, SellShares("PRR", 2))
    assert chain.shares.runs(erie) == BOB


def test_nobody_runs_a_circle(chain):
    chain.companies["PRR"].president = "ERIE"
    assert [chain.shares.runs(chain.companies[name]) for name in ("PRR", "NYC", "ERIE")] == [None] * 3


def test_a_dividend_goes_to_companies_too(chain):
    erie = chain.companies["ERIE"]
    erie.revenue, chain.events = 150, []
    PayDividend("ERIE").settle(chain, erie, "pay")
    assert "ERIE paid $30 a share (Cy $30, PRR $30, NYC $60)." in said(chain)
    assert (chain.companies["NYC"].cash, chain.companies["PRR"].cash) == (560, 530)
    assert_conserved(chain)


def test_a_company_trades_in_the_same_words_and_can_lose_a_presidency(chain):
    trading(chain, "PRR")
    assert meant(chain, "sell all ERIE") == SellShares("ERIE", 1)
    chain.play(ANN, SellShares("NYC", 1))
    assert "PRR sold 1 NYC share for $90. Bob became president of NYC in place of PRR." in said(chain)
    assert (held(chain, "NYC", "PRR"), chain.shares.runs(chain.companies["ERIE"])) == ([20], BOB)


def test_a_company_does_not_buy_into_its_own_chain(chain):
    assert "a company that controls it" in refusal(trading(chain, "NYC"), ANN, BuyShare("PRR", "ipo"))


def test_what_a_closed_company_held_goes_to_the_pool(chain):
    chain.shares.close(chain.companies["PRR"])
    assert (chain.companies["NYC"].president, held(chain, "ERIE", "pool")) == (BOB, [20])
    assert_conserved(chain)


def test_a_chain_is_shown(chain):
    stock_round(chain)
    assert company_line(chain, chain.companies["NYC"], ANN) == (
        "NYC at $90: PRR 30% (president), Bob 30% with a 20% certificate, you 10%, IPO 30%. "
        "Cash $500; no train; last run $0; holds ERIE 40%*; run by Ann."
    )
    shown = summary(chain)["companies"]["NYC"]
    assert (shown["president"], shown["shares"], shown["large_certificates"]) == ("PRR", {"ERIE": 40}, [[20, "2"]])
    assert "NYC: $500" in draw_sheet(chain).alt


# Whole games, and components


@pytest.mark.slow
def test_a_random_game_keeps_every_certificate_and_reads_back():
    game, moves = new_game(seed=3), []
    for number, move in enumerate(islice(play_out(game, seed=3), 500)):
        moves.append(move)
        assert_conserved(game)
        if number % 25 == 0 and not game.over:
            assert_reads_back(game)
    assert any(getattr(move, "large", ()) for _, move in moves) and any(getattr(m, "size", 1) > 1 for _, m in moves)
    assert_transcript_plays(game.setup, moves)


def test_certificates_are_proofread():
    assert check_components(COMPONENTS) == []
    assert "come to 90%" in check_components(COMPONENTS.replace("[40, 20, 20, 20]", "[30, 20, 20, 20]"))[0]
    text = catalogue.components_text("1862").replace('{ id = "ECR",', '{ id = "ECR", certificates = [50, 50],')
    with pytest.raises(BadSetup, match="ten equal shares"):
        Game.new("1862", ["Ann", "Bob", "Cy"], components=text)
