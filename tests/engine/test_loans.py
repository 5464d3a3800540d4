"""Loans, debts and borrowed trains, apart from any title that has them."""

import pytest

from engine.box import catalogue
from engine.game import Game
from engine.mechanics import borrowing, loans
from engine.moves import Bankrupt, Pass, Run, SellShares
from tests.players import NAMES, assert_conserved
from tests.positions import company, operating_round, play, set_cash, tiles

TERMS = "loans = { company = { amount = 500, interest = 50, at_end = 20 }, player = { amount = 500, at_end = 750 } }\n"


@pytest.fixture
def game():
    game = Game.new("1830", NAMES[:4], components=TERMS + catalogue.components_text("1830"))
    game.state.privates.clear()
    company(game, "NYC", 100, cash=30, Ann=4, Bob=2)
    return operating_round(game, "NYC")


def test_loans_count_against_worth(game):
    ann = game.players[0]
    before = game.shares.worth(ann)
    loans.lend(game, game.companies["NYC"])
    assert game.shares.worth(ann) == before - 4 * 20
    loans.lend(game, ann)
    assert game.shares.worth(ann) == before - 4 * 20 + 500 - 750
    assert_conserved(game)


def test_a_president_sells_only_what_a_debt_needs_and_keeps_the_change(game):
    game.companies["NYC"].loans = 2
    set_cash(game, "Ann", 10)
    loans.pay_interest(game, game.companies["NYC"], 30)
    game.go_on()
    assert game.choices(0) == [SellShares("NYC", 1)]
    play(game, SellShares("NYC", 1))
    assert (game.players[0].cash, game.companies["NYC"].cash, game.step.name) == (40, 0, "track")
    assert_conserved(game)


def test_a_debt_that_cannot_be_met_is_bankruptcy(game):
    game.companies["NYC"].loans = 1
    set_cash(game, "Ann", 10)
    loans.repay(game, game.companies["NYC"], 1, forced=True)
    game.go_on()
    assert play(game, Bankrupt()).state.result.reason == "bankrupt"
    assert_conserved(game)


def test_a_borrowed_train_runs_once_and_starts_no_phase(game):
    tiles(game, "E19 57/2, F20 69/2")
    nyc = game.companies["NYC"]
    borrowing.borrow(game, nyc, "D", fee=10)
    play(game, Pass())
    assert borrowing.borrowed(game) == ["D"]
    play(game, Run(game.routes.best(nyc).routes))
    assert (nyc.revenue, nyc.trains, nyc.cash, game.state.phase) == (30, [], 20, "2")
