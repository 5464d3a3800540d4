"""Chartered and unchartered companies, and the trade in their shares."""

from engine.errors import IllegalMove
from engine.game import Game
from engine.mechanics.receivership import Receivership
from engine.moves import Source
from engine.state import SHARES, Company, Holder
from engine.titles.t1862.deal import withdraw
from engine.titles.t1862.homes import has_room, home_of
from engine.titles.t1862.prices import effective_price, par_for
from engine.titles.t1862.state import figures, own
from engine.titles.t1862.stations import ChooseStations, buy_stations

UNNOTICED = {"ignore_one": 1, "ignore_two": 2}  # by zone: the shares of a sale that do not move the price


def why_not_startable(game: Game, company: Company) -> str | None:
    if company.started:
        return f"{company.id} has been started already."
    if not game.edition.has_come(phase := own(game).available[company.id], game.state.phase):
        return f"{company.id} cannot be started until phase {phase}."
    if not has_room(game, home := home_of(game, company.id)):
        return f"{company.id} cannot be started: its home on {home[0]} is full, and no tile would add a space."
    return None


def startable(game: Game) -> list[str]:
    companies = (game.companies[name] for name in own(game).available if name in game.companies)
    return [company.id for company in companies if why_not_startable(game, company) is None]


class Shares1862(Receivership):
    def certificate_limit(self) -> int:
        limit = own(self.game).lner_limit
        return super().certificate_limit() if limit is None else limit

    def value(self, player: Holder, company: Company) -> int:
        if company.trains:
            return super().value(player, company)
        price = self.game.market.price(company)
        block = self.president_shares(company) if company.president == player.id else 0
        return block * price // 2 + (player.shares.get(company.id, 0) - block) * (price // 2)

    def on_sale(self, company: Company, source: Source) -> int:
        """In receivership the president's certificate lies in the pool, where nobody can buy it."""
        count = super().on_sale(company, source)
        if source == "pool" and company.president is None:
            return max(0, count - self.president_shares(company))
        return count

    def check_supply(self, company: Company, source: Source) -> None:
        if source == "pool" and company.pool and not self.on_sale(company, source):
            raise IllegalMove(
                f"The pool holds only the president's certificate of {company.id}, which is not for sale."
            )
        super().check_supply(company, source)

    # Starting

    def pars(self, company: Company) -> list[int]:
        if company.id in own(self.game).chartered:
            return super().pars(company)
        return [cell.price for cell in self.edition.cells.values() if cell.zones & {"par", "par_unchartered"}]

    def check_par(self, company: Company, price: int) -> None:
        if reason := why_not_startable(self.game, company):
            raise IllegalMove(reason)
        super().check_par(company, price)

    def start(self, player: Holder, company: Company, price: int, free: bool = False) -> None:
        if company.id not in own(self.game).chartered:
            company.ipo, company.treasury = 0, SHARES
        super().start(player, company, price, free)
        company.par = par_for(self.game, price)

    def capital(self, company: Company) -> int:
        if company.id not in own(self.game).chartered:
            return 0
        return SHARES * (company.par or 0)

    def float(self, company: Company) -> None:
        super().float(company)
        if own(self.game).obligations.pop(company.id, None) is None:
            self.game.push(ChooseStations(company.id))
        else:
            stations = figures(self.game).chartered_stations
            buy_stations(self.game, company, stations.count, stations.cost_each)

    # Selling

    def sale_price(self, company: Company) -> int:
        return effective_price(self.game, company)

    def drops(self, player: Holder, company: Company, count: int) -> int:
        if not company.floated or own(self.game).lner:
            return 0
        if company.president != player.id:
            count -= sum(UNNOTICED.get(zone, 0) for zone in self.game.market.zones(company))
        return self.game.market.drops_for(count) if count > 0 else 0

    def close(self, company: Company) -> None:
        """Put it back as it was dealt. Its trains leave the game."""
        ours = own(self.game)
        company.trains.clear()
        ours.permits[company.id] = [ours.dealt[company.id]]
        ours.obligations.pop(company.id, None)
        ours.chartered[:] = [name for name in ours.chartered if name != company.id]
        super().close(company)
        if ours.lner:
            withdraw(self.game, company.id)
