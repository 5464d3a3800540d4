"""How a minor leaves the game: for a share of a corporation, or for nothing."""

from collections.abc import Iterable, Iterator

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Skipped
from engine.game import Game
from engine.game.step import CompanyStep, PlayerStep, Task
from engine.mechanics.mergers import absorb as take_assets
from engine.mechanics.mergers import exchange_minor
from engine.moves import Move, PlaceStation, Spot
from engine.rounds.trains import DiscardTrains
from engine.state import Company, Owner
from engine.titles.t18eu.parts import CloseMinors, MergeMinor, MinorMerged
from engine.titles.t18eu.trains import drop_pullmans


def minors_of(game: Game, player: Owner) -> list[Company]:
    return [company for company in game.companies.values() if company.minor and company.president == player]


def own_minor(game: Game, player: int, name: str) -> Company:
    minor = game.companies.get(name)
    if minor is None or not minor.minor or minor.president != player:
        raise IllegalMove(f"{game.name(player)} does not own a minor {name}.")
    return minor


def home_of(game: Game, minor: str) -> Spot:
    return game.board.stations_of(minor)[0].spot


def connected(game: Game, minor: Company, company: Company) -> bool:
    reach = game.board.reach(minor.id)
    return any(s.spot in reach.stops or s.hex == reach.starts[0][0] for s in game.board.stations_of(company.id))


def mergers(game: Game, player: int) -> Iterator[MergeMinor]:
    started = [company for company in game.companies.values() if company.started]
    return (MergeMinor(minor.id, company.id) for minor in minors_of(game, player) for company in started)


def check_merger(game: Game, player: int, move: MergeMinor) -> Company:
    minor, company = own_minor(game, player, move.minor), game.company(move.company)
    if not company.started:
        raise IllegalMove(f"{game.name(company.id)} is not a corporation that has been started.")
    if not connected(game, minor, company):
        raise IllegalMove(f"Minor {minor.id} is not connected to a station of {company.id}.")
    return company


def absorb(game: Game, minor: Company, company: Company) -> None:
    """The owner gets a treasury share, and the corporation the minor's cash and trains."""
    exchange_minor(game, minor, company, "treasury")
    game.emit(MinorMerged(minor.id, company.id, minor.cash, tuple(train.name for train in minor.trains)))
    take_assets(game, company, minor)
    drop_pullmans(game, company)


def merge(game: Game, move: MergeMinor, discard_now: bool) -> None:
    absorb(game, game.companies[move.minor], game.companies[move.company])
    game.push(TakeOverStation(move.company, move.minor))
    if discard_now:
        game.push(DiscardTrains(move.company))


class TakeOverStation(CompanyStep):
    """The corporation may put a station of its own where the minor's was."""

    name = "minor's station"
    takes = (PlaceStation,)
    interrupts = True

    minor: str

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [PlaceStation(*home_of(game, self.minor))]

    def check(self, game: Game, player: int, move: Move) -> None:
        spot = home_of(game, self.minor)
        if move != PlaceStation(*spot):
            raise IllegalMove(f"{self.company} may only take over the station of minor {self.minor}, on {spot[0]}.")
        if not game.companies[self.company].unplaced:
            raise IllegalMove(f"{self.company} has no station left.")
        if self.company in game.board.occupants(spot):
            raise IllegalMove(f"{self.company} already has a station in that city.")

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        spot = home_of(game, self.minor)
        game.shares.close(game.companies[self.minor])
        game.stations.place(game.companies[self.company], spot)

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(Skipped(self.company, self.name, forced))
        game.shares.close(game.companies[self.minor])


class FinalExchange(Task):
    next: int

    def run(self, game: Game) -> None:
        player = next((player for player in game.clockwise(self.next) if minors_of(game, player)), None)
        if player is not None:
            self.next = game.left_of(player)
            game.state.turn += 1
            game.push(ExchangeTurn(player), self)


class ExchangeTurn(PlayerStep):
    name = "final exchange"
    takes = (MergeMinor, CloseMinors)

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must merge one minor into a corporation, or close one that cannot be merged."

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from mergers(game, player)
        minors = tuple(minor.id for minor in minors_of(game, player))
        yield from (CloseMinors((minor,)) for minor in minors)
        if len(minors) > 1:
            yield CloseMinors(minors)

    def check(self, game: Game, player: int, move: MergeMinor | CloseMinors) -> None:
        if isinstance(move, MergeMinor):
            company = check_merger(game, player, move)
            if not company.treasury + company.pool:
                raise IllegalMove(f"{company.id} has no share to give. Minor {move.minor} can be closed for nothing.")
            return
        if len(move.minors) != 1 and sorted(move.minors) != sorted(minor.id for minor in minors_of(game, player)):
            raise IllegalMove("Close one minor, or all of yours at once.")
        for minor in (own_minor(game, player, name) for name in move.minors):
            partners = [c for c in game.companies.values() if c.started and connected(game, minor, c)]
            if partners and all(company.treasury + company.pool for company in partners):
                raise IllegalMove(f"Minor {minor.id} must be exchanged: {partners[0].id} has a share for it.")

    def apply(self, game: Game, player: int, move: MergeMinor | CloseMinors) -> None:
        if isinstance(move, CloseMinors):
            game.finish(self)
            for minor in move.minors:
                game.shares.close(game.companies[minor])
        elif game.companies[move.company].treasury:
            game.finish(self)
            merge(game, move, discard_now=False)
        else:
            # As on 18xx.games, a pool share does not use up the turn: the player goes on to another minor.
            exchange_minor(game, game.companies[move.minor], game.companies[move.company], "pool")
            game.shares.close(game.companies[move.minor])
