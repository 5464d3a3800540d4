"""The steps that options add to a turn: buying a station, the electric licence, and bonds."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep, CompanyTask
from engine.mechanics import loans
from engine.mechanics.loans import RepayLoans, TakeLoan
from engine.mechanics.station_trade import TradeStations
from engine.state import Station
from engine.titles.t1849.parts import BuyLicence, Figures, LicenceBought, Own
from engine.titles.t1849.trains import PayDebt1849


class BuyStations(TradeStations):
    def check_time(self, game: Game) -> None:
        if "free_station_trade" in game.setup.options:
            return
        if not game.edition.has_come(first := Figures.of(game).stations_traded_from, game.state.phase):
            raise IllegalMove(f"Stations may be bought from phase {first} on.")
        super().check_time(game)

    def check_seller(self, game: Game, station: Station) -> None:
        if station == game.board.stations_of(station.company)[0]:
            raise IllegalMove(f"{station.hex} is {station.company}'s home, which cannot be sold.")


def licence_price(game: Game) -> int | None:
    """None while they are not on sale."""
    terms = Figures.of(game).electric
    return (terms.later_licence if Own.of(game).licences_sold else terms.first_licence).get(game.state.phase)


class Electrify(CompanyStep):
    name = "licence"
    takes = (BuyLicence,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [BuyLicence()]

    def check(self, game: Game, player: int, move: BuyLicence) -> None:
        if (price := licence_price(game)) is None:
            raise IllegalMove(f"No electric licence is sold in phase {game.state.phase}.")
        if self.company in Own.of(game).licences:
            raise IllegalMove(f"{self.company} has its electric licence already.")
        game.afford(game.companies[self.company], price, "the licence")

    def apply(self, game: Game, player: int, move: BuyLicence) -> None:
        own, price = Own.of(game), licence_price(game) or 0
        game.finish(self)
        game.pay(game.companies[self.company], game.bank, price)
        own.licences.append(self.company)
        own.licences_sold += 1
        game.emit(LicenceBought(self.company, price))


class PayInterest(CompanyTask):
    def run(self, game: Game) -> None:
        company = game.companies[self.company]
        if due := loans.interest(game, company):
            loans.pay_interest(game, company, min(due, company.cash), debt=PayDebt1849)


class TakeOrRepayBond(CompanyStep):
    name = "bond"
    takes = (TakeLoan, RepayLoans)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return TakeLoan(), RepayLoans()

    def check(self, game: Game, player: int, move: TakeLoan | RepayLoans) -> None:
        company, first = game.companies[self.company], Figures.of(game).bonds_from
        if not game.edition.has_come(first, game.state.phase):
            raise IllegalMove(f"Bonds may be taken from phase {first} on.")
        if isinstance(move, TakeLoan):
            if company.loans:
                raise IllegalMove(f"{company.id} has a bond, and may not have two.")
        elif not company.loans:
            raise IllegalMove(f"{company.id} has no bond to repay.")
        elif move != RepayLoans():
            raise IllegalMove(f"{company.id} has one bond, which only its treasury may repay.")
        else:
            game.afford(company, loans.terms(game, company).amount, "repaying the bond")

    def apply(self, game: Game, player: int, move: TakeLoan | RepayLoans) -> None:
        company = game.companies[self.company]
        game.finish(self)
        if isinstance(move, TakeLoan):
            loans.lend(game, company)
            game.market.move(company, "left")
        else:
            loans.repay(game, company, 1)
            game.market.move(company, "right")
