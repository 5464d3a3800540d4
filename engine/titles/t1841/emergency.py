"""Raising money up the chain of presidents, by sales at half price, and going bankrupt."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.mechanics.ruin import BorrowOrLeave
from engine.moves import Bankrupt, Move, SellShares
from engine.rounds.operating import OperatingRound
from engine.state import Company, Holder, Owner, Player
from engine.titles.t1841.parts import PRESIDENTS, is_bound
from engine.titles.t1841.shares import shares_of
from engine.titles.t1841.stock import return_concession


class ForcedSale(Move):
    """A company of the chain sells `count` shares of a `company`, which may be its own."""

    seller: str
    company: str
    count: int


class Contributed(Event):
    holder: Owner
    company: str
    amount: int


class Ruined(Event):
    player: int
    company: str
    forfeited: int


class Call(NamedTuple):
    """Whose turn it is to sell, and what is missing even with their cash and that of all below them."""

    seller: Holder
    missing: int


class Emergency:
    """A company must find a `price`. Each holder of the chain gives cash and then sells, before the next is asked."""

    def __init__(self, game: Game, company: str, price: int) -> None:
        self.game, self.company, self.price = game, game.companies[company], price
        self.shares = shares_of(game)
        self.chain: list[Holder] = [self.company, *map(game.holder, self.shares.chain(self.company))]

    def call(self) -> Call | None:
        """None if there is money enough without a further sale."""
        missing = self.price
        for holder in self.chain:
            missing -= holder.cash
            if missing <= 0:
                return None
            if self.sellable(holder):
                return Call(holder, missing)
        return Call(self.chain[-1], missing)

    def sellable(self, seller: Holder) -> dict[str, list[int]]:
        """By company, the counts that could be sold, needed or not. A company's own shares come last of all."""
        found = {name: self._counts(seller, self.game.companies[name]) for name in seller.shares}
        found = {name: counts for name, counts in found.items() if counts}
        if not found and isinstance(seller, Company) and seller.treasury:
            return {seller.id: list(range(1, seller.treasury + 1))}
        return found

    def _counts(self, seller: Holder, company: Company) -> list[int]:
        held = seller.shares[company.id]
        counts = list(range(1, held + 1))
        if company.president != seller.id:
            return counts
        rival = self.shares.largest_other_holding(seller, company)
        if company in self.chain or is_bound(self.game, company):
            return counts[: max(held - max(PRESIDENTS, rival), 0)]
        if held == PRESIDENTS and rival < PRESIDENTS and not company.pool:
            return [held]  # there is no change for half the certificate
        return counts

    def moves(self) -> Iterator[Choice]:
        if (call := self.call()) is None:
            return
        for name, counts in self.sellable(call.seller).items():
            for count in counts:
                if isinstance(call.seller, Company):
                    yield ForcedSale(call.seller.id, name, count)
                else:
                    yield SellShares(name, count)
        yield Bankrupt()

    def check(self, player: int, move: ForcedSale | SellShares | Bankrupt) -> None:
        game, call = self.game, self.call()
        if call is None:
            raise IllegalMove("There is enough money already.")
        seller = move.seller if isinstance(move, ForcedSale) else player
        if seller != call.seller.id:
            raise IllegalMove(self.demand(call))
        if not isinstance(move, Bankrupt):
            self._check_sale(call, game.company(move.company), move.count)
        elif (raised := self.most_raised(call.seller)) >= call.missing:
            missing = game.money(call.missing)
            raise IllegalMove(f"Nobody is bankrupt: {missing} is missing, and sales raise {game.money(raised)}.")

    def demand(self, call: Call) -> str:
        return f"{self.game.money(call.missing)} is missing, and it is for {self.game.name(call.seller.id)} to sell."

    def _check_sale(self, call: Call, company: Company, count: int) -> None:
        seller, sellable = call.seller, self.sellable(call.seller)
        if count not in sellable.get(company.id, ()):
            most = " or ".join(f"up to {counts[-1]} {name}" for name, counts in sellable.items())
            raise IllegalMove(f"{self.game.name(seller.id)} cannot sell that now, but {most or 'nothing else either'}.")
        is_whole_presidency = company.president == seller.id and count == seller.shares[company.id]
        last = PRESIDENTS if is_whole_presidency else 1
        if self.shares.half_price(company, count - last) >= call.missing:
            missing = self.game.money(call.missing)
            raise IllegalMove(f"Only {missing} is missing, and fewer {company.id} shares would raise it.")

    def most_raised(self, seller: Holder) -> int:
        companies, sellable = self.game.companies, self.sellable(seller)
        return sum(self.shares.half_price(companies[name], counts[-1]) for name, counts in sellable.items())

    def apply(self, player: int, move: ForcedSale | SellShares | Bankrupt) -> None:
        game = self.game
        if isinstance(move, Bankrupt):
            self._ruin(game.players[player])
            return
        seller = game.holder(move.seller if isinstance(move, ForcedSale) else player)
        self.shares.sell_by_force(seller, game.companies[move.company], move.count)
        game.find(OperatingRound).reorder(game)
        self.collect(up_to=seller)

    def collect(self, up_to: Holder | None = None) -> None:
        """The nearest give first, and only what is needed."""
        for holder in self.chain:
            amount = min(holder.cash, self.price - self.company.cash)
            if amount > 0 and holder is not self.company:
                self.game.pay(holder, self.company, amount)
                self.game.emit(Contributed(holder.id, self.company.id, amount))
            if holder is up_to:
                return

    def _ruin(self, player: Player) -> None:
        game, company = self.game, self.company
        for held in game.market.in_order(game.companies[name] for name in player.shares):
            if counts := self._counts(player, held):
                self.shares.sell_by_force(player, held, counts[-1])
        for name, count in list(player.shares.items()):
            self.shares.sell_by_force(player, game.companies[name], count, falls=False)
        game.emit(Ruined(player.id, company.id, player.cash))
        game.pay(player, company, player.cash)
        for concession in game.privates.of(player.id):
            return_concession(game, concession.id)
        self.shares.cancel_steps(company.id)
        game.push(BorrowOrLeave(player.id))
