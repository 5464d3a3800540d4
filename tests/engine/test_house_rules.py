"""Each house rule changes play: the same situation is met with and without it."""

import pytest

from engine.box.house_rules import HOUSE_RULES
from engine.errors import BadSetup, IllegalMove
from engine.game import Game
from engine.moves import Bankrupt, Bid, BuyPrivate, BuyShare, BuyTrain, Dividend, LayTile, Par, Pass, Run, SellShares
from tests.players import NAMES, assert_conserved, play_out
from tests.positions import company, operating_round, play, set_cash, stock_round, table, tiles
from tests.titles import every_title


def opening(**rule):
    return Game.new("1830", NAMES[:4], house_rules=rule)


def stock(number=2, held=3, pool=0, operated=True, others=3, **rule):
    game = table(privates={"CA": "Di"}, **rule)
    company(game, "PRR", 100, pool=pool, operated=operated, Ann=held, Bob=others)
    return stock_round(game, number=number)


def prr(trains=("2",), track="H14 9/1, H16 57/1", cash=None, phase=None, **rule):
    game = table(phase=phase, **rule)
    company(game, "PRR", 100, cash=cash, trains=trains, pool=1, Ann=3, Bob=3)
    if track:
        tiles(game, track)
    return operating_round(game, "PRR")


def at(game, step):
    while game.step.name != step:
        play(game, Run(game.routes.best(game.companies["PRR"]).routes) if game.step.name == "run" else Pass())
    return game


def paid(**rule):
    return play(at(prr(cash=0, **rule), "dividend"), Dividend("pay"))


def price(game):
    return game.market.price(game.companies["PRR"])


def allows(game, move):
    try:
        game.judge(game.decisions[0].player, move)
    except IllegalMove:
        return False
    return True


def first_to_operate(**rule):
    game = table(**rule)
    company(game, "PRR", 67, Ann=6)
    company(game, "NYC", 100, Bob=6)
    return play(stock_round(game), *[Pass()] * 4).state.operating


def bankrupt(**rule):
    game = at(prr(trains=(), cash=0, **rule), "trains")
    set_cash(game, "Ann", 0)
    return play(game, Bankrupt())


def bank_broken(game, move):
    set_cash(game, "Di", game.players[3].cash + game.bank.cash)
    return play(game, move).state.ending.after


def useless_upgrade(**rule):
    return allows(prr(phase="3", **rule), LayTile("H14", "20", 0))


# A house rule and its value, what is looked at, and what that is without and with it.
CASES = [
    ("bank", "9000", lambda **r: opening(**r).bank.cash, 9600, 6600),
    ("starting_cash", "$1,000", lambda **r: opening(**r).players[0].cash, 600, 1000),
    ("certificate_limit", "4", lambda **r: allows(stock(held=5, **r), Par("NYC", 67)), True, False),
    ("unsold_private_discount", "10", lambda **r: play(opening(**r), *[Pass()] * 4).choices(0)[0].price, 15, 10),
    ("advance_bids", "no", lambda **r: allows(opening(**r), Bid("CA", 165)), True, False),
    ("sell_in_first_round", "yes", lambda **r: allows(stock(number=1, **r), SellShares("PRR", 1)), False, True),
    (
        "sell_buy_order",
        "sell-buy",
        lambda **r: SellShares("PRR", 1) in play(stock(**r), Par("NYC", 67)).choices(0),
        True,
        False,
    ),
    ("sell_before_float", "no", lambda **r: allows(stock(others=1, **r), SellShares("PRR", 1)), True, False),
    ("sell_just_floated", "no", lambda **r: allows(stock(operated=False, **r), SellShares("PRR", 1)), True, False),
    (
        "sell_just_bought",
        "no",
        lambda **r: SellShares("PRR", 1) in play(stock(**r), BuyShare("PRR", "ipo")).choices(0),
        True,
        False,
    ),
    ("pool_limit_percent", "30%", lambda **r: allows(stock(pool=3, **r), SellShares("PRR", 1)), True, False),
    ("holding_limit_percent", "70", lambda **r: allows(stock(held=6, **r), BuyShare("PRR", "ipo")), False, True),
    ("price_drop_on_sale", "per-block", lambda **r: price(play(stock(**r), SellShares("PRR", 2))), 82, 90),
    ("sold_out_rises", "no", lambda **r: sold_out(**r), 100, 90),
    (
        "stock_round_end",
        "no-purchase",
        lambda **r: play(stock(**r), SellShares("PRR", 1), *[Pass()] * 4).state.round.kind,
        "SR",
        "OR",
    ),
    ("privates_between_players", "off", lambda **r: allows(stock(**r), BuyPrivate("CA", 50)), True, False),
    (
        "float_percent",
        "50",
        lambda **r: play(stock(others=1, **r), BuyShare("PRR", "ipo")).companies["PRR"].cash,
        0,
        1000,
    ),
    ("operating_order", "fixed", first_to_operate, "NYC", "PRR"),
    ("upgrade_reach", "semi-restrictive", useless_upgrade, True, False),
    ("must_claim_best_revenue", "yes", lambda **r: allows(at(prr(**r), "run"), Run(())), True, False),
    ("half_dividend", "yes", lambda **r: allows(at(prr(**r), "dividend"), Dividend("half")), False, True),
    ("price_rise_on_dividend", "at-least-price", lambda **r: price(paid(**r)), 112, 100),
    ("pool_shares_pay_company", "no", lambda **r: paid(**r).companies["PRR"].cash, 3, 0),
    ("unissued_shares_pay_company", "yes", lambda **r: paid(**r).companies["PRR"].cash, 3, 12),
    (
        "bank_trains_per_turn",
        "one",
        lambda **r: allows(
            play(at(prr(trains=(), **r), "trains"), BuyTrain("2", "bank", 80)), BuyTrain("2", "bank", 80)
        ),
        True,
        False,
    ),
    ("must_own_train", "always", lambda **r: allows(at(prr(trains=(), track="", **r), "trains"), Pass()), True, False),
    ("bankruptcy", "player-out", lambda **r: bankrupt(**r).over, True, False),
    (
        "bank_breaks_in_operating_round",
        "this-round",
        lambda **r: bank_broken(at(prr(**r), "dividend"), Dividend("pay")),
        "set",
        "round",
    ),
    (
        "bank_breaks_in_stock_round",
        "next-round",
        lambda **r: bank_broken(stock(**r), SellShares("PRR", 1)),
        "set",
        "round",
    ),
]


def sold_out(**rule):
    game = table(**rule)
    company(game, "PRR", 90, Ann=5, Bob=5)
    return price(play(stock_round(game), *[Pass()] * 4))


@pytest.mark.parametrize(("key", "value", "observe", "without", "with_it"), CASES, ids=[case[0] for case in CASES])
def test_play_changes_with_it(key, value, observe, without, with_it):
    assert (observe(), observe(**{key: value})) == (without, with_it)


def test_every_house_rule_has_a_case():
    assert [case[0] for case in CASES] == list(HOUSE_RULES)


@pytest.mark.parametrize(
    ("title", "rule", "reason"),
    [
        ("1830", {"bnak": "9000"}, "'bnak' is not a house rule"),
        ("1830", {"bank": "lots"}, "a number from 1000 to 100000"),
        ("1830", {"bank": "2000"}, "too small: the players start with 2400"),
        ("1830", {"float-percent": "55"}, "in steps of 10"),
        ("1830", {"sell-buy-order": "buy-sell"}, "sell-buy or sell-buy-or-buy-sell or sell-buy-sell"),
        ("1853", {"bankruptcy": "ends-game"}, "rules of its own"),
    ],
)
def test_a_wrong_one_is_named(title, rule, reason):
    with pytest.raises(BadSetup, match=reason):
        Game.new(title, NAMES[:4], house_rules=rule)


@pytest.mark.parametrize("title", every_title())
def test_a_game_with_all_of_them_at_once_can_be_finished(title):
    rules = {}
    for key, value, *_ in CASES:
        try:
            Game.new(title, NAMES[:3], house_rules={key: value})
        except BadSetup:
            continue
        rules[key] = value
    game = Game.new(title, NAMES[:3], house_rules=rules | {"bank": "3500", "certificate_limit": "9"})
    for _ in play_out(game, seed=1, greedy=True):
        assert_conserved(game)
    assert len(rules) > 15 and game.over
