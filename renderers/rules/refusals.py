"""The sentence that follows a refusal when titles differ on the rule behind it."""

from typing import Any

from engine.box import catalogue
from engine.differences.played import played
from engine.differences.printed import NOT_APPLICABLE, difference_list
from engine.differences.rulebook import Rulebook
from engine.game import Game
from renderers.rules.answers import value_text
from renderers.rules.pages import this_game
from renderers.rules.query import label

YARDSTICK = "1830"  # the title that most players know
FIGURES = {
    "pool_limit_percent": "the pool may hold {}% of a company",
    "holding_limit_percent": "a player may hold {}% of a company",
    "float_percent": "a company floats at {}%",
    "certificate_limit": "the limit for this many players is {} certificates",
}
CLAUSES: dict[str, dict[object, str]] = {
    "advance_bids": {"yes": "you may bid ahead on a later private", "no": "nobody bids ahead"},
    "sell_in_first_round": {
        "yes": "you may sell in the first stock round",
        "no": "selling begins with the second stock round",
        "opening_shares_only": "you may sell in the first stock round what you held before it",
    },
    "sell_buy_order": {
        "sell_buy": "you sell before you buy",
        "sell_buy_or_buy_sell": "you sell on only one side of your purchase",
        "sell_buy_sell": "you may sell afterwards too",
    },
    "certificates_per_turn": {
        "one": "it is always one certificate a turn",
        "many_in_cheapest_zone": "you may buy several at once only in the brown zone",
        "many_at_launch": "you may buy several at once only of a company that you have just started",
    },
    "sell_before_float": {"yes": "shares may be sold before a company floats", "no": "a company must float first"},
    "sell_just_floated": {"yes": "shares may be sold before a company operates", "no": "a company must operate first"},
    "sell_just_bought": {
        "yes": "you may sell what you have just bought",
        "no": "you keep what you have just bought",
        "other_certificates_only": "you may sell only the shares that you held before",
    },
    "one_sale_per_turn": {True: "a company's shares go in one block", False: "they may go in several blocks"},
    "privates_between_players": {True: "players may trade privates", False: "players do not trade privates"},
    "presidency_in_pool": {
        "no": "the president's certificate never goes to the pool",
        "by_mishap": "the president's certificate cannot be sold to the pool",
        "by_sale": "the president's certificate may be sold to the pool",
    },
    "extra_tile_lays": {
        "no": "a company lays one tile a turn",
        "by_private": "a second tile takes a private's power",
        "early_phase": "a second tile is only for the first phase",
        "many": "a company may lay any number of tiles",
        "first_turn": "a second tile is only for a first turn",
        "two_yellow": "a company may lay two yellow tiles, or upgrade one",
        "some_companies": "only some companies lay a second tile",
        "per_station": "a major lays a tile for each of its bases",
    },
    "upgrade_reach": {
        "permissive": "reaching any track of the new tile is enough",
        "semi_restrictive": "an upgrade must add track or value that the company can reach",
        "restrictive": "an upgrade must add track that the company can reach",
    },
    "several_stations_per_turn": {
        "no": "a company places one station a turn",
        "by_private": "a second station takes a private's power",
        "by_acquiring": "a second station must be another company's",
        "one_of_each": "a company places one ordinary and one speculative station a turn",
    },
    "two_stops_on_one_tile": {
        "yes": "a route may visit two cities of one hex",
        "some": "a route visits only one city of a hex",
        "no": "a route visits only one stop of a hex",
    },
    "must_claim_best_revenue": {True: "a company must run for the most it can", False: "it may run for less"},
    "half_dividend": {True: "a company may pay half", False: "a company pays all or nothing"},
    "bank_trains_per_turn": {
        "any": "a company may buy any number of trains in a turn",
        "one": "a company buys one train a turn from the bank",
        "one_until_4": "a company buys one train a turn from the bank until the first 4-train",
        "one_of_each": "a company buys one train of each kind in a turn from the bank",
    },
    "trains_between_companies": {
        "any_price": "companies trade trains at any time and any price",
        "from_second_phase": "companies trade trains only from the second phase",
        "fixed_price": "companies trade trains at a set price",
    },
    "must_own_train": {
        "always": "a company must always own a train",
        "if_route": "a company must own a train only if it has a route",
        "never": "no company has to own a train",
    },
    "forced_train_choice": {
        "cheapest": "a forced train must be the bank's cheapest",
        "cheapest_or_company": "a forced train is the bank's cheapest or another company's",
        "any": "a forced train may be any that is on sale",
        "next_new": "a forced train is the next new one",
    },
    "companies_buy_privates": {
        "no": "companies never buy privates",
        "yes": "companies buy privates, once the phase allows, within the range of prices on each",
        "half_to_double": "companies buy privates, once the phase allows, for half to twice their price",
        "half_to_one_and_half": "companies buy privates, once the phase allows, for 50% to 150% of their price",
    },
}


def why(game: Game, error: Exception) -> str:
    """Return how the rule behind an `error` in this `game` compares with that of 1830, or else of another title.

    It is "" if they all agree.
    """
    rule, title = getattr(error, "rule", ""), game.setup.title
    if not rule or (ours := _value(game, this_game(game), rule)) is None:
        return ""
    for other in dict.fromkeys([title, YARDSTICK, *catalogue.names()]):
        theirs = _value(game, Rulebook.of(other), rule)
        if theirs not in (None, ours) and (mine := _clause(rule, ours)) and (contrast := _clause(rule, theirs)):
            here, there = ("this game", f"plain {other}") if other == title else (title, other)
            return f"In {here} {mine} (in {there} {contrast})."
    return ""


def _value(game: Game, book: Rulebook, rule: str) -> Any:
    answer = book.answer(rule)
    found = played(book.edition, rule) if book.edition else None
    if found is None or (answer and answer.value == NOT_APPLICABLE):
        return None
    return found[0].get(str(len(game.players))) if isinstance(found[0], dict) else found[0]


def _clause(rule: str, value: Any) -> str:
    if rule in FIGURES:
        return FIGURES[rule].format(value)
    if value in CLAUSES.get(rule, {}):
        return CLAUSES[rule][value]
    question = next((question for question in difference_list().questions if question.key == rule), None)
    return f'the rule is "{label(question)}: {value_text(question, value)}"'.lower() if question else ""
