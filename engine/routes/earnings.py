"""What a run earns, item by item and in all."""

from typing import NamedTuple

from engine.board.hexes import Border
from engine.moves import Route, Spot


class Call(NamedTuple):
    spot: Spot
    value: int  # nothing, where the train only passes or the stop has paid already


class Bonus(NamedTuple):
    name: str
    amount: int


class Ferry(NamedTuple):
    """A route pays a `toll` if it crosses a side on each of the two banks."""

    name: str
    toll: int
    banks: tuple[frozenset[Border], frozenset[Border]]


class Account(NamedTuple):
    """One route's part of the revenue."""

    route: Route
    calls: tuple[Call, ...]
    bonuses: tuple[Bonus, ...] = ()

    @property
    def revenue(self) -> int:
        return sum(call.value for call in self.calls) + sum(bonus.amount for bonus in self.bonuses)


class Earnings(NamedTuple):
    by_route: tuple[int, ...]
    subsidy: int = 0  # goes to the company, and is no part of the revenue

    @property
    def revenue(self) -> int:
        return sum(self.by_route)


class Best(NamedTuple):
    routes: tuple[Route, ...]
    revenue: int
    subsidy: int
    proven: bool
