"""The last certificate, the change of president, and corporations that start and close."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.register import Exchange
from engine.game.shares import Sale, Shares
from engine.game.step import PlayerStep
from engine.moves import SellShares, Sizes, Source
from engine.state import Company, Holder, Place
from engine.titles.t1849.parts import LAST, CertificatesTaken, FeePaid, Figures, Own, TakeCertificates
from engine.titles.t1849.queue import next_to_start, send_to_back


class Shares1849(Shares):
    def certificate_limit(self) -> int:
        return Figures.of(self).small_game.certificate_limit.get(len(self.game.players), super().certificate_limit())

    def sizes_on_sale(self, company: Company, source: Source) -> Sizes:
        """The last certificate only when no single lies with it, in the pool as in the treasury."""
        return super().sizes_on_sale(company, source)[:1]

    # Starting and closing

    def pars(self, company: Company) -> list[int]:
        opens = Figures.of(self).pars_from
        later = [par for par, phase in opens.items() if not self.edition.has_come(phase, self.state.phase)]
        return [par for par in super().pars(company) if par not in later]

    def check_par(self, company: Company, price: int) -> None:
        own, first = Own.of(self), next_to_start(self.game)
        if company.id in own.shut_out:
            raise IllegalMove(f"{company.id} cannot start: it needs a free slot for its home as a stock round begins.")
        if company.id in own.resting:
            raise IllegalMove(f"{company.id} has closed, and cannot start again before the next stock round.")
        if not company.started and company.id != first:
            following = f"{first} is next" if first else "none can start in this round"
            raise IllegalMove(f"Corporations start in the order of the queue, and {following}.")
        super().check_par(company, price)

    def float(self, company: Company) -> None:
        super().float(company)
        fee = min(Figures.of(self).station_fees[company.id], company.cash)
        self.game.pay(company, self.game.bank, fee)
        self.game.emit(FeePaid(company.id, fee))

    def close(self, company: Company) -> None:
        game, own, name = self.game, Own.of(self), company.id
        own.trains_gone += [train.name for train in company.trains]
        company.trains.clear()
        own.resting.append(name)
        own.licences = [other for other in own.licences if other != name]
        if own.port_marker and own.port_marker[0] == name:
            own.port_marker = None
        for private in self.state.privates.values():
            if private.presidency == name:
                private.presidency = ""
        for step in list(game.agenda):
            if isinstance(step, ChooseCertificates) and step.of == name:
                game.finish(step)
        send_to_back(game, name)
        super().close(company)

    # Selling

    def check_sale(self, player: Holder, company: Company, count: int) -> None:
        if company.id == self.state.operating and company.turns == 1:
            raise IllegalMove(f"{company.id} cannot be sold until it has finished a turn.", "sell_just_floated")
        super().check_sale(player, company, count)

    def sells_presidency(self, player: Holder, sale: SellShares) -> bool:
        company = self.game.companies[sale.company]
        return sale.count - sum(sale.large) > self.register(company).singles(player.id)

    def check_selling(self, player: Holder, sale: SellShares) -> None:
        super().check_selling(player, sale)
        if not self.sells_presidency(player, sale):
            return
        company = self.game.companies[sale.company]
        register, held = self.register(company), player.shares[company.id]
        if held - sale.count > 1:
            raise IllegalMove(f"To sell the president's certificate of {company.id}, you must keep 10% or nothing.")
        if held - sale.count == 1 and not register.singles(player.id):
            others = (other for other in self.claimants(company) if other != player.id)
            heir = max(others, key=register.counts.__getitem__)
            if held > register.president_shares:
                raise IllegalMove(f"Your certificates of {company.id} are 20% each, and are sold whole.")
            if register.singles(heir) < register.president_shares and not register.singles("pool"):
                reason = f"{self.game.name(heir)} would be president of {company.id}, and has no singles as change."
                raise IllegalMove(reason)

    def after_sale(self, sale: Sale) -> None:
        """Markers that one turn's sales bring to one cell lie in the order that they had before."""
        own, companies = Own.of(self), self.game.companies
        if own.sales_turn != self.state.turn:
            own.sales_turn, own.fallen = self.state.turn, []
            own.before_sales = [company.id for company in self.game.market.in_order(companies.values())]
        cell = companies[sale.company].cell
        super().after_sale(sale)
        if companies[sale.company].cell == cell:
            return
        own.fallen.append(sale.company)
        for name in own.before_sales:
            if name in own.fallen:
                self.state.arrivals += 1
                companies[name].arrival = self.state.arrivals

    def choose_exchange(self, company: Company, ways: list[Exchange]) -> Exchange:
        """Two singles stand in, while the outgoing president is asked."""
        if len(ways) > 1 and isinstance(company.president, int):
            self.game.push(ChooseCertificates(company.president, company.id, ways[1][0].place))
        return ways[0]


class ChooseCertificates(PlayerStep):
    name = "change of president"
    takes = (TakeCertificates,)
    interrupts = True

    of: str
    to: Place  # the outgoing president or, if the certificate was sold, the pool

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must first take the last certificate of {self.of}, or two singles."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return TakeCertificates(last=False), TakeCertificates(last=True)

    def apply(self, game: Game, player: int, move: TakeCertificates) -> None:
        game.finish(self)
        company = game.companies[self.of]
        if move.last:
            game.shares.transfer(company, company.large[0].place, self.to, 0, (LAST,))
        game.emit(CertificatesTaken(player, self.of, move.last))
