"""What follows when shares have moved: a new president, a company that floats, or one that closes."""

from collections.abc import Sequence

from engine.box.setup import homes_of, new_company
from engine.events import CompanyClosed, Floated, PresidentChanged
from engine.game.holdings import Holdings
from engine.game.register import Exchange, move_large
from engine.state import Company, Holder, Owner


class Settling(Holdings):
    def settle(self, company: Company) -> None:
        if company.started:
            self.settle_presidency(company)
            if not company.floated and self.floats(company):
                self.float(company)

    def claimants(self, company: Company) -> Sequence[Owner]:
        """In the order that breaks a tie for the presidency: the players, and then companies by price."""
        first = company.president if isinstance(company.president, int) else self.state.priority
        companies = (other for other in self.game.companies.values() if company.id in other.shares)
        return [*self.game.clockwise(first), *(other.id for other in self.game.market.in_order(companies))]

    def choose_exchange(self, company: Company, ways: list[Exchange]) -> Exchange:
        """What a new president gives for the certificate. To ask a player, push a step that swaps by `transfer`."""
        return ways[0]

    def settle_presidency(self, company: Company) -> None:
        former, register = company.president, self.register(company)
        heir = register.rightful_president(self.claimants(company))
        if heir == former:
            return
        if heir is not None and company.large:
            for certificate in self.choose_exchange(company, list(register.exchanges(heir))):
                move_large(company.large, heir, certificate.place, [certificate.size])
        company.president = heir
        self.game.emit(PresidentChanged(company.id, heir, former))

    def is_yet_to_float(self, company: Company) -> bool:
        return company.started and not company.floated and self.edition.charters[company.id].operates

    def floats(self, company: Company) -> bool:
        if not self.edition.charters[company.id].operates:
            return False
        sold = self.total(company) - company.ipo - company.treasury
        return self.percent(company, sold) >= self.game.by_players(self.rules.float_percent)

    def capital(self, company: Company) -> int:
        """What the company is paid when it floats."""
        if self.rules.capitalisation != "full":
            return 0
        return self.amount(company, self.total(company), company.par or 0)

    def float(self, company: Company) -> None:
        company.floated = True
        capital = self.capital(company)
        self.game.pay(self.game.cashier, company, capital)
        self.game.emit(Floated(company.id, capital))
        if self.rules.home_station_on_float:
            self.game.stations.place_homes(company)

    def forfeit(self, player: Holder) -> None:
        """All their shares go to the pool, unpaid. The presidencies are still to be settled."""
        for name, held in list(player.shares.items()):
            company = self.game.companies[name]
            self.transfer(company, player.id, "pool", held, self.large(company, player.id))

    def close(self, company: Company) -> None:
        """Take back its shares unpaid, and all that it has. A title may allow it to be started afresh."""
        game, charter = self.game, self.edition.charters[company.id]
        for holder in self.holders(company):
            del holder.shares[company.id]
        held = [game.companies[name] for name in company.shares]
        self.forfeit(company)
        for other in held:
            self.settle(other)
        game.pay(company, game.cashier, company.cash)
        if self.rules.closed_company_trains == "leave_game":
            company.trains.clear()
        for train in list(company.trains):
            game.depot.discard(company, train)
        for private in game.privates.of(company.id):
            game.privates.close(private.id)
        for station in game.board.stations_of(company.id):
            game.stations.remove(station)
        self.cancel_steps(company.id)
        if self.rules.closed_company_restarts and not company.minor:
            self.release_homes(company.id)
            game.companies[company.id] = new_company(self.edition, charter)
            self.state.homes += homes_of(charter)
        else:
            self.withdraw(company.id)
        game.emit(CompanyClosed(company.id))

    def withdraw(self, company: str) -> None:
        """Take a company that holds nothing out of the game."""
        del self.game.companies[company]
        self.release_homes(company)

    def release_homes(self, company: str) -> None:
        """No slot is kept for it any longer."""
        self.state.homes[:] = [home for home in self.state.homes if home.company != company]

    def cancel_steps(self, company: str) -> None:
        """Drop what is left of its turn, and any question to it."""
        self.game.agenda[:] = [step for step in self.game.agenda if step.acts_for() != company]
