"""1837 in its players' words."""

import pytest

from bot.moderator import history
from bot.orders import examples, spell
from engine.game import Game
from engine.moves import Bid, BuyTrain, LayTile, Pass, PlaceStation
from engine.titles.t1837.parts import BuyLeftover, Join, StayOut, Surrender
from renderers.text.news import lines
from renderers.text.turn import turn_notice
from tests.club import Club
from tests.engine.titles.test_1837 import bankrupt, buying, empire
from tests.players import NAMES
from tests.positions import company, give_trains, operating_round, set_cash, stock_round
from tests.renderers.words import text
from tests.typed import assert_reads_back, refused, send, talk


def opening():
    return Game.new("1837", NAMES[:3])


def leftovers():
    return talk(opening(), "Ann: open UG3\nBob: pass\nCy: pass\nBob: pass\nCy: pass\nAnn: pass\nBob: pass\nCy: pass")


def choosing_a_home():
    script = "Ann: open SD5\nBob: pass\nCy: pass" + "\nBob: pass\nCy: pass\nAnn: pass" * 2
    return talk(opening(), script)


def coal():
    game = empire("3", EPP="Ann", RGTE="Ann")
    company(game, "BK", 70, Ann=5)
    return stock_round(game)


def national():
    return stock_round(empire("4", KK1="Ann", KK2="Ann"))


def at_the_pass():
    game = empire("3", privates={"Semmering": "Ann"}, SD1="Ann")
    set_cash(game, "SD1", 200)
    return operating_round(game, "SD1")


def at_the_limit():
    game = empire("3", SD1="Ann")
    give_trains(game, "SD1", "1G", "2")
    give_trains(game, "EPP", "1G")
    set_cash(game, "SD1", 400)
    return buying(game, "SD1")


def before_the_plus_train():
    game = empire("3+1", UG1="Ann")
    set_cash(game, "UG1", 400)
    return buying(game, "UG1")


SAID = [
    (opening, "auction SPB at 40", [Bid("SPB", 40)]),
    (opening, "open SD2", [Bid("SD2", 120)]),
    (opening, "bid 45K on spb", [Bid("SPB", 45)]),
    (opening, "put Tauern up for 75", [Bid("Tauern", 75)]),
    (leftovers, "buy Tauern", [BuyLeftover("Tauern")]),
    (leftovers, "buy KK2 for 60", [BuyLeftover("KK2")]),
    (leftovers, "buy UG3 share", [BuyLeftover("UG3")]),
    (leftovers, "buy the other half of UG3", [BuyLeftover("UG3")]),
    (choosing_a_home, "home at Milan", [PlaceStation("L2")]),
    (choosing_a_home, "SD5: Venice", [PlaceStation("L8")]),
    (coal, "exchange EPP", [Join("EPP")]),
    (coal, "EPP joins BK", [Join("EPP")]),
    (coal, "keep EPP, exchange RGTE", [StayOut("EPP"), Join("RGTE")]),
    (coal, "pass", [StayOut("EPP")]),
    (national, "form KK, fold in KK2", [Join("KK1"), Join("KK2")]),
    (national, "don't form KK", [StayOut("KK1")]),
    (at_the_pass, "lay 9 at H16 facing NE-SW", [LayTile("H16", "9", 0, "Semmering")]),
    (at_the_pass, "SD1: lay 9 at H16 facing NE-SW using Semmering", [LayTile("H16", "9", 0, "Semmering")]),
    (at_the_pass, "lay 9 at H16 facing NE-SW for 110", [LayTile("H16", "9", 0)]),
    (at_the_limit, "surrender 1G, buy 2G", [Surrender("1G"), BuyTrain("2G", "bank", 230)]),
    (at_the_limit, "scrap 2T and buy 3T", [Surrender("2"), BuyTrain("3", "bank", 180)]),
    (before_the_plus_train, "buy 3+1", [BuyTrain("3+1", "bank", 280)]),
]


@pytest.mark.parametrize(("position", "words", "moves"), SAID)
def test_it_is_read_as_meant(position, words, moves):
    assert send(position(), "Ann", words).moves in (moves, [*moves, Pass()])


@pytest.mark.parametrize(
    ("position", "words", "reason"),
    [
        (leftovers, "buy UG1 share", "UG1 itself is still unsold"),
        (leftovers, "buy KK2 for 70", "costs 60K"),
        (coal, "exchange RGTE", "whether EPP joins BK"),
        (coal, "EPP joins MS", "only BK"),
        (coal, "buy BK", "whether EPP joins BK"),
        (national, "form UG", "only KK"),
    ],
)
def test_what_does_not_fit_is_refused(position, words, reason):
    assert reason in str(refused(position(), "Ann", words))


@pytest.mark.parametrize("position", dict.fromkeys(position for position, _, _ in SAID))
def test_every_choice_reads_back(position):
    assert_reads_back(position())


def test_the_first_minor_is_said_to_form_its_national():
    assert spell(national(), Join("KK1")) == "form KK"


def about_to_be_forced_in():
    game = empire("3+1", SD1="Ann")
    game.state.depot["3+1"] = 0
    set_cash(game, "SD1", 500)
    return buying(game, "SD1", "KK1")


@pytest.mark.parametrize(
    ("position", "player", "told", "order", "news"),
    [
        (about_to_be_forced_in, "Ann", "forces all the minors of SD into it", "buy 4T, done", "SD1 joined SD with 30K"),
        (bankrupt, "Bob", "which lends what it lacks", "buy 3T", "The bank lent GT 170K"),
    ],
)
def test_what_no_record_reaches_is_asked_and_told(position, player, told, order, news):
    game, asked = position(), NAMES.index(player)
    assert told in " ".join(text(turn_notice(game, asked, [], examples(game, asked))).split())
    played = send(game, player, order)
    assert news in " ".join(lines(played.game, played.events))


def test_join_is_a_move_once_the_game_has_begun(tmp_path):
    club = Club(tmp_path)
    ann, *_ = club.start("1837", *NAMES[:3])
    case = club.case
    history.record(case, 0, national(), [], [], "")
    club.store.commit(case.draft.changes())
    assert "Played: form KK" in ann.say("join", game=club.table.id)
