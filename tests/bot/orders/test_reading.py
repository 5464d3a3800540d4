from cProfile import Profile
from pathlib import Path

import pytest

from bot.orders import MAX_LENGTH, MAX_LINES, MAX_ORDERS, Refusal, Unreadable, kind_of, name_of, read
from engine.game import Game
from tests.bot.orders import tables
from tests.bot.orders.tables import awaited
from tests.typed import refused, send

TALK = Path(__file__).with_name("table_talk.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("position", [tables.auction, tables.second_stock_round, tables.baltimore, tables.green])
def test_table_talk_plays_nothing(position):
    game = position()
    speaker = game.players[game.decisions[0].player]
    speaker.name = "Zed"
    assert len(TALK) > 100
    for line in TALK:
        try:
            assert send(game, "Zed", line).moves == [], line
        except Refusal as refusal:
            assert isinstance(refusal, Unreadable) or line.startswith("Bob"), line


@pytest.mark.parametrize(
    "line",
    [
        *("Hi all,", "Thanks, Ann", "Nice one!", "> sell 1 PRR", "Well done!", "Gotta run, back tonight", "Take care"),
        *("Nice buy!", "Sent from my iPhone", "Ray", "Don", "Annie", "Sorry for the delay, I was on a train."),
        *("Let me know if I got anything wrong", "Here are my orders:", "Good luck, everyone", "Happy new year!"),
        *(
            "That PRR is looking strong",
            "Have a good weekend",
            "Best,",
            "Cheers",
            "Ann Lee",
            "Boston, MA",
            "No worries",
            "That was actually a great move",
            "Sorry if it is late",
        ),
    ],
)
def test_harmless_talk_is_ignored_and_the_orders_are_played(line):
    for text in (f"{line}\nbuy NYC", f"buy NYC\n\n{line}"):
        played = send(tables.second_stock_round(), "Di", text)
        assert (played.text, played.ignored) == ("buy 1 NYC from ipo", [line] * (line[0] != ">"))


@pytest.mark.parametrize(
    "line",
    [
        *("don't buy PRR", "I might sell B&O later", "should I pass?", "by 1 PRR", "actually, scratch that"),
        *("but only if it is cheap", "if it is under 80", "Never mind", "no, wait", "Oops", "Just kidding", "2 PRR"),
        *("sold 1 PRR", "sell 1 PRR and have a nice day", "On second thoughts, no", "This is what I would do:"),
        *(
            "unless Bob objects",
            "Nope.",
            "Or not",
            "sell 1.5 PRR",
            "Hmm, maybe not",
            "pass?",
            "sell 1 XYZZY",
            "grab NYC",
            "Do that if it is cheap",
            "buy 4.5",
            "Not so sure, actually",
            "57 upon E19",
            "Done, at long last",
            "?",
        ),
    ],
)
def test_a_doubtful_line_stops_the_whole_message(line):
    game = tables.second_stock_round()
    for text in (f"{line}\nbuy NYC", f"buy NYC\n{line}"):
        refusal = refused(game, "Di", text)
        assert isinstance(refusal, Unreadable) and refusal.order == line
    assert kind_of(line, game) == "doubtful"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("by 1 PRR", "buy 1 PRR"),
        ("buy PRT", "buy PRR"),
        ("sel 1 PRR, biy NYC", "sell 1 PRR, buy NYC"),
        ("buy 1 Pensylvania", "buy 1 Pennsylvania"),
        ("psas", "pass"),
        ("Hi,\nsell 1 PRR\nbuy NYC form ipo\nwait\nAnn", "sell 1 PRR, buy NYC from ipo, wait"),
        ("token Pittsburg", "token Pittsburgh"),
    ],
)
def test_a_misspelling_is_suggested_and_not_played(typed, meant):
    refusal = refused(tables.second_stock_round(), "Di", typed)
    assert "Did you mean" in str(refusal) and refusal.fix == meant


@pytest.mark.parametrize(
    "text",
    [
        "SELL 1 PRR; BUY NYC",
        "sell one prr. Buy a share of NYC.",
        "sell 1 PRR then buy NYC",
        "I’ll sell a PRR share and then I'll buy 10% of the New York Central, please",
        "- sell 1 PRR\r\n- buy NYC\r\n",
        "1. sell 1 PRR\n2) buy NYC",
        "• sell\u00a01\u200b PRR\n* **buy NYC**",
        "\ufeff“sell 1 PRR”, `buy NYC` 🙂",
        "sell1prr,buy1nyc",
        "-1 PRR +1 NYC",
        "sell 1 PRR buy NYC",
        "Di sells 1 PRR and buys 1 NYC for $71",
        "Hi Annie, selling 1 PRR - buying NYC. Thanks, Diana",
        "ｓｅｌｌ １ ＰＲＲ， buy NYC :)",
        "sell 1 PRR\nbuy NYC\n-- \nBuy my book!",
    ],
)
def test_how_it_is_typed_does_not_matter(text):
    assert send(tables.second_stock_round(), "Di", text).text == "sell 1 PRR, buy 1 NYC from ipo"


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("buy NYC\nI might sell B&O later", "buy NYC"),
        ("sell 1 PRR. Wibble wobble! Buy NYC", "sell 1 PRR, Buy NYC"),
        ("buy NYC\nscratch that", ""),
        ("bankrupt!! lol no. Let me think", ""),
        ("buy NYC, or else buy PRR", ""),
        ("sell 1 PRR, buy some of that NYC", ""),
    ],
)
def test_the_orders_are_offered_again_without_the_talk(typed, fix):
    assert refused(tables.second_stock_round(), "Di", typed).fix == fix


def test_the_verb_decides_what_kind_of_name_follows():
    assert send(tables.auction(), "Ann", "bid 225 on BO").text == "bid 225 on BO"
    assert send(tables.second_stock_round(), "Di", "sell 1 BO").text == "sell 1 B&O"


def test_numbers_and_names_are_read_before_separators():
    game = tables.auction()
    game.players[0].cash = 2000
    assert send(game, "Ann", "bid $1,100 on Champlain and St. Lawrence.").text == "bid 1100 on CS"
    assert send(tables.second_stock_round(), "Di", "sell 1 b and o and buy NYC").moves[0].company == "B&O"


@pytest.mark.parametrize(
    ("title", "kind", "text", "name"),
    [
        ("1830", "company", "the Erie", "ERIE"),
        ("1830", "company", "ohio", None),
        ("1830", "company", "NYNH&H", "NYNH"),
        ("1830", "private", "m&h", "MH"),
        ("1830", "hex", "new york", "G19"),
        ("1830", "hex", "Z9", None),
        ("1830", "train", "diesel", "D"),
        ("18EU", "company", "m4", "4"),
        ("18EU", "lot", "Minor #12", "12"),
        ("18EU", "hex", "Zurich", "E14"),
        ("18AL", "train", "4d", "4D"),
        ("18AL", "tile", "#444b", "444b"),
        ("1862", "hex", "Bury St. Edmunds", "D9"),
        ("1862", "train", "2/3e", "2/3E"),
    ],
)
def test_names(title, kind, text, name):
    assert name_of(Game.new(title, tables.NAMES), kind, text) == name


def test_orders_can_be_read_without_being_played():
    reading = read(tables.auction(), "Hello\nPRR: lay 9 H14, run, pay")
    assert [order.text for order in reading.orders] == ["PRR:", "lay 9 H14", "run", "pay"]


def test_lines_are_told_apart_without_a_game():
    assert [kind_of(line, None) for line in ("pass", "buy PRR", "See you all")] == ["orders", "doubtful", "talk"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [("x" * (MAX_LENGTH + 1), "20,000"), ("Hi\n" * (MAX_LINES + 1), "300"), ("pass, " * (MAX_ORDERS + 1), "60")],
    ids=["characters", "lines", "orders"],
)
def test_limits_are_named(text, limit):
    assert limit in str(refused(tables.auction(), "Ann", text))


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["E19-", "run E19, ", "and ", "lay 9 H14 facing NE, ", "9", "I ", "um ", "b&"])
def test_the_work_of_reading_grows_no_faster_than_the_text(piece):
    game = tables.baltimore()

    def calls(length):
        with Profile() as profile, pytest.raises(Refusal):
            send(game, awaited(game), piece * (length // len(piece)) + ", pass?")
        return sum(entry.callcount for entry in profile.getstats())

    calls(MAX_LENGTH // 10)  # the first message also loads the words
    assert calls(MAX_LENGTH - 10) < 15 * calls(MAX_LENGTH // 10)


@pytest.mark.parametrize(
    ("typed", "reason", "fix"),
    [
        ("start TGR at 76", "this game has no TGR. Its companies are PRR, NYC", ""),
        ("buy NYC with all speed", "cannot read it from 'with all speed' on", ""),
        ("can I sell PRR?", "'try' before an order", ""),
        ("NYC x1", "Did you mean", "buy NYC x1"),
        ("1 NYC", "Did you mean", "buy 1 NYC"),
    ],
)
def test_an_unreadable_line_is_told_what_is_in_the_way(typed, reason, fix):
    refusal = refused(tables.second_stock_round(), "Di", typed)
    assert reason in str(refusal) and refusal.fix == fix


@pytest.mark.parametrize(
    ("position", "typed", "played"),
    [
        (tables.auction, "take the cheapest", "buy SV"),
        (tables.auction, "buy the next one", "buy SV"),
        (tables.auction, "buy SV at face value", "buy SV"),
        (tables.auction, "I'm out", "pass"),
        (tables.auction, "too rich for me, pass", "pass"),
        (tables.second_stock_round, "nothing for me this round", "pass"),
        (tables.second_stock_round, "sell PRR and NYC, buy B&O", "sell 1 PRR, sell 1 NYC, buy 1 B&O from ipo"),
        (tables.second_stock_round, "sell PRR, B&O and NYC", "sell 1 PRR, sell 1 B&O, sell 1 NYC"),
        (tables.first_turns, "tile 57/J14/NE", "lay 57 at J14 facing NE-SW"),
    ],
)
def test_what_players_say(position, typed, played):
    assert send(position(), awaited(position()), typed).text == played


def test_the_subject_of_the_next_order_is_not_sold():
    for text in ("sell 1 PRR and B&O buys 4T", "sell 1 PRR, B&O, buy 4T"):
        assert [order.text for order in read(tables.auction(), text).orders][:2] == ["sell 1 PRR", "B&O:"]


def test_a_number_in_the_name_of_a_private_is_not_its_price():
    assert send(Game.new("1876v2-30", tables.NAMES), "Ann", "buy private 1").text == "buy P1"


@pytest.mark.parametrize(
    ("typed", "same_as"),
    [
        ("Track: none\nToken: none\nRun: 50\nDividend: pay\nTrains: none", "no lay, no token, run, pay, no train"),
        ("Tile: 9 I17 E-W\nStation: -\nRuns: best\nPayout: no\nBuy: 2T", "lay 9 I17, run, withhold, buy 2T"),
        ("Run: best\nDividend: withhold\nTrain: 2T", "run, withhold, buy 2T"),
        ("drop a token in Washington, run, pay $10/share", "token J14, run, pay"),
        ("run and save, and that's it", "run, withhold, done"),
        ("lay a straight at I17, wait", "lay 9 I17, wait"),
        ("lay a gentle curve on I17 towards H18, wait", "lay 8 I17 facing NE-W, wait"),
    ],
)
def test_a_turn_in_the_words_of_the_mailing_lists(typed, same_as):
    assert send(tables.baltimore(), "Bob", typed).moves == send(tables.baltimore(), "Bob", same_as).moves


def test_a_tile_is_named_by_its_colour():
    assert refused(tables.green(), "Bob", "upgrade Washington to green").options
    assert "No brown tile fits J14" in str(refused(tables.green(), "Bob", "upgrade Washington to brown"))


def test_the_president_pays_the_difference():
    game = tables.at_trains(200, next_train="4")
    game.players[1].cash = 150
    assert send(game, "Bob", "buy 4T, I'll pay the difference").moves[0].with_cash
    assert refused(game, "Bob", "emergency buy 4T").fix == "buy 4T from bank with my cash"


def test_a_raise_is_given_as_the_whole_bid():
    assert refused(tables.auction(), "Ann", "raise CA by 10").fix == "bid 165 on CA"
