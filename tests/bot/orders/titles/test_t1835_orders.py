import pytest

from engine.mechanics.nationalising import Nationalise
from engine.moves import BuyShare, BuyTrain, Par, PlaceStation, SellShares
from engine.titles.t1835.packet import BuyItem
from engine.titles.t1835.prussian import ExchangePapers, FormPrussian
from engine.titles.t1835.shares import TakeSmall
from tests.engine.titles.test_1835 import at_trains, before_the_first_4, board, new, prussian, rivals, started
from tests.positions import give_trains, operating_round, play, stock_round, tiles
from tests.typed import assert_reads_back, refused, say, send


def packet():
    return new("clemens")


def released():
    game = board()
    started(game, "BY", Ann=[1] * 7, Bob=[1])
    started(game, "SX", Cy=[1] * 8)
    return stock_round(game)


def doubled():
    game = board()
    started(game, "HE", Bob=[1, 1, 1], Ann=[1, 1, 2])
    return stock_round(game)


def double_in_pool():
    game = doubled()
    return stock_round(play(game, SellShares("HE", 2, (2,))))


def fives():
    game, company = prussian()
    for size in (1, 1, 2):
        game.shares.give(game.players[0], company, "reserved", "", size)
    return stock_round(game)


def forming():
    return play(at_trains(before_the_first_4(Ann="2", Bob="3 4"), "BY"), BuyTrain("4", "bank", 360))


def exchanging():
    return play(forming(), FormPrussian())


def buying():
    game = board(Ann="2")
    game.state.depot["2"] = 0
    started(game, "BY", Ann=[1, 1, 1])
    return at_trains(game, "BY")


def trading():
    game = board("3", Ann="4")
    give_trains(game, "4", "3+3")
    started(game, "BY", Ann=[1, 1, 1])
    return at_trains(game, "BY")


def first_trains():
    game = board(Ann="2")
    started(game, "BY", Ann=[1, 1, 1])
    return at_trains(game, "BY")


def building():
    game = board(privates={"NF": "Ann"})
    started(game, "BY", Ann=[1, 1, 1])
    return operating_round(game, "BY")


def home():
    game = board("3")
    tiles(game, "L6 210/0")
    started(game, "BA", Ann=[1, 1, 1])
    return operating_round(game, "BA")


SAID = [
    (packet, "buy NF; I'll take the NF; buy NF for 100M; buy Nürnberg-Fürth", BuyItem("NF")),
    (packet, "buy minor 2; take m2; buy 2; buy M2 for 170", BuyItem("2")),
    (packet, "buy BY presidency; buy Bayern director; buy BY", BuyItem("BY")),
    (packet, "buy Leipzig-Dresdner", BuyItem("LD")),
    (released, "start BA; par BA; buy BA; buy Baden; par BA at 84", Par("BA", 84)),
    (released, "nationalise 10% BY from Bob; nationalize BY; buy 10% BY from Bob", Nationalise("BY", 1)),
    (double_in_pool, "buy 20% HE from pool; buy the double HE; buy HE from pool", BuyShare("HE", "pool", 2)),
    (doubled, "sell 20% HE as one certificate", SellShares("HE", 2, (2,))),
    (fives, "sell 10% PR as 5+5", SellShares("PR", 2)),
    (forming, "form Prussian; form PR; form the Prussian", FormPrussian()),
    (forming, "don't form; pass; do not form the Prussian", FormPrussian(forms=False)),
    (exchanging, "exchange minor 3, BB; exchange BB and m3; merge 3 and the BB into PR", ExchangePapers(("3", "BB"))),
    (exchanging, "merge m3 into PR; exchange minor 3", ExchangePapers(("3",))),
    (exchanging, "fold in BB", ExchangePapers(("BB",))),
    (exchanging, "exchange all; exchange minors 3, 4 and BB; exchange all my papers", ExchangePapers(("3", "4", "BB"))),
    (exchanging, "exchange none; pass", ExchangePapers(())),
    (buying, "buy 2+2; buy a 2+", BuyTrain("2+2", "bank", 120)),
    (trading, "buy 3+3 from minor 4 for 1", BuyTrain("3+3", "4", 1)),
    (first_trains, "buy 2; buy 2T", BuyTrain("2", "bank", 80)),
    (building, "station at L14.2 using NF; station at Fürth SW city using NF", PlaceStation("L14", "c1", "NF")),
    (home, "home at L6.2", PlaceStation("L6", "c1")),
]


@pytest.mark.parametrize(
    ("position", "text", "meant"), [(at, text, move) for at, texts, move in SAID for text in texts.split("; ")]
)
def test_the_words(position, text, meant):
    game = position()
    assert send(game, game.name(game.decisions[0].player), text).moves[0] == meant


@pytest.mark.parametrize("position", [packet, forming, exchanging, fives])
def test_every_choice_reads_back(position):
    assert_reads_back(position())


@pytest.mark.parametrize("words", ["swap for two 10s", "swap HE for two singles", "swap for two 10% certificates"])
def test_two_small_certificates_are_asked_for_with_the_sale(words):
    assert TakeSmall("HE") in send(rivals(), "Ann", f"sell 1 HE, {words}").moves


def test_what_is_unclear_or_wrong_is_not_played():
    assert "no bidding" in str(refused(packet(), "Di", "buy NF for 120"))
    assert "only your own" in str(refused(exchanging(), "Bob", "exchange minor 3, HB"))
    refused(doubled(), "Ann", "sell 20% HE")
    refused(forming(), "Ann", "done")


def test_a_purchase_that_brings_a_question_does_not_answer_it():
    game = at_trains(before_the_first_4(Di="2"), "BY")
    assert say(game, "Di", "buy 4T").step.name == "forming"
    assert "must first say" in str(refused(game, "Di", "buy 4T, done"))
    assert say(game, "Di", "buy 4T, form Prussian").companies["PR"].floated
