"""The first 6-train: loans are called in, and the companies that do not repay become the CGR."""

from collections.abc import Iterable

from engine.box.setup import new_company
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.market import At
from engine.game.step import CompanyStep, Task
from engine.mechanics import loans
from engine.mechanics.loans import RepayLoans
from engine.mechanics.mergers import ShedStations, absorb, take_over_stations
from engine.moves import Move
from engine.rounds.operating import ListedRound
from engine.state import Company, Station
from engine.titles.t1856.loans import PayInterest
from engine.titles.t1856.parts import CGR, Figures, Own
from engine.titles.t1856.trains import DiscardForCGR, note_trains


class JoinCGR(Move):
    pass


class JoinedCGR(Event):
    company: str
    forced: bool = False  # its president could not have paid


class CGRFormed(Event):
    merged: tuple[str, ...]
    price: int
    unit: int
    shares: dict[int, int]  # by player
    pool: int
    president: int
    half_president: bool
    cash: int
    trains: tuple[str, ...]


class CallInLoans(Task):
    first: int  # the president of the company that bought the train

    def run(self, game: Game) -> None:
        companies = game.find(ListedRound).companies(game)
        for company in companies:
            if count := min(company.loans, company.cash // loans.terms(game, company).amount):
                loans.repay(game, company, count, forced=True)
        players = game.clockwise(self.first)
        debtors = [each.id for player in players for each in companies if each.loans and each.president == player]
        late_interest = [game.agenda.pop()] if isinstance(game.step, PayInterest) else []
        game.push(*late_interest, *map(RepayOrMerge, debtors), FormCGR(self.first))


class RepayOrMerge(CompanyStep):
    name = "repay or merge"
    takes = (RepayLoans, JoinCGR)
    interrupts = True

    def lack(self, game: Game) -> int:
        company = game.companies[self.company]
        return company.loans * loans.terms(game, company).amount - company.cash

    def duty(self, game: Game, player: int) -> str:
        repay = f"repay its loans, with {game.money(self.lack(game))} of your cash"
        return f"{self.company} must first either {repay}, or merge into the CGR."

    def waits(self, game: Game) -> bool:
        return game.players[self.actors(game)[0]].cash >= self.lack(game)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return RepayLoans(game.companies[self.company].loans, with_cash=True), JoinCGR()

    def check(self, game: Game, player: int, move: RepayLoans | JoinCGR) -> None:
        if move not in self.candidates(game, player):
            raise IllegalMove(f"{self.duty(game, player)} To repay them all, say 'repay with my cash'.")

    def apply(self, game: Game, player: int, move: RepayLoans | JoinCGR) -> None:
        game.finish(self)
        if isinstance(move, RepayLoans):
            loans.repay(game, game.companies[self.company], move.count)
        else:
            self.leave(game, forced=False)

    def leave(self, game: Game, forced: bool) -> None:
        Own.of(game).merging.append(self.company)
        game.emit(JoinedCGR(self.company, forced))


def starting_cell(game: Game, merged: list[Company]) -> At:
    """The cell of the top row that is nearest to their average price."""
    prices = sorted(map(game.market.price, merged))
    if len(prices) > 2:
        del prices[0]
    average, lowest = sum(prices) // len(prices) // 5 * 5, Figures.of(game).cgr.lowest_price
    cells = [(at, cell.price) for at, cell in game.edition.cells.items() if at[0] == 0 and cell.price >= lowest]
    return min(reversed(cells), key=lambda cell: abs(cell[1] - average))[0]


def new_shares(game: Game, merged: list[Company], first: int) -> tuple[dict[int, int], int]:
    """Two for one, while they last: what each player gets, and the pool."""
    left: int = Figures.of(game).cgr.most_shares
    pool, given = sum(company.pool for company in merged), {}
    for player in game.clockwise(first):
        pairs, odd = divmod(sum(game.players[player].shares.get(company.id, 0) for company in merged), 2)
        given[player] = min(pairs, left)
        left -= given[player]
        pool += odd
    return given, min(pool // 2, left)


def home_hex(game: Game, company: str) -> str:
    return game.edition.charters[company].home_hexes[0]


class FormCGR(Task):
    first: int

    def run(self, game: Game) -> None:
        merged = [game.companies[name] for name in Own.of(game).merging]
        if not merged:
            return
        game.companies[CGR] = cgr = new_company(game.edition, game.edition.charters[CGR])
        Own.of(game).funding[CGR] = "full"
        game.market.place(cgr, starting_cell(game, merged))
        cgr.par, cgr.floated = game.market.price(cgr), True
        given = self.deal_shares(game, cgr, merged)
        for company in merged:
            absorb(game, cgr, company)
        note_trains(game)
        self.take_markers(game)
        assert isinstance(cgr.president, int)
        names, trains = tuple(Own.of(game).merging), tuple(train.name for train in cgr.trains)
        half = bool(cgr.reserved)
        game.emit(CGRFormed(names, cgr.par, cgr.unit, given, cgr.pool, cgr.president, half, cgr.cash, trains))
        self.take_stations(game, cgr, merged)
        waiting = game.find(ListedRound).waiting
        if all(company.id in waiting for company in merged):
            waiting.insert(0, CGR)
        waiting[:] = [name for name in waiting if name not in names]
        if game.state.operating in names:
            game.state.operating = CGR
        for company in merged:
            game.shares.close(company)
        game.push(RemoveCGRStations(CGR), DiscardForCGR(CGR))

    def deal_shares(self, game: Game, cgr: Company, merged: list[Company]) -> dict[int, int]:
        given, pool = new_shares(game, merged, self.first)
        if sum(given.values()) + pool > game.shares.total(cgr):
            game.shares.change_certificates(cgr, [10] + [5] * 18, dilute=True)
        for player, count in given.items():
            game.shares.transfer(cgr, "ipo", player, count)
        game.shares.transfer(cgr, "ipo", "pool", pool)
        cgr.president = president = max(given, key=given.__getitem__)
        if given[president] == 1:
            game.shares.transfer(cgr, "ipo" if cgr.ipo else "pool", "reserved", 1)
        return {player: count for player, count in given.items() if count}

    def take_markers(self, game: Game) -> None:
        own = Own.of(game)
        for holders in own.markers.values():
            others = [name for name in holders if name not in own.merging]
            if others != holders:
                holders[:] = [*others, CGR]

    def take_stations(self, game: Game, cgr: Company, merged: list[Company]) -> None:
        homes = {home_hex(game, company.id): company.id for company in merged}

        def is_on_anothers_home(station: Station) -> bool:
            return homes.get(station.hex, station.company) != station.company

        for company in merged:
            take_over_stations(game, cgr, company, is_on_anothers_home)


class RemoveCGRStations(ShedStations):
    def most(self, game: Game) -> int:
        return len(game.edition.charters[CGR].station_costs)

    def homes(self, game: Game) -> list[str]:
        return [home_hex(game, name) for name in Own.of(game).merging]

    def leave(self, game: Game, forced: bool) -> None:
        del game.companies[CGR].unplaced[: len(self.on_map(game))]
