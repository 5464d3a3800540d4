from engine.moves import BuyTrain, Dividend, Par, Pass
from tests.engine.titles.t1862.support import (
    ANN,
    BOB,
    COAST,
    found,
    operating_round,
    play,
    refusal,
    skip_to,
    table,
)


def finish(game, until=None):
    """Pay out and pass to the end, or to a round. Returns the steps that were asked, by round."""
    asked = {}
    while not game.over and game.state.round.label != until:
        asked.setdefault(game.state.round.label, set()).add(game.step.name)
        if game.step.name == "run":
            skip_to(game, "dividend")
        play(game, Dividend("pay") if game.step.name == "dividend" else Pass())
    return asked


def first_h_train():
    game = table(phase="G", tiles=COAST)
    game.state.depot["G"] = 0
    found(game, "WVR", 100, {ANN: 6, BOB: 1}, cash=950, trains=["5E"])
    play(skip_to(operating_round(game, 2, 3), "dividend"), Dividend("pay"), BuyTrain("6E", "bank", 800))
    return game


def test_the_lner_forms_after_the_set_and_takes_its_limit_from_the_holdings_then():
    game = first_h_train()
    game.shares.hand(game.players[ANN], game.companies["WVR"], "ipo", 1)
    assert game.shares.certificate_limit() == 13
    finish(game, "SR 3")
    assert (game.shares.certificate_limit(), list(game.companies)) == (7, ["WVR"])
    assert (game.companies["WVR"].ipo, game.companies["WVR"].pool) == (0, 2)
    assert "no company ECR" in refusal(game, Par("ECR", 54))


def test_three_rounds_without_building_follow_and_a_broken_bank_is_ignored():
    game = first_h_train()
    finish(game, "SR 3")
    game.pay(game.bank, game.players[BOB], game.bank.cash + 1)
    asked = finish(game)
    assert list(asked) == ["SR 3", "OR 3.1", "OR 3.2", "OR 3.3"]
    assert (asked["OR 3.1"], game.state.result.reason) == ({"run", "redeem"}, "lner")


def test_a_bank_that_breaks_first_forestalls_the_lner():
    game = first_h_train()
    game.pay(game.bank, game.players[BOB], game.bank.cash + 1)
    finish(game)
    assert (game.state.round.label, game.state.result.reason, game.state.own.lner) == ("OR 2.3", "bank", False)


def test_the_top_of_the_market_ends_the_game_with_the_round():
    game = table(phase="D", tiles=COAST)
    company = found(game, "WVR", 950, {ANN: 6}, trains=["4E"])
    skip_to(operating_round(game, 1, 3), "dividend")
    company.revenue = 950
    finish(game)
    assert (game.state.round.label, game.state.result.reason) == ("OR 2.1", "stock_market")


def test_each_certificate_of_a_company_without_a_train_is_worth_half():
    game = table()
    found(game, "WVR", 65, {ANN: 5})
    assert game.shares.worth(game.players[ANN]) == 600 + 97 + 32 + 32
