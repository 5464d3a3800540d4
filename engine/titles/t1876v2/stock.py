"""Panic selling, and the cream zone."""

from collections.abc import Iterator

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import SharesSold
from engine.game import Game
from engine.game.market import At
from engine.game.shares import Shares
from engine.moves import Move, SellShares
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Holder


class PanicSell(SellShares):
    """A sale that takes the pool past its limit. It hurts, so it has to be named."""


class Shares1876v2(Shares):
    def counts(self, company: Company) -> bool:
        return super().counts(company) and not self.is_cream(company)

    def is_cream(self, company: Company) -> bool:
        return "cream" in self.game.market.zones(company)

    def certificates(self, player: Holder, more_cream: int = 0) -> int:
        held = (self.game.companies[name] for name in player.shares)
        cream = sum(self.certificates_in(player, company) for company in held if self.is_cream(company))
        return super().certificates(player) + (cream + more_cream) // 2

    def check_room(self, player: Holder, company: Company) -> None:
        super().check_room(player, company)
        if not self.is_cream(company):
            return
        after, limit = self.certificates(player, 1), self.certificate_limit()
        if after > limit:
            raise IllegalMove(
                f"That would give {self.game.name(player.id)} {after} certificates, and the limit is {limit}."
            )

    def check_pool(self, company: Company, count: int) -> None:
        """Any sale can be made, if only in a panic."""

    def calm_part(self, company: Company, count: int) -> int:
        """How many shares of a sale go into the pool before it is at its limit."""
        return max(0, min(count, self.within(company, self.rules.pool_limit_percent) - company.pool))

    def cells_passed(self, company: Company, count: int) -> list[At]:
        """Where the marker is after the calm part of a sale, and after each share sold in panic."""
        assert company.cell
        market, calm = self.game.market, self.calm_part(company, count)
        cells = [market.after(company.cell, "down", market.drops_for(calm) if calm else 0)]
        for _ in range(count - calm):
            row, column = cells[-1]
            below_or_left = (cell for cell in ((row + 1, column), (row, column - 1)) if cell in self.edition.cells)
            cells.append(next(below_or_left, cells[-1]))
        return cells

    def proceeds(self, company: Company, count: int) -> int:
        in_panic = sum(self.edition.cells[cell].price for cell in self.cells_passed(company, count)[1:])
        return super().proceeds(company, self.calm_part(company, count)) + in_panic

    def sell(self, player: Holder, company: Company, count: int) -> None:
        proceeds, cell = self.proceeds(company, count), self.cells_passed(company, count)[-1]
        self.hand(player, company, "pool", -count)
        self.game.emit(SharesSold(player.id, company.id, count, proceeds, company.unit))
        self.game.pay(self.game.bank, player, proceeds)
        self.settle(company)
        if cell != company.cell:
            self.game.market.place(company, cell)


def is_panic(game: Game, sale: SellShares) -> bool:
    company = game.company(sale.company)
    return game.shares.percent(company, company.pool + sale.count) > game.rules.pool_limit_percent


def named(game: Game, sale: SellShares) -> SellShares:
    """The sale, as it has to be called."""
    return (PanicSell if is_panic(game, sale) else SellShares)(sale.company, sale.count, sale.large)


def check_named(game: Game, sale: SellShares) -> None:
    if sale == named(game, sale):
        return
    company, limit = game.companies[sale.company], game.rules.pool_limit_percent
    if isinstance(sale, PanicSell):
        raise IllegalMove(f"The pool would not pass {limit}% of {company.id}, so that is an ordinary sale.")
    proceeds = game.money(game.shares.proceeds(company, sale.count))
    raise IllegalMove(
        f"That takes the pool past {limit}% of {company.id}, where each share fetches only the price after its fall: "
        f"{proceeds} in all. If you mean it, say: panic sell {sale.count} {company.id}."
    )


class StockTurn1876(StockTurn):
    takes = (*StockTurn.takes, PanicSell)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        for choice in super().candidates(game, player):
            yield named(game, choice) if isinstance(choice, SellShares) else choice

    def check(self, game: Game, player: int, move: Move) -> None:
        super().check(game, player, move)
        if isinstance(move, SellShares):
            if self.bought and is_panic(game, move):
                raise IllegalMove(
                    "That would be a panic sale, which is not allowed in a turn in which you have bought."
                )
            check_named(game, move)


class StockRound1876(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1876(player)
