"""The list's questions, answered from the very parameters and components that the engine plays by."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from itertools import groupby
from typing import Any, cast

from msgspec.structs import replace

from engine.box.edition import Edition
from engine.components import NO_LIMIT, Phase, Range, TrainCard
from engine.differences.coded import DECIDED_BY, coded, overrides
from engine.differences.printed import NOT_APPLICABLE, PhaseRow
from engine.game.hooks import Hooks
from engine.game.stations import Stations
from engine.powers import ShareExchange
from engine.routes.rules import RouteRules
from engine.rules import Rules
from engine.title import Title

BUILT_IN = {key: answer for key, (answer, _) in DECIDED_BY.items()}  # where a title leaves the shared code alone
ABOUT_PRIVATES = ("companies_buy_privates", "private_blocks_hexes", "power_closes_private", "privates_close_on")
PRICE_RANGES = {(50, 200): "half_to_double", (50, 150): "half_to_one_and_half"}


def played(edition: Edition, key: str) -> tuple[Any, str] | None:
    """The answer and where it comes from, or None if the title's own code decides it and does not say how."""
    if key in (replaced := cast(Title, edition.title).replaces):
        return replaced[key], "engine"
    if key in Rules.__struct_fields__:
        return _plain(_in_effect(edition, key)), "parameter"
    if key in ABOUT_PRIVATES and not edition.privates:
        return NOT_APPLICABLE, "components"
    if (value := coded(edition, key)) is not None:
        return value, "engine"
    if key in FROM_COMPONENTS and (value := FROM_COMPONENTS[key](edition)) is not None:
        return _plain(value), "components"
    return None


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


def _station_cost(edition: Edition) -> list[int] | str | None:
    charters = [list(each.station_costs) for each in edition.box.companies if each.operates and not each.minor]
    longest = max(charters, key=lambda costs: (not costs[0], len(costs)))  # one with a home of its own
    costs = [cost for cost, _ in groupby(longest)]
    if any(costs):
        return costs
    # The charters show no price, so they are free to place unless the title has a way of its own to charge.
    return None if overrides(edition, Stations, "cost") else "prepaid"


def _villages_upgrade(edition: Edition) -> str:
    towns = [tile for tile in edition.box.tiles if tile.stops and all(stop.kind == "town" for stop in tile.stops)]
    names = [name for tile in towns for name in tile.upgrades]
    names += (name for hex in edition.box.hexes for tile in towns for name in hex.upgrades_here.get(tile.id, ()))
    heirs = [edition.tiles[name] for name in names if name in edition.tiles]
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
    if "plus_trains" in ways:
        return "plus_trains"
    return ways.pop() if len(ways) == 1 else "by_train_kind"


def _unusual_running(edition: Edition) -> list[str] | None:
    """A title that judges routes in a way of its own has more to say than can be seen from here."""
    if overrides(edition, RouteRules, "check_route") or overrides(edition, RouteRules, "length"):
        return None
    counting = _village_counting(edition)
    has_bonuses = any(overrides(edition, RouteRules, name) for name in ("marker", "route_bonuses", "goal_bonuses"))
    traits = {
        "free_villages": counting == "free",
        "half_stop_villages": counting == "half_stop",
        "hex_distance": counting == "hex_distance",
        "ports": overrides(edition, RouteRules, "ways_through"),
        "route_bonuses": has_bonuses or bool(edition.favoured_trains),
        "special_trains": overrides(edition, RouteRules, "riders") or any(map(_is_special, edition.box.trains)),
    }
    return [name for name, holds in traits.items() if holds]


def _is_special(card: TrainCard) -> bool:
    return any(form.reach.multiplier > 1 or form.reach.pays for form in card.forms)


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
    if not powers:
        return NOT_APPLICABLE
    if all(closing):
        return "yes"
    return "some" if any(closing) else "no"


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
    "minor_must_own_train": lambda edition: False if any(c.minor for c in edition.box.companies) else NOT_APPLICABLE,
    "last_train_opens_early": _last_train_opens_early,
    "companies_buy_privates": _companies_buy_privates,
    "private_blocks_hexes": lambda edition: any(card.blocks for card in edition.box.privates),
    "power_closes_private": _power_closes_private,
    "privates_close_on": _privates_close_on,
}


def played_phases(edition: Edition, eventful: Container[str] = ()) -> list[PhaseRow]:
    """A train that starts no phase has a row if it rusts another, or is one of the `eventful`."""
    trains = edition.box.trains
    rows = []
    before: tuple[str, ...] = ()
    for phase in edition.box.phases:
        train = phase.starts_on or trains[0].name
        events = tuple(flag.replace("_", " ") for flag in phase.flags if flag not in before)
        before = phase.flags
        limit: int | str = "unlimited" if phase.train_limit == NO_LIMIT else phase.train_limit
        limits = limit, phase.minor_train_limit or None
        row = PhaseRow(train, phase.name, *limits, phase.operating_rounds, phase.tile_colours, "", events)
        rows.append(replace(row, rusts=_rusted_by(edition, train)))
        for card in _sold_within(edition, phase):
            rusts = _rusted_by(edition, card.name)
            if rusts or card.name in eventful:
                rows.append(replace(row, train=card.name, rusts=rusts, events=()))
    return rows


def _rusted_by(edition: Edition, train: str) -> str:
    return ", ".join(card.name for card in edition.box.trains if train in (card.rusts_on, card.obsolete_on))


def _sold_within(edition: Edition, phase: Phase) -> Iterator[TrainCard]:
    """The trains that come on sale in this phase and start none."""
    started_by = {each.starts_on: each.name for each in edition.box.phases}
    present = edition.box.phases[0].name
    for card in edition.box.trains[1:]:
        present = started_by.get(card.name, present)
        if card.name not in started_by and (card.available_on or present) == phase.name:
            yield card
