"""The optional sealed auction of the seats, which is paid for at the end of the game."""

import random
from collections.abc import Iterable

from engine.choices import Choice, Form
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.own import OwnState
from engine.game.shares import Shares
from engine.game.step import Step, TakesSealedBids
from engine.moves import Move
from engine.rounds.auction import PrivateAuction
from engine.state import Player, Round
from engine.title import OPEN_MONEY, Title


class Own(OwnState):
    seat_debts: dict[int, int] = {}  # by player


class BidForSeats(Move):
    """It may be replaced until the last one is in. No bids at all is a bid too."""

    sealed = True

    bids: tuple[tuple[int, int], ...]  # a seat, from 1, and what is bid for it


class SeatBidsMade(Event):
    player: int


class SeatsSold(Event):
    reveals = True

    bids: dict[int, tuple[tuple[int, int], ...]]  # by player
    seats: tuple[int, ...]
    debts: dict[int, int]


class SeatAuction(TakesSealedBids, Step):
    name = "seat auction"
    takes = (BidForSeats,)

    bids: dict[int, tuple[tuple[int, int], ...]] = {}

    def duty(self, game: Game, player: int) -> str:
        return "Everyone must send their sealed bids for the seats, even if they bid nothing."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Form(BidForSeats, lambda: BidForSeats(((1, 10),)))]

    def check(self, game: Game, player: int, move: BidForSeats) -> None:
        seats = [seat for seat, _ in move.bids]
        if len(set(seats)) < len(seats) or not all(1 <= seat <= len(game.players) for seat in seats):
            raise IllegalMove(f"Bid at most once for each of the seats 1 to {len(game.players)}.")
        if not all(0 <= amount <= game.edition.box.bank for _, amount in move.bids):
            raise IllegalMove(f"A bid is from {game.money(0)} to {game.money(game.edition.box.bank)}.")

    def apply(self, game: Game, player: int, move: BidForSeats) -> None:
        self.bids[player] = move.bids
        game.emit(SeatBidsMade(player))

    def leave(self, game: Game, forced: bool) -> None:
        """The highest bid of all takes its seat, and so on down. A seat not bid for counts as a bid of nothing."""
        seats = range(1, len(game.players) + 1)
        offers = [(dict(self.bids[player]).get(seat), seat, player) for player in game.state.seats for seat in seats]
        random.Random(game.setup.seed).shuffle(offers)  # ties go by lot
        seated: dict[int, int] = {}
        for amount, seat, player in sorted(offers, key=lambda offer: 1 if offer[0] is None else -offer[0]):
            if seat not in seated and player not in seated.values():
                seated[seat] = player
                Own.of(game).seat_debts[player] = amount or 0
        game.state.seats[:] = [seated[seat] for seat in seats]
        game.state.priority = game.find(PrivateAuction).next = seated[1]
        game.emit(SeatsSold(dict(self.bids), tuple(game.state.seats), dict(Own.of(game).seat_debts)))


class SharesLessSeats(Shares):
    def worth(self, player: Player) -> int:
        return super().worth(player) - Own.of(self).seat_debts.get(player.id, 0)


class TitleWithSeatAuction(Title):
    own = Own
    mechanics = ("seats",)
    plays = OPEN_MONEY
    shares = SharesLessSeats

    def set_up(self, game: Game) -> None:
        seats = [SeatAuction()] if "seat_auction" in game.setup.options else []
        game.begin(Round("Auction"), *seats, PrivateAuction(game.state.priority))

    def hide(self, game: Game, player: int | None) -> None:
        for step in game.agenda:
            if isinstance(step, SeatAuction):
                step.bids = {bidder: bids if bidder == player else () for bidder, bids in step.bids.items()}
