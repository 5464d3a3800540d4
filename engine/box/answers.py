"""What `rules` prints must be what is played, so an answer that no code of the title would play is refused."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from engine.box import catalogue
from engine.box.house_rules import is_about_privates
from engine.components import Components, Option
from engine.rules import OWN_CODE_ONLY, Rules


def unplayed(box: Components, rules: Rules, keys: Iterable[str]) -> Iterator[str]:
    """A sentence for each of these answers that would not be played on these components."""
    for key in keys:
        answer = getattr(rules, key)
        if reason := _why_not_played(box, key, answer):
            yield f"{box.title} cannot be played with {key} = {json.dumps(answer)}: {reason}."


def _why_not_played(box: Components, key: str, answer: Any) -> str:
    title = catalogue.load(box.title)
    playable = title.answers_to(key)
    if playable is not None and answer not in playable:
        return f"it plays only {' or '.join(map(json.dumps, playable))}"
    if playable is None and answer in OWN_CODE_ONLY.get(key, ()):
        return "that takes code which it does not have"
    if answer == getattr(catalogue.rules(box.title), key):
        return ""
    if key in title.settled:
        return "it has rules of its own for that"
    return _what_is_lacking(box, key, answer)


def _what_is_lacking(box: Components, key: str, answer: Any) -> str:
    zones = {zone for row in box.market.rows for cell in row.split() for zone in cell.split("/")[1:]}
    effects = box.market.effects_of(zones)
    if is_about_privates(key) and not box.privates:
        return "it has no privates"
    if isinstance(answer, dict) and (missing := sorted(box.starting_cash.keys() - answer.keys())):
        return f"there is no figure for {missing[0]} players"
    match key, answer:
        case "starting_price", "fixed" if any(each.par is None and not each.minor for each in box.companies):
            return "not every company has a `par`"
        case "top_of_market", "ends_at_once" | "ends_after_turn" | "ends_after_round" if "ends" not in effects:
            return "no cell of the market is marked /end"
        case ("certificates_per_turn", "many_in_cheapest_zone") | ("several_from_ipo", True) if (
            "several" not in effects
        ):
            return "no cell of the market is marked /brown"
        case "bank_trains_per_turn", "one_until_4":
            train = answer.removeprefix("one_until_")
            if all(card.name != train for card in box.trains):
                return f"there is no {train}-train"
    return ""


def clash(first: Option, second: Option) -> bool:
    """Whether two options cannot be played together: one says so, or they answer one question differently."""
    if first.id in second.excludes or second.id in first.excludes:
        return True
    if first.id in second.requires or second.id in first.requires:
        return False  # the one builds on the other
    return any(answer != second.rules.get(key, answer) for key, answer in first.rules.items())
