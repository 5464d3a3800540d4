"""Whether the companies that have been started will float, and on whose money."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.game import Game
from engine.moves import BuyShare, Move, Par, Source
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
    waiting = [company for company in game.companies.values() if game.shares.is_yet_to_float(company)]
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


def free_cash(game: Game, seat: int) -> int:
    """What is not needed to float the player's companies."""
    return game.players[seat].cash - sum(each.cost for each in launches(game).values() if each.backer == seat)


def can_float(game: Game, par: Par, cash: int) -> bool:
    """Alone, with so much cash."""
    company = game.companies[par.company]
    to_float = game.shares.within(company, game.by_players(game.rules.float_percent))
    return game.shares.amount(company, to_float, par.price) <= cash


def with_one_par(game: Game, seat: int, moves: list[Move]) -> list[Move]:
    """For each company, the highest par at which the player can float it, or else the lowest: it will need trains."""
    pars = sorted((move for move in moves if isinstance(move, Par)), key=lambda par: par.price)
    cash, chosen = free_cash(game, seat) if pars else 0, dict[tuple[type, str], Par]()
    for par in pars:
        if (type(par), par.company) not in chosen or can_float(game, par, cash):
            chosen[type(par), par.company] = par
    return [move for move in moves if not isinstance(move, Par) or chosen[type(move), move.company] is move]


def purchase_to_float(game: Game, seat: int, moves: Sequence[Move]) -> BuyShare | None:
    """The next share of a company that the player has started, and has the money to float."""
    purchases = [move for move in moves if isinstance(move, BuyShare) and move.source != "pool"]
    for name, launch in launches(game).items() if purchases else ():
        if launch.backer == seat == game.companies[name].president and launch.shares:
            return next((move for move in purchases if move.company == name), None)
    return None


def _needs(game: Game, company: Company) -> tuple[int, int]:
    """The cost and the number of the shares that must still be sold."""
    source: Source = "ipo" if company.ipo else "treasury"
    unsold, count = getattr(company, source), 0
    while count < unsold and not game.shares.floats(replace(company, **{source: unsold - count})):
        count += 1
    return game.shares.cost(company, source, count), count
