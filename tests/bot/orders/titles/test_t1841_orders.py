import pytest

from bot import orders
from engine import Game
from engine.mechanics.mergers import RemoveStation
from engine.mechanics.ruin import LeaveGame, PlayOn
from engine.mechanics.station_trade import BuyPlacedStation
from engine.moves import Bankrupt, Bid, BuyPrivate, BuyShare, BuyTrain, Issue, Par, Pass, PlaceStation, SellShares
from engine.titles.t1841.auction import SealedBids
from engine.titles.t1841.emergency import ForcedSale
from engine.titles.t1841.merging import Merge, Take
from engine.titles.t1841.secession import AnotherRound, TakeSuccessor
from engine.titles.t1841.stations import BuyStations
from engine.titles.t1841.stock import BuyFromPlayer
from engine.titles.t1841.transforming import Transform
from tests.engine.titles.t1841.support import at_step, firm, first_four, italy, needy
from tests.positions import play, set_cash, stock_round, tiles


def auction(*options):
    return Game.new("1841", ["Ann", "Bob", "Cy"], options=options)


def trading(*options):
    game = italy("3", options=options, concessions={"SFTG": "Ann", "SFTN": "Bob", "SFTC": "Ann"})
    game.state.privates["SFTC"].owner = None
    firm(game, "SFTN", 100, "H4:c1", Bob=4)
    firm(game, "AFI", 100, "K15", pool=2)
    return stock_round(game)


def operating(step):
    game = italy("4")
    tiles(game, "K11 57/2, L12 57/2")
    firm(game, "AFI", 100, "K11", cash=400, trains="3", stations=4, Ann=3)
    firm(game, "CTS", 100, "L12 K13 K15", Ann=3, AFI=2)
    firm(game, "FTP", 100, "H8", cash=200, Ann=2)
    return at_step(game, "FTP" if step == "transformation" else "AFI", step)


def merging():
    return play(operating("merger"), Merge("CTS", "ICSF"))


def seceding():
    game = italy("3")
    firm(game, "IRSFF", 144, "F8 F16", Ann=5)
    return first_four(game)


def ruined():
    game = play(needy(), ForcedSale("AFI", "AFI", 2), ForcedSale("CTS", "CTS", 2))
    game.shares.transfer(game.companies["ATFA"], 0, "pool", 1)
    return game


def helped():
    game = ruined()
    set_cash(game, "Ann", 500)
    return game


SFTG, AFI_SHARE = BuyShare("SFTG", "treasury"), BuyShare("AFI", "treasury")
CTDA = [Par("CTDA", 216), PlaceStation("K11"), PlaceStation("K13"), BuyStations(4)]


@pytest.mark.parametrize(
    ("position", "text", "moves"),
    [
        (auction, "auction SFTG at 20", [Bid("SFTG", 20)]),
        (auction, "put up concession 7 for 30", [Bid("SFTG", 30)]),
        (auction, "open Bayard for 30", [Bid("Bayard", 30)]),
        (auction, "bid 25 on the Ferdinandea", [Bid("IRSFF", 25)]),
        (lambda: play(auction(), Bid("SFTG", 20)), "bid 45", [Bid("SFTG", 45)]),
        (lambda: auction("version_1"), "bids Bayard 25, SFTG 60", [SealedBids((("Bayard", 25), ("SFTG", 60)))]),
        (lambda: auction("version_1"), "bid 25 on 1, 60 on 7", [SealedBids((("Bayard", 25), ("SFTG", 60)))]),
        (trading, "buy concession SFTC", [BuyPrivate("SFTC", 50)]),
        (trading, "par SFTG at 144 and buy 2 more, buy 4 stations", [Par("SFTG", 144), SFTG, SFTG, BuyStations(4)]),
        (trading, "start CTDA at 216 in Parma and Modena with 4 stations", CTDA),
        (trading, "par CTDA 216, base at K11, second base at K13, buy 4 stations", CTDA),
        (trading, "par CTDA 216\nbase at Parma\nno second base\n4 stations", [*CTDA[:2], CTDA[3]]),
        (trading, "buy 1 AFI from ipo", [AFI_SHARE]),
        (trading, "buy president's certificate of AFI from pool", [BuyShare("AFI", "pool", 2)]),
        (lambda: trading("p2p_purchases"), "buy SFTN", [BuyShare("SFTN", "treasury")]),
        (lambda: trading("p2p_purchases"), "buy 2 SFTN from Bob for 150", [BuyFromPlayer("SFTN", 2, 1, 150)]),
        (lambda: trading("p2p_purchases"), "buy the SFTN concession from Bob for 80", [BuyPrivate("SFTN", 80)]),
        (lambda: operating("shares"), "AFI: sell 2 CTS, issue 3", [SellShares("CTS", 2), Issue(3)]),
        (lambda: operating("shares"), "AFI: start IFAI at 100 in Bologna", [Par("IFAI", 100), PlaceStation("L14")]),
        (
            lambda: operating("station trade"),
            "buy station at L12 from CTS for 40",
            [BuyPlacedStation("L12", "CTS", 40)],
        ),
        (lambda: operating("shares"), "merge with CTS into ICSF", [Merge("CTS", "ICSF")]),
        (lambda: operating("shares"), "merge with CTS", [Merge("CTS", "ATFA")]),
        (lambda: operating("transformation"), "convert to major", [Transform("ATFA")]),
        (lambda: play(operating("transformation"), Transform("ATFA")), "buy it", [BuyShare("ATFA", "treasury")]),
        (merging, "remove station K15, keep the rest", [RemoveStation("K15")]),
        (needy, "emergency sell 2 AFI", [ForcedSale("AFI", "AFI", 2)]),
        (
            needy,
            "emergency issue 2, emergency sell 2 CTS from CTS",
            [ForcedSale(name, name, 2) for name in ("AFI", "CTS")],
        ),
        (helped, "buy 4T with help", [BuyTrain("4", "bank", 350, with_cash=True)]),
        (ruined, "bankrupt and resign", [Bankrupt(), LeaveGame()]),
        (ruined, "bankrupt and borrow", [Bankrupt(), PlayOn()]),
        (seceding, "take SB", [TakeSuccessor("SB")]),
        (seceding, "take SFL, pass, pass, another round", [TakeSuccessor("SFL"), AnotherRound()]),
    ],
)
def test_its_orders_are_understood(position, text, moves):
    game = position()
    played = orders.play(game, game.decisions[0].player, text)
    assert [move for move in played.moves if move != Pass()] == moves


@pytest.mark.parametrize(("text", "what"), [("take presidency", "presidency"), ("take a share", "share")])
def test_old_shares_are_exchanged_as_asked(text, what):
    game = italy("4")
    tiles(game, "K11 57/2, L12 57/2")
    firm(game, "AFI", 100, "K11", Ann=2)
    firm(game, "CTS", 100, "L12", Bob=4)
    game.companies["CTS"].president = 0
    assert orders.play(play(at_step(game, "AFI", "merger"), Merge("CTS", "ICSF")), 0, text).moves == [Take(what)]


def test_a_train_does_not_end_a_turn_in_which_shares_can_still_be_traded():
    game = operating("trains")
    played = orders.play(game, 0, "buy 4T")
    assert played.game.state.operating == "AFI"
    assert orders.play(game, 0, "buy 4T, done").game.state.turn != game.state.turn


def test_a_players_plain_sale_is_not_taken_for_one_by_a_company_of_the_chain():
    with pytest.raises(orders.Refusal, match="for AFI to sell"):
        orders.play(needy(), 0, "sell 2 AFI")
