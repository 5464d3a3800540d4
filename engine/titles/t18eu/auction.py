"""The sale of the minors, one at a time: bidding from the opening price, or else a falling one."""

from collections.abc import Iterable, Iterator

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import BidMade, DroppedOut, LotDiscounted, Passed
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.moves import Bid, Move
from engine.rounds.auction import RAISE
from engine.titles.t18eu.parts import AuctionMinor, BuyMinor, Figures, MinorAuctioned, MinorBought


def unsold(game: Game) -> list[str]:
    return [company.id for company in game.companies.values() if company.minor and company.president is None]


def bids(game: Game, player: int, minor: str, least: int) -> Amounts:
    return Amounts(Bid(minor, 0), "amount", least, game.players[player].cash // RAISE * RAISE, RAISE)


def check_bid(game: Game, player: int, bid: Bid, least: int) -> None:
    if bid.amount < least or bid.amount % RAISE:
        wanted = f"at least {game.money(least)}, and a multiple of {game.money(RAISE)}"
        raise IllegalMove(f"A bid on minor {bid.lot} must be {wanted}, not {game.money(bid.amount)}.")
    game.afford(game.players[player], bid.amount, "that bid")


class MinorAuction(Task):
    kind = "auction"

    auctioneer: int

    def run(self, game: Game) -> None:
        if not unsold(game):
            if not Figures.of(game).first_seat_keeps_priority:
                game.state.priority = self.auctioneer
            return
        game.state.turn += 1
        game.push(PickMinor(self.auctioneer), self)
        self.auctioneer = game.left_of(self.auctioneer)


class PickMinor(PlayerStep):
    name = "auction"
    takes = (AuctionMinor, Bid)

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} is the auctioneer, and must put up a minor, with or without a bid."

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        for minor in unsold(game):
            yield AuctionMinor(minor)
            yield bids(game, player, minor, Figures.of(game).minor_opening_bid)

    def check(self, game: Game, player: int, move: AuctionMinor | Bid) -> None:
        minor = move.lot if isinstance(move, Bid) else move.minor
        if minor not in unsold(game):
            raise IllegalMove(f"Minor {minor} is not for sale; those left are {', '.join(unsold(game))}.")
        if isinstance(move, Bid):
            check_bid(game, player, move, Figures.of(game).minor_opening_bid)

    def apply(self, game: Game, player: int, move: AuctionMinor | Bid) -> None:
        game.finish(self)
        minor = move.lot if isinstance(move, Bid) else move.minor
        lot = MinorLot(minor, player, Figures.of(game).minor_opening_bid, game.clockwise(player)[1:])
        game.push(lot)
        game.emit(MinorAuctioned(player, minor))
        if isinstance(move, Bid):
            lot.bid(game, player, move.amount)


class MinorLot(Task):
    minor: str
    auctioneer: int
    price: int  # the high bid, or what it is offered at
    to_ask: list[int]
    leader: int | None = None

    def run(self, game: Game) -> None:
        if self.to_ask:
            game.state.turn += 1
            game.push(MinorOffer(self.to_ask.pop(0)), self)
        elif self.leader is not None:
            self.sell(game, self.leader)
        else:
            self.price = max(0, self.price - Figures.of(game).minor_price_drop)
            game.emit(LotDiscounted(self.minor, self.price))
            if self.price:
                self.to_ask = game.clockwise(self.auctioneer)
                game.push(self)
            else:
                self.sell(game, self.auctioneer)

    def falling(self, game: Game) -> bool:
        return self.leader is None and self.price < Figures.of(game).minor_opening_bid

    def least_bid(self) -> int:
        return self.price if self.leader is None else self.price + RAISE

    def bid(self, game: Game, player: int, amount: int) -> None:
        # An opening bid brings everyone in, even those who declined to open.
        rivals = game.clockwise(player)[1:] if self.leader is None else [*self.to_ask, self.leader]
        self.leader, self.price, self.to_ask = player, amount, rivals
        game.emit(BidMade(player, self.minor, amount))

    def sell(self, game: Game, player: int) -> None:
        minor = game.companies[self.minor]
        game.pay(game.players[player], game.bank, self.price)
        minor.president, minor.floated = player, True
        game.emit(MinorBought(player, self.minor, self.price))
        game.stations.place_homes(minor)


class MinorOffer(PlayerStep):
    name = "auction"
    kind = "auction"
    takes = (Bid, BuyMinor)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        lot = game.find(MinorLot)
        return BuyMinor(lot.minor, lot.price), bids(game, player, lot.minor, lot.least_bid())

    def check(self, game: Game, player: int, move: Bid | BuyMinor) -> None:
        lot = game.find(MinorLot)
        if (move.lot if isinstance(move, Bid) else move.minor) != lot.minor:
            raise IllegalMove(f"It is minor {lot.minor} that is up for sale.")
        if lot.falling(game):
            if move != BuyMinor(lot.minor, lot.price):
                raise IllegalMove(f"Minor {lot.minor} is offered at {game.money(lot.price)}: buy it at that, or pass.")
            game.afford(game.players[player], lot.price, f"minor {lot.minor}")
        elif isinstance(move, Bid):
            check_bid(game, player, move, lot.least_bid())
        else:
            raise IllegalMove(f"Minor {lot.minor} is open to bids from {game.money(lot.least_bid())}: bid, or pass.")

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        lot = game.find(MinorLot)
        if isinstance(move, Bid):
            lot.bid(game, player, move.amount)
        else:
            game.finish(lot)
            lot.sell(game, player)

    def leave(self, game: Game, forced: bool) -> None:
        lot = game.find(MinorLot)
        game.emit(Passed(self.player, forced) if lot.leader is None else DroppedOut(self.player, lot.minor, forced))
