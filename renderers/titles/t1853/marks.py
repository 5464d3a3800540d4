"""1853 on the map: the territories, what each city adds to a contract, and how near each bond is to repayment."""

from collections.abc import Iterator
from functools import lru_cache

from engine.box.edition import Edition
from engine.game import Game
from engine.titles.t1853.contracts import ContractBids, cities_by_hex, networks
from engine.titles.t1853.parts import Figures, bond_of, figures, own
from renderers.geometry.palette import REED, ROUTES
from renderers.titles import Area, Mark, Progress


@lru_cache(maxsize=8)
def territories(edition: Edition) -> tuple[Area, ...]:
    found: Figures = edition.figures
    return tuple(
        Area(company, frozenset(hex for hex in edition.grid.hexes if hex in territory), "territory")
        for company, territory in found.territories.items()
        if company in edition.charters
    )


def contract_marks(game: Game) -> Iterator[Mark]:
    """A city's value shows until a tile covers it, or a player's mark takes its place, or there is no contract."""
    bidding = any(isinstance(step, ContractBids) for step in game.agenda)
    named = {hex for hexes in own(game).contracts.values() for hex in hexes}
    for city in figures(game).contract_cities if bidding or named else ():
        if city.hex not in game.state.tiles and city.hex not in named:
            value, shares = game.money(city.bond), " or ".join(city.companies)
            meaning = f"in a contract it needs a bond of {value}, and brings a share of {shares}"
            yield Mark(city.hex, value, meaning, colour=REED, key="contract value")
            for company in city.companies if bidding else ():
                yield Mark(city.hex, company, f"it offers {company}", company, key="share that a contract city offers")
    for player, hexes in own(game).contracts.items():
        for hex in hexes:
            meaning = f"it is in the contract of {game.name(player)}"
            yield Mark(hex, _tag(game, player), meaning, colour=_colour(player), key="city in a player's contract")


def bonds(game: Game) -> Iterator[Progress]:
    for player, hexes in own(game).contracts.items():
        links = len(hexes) - len(networks(game, hexes))
        text = f"{game.name(player)[:30]}: {bond_told(game, player)}"
        yield Progress(_tag(game, player), _colour(player), links, len(hexes) - 1, text)


def bond_told(game: Game, player: int) -> str:
    """Such as "£120 for Delhi–Agra, Patna (1 of 2 links made)"."""
    hexes, cities = own(game).contracts[player], cities_by_hex(game)
    groups = networks(game, hexes)
    named = ", ".join("–".join(cities[hex].name for hex in group) for group in groups)
    bond = game.money(game.state.purses[bond_of(player)].cash)
    return f"{bond} for {named} ({len(hexes) - len(groups)} of {len(hexes) - 1} links made)"


def _tag(game: Game, player: int) -> str:
    """The start of their name, or their seat's number where two names start alike."""
    starts = [each.name[:3].strip() for each in game.players]
    return starts[player] if starts.count(starts[player]) == 1 else f"#{player + 1}"


def _colour(player: int) -> str:
    return ROUTES[-1 - player % len(ROUTES)]
