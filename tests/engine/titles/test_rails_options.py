"""Three readings that groups who learnt on Rails expect. Each is an option, and the default is 18xx.games's."""

import pytest

from engine.game import Game
from engine.moves import Issue, Pass, Redeem, SellShares
from engine.titles.t18eu.auction import unsold
from engine.titles.t18eu.parts import AuctionMinor
from tests.players import NAMES
from tests.positions import company, operating_round, play, refusal, stock_round, table


@pytest.mark.parametrize(("options", "fetched"), [([], [100, 90, 82]), (["second-sale-same-price"], [100, 100, 82])])
def test_the_price_of_a_second_sale_lasts_for_the_turn(options, fetched):
    game = table(options=options)
    company(game, "PRR", 100, Ann=6, Bob=2)
    stock_round(game)
    proceeds = [game.play(0, SellShares("PRR", 1))[0].proceeds for _ in range(2)]
    play(game, Pass())
    assert [*proceeds, game.play(1, SellShares("PRR", 1))[0].proceeds] == fetched


@pytest.mark.parametrize(("options", "priority"), [([], 3), (["first-seat-keeps-priority"], 0)])
def test_the_priority_after_18eus_auction(options, priority):
    game = Game.new("18EU", NAMES[:4], 1, options)
    while game.state.round.kind == "Auction":
        play(game, Pass() if Pass() in game.choices(game.decisions[0].player) else AuctionMinor(unsold(game)[0]))
    assert game.state.priority == priority


@pytest.mark.parametrize(("options", "offered"), [([], False), (["redeem-in-first-turn"], True)])
def test_redeeming_in_a_first_turn(options, offered):
    game = table("18EU", options=options, phase="3")
    bnr = company(game, "BNR", 100, cash=150, trains=["3"], pool=2, operated=False, Ann=5)
    operating_round(game, "BNR")
    while bnr.turns == 1 and game.state.operating == "BNR" and game.step.name != "issue or redeem":
        play(game, Pass())
    assert (bnr.turns == 1 and Redeem(1) in game.choices(0)) == offered
    if offered:
        assert "first turn" in refusal(game, 0, Issue(1))
        play(game, Redeem(1))
        assert (bnr.pool, bnr.treasury) == (1, 4)
