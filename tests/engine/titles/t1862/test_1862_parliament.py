import pytest

from engine.game import Game
from engine.moves import Bid, BuyShare, Par, Pass
from engine.titles.t1862.moves import OfferCharter
from engine.titles.t1862.shares import startable
from tests.engine.titles.t1862.support import (
    ANN,
    BOB,
    CY,
    DI,
    found,
    parliament,
    pass_round,
    play,
    refusal,
    set_cash,
    table,
)
from tests.players import NAMES


def test_a_seed_gives_the_sites_deal():
    game = table()
    ours = game.state.own
    assert set(game.edition.charters) - set(game.companies) == {"E&H", "I&B", "N&S", "ESR"}
    assert list(ours.available)[:3] == ["WVR", "Y&N", "ECR"]
    assert [ours.permits[name] for name in ("ECR", "ENR", "EUR")] == [["freight"], ["freight"], ["express"]]


@pytest.mark.parametrize(("players", "at_once"), [(2, 8), (6, 8), (7, 9), (8, 10)])
def test_more_players_have_more_companies(players, at_once):
    game = Game.new("1862", NAMES[:players], 5)
    assert "".join(game.state.own.available.values()) == "A" * at_once + "BBBBCCCC"
    assert len(startable(game)) == at_once
    assert max(map(list(game.state.own.dealt.values()).count, ("freight", "express", "local"))) == 6


@pytest.mark.parametrize(("option", "trains"), [("short_length", [6, 5, 4, 3]), ("long_length", [7, 6, 5, 4])])
def test_the_length_options(option, trains):
    assert [table(options=[option]).state.depot[card] for card in "ABCD"] == trains


def test_the_game_opens_with_two_parliaments_and_a_stock_round():
    game = table()
    assert [game.state.round.label, *(pass_round(game).state.round.label for _ in range(3))] == [
        *("PR 1.1", "PR 1.2", "SR 1", "PR 2.1")
    ]


def test_a_bid_must_leave_the_price_of_the_certificate():
    game = table()
    set_cash(game, ANN, 165)
    assert "must leave £162" in refusal(game, OfferCharter("WVR", 5))
    assert "multiple of £5" in refusal(game, OfferCharter("WVR", 3))
    play(game, OfferCharter("WVR", 0))


def test_a_company_waits_for_its_phase():
    assert "until phase B" in refusal(table(), OfferCharter("WStI", 0))
    assert "WStI" in startable(table(phase="B"))


def test_a_full_home_bars_a_company_until_a_tile_could_add_a_space():
    for phase, can_start in (("A", False), ("B", True)):
        game = table(phase=phase, tiles={"G8": ("57", 1)})
        found(game, "Y&N", 68, {BOB: 5}, stations=["H5", "G8"])
        assert ("WVR" in startable(game)) == can_start


def test_bidders_who_cannot_raise_drop_out_and_a_pass_is_final():
    game = table()
    set_cash(game, BOB, 176)
    play(game, OfferCharter("WVR", 10))
    assert game.step.player == CY
    play(game, Pass(), Bid("WVR", 15), Bid("WVR", 20))
    assert game.step.player == DI
    assert "at least £25" in refusal(game, Bid("WVR", 20))
    play(game, Pass())
    assert (game.step.name, game.players[ANN].cash, game.state.own.obligations) == ("par", 580, {"WVR": ANN})


def test_the_turn_goes_to_the_winners_left_and_the_winner_opens_no_more():
    game = play(table(), OfferCharter("WVR", 0), Pass(), Bid("WVR", 5), Pass(), Pass())
    assert "only at" in refusal(game, Par("WVR", 56))
    play(game, Par("WVR", 54), BuyShare("WVR", "ipo"), BuyShare("WVR", "ipo"))
    assert (game.step.player, game.companies["WVR"].cash, game.state.own.obligations) == (DI, 360, {})
    play(game, Pass(), Pass(), Pass())
    assert (game.state.round.label, game.step.player) == ("PR 1.2", ANN)


def test_a_player_at_the_certificate_limit_is_not_asked():
    game = table(8)
    found(game, "WVR", 68, {ANN: 10})
    assert parliament(game).step.player == BOB
