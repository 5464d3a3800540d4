import pytest

from engine import events as e
from engine.game import Game
from engine.moves import Route
from engine.titles.t1862.events import LondonLinked, WarrantiesWorn
from renderers.text.news import lines, news

GAME = Game.new("1830", ["Ann", "bob", "Cy"])
RUN = (Route("2", (("H12", "c0"), ("H16", "c0"))),)


def test_a_company_s_turn_is_one_sentence():
    turn = [
        e.TurnBegan("PRR"),
        e.TileLaid("PRR", "H16", "57", 1, 0),
        e.Skipped("PRR", "station"),
        e.TrainsRan("PRR", RUN, (30,), 30),
        e.DividendPaid("PRR", "pay", 30, 3, 3, {0: 18, 2: 3}),
        e.PriceMoved("PRR", 67, 71),
        e.TrainBought("PRR", "2", "bank", 80),
        e.TrainBought("PRR", "2", "bank", 80),
    ]
    assert lines(GAME, turn) == [
        "PRR laid tile 57 at Lancaster (H16), ran for $30, paid $3 a share (Ann $18, Cy $3, treasury $3), "
        "rose from $67 to $71 and bought two 2-trains for $80 each."
    ]


def test_passes_and_the_privates_income_are_gathered_up():
    events = [e.Passed(0), e.Passed(1), e.Passed(2, True), e.RoundEnded("SR 1"), e.RoundBegan("OR 1.1")]
    events += [e.PrivatePaid("SV", 0, 5), e.PrivatePaid("CS", 1, 10), e.PrivatePaid("MH", 0, 20)]
    assert lines(GAME, events) == [
        "Ann and bob passed. Cy could only pass.",
        "Operating round 1.1 began. The privates paid Ann $25, bob $10.",
    ]


@pytest.mark.parametrize(
    ("title", "events", "line"),
    [
        ("1830", [e.TileLaid("PRR", "H14", "9", 0, 0), e.Skipped("PRR", "track")], "PRR laid tile 9 at H14."),
        ("1862", [e.Skipped("ECR", "track"), LondonLinked("ECR", "D15", "c0", 0)], "ECR built its link to London."),
        (
            "1830",
            [e.StationPlaced("NYC", "E19", "c0", 0, home=True), e.TileLaid("NYC", "E19", "57", 1, 0)],
            "NYC placed its home station at Albany (E19) and laid tile 57 there.",
        ),
        (
            "1830",
            [e.TrainsRusted("PRR", ("2", "3")), e.TrainsRusted("NYC", ("2",))],
            "Rust took a 2-train and a 3-train from PRR; a 2-train from NYC.",
        ),
        (
            "18AL",
            [e.TrainsObsolete("ATN", ("4",)), e.TrainsObsolete("ABC", ("4",))],
            "One last run is left for a 4-train each of ATN and ABC.",
        ),
        ("1862", [WarrantiesWorn("ECR", ("1F", "1F", "1F"))], "ECR used up the last warranties of three 1F-trains."),
        ("1862", [e.TileLaid("ECR", "G10", "20_1b", 0, 0)], "ECR upgraded Woodbridge (G10) to tile 20."),
        (
            "1862",
            [e.TrainBought("ECR", "1F*", "bank", 100)] * 2,
            "ECR bought two 1F-trains with 1 warranty for £100 each.",
        ),
        (
            "1853",
            [e.StationPlaced("NWR", hex, "c0", 0, home=True) for hex in ("F14", "C11")],
            "NWR placed its home bases at Delhi (F14) and Lahore (C11).",
        ),
        (
            "1830",
            [e.TrainsRusted(name, ("3",)) for name in ("PRR", "NYC")],
            "Rust took a 3-train each from PRR and NYC.",
        ),
    ],
)
def test_nothing_is_said_twice_or_unsaid(title, events, line):
    assert lines(Game.new(title, ["Ann", "Bob", "Cy"], 1), events) == [line]


def test_each_stock_turn_has_a_line_with_what_it_brought_about():
    events = [e.SharesSold(1, "NYC", 2, 140), e.PresidentChanged("NYC", 2, 1), e.PriceMoved("NYC", 70, 60)]
    events += [e.ShareBought(2, "PRR", "ipo", 67), e.Floated("PRR", 670)]
    assert lines(GAME, events) == [
        "bob sold 2 NYC shares for $140. Cy became president of NYC in place of bob. NYC fell from $70 to $60.",
        "Cy bought 1 PRR share from the IPO for $67. PRR floated with $670.",
    ]


def test_a_new_phase_says_what_changed_and_what_rusted():
    events = [e.PhaseBegan("4"), e.TrainsRusted("PRR", ("2", "2")), e.TrainsRusted("NYC", ("2",))]
    assert lines(GAME, events) == [
        "Phase 4 began: the train limit is 3. Rust took two 2-trains from PRR and a 2-train from NYC."
    ]


def test_an_event_reaches_only_its_audience():
    secret = [e.BidMade(0, "CA", 165, audience=0)]
    assert lines(GAME, secret, 0) == ["Ann bid $165 on CA."]
    assert news(GAME, secret, 1) == news(GAME, secret) == []


def test_a_long_round_is_told_without_the_passes_that_changed_nothing():
    lap = [e.ShareBought(0, "PRR", "ipo", 67), e.Passed(1), e.Passed(2)]
    assert len(lines(GAME, lap * 2)) == 4
    assert lines(GAME, lap * 6) == ["Ann bought 1 PRR share from the IPO for $67."] * 6 + ["bob and Cy passed."]


def test_a_home_that_is_lifted_and_placed_again_is_told_once():
    events = [e.TurnBegan("ERIE"), e.StationPlaced("ERIE", "E11", "c0", 0, True), e.TileLaid("ERIE", "E11", "59", 0, 0)]
    (line,) = lines(GAME, [*events, e.StationPlaced("ERIE", "E11", "c1", 0, True)])
    assert line.count("home station") == 1


def test_a_tie_is_a_shared_win():
    assert lines(GAME, [e.GameEnded("bank", {0: 5000, 1: 10, 2: 5000})]) == [
        "The game is over: the bank has run out of money. Ann and Cy share the win with $5,000."
    ]
