"""Who may hold, buy and sell shares, and what follows for the presidency and the company.

Holdings are counts of shares. The president's certificate only makes several of them count as one certificate.
"""

from engine.box.setup import homes_of, new_company
from engine.errors import IllegalMove
from engine.events import (
    CompanyClosed,
    CompanyStarted,
    Floated,
    PresidentChanged,
    ShareBought,
    ShareGiven,
    SharesIssued,
    SharesRedeemed,
    SharesSold,
)
from engine.game.policy import Policy
from engine.moves import Source
from engine.state import SHARES, Company, Player

SOURCES: tuple[Source, ...] = ("ipo", "treasury", "pool")
UNCOUNTED = frozenset({"yellow", "orange", "brown"})  # zones free of the certificate limit
UNCAPPED = frozenset({"orange", "brown"})  # and of the holding limit
PLACES = {"ipo": "the IPO", "treasury": "its treasury", "pool": "the pool"}


class Shares(Policy):
    # Holdings

    def president_shares(self, company: Company) -> int:
        return self.edition.charters[company.id].president_shares

    def certificates_in(self, player: Player, company: Company) -> int:
        held = player.shares.get(company.id, 0)
        return held - self.president_shares(company) + 1 if held and company.president == player.id else held

    def counts(self, company: Company) -> bool:
        """Whether its certificates count towards the limit."""
        return not self.game.market.zones(company) & UNCOUNTED

    def certificates(self, player: Player) -> int:
        held = (self.game.companies[name] for name in player.shares)
        shares = sum(self.certificates_in(player, company) for company in held if self.counts(company))
        return shares + len(self.game.privates.of(player.id))

    def certificate_limit(self) -> int:
        return self.game.by_players(self.edition.box.certificate_limit)

    def holding_limit(self, company: Company) -> int:
        if self.game.market.zones(company) & UNCAPPED:
            return SHARES
        return self.game.by_players(self.rules.holding_limit_percent) // 10

    def runs(self, company: Company) -> int | None:
        """Who makes the company's decisions."""
        return company.president

    def value(self, player: Player, company: Company) -> int:
        """What the player's shares in it count for at the end."""
        return player.shares.get(company.id, 0) * self.game.market.price(company)

    def worth(self, player: Player) -> int:
        shares = sum(self.value(player, self.game.companies[name]) for name in player.shares)
        return player.cash + shares + sum(self.edition.privates[p.id].price for p in self.game.privates.of(player.id))

    # Buying

    def price(self, company: Company, source: Source) -> int:
        return company.par or 0 if source == "ipo" else self.game.market.price(company)

    def on_sale(self, company: Company, source: Source) -> int:
        """How many shares can be had from there."""
        count: int = getattr(company, source)
        return count

    def check_supply(self, company: Company, source: Source) -> None:
        if self.on_sale(company, source) < 1:
            raise IllegalMove(f"There is no {company.id} share to be had from {PLACES[source]}.")

    def check_holding(self, player: Player, company: Company, more: int = 1) -> None:
        held, limit = player.shares.get(company.id, 0), self.holding_limit(company)
        if held + more > limit:
            reason = f"{player.name} holds {held * 10}% of {company.id}, and may not go over {limit * 10}%."
            raise IllegalMove(reason, "holding_limit_percent")

    def check_room(self, player: Player, company: Company) -> None:
        if self.counts(company) and (held := self.certificates(player)) >= (limit := self.certificate_limit()):
            raise IllegalMove(
                f"{player.name} holds {held} certificates, and the limit is {limit}.", "certificate_limit"
            )

    def check_purchase(self, player: Player, company: Company, source: Source) -> None:
        if not company.started:
            raise IllegalMove(f"{company.id} has not been started, so it needs a par price first.")
        self.check_supply(company, source)
        self.game.afford(player, self.price(company, source), f"a {company.id} share from {PLACES[source]}")
        self.check_holding(player, company)
        self.check_room(player, company)

    def buy(self, player: Player, company: Company, source: Source) -> None:
        price = self.price(company, source)
        self._pay_for(player, company, source, price)
        self.hand(player, company, source, 1)
        self.game.emit(ShareBought(player.id, company.id, source, price))
        self.settle(company)

    def give(self, player: Player, company: Company, source: Source, reason: str) -> None:
        self.hand(player, company, source, 1)
        self.game.emit(ShareGiven(player.id, company.id, source, reason))
        self.settle(company)

    def hand(self, player: Player, company: Company, place: Source, count: int) -> None:
        """Move shares from a place to the player, or back if `count` is below zero."""
        setattr(company, place, getattr(company, place) - count)
        player.shares[company.id] = player.shares.get(company.id, 0) + count
        if not player.shares[company.id]:
            del player.shares[company.id]

    def _pay_for(self, player: Player, company: Company, source: Source, amount: int) -> None:
        funds_it = source == "treasury" or (source == "ipo" and self.rules.capitalisation == "incremental")
        self.game.pay(player, company if funds_it else self.game.bank, amount)

    # Starting

    def pars(self, company: Company) -> list[int]:
        fixed = self.edition.charters[company.id].par
        return [fixed] if fixed and self.rules.starting_price == "fixed" else list(self.edition.pars)

    def check_par(self, company: Company, price: int) -> None:
        if company.started or company.minor:
            raise IllegalMove(f"{self.game.name(company.id)} has been started already.")
        if price not in (pars := self.pars(company)):
            prices = ", ".join(map(self.game.money, pars))
            raise IllegalMove(f"{company.id} cannot start at {self.game.money(price)}, only at {prices}.")

    def check_start(self, player: Player, company: Company, price: int) -> None:
        self.check_par(company, price)
        size = self.president_shares(company)
        self.game.afford(player, size * price, f"the president's certificate of {company.id} at that par")
        self.check_holding(player, company, size)
        self.check_room(player, company)

    def start(self, player: Player, company: Company, price: int, free: bool = False) -> None:
        size = self.president_shares(company)
        source: Source = "ipo" if company.ipo else "treasury"
        company.par, company.president = price, player.id
        self.game.market.place(company, self.game.market.par_cell(price))
        if not free:
            self._pay_for(player, company, source, size * price)
        elif self.rules.capitalisation == "incremental":
            self.game.pay(self.game.cashier, company, size * price)
        self.hand(player, company, source, size)
        self.game.emit(CompanyStarted(player.id, company.id, price, 0 if free else size * price))
        self.settle(company)

    # Selling

    def sale_price(self, company: Company) -> int:
        return self.game.market.price(company)

    def proceeds(self, company: Company, count: int) -> int:
        return count * self.sale_price(company)

    def check_sale(self, player: Player, company: Company, count: int) -> None:
        held = player.shares.get(company.id, 0)
        if not 1 <= count <= held:
            raise IllegalMove(f"{player.name} holds {held * 10}% of {company.id}, and cannot sell {count * 10}%.")
        if not company.started:
            raise IllegalMove(f"{company.id} has no price yet, so its shares cannot be sold.")
        if self.rules.sell_just_floated == "no" and not company.operated:
            raise IllegalMove(f"{company.id} cannot be sold until it has operated.", "sell_just_floated")
        if self.rules.sell_before_float == "no" and not company.floated:
            raise IllegalMove(f"{company.id} cannot be sold until it has floated.", "sell_before_float")
        self.check_pool(company, count)
        size = self.president_shares(company)
        dumps = company.president == player.id and held - count < size and self.rules.presidency_in_pool == "no"
        if dumps and self.largest_other_holding(player, company) < size:
            reason = f"Nobody else holds {size * 10}% of {company.id}, so its president must keep {size * 10}%."
            raise IllegalMove(reason, "presidency_in_pool")

    def check_pool(self, company: Company, count: int) -> None:
        if (company.pool + count) * 10 > (limit := self.rules.pool_limit_percent):
            reason = f"The pool holds {company.pool * 10}% of {company.id}, and may not go over {limit}%."
            raise IllegalMove(reason, "pool_limit_percent")

    def largest_other_holding(self, player: Player, company: Company) -> int:
        return max(other.shares.get(company.id, 0) for other in self.game.players if other is not player)

    def drops(self, player: Player, company: Company, count: int) -> int:
        """How far this sale, which is yet to be made, will move the marker down."""
        return self.game.market.drops_for(count)

    def sell(self, player: Player, company: Company, count: int) -> None:
        proceeds, drops = self.proceeds(company, count), self.drops(player, company, count)
        self.hand(player, company, "pool", -count)
        self.game.emit(SharesSold(player.id, company.id, count, proceeds))
        self.game.pay(self.game.bank, player, proceeds)
        self.settle(company)
        self.game.market.move(company, "down", drops)

    # A company's own shares

    def issue(self, company: Company, count: int) -> None:
        proceeds = count * self.game.market.price(company)
        company.treasury -= count
        company.pool += count
        self.game.emit(SharesIssued(company.id, count, proceeds))
        self.game.pay(self.game.cashier, company, proceeds)
        self.game.market.move(company, "down", self.game.market.drops_for(count))

    def redeem(self, company: Company, count: int) -> None:
        cost = count * self.game.market.price(company)
        company.pool -= count
        company.treasury += count
        self.game.pay(company, self.game.cashier, cost)
        self.game.emit(SharesRedeemed(company.id, count, cost))

    # What follows when shares have moved

    def settle(self, company: Company) -> None:
        if company.started:
            self.settle_presidency(company)
            if not company.floated and self.floats(company):
                self.float(company)

    def claimants(self, company: Company) -> list[int]:
        """The players, in the order that breaks a tie for the presidency."""
        return self.game.clockwise(self.state.priority if company.president is None else company.president)

    def settle_presidency(self, company: Company) -> None:
        held = {player: self.game.players[player].shares.get(company.id, 0) for player in self.claimants(company)}
        former = company.president
        largest = max(held, key=lambda player: (held[player], player == former))
        company.president = largest if held[largest] >= self.president_shares(company) else None
        if company.president != former:
            self.game.emit(PresidentChanged(company.id, company.president, former))

    def floats(self, company: Company) -> bool:
        return (SHARES - company.ipo - company.treasury) * 10 >= self.game.by_players(self.rules.float_percent)

    def capital(self, company: Company) -> int:
        """What the company is paid when it floats."""
        return SHARES * (company.par or 0) if self.rules.capitalisation == "full" else 0

    def float(self, company: Company) -> None:
        company.floated = True
        capital = self.capital(company)
        self.game.pay(self.game.cashier, company, capital)
        self.game.emit(Floated(company.id, capital))
        if self.rules.home_station_on_float:
            self.game.stations.place_homes(company)

    def close(self, company: Company) -> None:
        """Take back its shares unpaid, and all that it has. A title may allow it to be started afresh."""
        game, charter = self.game, self.edition.charters[company.id]
        for player in game.players:
            player.shares.pop(company.id, None)
        game.pay(company, game.cashier, company.cash)
        for train in list(company.trains):
            game.depot.discard(company, train)
        for private in game.privates.of(company.id):
            game.privates.close(private.id)
        for station in game.board.stations_of(company.id):
            game.stations.remove(station)
        self.state.homes[:] = [home for home in self.state.homes if home.company != company.id]
        self.game.agenda[:] = [step for step in self.game.agenda if step.acts_for() != company.id]
        if self.rules.closed_company_restarts and not company.minor:
            game.companies[company.id] = new_company(self.edition, charter)
            self.state.homes += homes_of(charter)
        else:
            del game.companies[company.id]
        game.emit(CompanyClosed(company.id))
