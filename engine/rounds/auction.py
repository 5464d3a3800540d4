"""The opening sale of the privates, cheapest first, with advance bids on the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import BidMade, DroppedOut, LotDiscounted, Passed
from engine.game.step import PlayerStep, Task
from engine.moves import Bid, BuyPrivate, Move, Par

if TYPE_CHECKING:
    from engine.game import Game

RAISE = 5


class PrivateAuction(Task):
    kind = "auction"

    next: int
    bids: dict[str, dict[int, int]] = {}  # by private, then by player
    passes: int = 0
    discount: int = 0  # on the cheapest private of the game

    def run(self, game: Game) -> None:
        unsold = self.unsold(game)
        if not unsold:
            return
        head, bids = unsold[0], self.bids.get(unsold[0], {})
        game.push(self)
        if len(bids) > 1:
            game.state.turn += 1
            game.push(RunOff(min(bids, key=bids.__getitem__), head))
        elif bids:
            self.sell(game, *next(iter(bids.items())))
        elif self.passes == len(game.players):
            self.all_passed(game, head)
        else:
            game.state.turn += 1
            game.push(AuctionTurn(self.take_turn(game)))

    def unsold(self, game: Game) -> list[str]:
        return game.privates.unsold()

    def price(self, game: Game, private: str) -> int:
        card = game.edition.privates[private]
        return max(0, card.price - self.discount) if card is game.edition.box.privates[0] else card.price

    def least_bid(self, game: Game, private: str) -> int:
        least = max([self.price(game, private), *self.bids.get(private, {}).values()]) + RAISE
        return least + -least % game.rules.bid_step

    def free_cash(self, game: Game, player: int, private: str) -> int:
        """What is not tied up in bids on the other privates."""
        cash = game.players[player].cash
        for lot, bids in self.bids.items():
            if lot == private or player not in bids:
                continue
            if game.rules.beaten_bids_tie_up_money or bids[player] == max(bids.values()):
                cash -= bids[player]
        return cash

    def check_cash(self, game: Game, player: int, private: str, amount: int) -> None:
        if amount > (free := self.free_cash(game, player, private)):
            tied = " that is not tied up in other bids" if free < game.players[player].cash else ""
            raise IllegalMove(f"{game.name(player)} has {game.money(free)}{tied}, not {game.money(amount)}.")

    def bids_on(self, game: Game, player: int, lot: str) -> Amounts:
        step, free = game.rules.bid_step, self.free_cash(game, player, lot)
        return Amounts(Bid(lot, 0), "amount", self.least_bid(game, lot), free - free % step, step)

    def check_bid(self, game: Game, player: int, bid: Bid) -> None:
        if bid.amount < (least := self.least_bid(game, bid.lot)):
            raise IllegalMove(f"A bid on {bid.lot} must be at least {game.money(least)}, not {game.money(bid.amount)}.")
        if bid.amount % (step := game.rules.bid_step):
            raise IllegalMove(f"A bid must be a multiple of {game.money(step)}, and {game.money(bid.amount)} is not.")
        self.check_cash(game, player, bid.lot, bid.amount)

    def bid(self, game: Game, player: int, bid: Bid) -> None:
        self.bids.setdefault(bid.lot, {})[player] = bid.amount
        game.emit(BidMade(player, bid.lot, bid.amount))

    def take_turn(self, game: Game) -> int:
        player, self.next = self.next, game.left_of(self.next)
        return player

    def all_passed(self, game: Game, head: str) -> None:
        self.passes = 0
        if head != game.edition.box.privates[0].id:
            game.privates.pay_income()
            game.depot.export()
            return
        self.discount += game.rules.unsold_private_discount
        game.emit(LotDiscounted(head, self.price(game, head)))
        if self.price(game, head) == 0:
            self.sell(game, self.take_turn(game), 0)
            game.state.priority = self.next

    def sell(self, game: Game, player: int, price: int) -> None:
        """Sell the cheapest private that is left."""
        card = game.edition.privates[self.unsold(game)[0]]
        self.bids.pop(card.id, None)
        game.privates.buy(player, card.id, price)
        if card.share:
            game.shares.give(game.players[player], game.companies[card.share], "ipo", card.id)
        if company := game.privates.presidency(card.id):
            game.push(SetPar(player, company))


class AuctionTurn(PlayerStep):
    name = "auction"
    kind = "auction"
    takes = (BuyPrivate, Bid)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        auction = game.find(PrivateAuction)
        head, *others = auction.unsold(game)
        yield BuyPrivate(head, auction.price(game, head))
        yield from (auction.bids_on(game, player, lot) for lot in others)

    def check(self, game: Game, player: int, move: BuyPrivate | Bid) -> None:
        auction = game.find(PrivateAuction)
        lot, unsold = move.lot if isinstance(move, Bid) else move.private, auction.unsold(game)
        if lot not in unsold:
            raise IllegalMove(f"{lot} is not for sale; what is left is {', '.join(unsold)}.")
        price = auction.price(game, unsold[0])
        on_sale = f"{unsold[0]} is the one on sale, for {game.money(price)}"
        if isinstance(move, BuyPrivate):
            if lot != unsold[0] or move.price != price:
                raise IllegalMove(f"{on_sale}. The privates are sold in order.")
            auction.check_cash(game, player, lot, price)
        elif game.rules.advance_bids == "no":
            raise IllegalMove(f"There is no bidding: {on_sale}.", "advance_bids")
        elif lot == unsold[0]:
            raise IllegalMove(f"{on_sale}: it is bought, not bid on.")
        else:
            auction.check_bid(game, player, move)

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        auction = game.find(PrivateAuction)
        auction.passes = 0
        if isinstance(move, Bid):
            auction.bid(game, player, move)
        elif isinstance(move, BuyPrivate):
            game.state.priority = game.left_of(player)
            auction.sell(game, player, move.price)

    def leave(self, game: Game, forced: bool) -> None:
        game.find(PrivateAuction).passes += 1
        game.emit(Passed(self.player, forced))


class RunOff(PlayerStep):
    """Several have bid on the private that is next. The lowest of them raises or drops out."""

    name = "auction"
    kind = "auction"
    takes = (Bid,)

    lot: str

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [game.find(PrivateAuction).bids_on(game, player, self.lot)]

    def check(self, game: Game, player: int, move: Bid) -> None:
        if move.lot != self.lot:
            raise IllegalMove(f"The bidding on {self.lot} must be settled first: raise or pass.")
        game.find(PrivateAuction).check_bid(game, player, move)

    def apply(self, game: Game, player: int, move: Bid) -> None:
        game.finish(self)
        game.find(PrivateAuction).bid(game, player, move)

    def leave(self, game: Game, forced: bool) -> None:
        del game.find(PrivateAuction).bids[self.lot][self.player]
        game.emit(DroppedOut(self.player, self.lot, forced))


class SetPar(PlayerStep):
    """A presidency has come with a private."""

    name = "par"
    takes = (Par,)
    interrupts = True

    company: str

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must first set the par price of {self.company}."

    def waits(self, game: Game) -> bool:
        return len(game.shares.pars(game.companies[self.company])) > 1

    def candidates(self, game: Game, player: int) -> Iterable[Par]:
        return [Par(self.company, price) for price in game.shares.pars(game.companies[self.company])]

    def check(self, game: Game, player: int, move: Par) -> None:
        if move.company != self.company:
            raise IllegalMove(self.duty(game, player))
        game.shares.check_par(game.companies[self.company], move.price)

    def apply(self, game: Game, player: int, move: Par) -> None:
        game.finish(self)
        game.shares.start(game.players[player], game.companies[self.company], move.price, free=True)

    def leave(self, game: Game, forced: bool) -> None:
        (only,) = self.candidates(game, self.player)
        self.apply(game, self.player, only)
