"""1849 by message."""

import pytest

from bot import orders
from bot.moderator import history
from engine.moves import Bankrupt, BuyShare, BuyTrain, LayTile, Par, PlaceStation, SellShares
from engine.titles.t1849.parts import CloseSMS, PlacePortMarker
from tests.club import Club
from tests.engine.titles.test_1849 import cannot_pay, last_to, table, where_last
from tests.positions import company, operating_round, stock_round


def moves(game, text):
    return list(orders.play(game, game.decisions[0].player, text).moves)


def test_a_start_with_its_home_and_singles():
    game = stock_round(table("AFG ATA CTL IFT RCS SFA"))
    single = BuyShare("AFG", "treasury")
    wanted = [Par("AFG", 68), PlaceStation("M9"), single, single]
    assert moves(game, "start AFG at 68 in Terranova and buy 2 more") == wanted
    assert moves(game, "start the next company at 100") == [Par("AFG", 100)]
    with pytest.raises(orders.Illegal, match="AFG is next"):
        moves(game, "par RCS at max")


def test_a_count_is_singles_and_a_per_cent_is_asked_about():
    game = table()
    company(game, "IFT", 100, Bob=5, Ann=4)
    last_to(game, "IFT", "Ann")
    stock_round(game)
    assert moves(game, "sell 2 IFT") == [SellShares("IFT", 2)]
    for text in ("sell 2 IFT with last certificate", "sell the IFT double", "sell the last certificate of IFT"):
        assert moves(game, text) == [SellShares("IFT", 2, (2,))]
    with pytest.raises(orders.Ambiguous):
        moves(game, "sell 20% IFT")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("narrow from M13 to M11", LayTile("L12", "78", 5)),
        ("use CNM on Augusta's port", PlacePortMarker("L14")),
        ("port marker at A12", PlacePortMarker("a12")),
        ("SMS: station at Trapani", CloseSMS()),
        ("buy a 6", BuyTrain("6H", "bank", 200)),
    ],
)
def test_the_words_of_a_turn(text, move):
    game = table(phase="6H", privates={"CNM": "ATA", "SMS": "ATA"})
    company(game, "ATA", 100, Ann=2)
    assert move in moves(operating_round(game, "ATA"), text)


def test_giving_up_must_be_for_the_corporation_in_hand():
    game = table()
    company(game, "CTL", 100, Ann=2)
    cannot_pay(game)
    assert moves(game, "give up") == moves(game, "close CTL") == [Bankrupt()]
    with pytest.raises(orders.Illegal):
        moves(game, "close ATA")


def seated_at(club, game):
    players = club.start("1849", "Ann", "Bob", "Cy", "Di")
    case = club.case
    history.record(case, 0, game, [], [], "")
    club.store.commit(case.draft.changes())
    return players


def test_the_outgoing_presidents_choice_may_be_left_as_a_standing_order(tmp_path):
    game, club = table(), Club(tmp_path)
    company(game, "ATA", 100, Bob=3, Ann=2, Cy=3)
    ann, bob, *_ = seated_at(club, stock_round(game))
    bob.say("always take last certificate")
    ann.say("buy the last certificate of ATA")
    assert where_last(club.game, "ATA") == 1 and club.game.step.name == "stock turn"


def test_a_failed_president_leaves_by_message_and_is_still_asked_about_a_private(tmp_path):
    game, club = table(phase="6H", privates={"SIGI": "Ann"}), Club(tmp_path)
    company(game, "CTL", 100, Ann=2)
    company(game, "SFA", 100, Bob=2)
    ann, bob, *_ = seated_at(club, cannot_pay(game))
    ann.say("bankrupt")
    assert "left the game" in ann.say("leave the game")
    bob.say("buy SIGI for 50")
    assert "SIGI" in ann.news()
    ann.say("accept")
    assert club.game.state.privates["SIGI"].owner == "SFA"


@pytest.mark.parametrize("amount", ["L.50", "l.50", "L50", "50 lire"])
def test_money_is_read_as_it_is_written(tmp_path, amount):
    ann, *_ = Club(tmp_path).start("1849", "Ann", "Bob", "Cy")
    assert "bid L.50 on" in ann.say(f"bid {amount} on SIGI")
