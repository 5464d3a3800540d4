"""The list's questions, answered from the very parameters and components that the engine plays by."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import Any, cast

from engine.box.edition import Edition
from engine.components import Range
from engine.differences.printed import NOT_APPLICABLE, PhaseRow
from engine.game.hooks import Hooks
from engine.game.runs import Routes
from engine.powers import ShareExchange
from engine.rules import Rules

# No title departs from these, so the engine has them built in. The moderator keeps no money secret.
BUILT_IN = {
    "several_stations_per_turn": "no",
    "station_reach": "any_route",
    "run_into_full_city": True,
    "run_through_full_city": False,
    "sell_trains_to_bank": False,
    "swap_presidency_to_sell": True,
    "player_cash_visibility": "open",
    "company_cash_visibility": "open",
    "transaction_visibility": "open",
}
ABOUT_PRIVATES = ("companies_buy_privates", "private_blocks_hexes", "power_closes_private", "privates_close_on")
PRICE_RANGES = {(50, 200): "half_to_double", (50, 150): "half_to_one_and_half"}


def played(edition: Edition, key: str) -> tuple[Any, str] | None:
    """The answer and where it comes from, or None if only the title's own code could tell."""
    if key in Rules.__struct_fields__:
        return _plain(_in_effect(edition, key)), "parameter"
    if key in ABOUT_PRIVATES and not edition.privates:
        return NOT_APPLICABLE, "components"
    if key in FROM_COMPONENTS:
        value = FROM_COMPONENTS[key](edition)
        return None if value is None else (_plain(value), "components")
    return (BUILT_IN[key], "engine") if key in BUILT_IN else None


def _in_effect(edition: Edition, key: str) -> Any:
    """A parameter, unless another bears on it."""
    rules = edition.rules
    match key, getattr(rules, key):
        case "starting_price", "founder" if edition.title.unsold_shares != "ipo":
            return "founder_no_par"
        case "presidency_in_pool", "no" if rules.bankruptcy == "player_out":
            return "by_mishap"
        case "sell_just_bought", _ if rules.sell_buy_order == "sell_buy":
            return "no"
        case "sell_in_first_round", "yes" if rules.sell_just_bought == "other_certificates_only":
            return "opening_shares_only"
    return getattr(rules, key)


def _plain(value: Any) -> Any:
    return {str(key): each for key, each in value.items()} if isinstance(value, dict) else value


def _station_cost(edition: Edition) -> list[int] | None:
    """Where charters show no price, the title has a way of its own to charge."""
    charters = [list(charter.station_costs) for charter in edition.box.companies if not charter.minor]
    longest = max(charters, key=len)
    costs = [cost for cost, _ in groupby(longest)]
    return costs if any(costs) else None


def _villages_upgrade(edition: Edition) -> str:
    towns = [tile for tile in edition.box.tiles if tile.stops and all(stop.kind == "town" for stop in tile.stops)]
    heirs = [edition.tiles[name] for tile in towns for name in tile.upgrades if name in edition.tiles]
    if any(stop.kind == "city" for tile in heirs for stop in tile.stops):
        return "to_cities"
    if any(tile.variant_of or not tile.stops for tile in heirs):
        return "to_track"
    return "as_villages" if heirs else "no"


def _counting(reach: Range) -> str:
    if reach.hexes:
        return "hex_distance"
    if reach.extra_towns:
        return "plus_trains"
    if reach.weights.get("town") == 0.5:
        return "half_stop"
    return "full_stop" if "town" in reach.counts else "free"


def _village_counting(edition: Edition) -> str:
    reaches = [form.reach for _, form in edition.trains.values()]
    ways = {_counting(reach) for reach in reaches if reach.hexes or reach.stops != "unlimited"}
    return "plus_trains" if "plus_trains" in ways else ways.pop() if len(ways) == 1 else "by_train_kind"


def _unusual_running(edition: Edition) -> list[str] | None:
    """Titles with route rules of their own have more to say than their components show."""
    if cast(Hooks, edition.title).routes is not Routes:
        return None
    return {"free": ["free_villages"], "half_stop": ["half_stop_villages"]}.get(_village_counting(edition), [])


def _last_train_opens_early(edition: Edition) -> bool:
    last = max(edition.box.trains, key=lambda card: card.price)
    return bool(last.available_on)


def _companies_buy_privates(edition: Edition) -> str:
    if not any("companies_may_buy_privates" in phase.flags for phase in edition.box.phases):
        return "no"
    cards = [card for card in edition.box.privates if card.company_price and card.price]
    ranges = Counter(tuple(round(100 * price / card.price, -1) for price in card.company_price or ()) for card in cards)
    return next((PRICE_RANGES.get((int(low), int(high)), "yes") for (low, high), _ in ranges.most_common(1)), "no")


def _power_closes_private(edition: Edition) -> str:
    powers = [power for power in cast(Hooks, edition.title).powers if getattr(power, "private", "") in edition.privates]
    closing = [isinstance(power, ShareExchange) or getattr(power, "closes", False) for power in powers]
    return NOT_APPLICABLE if not powers else "yes" if all(closing) else "some" if any(closing) else "no"


def _privates_close_on(edition: Edition) -> str:
    return next((phase.starts_on for phase in edition.box.phases if "privates_close" in phase.flags), "never")


FROM_COMPONENTS: dict[str, Callable[[Edition], Any]] = {
    "starting_cash": lambda edition: edition.box.starting_cash,
    "certificate_limit": lambda edition: edition.box.certificate_limit,
    "bank": lambda edition: edition.box.bank,
    "train_roster": lambda edition: [[card.name, card.count] for card in edition.box.trains],
    "tile_manifest": lambda edition: {tile.id: tile.count for tile in edition.box.tiles if not tile.variant_of},
    "station_cost": _station_cost,
    "villages_upgrade": _villages_upgrade,
    "village_counting": _village_counting,
    "unusual_running": _unusual_running,
    "double_heading": lambda edition: any(form.kind == "freight" for _, form in edition.trains.values()),
    "minor_must_own_train": lambda edition: False if any(c.minor for c in edition.box.companies) else NOT_APPLICABLE,
    "last_train_opens_early": _last_train_opens_early,
    "companies_buy_privates": _companies_buy_privates,
    "private_blocks_hexes": lambda edition: any(card.blocks for card in edition.box.privates),
    "power_closes_private": _power_closes_private,
    "privates_close_on": _privates_close_on,
}


def played_phases(edition: Edition) -> list[PhaseRow]:
    trains = edition.box.trains
    rows = []
    before: tuple[str, ...] = ()
    for phase in edition.box.phases:
        train = phase.starts_on or trains[0].name
        rusts = ", ".join(card.name for card in trains if train in (card.rusts_on, card.obsolete_on))
        events = tuple(flag.replace("_", " ") for flag in phase.flags if flag not in before)
        before = phase.flags
        limits = phase.train_limit, phase.minor_train_limit or None
        rows.append(PhaseRow(train, phase.name, *limits, phase.operating_rounds, phase.tile_colours, rusts, events))
    return rows
