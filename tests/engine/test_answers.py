"""What `rules` says is what is played: every answer to every question is played, or is refused."""

import json
from collections import defaultdict
from functools import cache
from itertools import combinations, count

import pytest
from msgspec import inspect
from msgspec.structs import replace

from engine.box import catalogue
from engine.box.answers import unplayed
from engine.box.proofreading import check_components
from engine.box.reading import read_components
from engine.choices import Form
from engine.differences.printed import difference_list
from engine.errors import BadSetup, IllegalMove
from engine.game import Game
from engine.moves import Bid, Dividend, Pass, PlaceStation, Run, SellShares
from engine.rounds.building import PlaceStations
from engine.rounds.running import PayDividend, RunTrains
from engine.rounds.stock import StockRound
from engine.rounds.trains import BuyTrains
from engine.rules import OWN_CODE_ONLY, Rules
from tests.players import NAMES, play_out
from tests.positions import company, operating_round, play, set_cash, station, stock_round, table, tiles

FIGURES = {
    "unsold_private_discount": [5, 10],
    "pool_limit_percent": [20, 50],
    "holding_limit_percent": [40, 60],
    "float_percent": [50, 60],
    "privates_traded_from_round": [1, 2],
    "least_train_price": [1, 10],
    "most_price_rises": [1, 4],
    "bid_step": [1, 5],
}


def answers_to(field):
    if isinstance(field.type, inspect.BoolType):
        return [False, True]
    return list(field.type.values) if isinstance(field.type, inspect.LiteralType) else FIGURES[field.name]


EDITIONS = count()
ANSWERS = {field.name: answers_to(field) for field in inspect.type_info(Rules).fields}


def with_option(title, **option):
    """Its components with one more option, called `ours`."""
    values = {key: json.dumps(value, separators=(", ", " = ")) for key, value in option.items()}
    lines = ["[[options]]", 'id = "ours"', 'effect = "Ours."', *(f"{key} = {text}" for key, text in values.items())]
    return "\n".join([catalogue.components_text(title), *lines])


class Watched:
    """Rules that note which of them are looked up."""

    def __init__(self, rules):
        self.rules, self.asked = rules, set()

    def __getattr__(self, key):
        self.asked.add(key)
        return getattr(self.rules, key)


# The title, the seed, whether it is played greedily, and rules under which a further question comes up.
GAMES = [
    ("1876-30", 1, False, {}),
    ("1876-35", 1, True, {}),
    ("18AL", 1, True, {"price_rise_on_dividend": "by_multiple"}),
    ("1830", 2, False, {"bankruptcy": "player_out"}),
    ("18EU", 2, False, {}),
]


def apart(game):
    """The same game on an edition that no other has, so that its rules can be swapped."""
    text = f"{game.setup.components}\n# {next(EDITIONS)}"
    return Game.load(replace(game.setup, components=text), game.save())


@cache
def moments_in(number):
    """For each question, the moves of one game that looked it up."""
    title, seed, greedy, changes = GAMES[number]
    game = apart(Game.new(title, NAMES[:4]))
    rules = replace(game.rules, **changes)
    game.edition.rules = watched = Watched(rules)
    game, found = game.copy(), defaultdict(list)
    before = game.save()
    for player, move in play_out(game, seed, greedy):
        for key in watched.asked:
            found[key].append((game.setup, rules, before, player, move))
        watched.asked.clear()
        before = game.save()
    return found


def nobody_buys():
    return play(Game.new("1830", NAMES[:3]), Pass(), Pass()), Pass()


def runs_nothing():
    game = table()
    company(game, "B&O", 100, trains=["2"], Ann=6)
    tiles(game, "J14 57/0")
    operating_round(game, "B&O").push(RunTrains("B&O"))
    return game, Run(())


def pays_its_way_to_the_top():
    game = table("18AL")
    row, column = next(at for at, cell in game.edition.cells.items() if "end" in cell.zones)
    company(game, "L&N", 105, trains=["2"], cell=(row, column - 1), Ann=6).revenue = 100
    operating_round(game, "L&N").push(PayDividend("L&N"))
    return game, Dividend("pay")


def beside_an_unchosen_home():
    game = table(phase="3")
    company(game, "NYC", 100, trains=["3"], Ann=6)
    tiles(game, "D10 59/5, E11 59/2")
    station(game, "NYC", "D10")
    operating_round(game, "NYC").push(PlaceStations("NYC"))
    return game, PlaceStation("E11", "c0")


def outbid():
    return play(Game.new("1830", NAMES[:2]), Bid("CA", 165), Bid("CA", 170)), Pass()


def before_a_first_turn():
    game = table()
    company(game, "NYC", 100, Ann=6)
    company(game, "PRR", 67, operated=False, Bob=6)
    stock_round(game).find(StockRound).passes = 3
    return game, Pass()


def short_of_a_train(**rival):
    game = table(phase="4")
    company(game, "B&O", 100, cash=0, Ann=2, Bob=2, Cy=2)
    company(game, "NYC", 100, trains=["4"], Ann=5, **rival)
    set_cash(game, "Ann", 0)
    tiles(game, "J14 57/0")
    operating_round(game, "B&O").push(BuyTrains("B&O"))
    return game, SellShares("NYC", 3)


def empties_the_bank():
    game, move = pays_its_way_to_the_top()
    game.pay(game.bank, game.players[1], game.bank.cash - 60)
    game.market.place(game.companies["L&N"], game.market.par_cell(105))
    return game, move


def owes_a_choice_of_city():
    game = table(phase="3", privates={"SV": "Ann"})
    company(game, "ERIE", 100, operated=False, Ann=6)
    tiles(game, "E11 59/2")
    return operating_round(game, "ERIE"), PlaceStation("E11", "c0")


# What those games do not come to.
BY_HAND = {
    "beaten_bids_tie_up_money": outbid,
    "homes_placed_as_round_opens": before_a_first_turn,
    "forced_sales_keep_presidencies": lambda: short_of_a_train(Bob=3),
    "forced_sales_must_cover": lambda: short_of_a_train(Bob=1),
    "unsold_private_discount": nobody_buys,
    "must_claim_best_revenue": runs_nothing,
    "top_of_market": pays_its_way_to_the_top,
    "bank_breaks_when_empty": empties_the_bank,
    "powers_before_city_choice": owes_a_choice_of_city,
    "homes_reserved": beside_an_unchosen_home,
}


def moments(key):
    if key in BY_HAND:
        game, move = BY_HAND[key]()
        yield (
            apart(game).setup,
            replace(game.rules, one_sale_per_turn=True),
            game.save(),
            game.decisions[0].player,
            move,
        )
    for number in range(len(GAMES)):
        yield from moments_in(number)[key]


def outcome(moment, key, answer):
    """What is on offer, and what comes of the move that was made, under one answer."""
    setup, rules, before, player, move = moment
    game = Game.load(setup, before)
    game.edition.rules = replace(rules, **{key: answer})
    game = game.copy()
    offered = [choice for choice in game.choices(player) if not isinstance(choice, Form)]
    try:
        return offered, game.play(player, move), game.save()
    except IllegalMove:
        return offered, "refused"


@pytest.mark.slow
@pytest.mark.parametrize("key", ANSWERS)
def test_shared_code_plays_each_of_its_answers_in_a_way_of_its_own(key):
    shared = [answer for answer in ANSWERS[key] if answer not in OWN_CODE_ONLY.get(key, ())]
    alike = set(combinations(shared, 2)) - {("by_private", "no")}  # a power makes that difference: see below
    for moment in moments(key) if alike else ():
        outcomes = {answer: outcome(moment, key, answer) for pair in alike for answer in pair}
        alike = {(first, second) for first, second in alike if outcomes[first] == outcomes[second]}
        if not alike:
            break
    assert alike == set()


@pytest.mark.parametrize(("key", "answer"), [(key, each) for key, answers in OWN_CODE_ONLY.items() for each in answers])
def test_any_other_answer_is_refused_but_where_a_title_plays_it(key, answer):
    text = with_option("1830", rules={key: answer})
    (mistake,) = check_components(text)
    assert mistake.startswith(f'options[ours].rules: 1830 cannot be played with {key} = "{answer}": ')
    with pytest.raises(BadSetup, match="cannot be played with"):
        Game.new("1830", NAMES[:3], options=["ours"], components=text)
    assert any(answer in catalogue.load(title).plays.get(key, ()) for title in catalogue.names())


@pytest.mark.parametrize("title", catalogue.names())
def test_a_title_plays_its_own_answers(title):
    box = read_components(catalogue.components_text(title))
    assert list(unplayed(box, catalogue.rules(title), ANSWERS)) == []
    assert set(catalogue.load(title).plays) <= {*ANSWERS, *(each.key for each in difference_list().questions)}


@pytest.mark.parametrize(
    ("title", "option", "mistake"),
    [
        ("1830", {"rules": {"extra_tile_lays": "no"}}, 'it plays only "by_private" or "first_turn" or "two_yellow"'),
        ("1876-30", {"rules": {"extra_tile_lays": "by_private"}}, 'it plays only "no" or'),
        ("1862", {"rules": {"capitalisation": "full"}}, 'it plays only "mixed"'),
        ("1862", {"rules": {"float_percent": 60}}, "it has rules of its own for that"),
        ("1862", {"rules": {"advance_bids": "no"}}, "it has no privates"),
        ("1862", {"rules": {"bank_trains_per_turn": "one_until_4"}}, "there is no 4-train"),
        ("1830", {"rules": {"starting_price": "fixed"}}, "not every company has a `par`"),
        ("1830", {"rules": {"top_of_market": "ends_at_once"}}, "no cell of the market is marked /end"),
        ("18EU", {"rules": {"certificates_per_turn": "many_in_cheapest_zone"}}, "is marked /brown"),
        ("1830", {"rules": {"float_percent": {"2": 50}}}, "there is no figure for 3 players"),
        ("1830", {"rules": {"half_dividends": True}}, "rules: Object contains unknown field `half_dividends`"),
        ("1830", {"rules": {"bankruptcy": "never"}}, "rules: Invalid enum value 'never'"),
        ("18AL", {"figures": {"coal_bonus": "ten"}}, "figures: Expected `int`, got `str`"),
        ("1830", {"requires": ["theirs"]}, "requires: there is no option theirs"),
        ("1830", {"more_trains": {"7": 1}}, "more_trains: there is no train 7"),
    ],
)
def test_an_option_that_would_not_be_played_is_a_mistake(title, option, mistake):
    (found,) = check_components(with_option(title, **option))
    assert found.startswith("options[ours]") and mistake in found


@pytest.mark.parametrize(
    ("title", "flag"),
    [("1830", "private_close"), ("1830", "limit_per_kind"), ("1876-35", "companies_may_buy_privates")],
)
def test_a_phase_flag_that_would_not_be_played_is_a_mistake(title, flag):
    (found,) = check_components(catalogue.components_text(title).replace('["privates_close"]', f'["{flag}"]'))
    assert f".flags: {title} has no flag {flag}. It has privates_close" in found


def test_a_house_rule_that_would_not_be_played_is_refused():
    with pytest.raises(BadSetup, match='it plays only "always" or "by_multiple"'):
        Game.new("1853", NAMES[:3], house_rules={"price-rise-on-dividend": "at-least-price"})


def test_options_that_cannot_be_played_together_are_refused():
    text = with_option("18GA", rules={"extra_tile_lays": "two_yellow"})
    with pytest.raises(BadSetup, match="cannot be played together"):
        Game.new("18GA", NAMES[:3], options=["ours", "double_yellow_first_or"], components=text)
    with pytest.raises(BadSetup, match="more 6-trains than there are"):
        Game.new("1830", NAMES[:3], options=["ours"], components=with_option("1830", more_trains={"6": -3}))


def test_a_stored_game_plays_on_although_its_components_would_be_refused_today():
    game = Game.new("1830", NAMES[:3])
    text = with_option("1830", rules={"presidency_tie": "longest_holder"}).replace("privates_close", "private_close")
    stored = Game.load(replace(game.setup, options=("ours",), components=text), game.save())
    assert len(check_components(text)) == 2
    assert stored.play(0, stored.choices(0)[0])
    assert Game.start(stored.setup).save() == game.save()
