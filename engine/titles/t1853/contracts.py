"""The sealed contract bids that open the game, and redeeming their bonds."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import combinations, zip_longest

from engine.board.faces import JUNCTION, End
from engine.choices import Choice, Form
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import Step, TakesSealedBids
from engine.moves import Move
from engine.state import Purse
from engine.titles.t1853.parts import ContractCity, bond_of, figures, own
from engine.titles.t1853.shares import Shares1853


class Contract(Move):
    """It may be replaced until the last one is in."""

    sealed = True

    cities: tuple[tuple[str, str], ...]  # a city's hex, and the company whose share is wanted for it
    bond: int


class ContractSealed(Event):
    player: int


class ContractRevealed(Event):
    reveals = True

    player: int
    cities: tuple[tuple[str, str], ...]
    bond: int


class Seated(Event):
    seats: tuple[int, ...]  # the first has the Elephant


class BondRepaid(Event):
    player: int
    bond: int


def cities_by_hex(game: Game) -> dict[str, ContractCity]:
    return {city.hex: city for city in figures(game).contract_cities}


def shares_of(game: Game, contract: Contract) -> list[str]:
    """Those that it brings: none of a company that is frozen."""
    return [company for _, company in contract.cities if company != own(game).frozen]


class ContractBids(TakesSealedBids, Step):
    name = "contract bid"
    takes = (Contract,)

    bids: dict[int, Contract] = {}

    def duty(self, game: Game, player: int) -> str:
        return "Everyone must first send a sealed contract bid."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Form(Contract, lambda: self.example(game, player))]

    def example(self, game: Game, player: int) -> Contract:
        """A few cities that lie close together, different for each player."""
        cities, size = figures(game).contract_cities, game.by_players(figures(game).least_contract_cities)
        centre = cities[(7 + player * 5) % len(cities)]
        near = sorted(cities, key=lambda city: game.edition.grid.distance(city.hex, centre.hex))
        for some in combinations(near, size):
            bid = Contract(tuple((city.hex, city.companies[0]) for city in some), sum(city.bond for city in some))
            if self.allows(game, player, bid):
                return bid
        raise IllegalMove("With these components nobody can afford a contract.")

    def check(self, game: Game, player: int, move: Contract) -> None:
        self.check_cities(game, move)
        if move.bond < (least := sum(cities_by_hex(game)[hex].bond for hex, _ in move.cities)):
            raise IllegalMove(f"Those cities need a bond of {game.money(least)} or more, not {game.money(move.bond)}.")
        wanted = Counter(shares_of(game, move))
        for name, count in wanted.items():
            if count > (limit := game.shares.holding_limit(game.companies[name])):
                raise IllegalMove(f"That asks for {count} {name} shares, and nobody may hold more than {limit}.")
        price = sum(count * game.shares.pars(game.companies[name])[0] for name, count in wanted.items())
        game.afford(
            game.players[player], move.bond + price, f"the bond with the shares (which are {game.money(price)})"
        )

    def check_cities(self, game: Game, bid: Contract) -> None:
        known, limits = cities_by_hex(game), figures(game)
        hexes = [hex for hex, _ in bid.cities]
        for hex, company in bid.cities:
            if hex not in known:
                raise IllegalMove(f"There is no city on {hex} that a contract may name.")
            if company not in known[hex].companies:
                raise IllegalMove(f"{known[hex].name} offers {' or '.join(known[hex].companies)}, not {company}.")
            if hexes.count(hex) > 1:
                raise IllegalMove(f"{known[hex].name} is named twice.")
        least, most = game.by_players(limits.least_contract_cities), game.by_players(limits.most_contract_cities)
        if not least <= len(hexes) <= most:
            raise IllegalMove(f"A contract names {least} to {most} cities, not {len(hexes)}.")
        ganges = [known[hex].name for hex in hexes if "ganges" in game.edition.grid.hexes[hex].icons]
        if len(ganges) > limits.most_ganges_cities:
            raise IllegalMove(
                f"At most {limits.most_ganges_cities} cities may be on the Ganges: {', '.join(ganges)} are."
            )

    def apply(self, game: Game, player: int, move: Contract) -> None:
        self.bids[player] = move
        game.emit(ContractSealed(player))

    def leave(self, game: Game, forced: bool) -> None:
        seats = game.state.seats
        random.Random(game.setup.seed).shuffle(seats)  # ties go by lot
        seats.sort(key=lambda player: -self.bids[player].bond)
        game.state.priority = seats[0]
        for player in seats:
            bid = self.bids[player]
            game.emit(ContractRevealed(player, bid.cities, bid.bond))
            game.pay(game.players[player], game.state.purses.setdefault(bond_of(player), Purse()), bid.bond)
            own(game).contracts[player] = tuple(hex for hex, _ in bid.cities)
            own(game).contract_shares[player] = []
        game.emit(Seated(tuple(seats)))
        if own(game).frozen:
            own(game).holders[own(game).frozen] = list(seats)
        self.issue_shares(game)

    def issue_shares(self, game: Game) -> None:
        """One at a time, round the table. A company that has none left gives none."""
        assert isinstance(game.shares, Shares1853)
        seats = game.state.seats
        for each in zip_longest(*(self.bids[player].cities for player in seats), fillvalue=("", "")):
            for player, (_, name) in zip(seats, each, strict=True):
                if name and name != own(game).frozen and (company := game.companies[name]).ipo:
                    if not company.started:
                        own(game).named.append(name)
                        game.shares.open(company)
                    game.shares.buy(game.players[player], company, "ipo")
                    own(game).contract_shares[player].append(name)


def redeem_bonds(game: Game) -> None:
    for player, hexes in list(own(game).contracts.items()):
        if set(hexes) <= _joined_to(game, hexes[0]):
            bond = game.state.purses.pop(bond_of(player))
            del own(game).contracts[player]
            game.emit(BondRepaid(player, bond.cash))
            game.pay(bond, game.players[player], bond.cash)


def networks(game: Game, hexes: Iterable[str]) -> list[list[str]]:
    """These cities, grouped by which are joined, the largest group first."""
    groups: list[list[str]] = []
    left = list(hexes)
    while left:
        joined = _joined_to(game, left[0])
        groups.append([hex for hex in left if hex in joined])
        left = [hex for hex in left if hex not in joined]
    return sorted(groups, key=len, reverse=True)


def _joined_to(game: Game, start: str) -> set[str]:
    """The hexes whose cities are in one network with this one's. Nothing blocks, and gauge may change at any stop."""
    board, gauges = game.board, ("broad", "metre")
    todo: list[tuple[str, End, str]] = [(start, city, gauge) for city in board.face(start).cities for gauge in gauges]
    seen, found = set(todo), {start}
    while todo:
        hex, end, gauge = todo.pop()
        face = board.face(hex)
        onward: list[tuple[str, End, str]] = []
        for far in (far for piece, far in face.leads.get(end, ()) if piece.carries(gauge)):
            if isinstance(far, int):
                if other := board.grid.adjacent[hex][far]:
                    onward.append((other, (far + 3) % 6, gauge))
            elif far == JUNCTION:
                onward.append((hex, far, gauge))
            else:
                found |= {hex} if far in face.cities else set()
                onward += [
                    (hex, stop, each) for stop in (face.cities if far in face.cities else [far]) for each in gauges
                ]
        todo += [place for place in onward if place not in seen]
        seen.update(onward)
    return found
