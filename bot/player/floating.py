"""Whether the companies that have been started will float, and on whose money."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.game import Game
from engine.moves import Source
from engine.state import Company

WITH_HELP = 0.6  # the chance of a float that needs other players' money, if they have it


class Launch(NamedTuple):
    chance: float
    capital: int  # that is still to come to the company
    backer: int | None = None  # who can float it alone
    shares: int = 0  # that the backer has yet to buy
    cost: int = 0


def launches(game: Game) -> dict[str, Launch]:
    """The nearest to floating has the first call on everybody's cash."""
    waiting = [company for company in game.companies.values() if company.started and not company.floated]
    needs = sorted((*_needs(game, company), company.id) for company in waiting)
    cash = {player.id: player.cash for player in game.players}
    helpers_cash = sum(cash.values()) / 2
    found = {}
    for cost, shares, name in needs:
        company = game.companies[name]
        capital = game.shares.capital(company)
        if company.treasury or game.rules.capitalisation == "incremental":
            capital += cost
        backer = max(game.players, key=lambda player: (company.president == player.id, player.shares.get(name, 0)))
        held = backer.shares.get(name, 0)
        has_room = held + shares <= game.shares.holding_limit(company)
        has_room &= game.shares.certificates(backer) + shares <= game.shares.limit_for(backer)
        if held and has_room and cost <= cash[backer.id]:
            cash[backer.id] -= cost
            found[name] = Launch(1, capital, backer.id, shares, cost)
        else:
            chance = WITH_HELP * min(1, max(0, helpers_cash) / max(cost, 1)) ** 2
            found[name] = Launch(chance * 0.85**shares, capital)
        helpers_cash -= cost
    return found


def _needs(game: Game, company: Company) -> tuple[int, int]:
    """The cost and the number of the shares that must still be sold."""
    source: Source = "ipo" if company.ipo else "treasury"
    unsold, count = getattr(company, source), 0
    while count < unsold and not game.shares.floats(replace(company, **{source: unsold - count})):
        count += 1
    return game.shares.cost(company, source, count), count
