"""Net worth and share prices, round by round, for the charts of the pictures and of the page."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from engine.events import Event, RoundEnded
from engine.game import Game
from engine.state import Player


class Standing(NamedTuple):
    """After a round."""

    round: str
    number: int  # of the entry that ended it
    worths: dict[int, int]
    prices: dict[str, int]


class Series(NamedTuple):
    owner: int | str  # a player or a company
    name: str
    amounts: list[int | None]  # by round


def worth_of(game: Game, player: Player) -> int:
    return game.state.result.scores[player.id] if game.state.result else game.shares.worth(player)


def round_ended(events: Sequence[Event]) -> str:
    """The last one that these events end, if any."""
    return next((event.round for event in reversed(events) if isinstance(event, RoundEnded)), "")


def standing(game: Game, round: str, number: int) -> Standing:
    worths = {player.id: worth_of(game, player) for player in game.players}
    prices = {company.id: game.market.price(company) for company in game.companies.values() if company.cell}
    return Standing(round, number, worths, prices)


def up_to_date(rounds: Sequence[Standing], game: Game, number: int) -> list[Standing]:
    """With the present position last."""
    now = standing(game, "End" if game.over else "Now", number)
    if rounds and (rounds[-1].worths, rounds[-1].prices) == (now.worths, now.prices):
        return list(rounds)
    return [*rounds, now]


def worth_series(game: Game, rounds: Sequence[Standing]) -> list[Series]:
    return [Series(player.id, player.name, [each.worths.get(player.id) for each in rounds]) for player in game.players]


def price_series(game: Game, rounds: Sequence[Standing]) -> list[Series]:
    """Of every company that has ever had a price."""
    priced = [name for name in game.edition.charters if any(name in each.prices for each in rounds)]
    return [Series(name, name, [each.prices.get(name) for each in rounds]) for name in priced]


def scale(amounts: Sequence[int], steps: int) -> range:
    """Round amounts for an axis that holds these and nought, in about so many steps."""
    low, high = min(0, *amounts), max(1, *amounts)
    sizes = (digit * int(10**power) for power in count(1) for digit in (1, 2, 5))
    step = next(size for size in sizes if size * steps >= high - low)
    return range(low // step * step, ceil(high / step) * step + 1, step)
