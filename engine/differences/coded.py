"""The questions that no parameter answers: a method of the engine does, unless the title overrides that method."""

from typing import Any, NamedTuple, cast

from engine.box.edition import Edition
from engine.game.codec import kinds_for
from engine.game.depot import Depot
from engine.game.hooks import Hooks
from engine.game.shares import Shares
from engine.game.stations import Stations
from engine.game.step import Step
from engine.rounds.building import PlaceStations
from engine.routes.rules import RouteRules
from engine.title import Title


class Method(NamedTuple):
    owner: type
    name: str


# Each answer of the shared code, and the method that gives it.
DECIDED_BY: dict[str, tuple[Any, Method]] = {
    "several_stations_per_turn": ("no", Method(PlaceStations, "apply")),
    "station_reach": ("any_route", Method(Stations, "check_reach")),
    "run_into_full_city": (True, Method(RouteRules, "check_route")),
    "run_through_full_city": (False, Method(RouteRules, "may_pass")),
    "double_heading": (False, Method(RouteRules, "check_trains")),
    "sell_trains_to_bank": (False, Method(Depot, "discard")),  # the one way back to the bank, and it pays nothing
    "swap_presidency_to_sell": (True, Method(Shares, "settle_presidency")),
    "player_cash_visibility": ("open", Method(Hooks, "hide")),
    "company_cash_visibility": ("open", Method(Hooks, "hide")),
    "transaction_visibility": ("open", Method(Hooks, "hide")),
}


def overrides(edition: Edition, owner: type, name: str) -> bool:
    """Whether the title, one of its policies or one of its steps has a method of its own in the place of this."""
    title = cast(Title, edition.title)
    policies = [title.market, title.shares, title.track, title.stations, title.routes, title.depot]
    kinds = [type(title), *policies, *kinds_for(Step, title)]
    return any(issubclass(kind, owner) and getattr(kind, name) is not getattr(owner, name) for kind in kinds)


def coded(edition: Edition, key: str) -> Any | None:
    """What the title says that its code plays, or else the answer of shared code that it leaves alone."""
    if answers := cast(Title, edition.title).plays.get(key):
        return answers[0]
    if key not in DECIDED_BY:
        return None
    answer, method = DECIDED_BY[key]
    return None if overrides(edition, *method) else answer
