"""Certificates: their order of release, their sale, and the change of a president."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.register import Exchange
from engine.game.shares import Shares
from engine.game.step import Power
from engine.mechanics.nationalising import NationalisingTurn, Terms
from engine.moves import BuyShare, Move, SellShares, Sizes, Source
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Holder
from engine.titles.t1835.parts import PRUSSIAN, Figures, Own, Swap


class Released(Event):
    company: str


class TakeSmall(Move):
    """An outgoing president takes two small certificates in the place of the one large one just received."""

    company: str


class TookSmall(Event):
    player: int
    company: str
    heir: int
    percent: int  # of each


def awaited(game: Game, company: Company) -> dict[str, int]:
    """What must still be sold before it goes on sale."""
    needs = Figures.of(game).releases.get(company.id, {})
    return {name: percent for name, percent in needs.items() if _sold(game, game.companies[name]) < percent}


def _sold(game: Game, company: Company) -> int:
    return 100 - game.shares.percent(company, company.ipo)


def set_price(game: Game, company: Company) -> None:
    """The Prussian has a price before it has a president."""
    if not company.started:
        company.par = game.shares.pars(company)[0]
        game.market.place(company, game.market.par_cell(company.par))


class Shares1835(Shares):
    def certificates(self, player: Holder) -> int:
        minors = [each for each in self.game.companies.values() if each.minor and each.president == player.id]
        return super().certificates(player) + len(minors)

    def limit_for(self, player: Holder) -> int:
        enough = Figures.of(self).extra_certificate_at_percent
        large = [name for name in player.shares if self.held_percent(player, self.game.companies[name]) >= enough]
        return super().limit_for(player) + len(large)

    def dividend(self, company: Company, count: int, paid_out: int) -> int:
        return -(-paid_out * count // self.total(company))

    def runs(self, company: Company) -> int | None:
        """A corporation without a president has a caretaker."""
        bankrupt = Own.of(self).abandoned_by.get(company.id)
        if company.president is not None or bankrupt is None:
            return super().runs(company)
        holders = (player for player in self.game.clockwise(bankrupt) if company.id in self.game.players[player].shares)
        return next(holders, self.state.priority)

    # Buying

    def check_released(self, company: Company) -> None:
        if needs := awaited(self.game, company):
            sold = " and ".join(f"{percent}% of {name}" for name, percent in needs.items())
            raise IllegalMove(f"{company.id} is not on sale until {sold} has been sold.")

    def check_par(self, company: Company, price: int) -> None:
        if company.id == PRUSSIAN:
            raise IllegalMove(f"Nobody starts {PRUSSIAN}: its president's certificate is had only by exchange.")
        self.check_released(company)
        super().check_par(company, price)

    def check_purchase(self, player: Holder, company: Company, source: Source) -> None:
        if source == "ipo":
            self.check_released(company)
        super().check_purchase(player, company, source)

    def is_in_pool(self, company: Company) -> bool:
        """Whether a bankruptcy has left its president's certificate there."""
        has_been_issued = company.id != PRUSSIAN or company.floated
        return has_been_issued and company.president is None and company.id in Own.of(self).abandoned_by

    def sizes_on_sale(self, company: Company, source: Source) -> Sizes:
        if source != "pool" or not self.is_in_pool(company):
            return super().sizes_on_sale(company, source)
        size, large = self.president_shares(company), self.large(company, source)
        singles = (1,) if company.pool > size + sum(large) else ()
        return tuple(dict.fromkeys((*singles, *large, size)))

    def check_buying(self, player: Holder, move: BuyShare) -> None:
        company = self.game.company(move.company)
        if self.is_in_pool(company):
            self.check_size(company, move.source, move.size)
        super().check_buying(player, move)

    def hand_certificate(self, player: Holder, company: Company, place: str, size: int) -> None:
        if size in self.large(company, place):
            super().hand_certificate(player, company, place, size)
        else:
            self.hand(player, company, place, size)  # a single, or the president's from the pool

    def is_paid_as_sold(self, company: Company) -> bool:
        return company.floated

    def floats(self, company: Company) -> bool:
        return company.id != PRUSSIAN and company.president is not None and super().floats(company)

    def capital(self, company: Company) -> int:
        return self.amount(company, self.total(company) - company.ipo - company.reserved, company.par or 0)

    def float(self, company: Company) -> None:
        """Only now does its marker take its place in the stack."""
        self.state.arrivals += 1
        company.arrival = self.state.arrivals
        super().float(company)

    # Selling

    def has_operated(self, company: Company) -> bool:
        if company.id == PRUSSIAN:
            return company.floated
        return company.turns > 1 or (company.turns == 1 and self.state.operating != company.id)

    def check_selling(self, player: Holder, sale: SellShares) -> None:
        super().check_selling(player, sale)
        company = self.game.companies[sale.company]
        size, singles = self.president_shares(company), sale.count - sum(sale.large)
        if company.president == player.id and self.register(company).singles(player.id) < singles < size:
            raise IllegalMove(f"The president's certificate of {company.id} is sold whole, or not at all.")

    def drops(self, player: Holder, company: Company, count: int) -> int:
        return 0 if self.is_sold_again(company) else super().drops(player, company, count)

    # What follows

    def settle(self, company: Company) -> None:
        own = Own.of(self)
        own.swaps.pop(company.id, None)
        if company.id != PRUSSIAN or company.floated:
            super().settle(company)
        for name in Figures.of(self).releases:
            if name not in own.released and not awaited(self.game, self.game.companies[name]):
                own.released.append(name)
                if name == PRUSSIAN:
                    set_price(self.game, self.game.companies[name])
                self.game.emit(Released(name))

    def choose_exchange(self, company: Company, ways: list[Exchange]) -> Exchange:
        """One large certificate if there is one, which the outgoing president may then turn down."""
        heir = self.register(company).rightful_president(self.claimants(company))
        if len(ways) > 1 and isinstance(heir, int) and isinstance(company.president, int):
            Own.of(self).swaps[company.id] = Swap(company.president, heir, ways[-1][0].place)
        return ways[-1]


class SmallChange(Power):
    """The choice is made after the change of president, so that nobody has to wait for it."""

    takes = (TakeSmall,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(TakeSmall, Own.of(game).swaps)

    def check(self, game: Game, player: int, move: TakeSmall) -> None:
        swap = Own.of(game).swaps.get(move.company)
        if swap is None or swap.former != player:
            when = "after you lose a presidency to a player who could give either, until its shares next change hands"
            raise IllegalMove(f"You may take two small certificates for the large one only {when}.")

    def apply(self, game: Game, player: int, move: TakeSmall) -> None:
        company, swap = game.companies[move.company], Own.of(game).swaps.pop(move.company)
        game.shares.transfer(company, swap.place, swap.heir, 0, (game.shares.president_shares(company),))
        game.emit(TookSmall(player, company.id, swap.heir, company.unit))


class StockTurn1835(NationalisingTurn):
    def terms(self, game: Game) -> Terms:
        figures = Figures.of(game)
        return Terms(figures.nationalising_needs_percent, figures.nationalising_pays_percent, rounds_up=False)


class StockRound1835(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1835(player)
