"""House rules: the parameters that a table may safely change, and reading them as typed."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.components import Components
from engine.errors import BadSetup
from engine.rules import Rules

YES_NO = {"yes": "yes", "no": "no"}
ON_OFF = {"yes": True, "no": False}
SYNONYMS = {"true": "yes", "on": "yes", "": "yes", "false": "no", "off": "no"}


def _named(*answers: str) -> dict[str, str]:
    return {answer: answer for answer in answers}


# What each may be set to. A title whose own rules settle one of these lists it in `Title.settled`.
HOUSE_RULES: dict[str, dict[str, Any] | range] = {
    "bank": range(1000, 100_001),
    "starting_cash": range(200, 5001),
    "certificate_limit": range(4, 100),
    "unsold_private_discount": range(1, 21),
    "advance_bids": YES_NO,
    "sell_in_first_round": YES_NO,
    "sell_buy_order": _named("sell_buy", "sell_buy_or_buy_sell", "sell_buy_sell"),
    "sell_before_float": YES_NO,
    "sell_just_floated": YES_NO,
    "sell_just_bought": _named("yes", "no", "other_certificates_only"),
    "pool_limit_percent": range(20, 101, 10),
    "holding_limit_percent": range(50, 101, 10),
    "price_drop_on_sale": _named("none", "per_share", "per_block"),
    "sold_out_rises": ON_OFF,
    "stock_round_end": _named("no_trade", "no_purchase"),
    "privates_between_players": ON_OFF,
    "float_percent": range(20, 61, 10),
    "operating_order": _named("share_price", "fixed"),
    "upgrade_reach": _named("permissive", "semi_restrictive"),
    "must_claim_best_revenue": ON_OFF,
    "half_dividend": ON_OFF,
    "price_rise_on_dividend": _named("always", "at_least_price", "by_multiple"),
    "pool_shares_pay_company": ON_OFF,
    "unissued_shares_pay_company": ON_OFF,
    "bank_trains_per_turn": _named("any", "one"),
    "must_own_train": _named("always", "if_route", "never"),
    "bankruptcy": _named("ends_game", "player_out"),
    "bank_breaks_in_operating_round": _named("this_round", "this_set"),
    "bank_breaks_in_stock_round": _named("next_round", "next_set"),
}


def spelt(name: str) -> str:
    """As players type it."""
    return name.replace("_", "-")


def read_house_rule(key: str, text: str) -> Any:
    if key not in HOUSE_RULES:
        raise BadSetup(f"'{spelt(key)[:40]}' is not a house rule. They are: {', '.join(map(spelt, HOUSE_RULES))}.")
    allowed, answer = HOUSE_RULES[key], "_".join(text.lower().replace("-", " ").split())
    if isinstance(allowed, range):
        digits = text.strip("$£€% ").replace(",", "")
        if digits.isdecimal() and len(digits) < 9 and int(digits) in allowed:
            return int(digits)
        steps = f", in steps of {allowed.step}" if allowed.step > 1 else ""
        raise BadSetup(f"{spelt(key)} is a number from {allowed[0]} to {allowed[-1]}{steps}, not '{text[:40]}'.")
    if (answer := SYNONYMS.get(answer, answer)) not in allowed:
        raise BadSetup(f"{spelt(key)} is {' or '.join(map(spelt, allowed))}, not '{text[:40]}'.")
    return allowed[answer]


def is_about_privates(key: str) -> bool:
    return "private" in key or key == "advance_bids"


def apply_house_rules(
    box: Components, rules: Rules, changes: Iterable[tuple[str, str]], settled: Iterable[str] = ()
) -> tuple[Components, Rules]:
    for key, text in changes:
        value = read_house_rule(key, text)
        if key in settled or (is_about_privates(key) and not box.privates):
            raise BadSetup(f"{box.title} has rules of its own for {spelt(key)}, so a house rule cannot change it.")
        if key == "bank":
            box = replace(box, bank=value)
        elif key in ("starting_cash", "certificate_limit"):
            box = replace(box, **{key: dict.fromkeys(getattr(box, key), value)})
        else:
            rules = replace(rules, **{key: value})
    return box, rules
