"""Starting a corporation, and joining a minor to one."""

from collections.abc import Iterator

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.shares import Shares
from engine.game.step import CompanyStep
from engine.moves import Move, PlaceStation
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Holder
from engine.titles.t18eu.minors import absorb, check_merger, home_of, merge, mergers, minors_of, own_minor
from engine.titles.t18eu.parts import Figures, MergeMinor


def needs_minor(game: Game) -> bool:
    return "companies_start_without_a_minor" not in game.phase.flags


class Shares18EU(Shares):
    def check_start(self, player: Holder, company: Company, price: int) -> None:
        super().check_start(player, company, price)
        if needs_minor(self.game) and not minors_of(self.game, player.id):
            raise IllegalMove("Before phase 5, only a player who owns a minor may start a corporation.")

    def start(self, player: Holder, company: Company, price: int, free: bool = False) -> None:
        super().start(player, company, price, free)
        self.game.pay(company, self.game.bank, Figures.of(self).station_fee_at_start)
        self.game.push(ChooseHome(company.id))

    def capital(self, company: Company) -> int:
        return 0 if needs_minor(self.game) else company.treasury * self.game.market.price(company)

    def float(self, company: Company) -> None:
        super().float(company)
        if not needs_minor(self.game):
            company.pool, company.treasury = company.pool + company.treasury, 0


class ChooseHome(CompanyStep):
    """Before phase 5 it is the city of one of the president's minors, which joins it. Later it is any free city."""

    name = "home"
    takes = (MergeMinor, PlaceStation)
    interrupts = True

    def duty(self, game: Game, player: int) -> str:
        wanted = "the minor that it starts from" if needs_minor(game) else "its home city"
        return f"{self.company} must first be given {wanted}."

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        if needs_minor(game):
            return (MergeMinor(minor.id, self.company) for minor in minors_of(game, player))
        return (PlaceStation(hex, city) for hex in game.edition.grid.hexes for city in game.board.face(hex).cities)

    def check(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, MergeMinor) and needs_minor(game) and move.company == self.company:
            own_minor(game, player, move.minor)
        elif isinstance(move, PlaceStation) and not needs_minor(game):
            game.stations.check_space(game.companies[self.company], (move.hex, move.city))
        else:
            raise IllegalMove(self.duty(game, player))

    def apply(self, game: Game, player: int, move: MergeMinor | PlaceStation) -> None:
        game.finish(self)
        company = game.companies[self.company]
        if isinstance(move, MergeMinor):
            spot = home_of(game, move.minor)
            absorb(game, game.companies[move.minor], company)
            game.shares.close(game.companies[move.minor])
        else:
            spot = move.hex, move.city
        game.stations.place(company, spot, home=True)


class StockTurn18EU(StockTurn):
    takes = (*StockTurn.takes, MergeMinor)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from super().candidates(game, player)
        yield from mergers(game, player)

    def check(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, MergeMinor):
            return super().check(game, player, move)
        self.check_may_buy(game)
        company = game.company(move.company)
        if company.operated:
            raise IllegalMove(f"{company.id} has operated, so no minor can join it before the final exchange.")
        game.shares.check_supply(check_merger(game, player, move), "treasury")
        self.check_limits(game)

    def apply(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, MergeMinor):
            return super().apply(game, player, move)
        self.note_purchase(game, move.company)
        merge(game, move, discard_now=True)


class StockRound18EU(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn18EU(player)
