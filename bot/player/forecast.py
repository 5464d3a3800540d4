"""A company's future in round figures: it runs, its trains rust, it buys others, and its price follows."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.player.outlook import NEVER, Outlook, size_of
from engine.game import Game
from engine.state import Company

Policy = Literal["thrifty", "eager", "saving"]
POLICIES: tuple[Policy, ...] = ("thrifty", "eager", "saving")

CROWDING = (1, 0.75, 0.5, 0.3)  # each further train finds a poorer route
CATCHING_UP = 0.6  # the part of the gap to a fair route that is left after a round of building
UNTRIED = -0.4  # how far short of a fair route the track of a company without trains is taken to be
PAYBACK = 0.7  # the part of its price that an eager company wants a train to earn
LONGEST_SAVING = 4  # rounds
SOON = 3  # rounds


class Start(NamedTuple):
    """All that a forecast begins from."""

    company: str
    cash: int
    cell: tuple[int, int] | None
    trains: tuple[tuple[float, int], ...]  # each one's size and life, the largest first
    revenue: int  # with those trains, on today's track
    quality: float  # of its routes, where 1 is fair
    own_part: float  # of a dividend, which comes back to the company


class Forecast(NamedTuple):
    """In today's money."""

    gains: float  # dividends and the rise in price, on all its shares together
    pocket: float  # what its president must find for trains
    pocket_soon: float
    spare: float  # the company's cash that is never needed


def earning_power(sizes: list[float]) -> float:
    """Of trains of these sizes, the largest first, in stops."""
    return sum(size * share for size, share in zip(sizes, CROWDING, strict=False))


def forecast(game: Game, outlook: Outlook, start: Start, policy: Policy) -> Forecast:
    """A thrifty company buys only what it must, or what lasts. A saving one withholds until it has done so."""
    company = replace(game.companies[start.company], cell=start.cell)
    rounds = outlook.runs_left(company)
    if company.minor:
        rounds = min(rounds, outlook.until_permanent() + 1)
    cash, trains, saving = float(start.cash), list(start.trains), policy == "saving"
    fair = earning_power([size for size, _ in trains]) * outlook.stop_values[0] * start.quality
    lead = start.revenue / fair - 1 if fair else UNTRIED  # over a fair route; it fades as the map changes
    gains = pocket = pocket_soon = 0.0
    for round in range(rounds):
        weight, stop = outlook.weights[round], outlook.stop_values[round] * start.quality
        trains = [train for train in trains if train[1] > round]
        sizes = [size for size, _ in trains]
        power = earning_power(sizes)
        revenue = power * stop * (1 + lead * CATCHING_UP ** (round + 1))
        paid = revenue / 2 if company.minor else revenue
        if saving and round < LONGEST_SAVING:
            paid = 0
        cash += revenue - paid + paid * start.own_part
        gains += weight * (paid + _move_price(game, company, paid))

        card = outlook.on_sale[round]
        size, life = size_of(game.edition, card.forms[0].name), outlook.life_of(card)
        if trains or company.minor:
            if cash < card.price or len(trains) >= _room(game, outlook, company, round):
                continue
            more = (earning_power(sorted([*sizes, size], reverse=True)) - power) * stop
            pays = more * (min(life, rounds) - round - 1) > PAYBACK * card.price
            lasts = life >= NEVER and round + 1 < rounds
            if not (lasts or (pays and policy == "eager")):
                continue
        lack = max(0, card.price - cash)
        pocket += weight * lack
        if round < SOON:
            pocket_soon += lack
        cash += lack - card.price
        trains = sorted([*trains, (size, max(life, round + 2))], reverse=True)
        saving = False
    return Forecast(gains, pocket, pocket_soon, cash)


def _room(game: Game, outlook: Outlook, company: Company, round: int) -> int:
    limit = game.depot.limit(company)
    return min(limit, 2) if outlook.life_of(outlook.on_sale[round]) >= NEVER else limit


def _move_price(game: Game, company: Company, paid: float) -> int:
    """Move the marker of a stand-in for the company. Returns what all its shares gain."""
    if company.cell is None:
        return 0
    market, before = game.market, game.market.price(company)
    if paid:
        company.cell = market.after(company.cell, "right", market.rises_for(company, int(paid)))
    elif game.rules.price_falls_on_withhold == "yes" or company.pool:
        company.cell = market.after(company.cell, "left")
    return game.shares.amount(company, game.shares.total(company), market.price(company) - before)
