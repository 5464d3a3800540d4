"""The sale of the concessions, by open or sealed bids, which also settles the seats."""

from collections.abc import Iterable, Sequence

from engine.choices import Amounts, Choice, Form
from engine.errors import IllegalMove
from engine.events import BidMade, DroppedOut, Event, Passed
from engine.game import Game
from engine.game.step import PlayerStep, Step, TakesSealedBids, Task
from engine.moves import Bid, Move
from engine.titles.t1841.parts import Figures

Tender = tuple[tuple[str, int], ...]  # each concession that is bid for, and the bid


class SealedBids(Move):
    """It may be replaced until the last one is in. No bids at all is a bid too."""

    sealed = True
    before_stock_round = True

    bids: Tender


class BidsSealed(Event):
    player: int


class BidsOpened(Event):
    reveals = True

    bids: dict[int, Tender]


class SeatsChanged(Event):
    seats: tuple[int, ...]


def change_seats(game: Game, seats: Sequence[int]) -> None:
    game.state.seats[:] = seats
    game.state.priority = seats[0]
    game.emit(SeatsChanged(tuple(seats)))


class ConcessionAuction(Task):
    kind = "auction"

    next: int
    marked: list[int] = []  # they have passed a turn, and made no bid since

    def run(self, game: Game) -> None:
        if game.privates.unsold() and len(self.marked) < len(game.players):
            player, self.next = self.next, game.left_of(self.next)
            game.state.turn += 1
            game.push(PutUp(player), self)
            return
        numbers = list(game.state.privates)

        def rank(player: int) -> tuple[int, int]:
            owned = (numbers.index(private.id) for private in game.privates.of(player))
            return game.players[player].cash, min(owned, default=-1)

        change_seats(game, sorted(game.state.seats, key=rank))

    def unmark(self, player: int) -> None:
        self.marked = [other for other in self.marked if other != player]


class PutUp(PlayerStep):
    name = "auction"
    kind = "auction"
    takes = (Bid,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        least, cash = Figures.of(game).opening_bid, game.players[player].cash
        return [Amounts(Bid(lot, 0), "amount", least, cash) for lot in game.privates.unsold()]

    def check(self, game: Game, player: int, move: Bid) -> None:
        if move.lot not in game.privates.unsold():
            raise IllegalMove(f"{move.lot} is not for sale; what is left is {', '.join(game.privates.unsold())}.")
        if move.amount < (least := Figures.of(game).opening_bid):
            raise IllegalMove(f"The opening bid is at least {game.money(least)}.")
        game.afford(game.players[player], move.amount, "that bid")

    def apply(self, game: Game, player: int, move: Bid) -> None:
        game.finish(self)
        game.find(ConcessionAuction).unmark(player)
        game.emit(BidMade(player, move.lot, move.amount))
        rivals = [other for other in game.clockwise(player)[1:] if game.players[other].cash > move.amount]
        game.push(Contest(move.lot, move.amount, [*rivals, player]))

    def leave(self, game: Game, forced: bool) -> None:
        auction = game.find(ConcessionAuction)
        auction.unmark(self.player)
        auction.marked.append(self.player)
        game.emit(Passed(self.player, forced))


class Contest(Task):
    """The bidding for one concession."""

    lot: str
    amount: int  # the highest bid
    bidders: list[int]  # the first is to act, and the last made that bid
    bids: dict[int, int] = {}  # in a run-off, each one's own

    def run(self, game: Game) -> None:
        if len(self.bidders) == 1:
            winner = self.bidders[0]
            game.privates.buy(winner, self.lot, self.bids.get(winner, self.amount))
        else:
            game.state.turn += 1
            game.push(Raise(self.bidders[0], self.lot), self)


class Raise(PlayerStep):
    name = "auction"
    kind = "auction"
    takes = (Bid,)

    lot: str

    def least(self, game: Game) -> int:
        return game.find(Contest).amount + Figures.of(game).bid_step

    def most(self, game: Game) -> int:
        """Bids in run-offs that are still to come tie up their money."""
        others = (step for step in game.agenda if isinstance(step, Contest) and step.lot != self.lot)
        return game.players[self.player].cash - sum(step.bids.get(self.player, 0) for step in others)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Amounts(Bid(self.lot, 0), "amount", self.least(game), self.most(game))]

    def check(self, game: Game, player: int, move: Bid) -> None:
        if move.lot != self.lot:
            raise IllegalMove(f"The bidding on {self.lot} must be settled first: raise or pass.")
        if move.amount < self.least(game):
            raise IllegalMove(f"The next bid on {self.lot} is at least {game.money(self.least(game))}.")
        if move.amount > self.most(game):
            raise IllegalMove(f"{game.name(player)} has only {game.money(self.most(game))} to bid with.")

    def apply(self, game: Game, player: int, move: Bid) -> None:
        game.finish(self)
        contest = game.find(Contest)
        contest.amount = move.amount
        contest.bidders.append(contest.bidders.pop(0))
        if contest.bids:
            contest.bids[player] = move.amount
        else:
            game.find(ConcessionAuction).unmark(player)
        game.emit(BidMade(player, move.lot, move.amount))

    def leave(self, game: Game, forced: bool) -> None:
        game.find(Contest).bidders.remove(self.player)
        game.emit(DroppedOut(self.player, self.lot, forced))


class Tendering(TakesSealedBids, Step):
    name = "sealed bids"
    takes = (SealedBids,)

    bids: dict[int, Tender] = {}

    def duty(self, game: Game, player: int) -> str:
        return "Everyone must send their sealed bids for the concessions, even if they bid nothing."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        lots = game.privates.unsold()
        return [Form(SealedBids, lambda: SealedBids(((lots[-1 - player % len(lots)], Figures.of(game).opening_bid),)))]

    def check(self, game: Game, player: int, move: SealedBids) -> None:
        least = Figures.of(game).opening_bid
        if len(dict(move.bids)) < len(move.bids):
            raise IllegalMove("Bid only once for each concession.")
        for lot, amount in move.bids:
            game.privates.named(lot)
            if amount < least:
                raise IllegalMove(f"A bid is at least {game.money(least)}. To bid nothing for {lot}, leave it out.")
        game.afford(game.players[player], sum(amount for _, amount in move.bids), "winning all those bids")

    def apply(self, game: Game, player: int, move: SealedBids) -> None:
        self.bids[player] = move.bids
        game.emit(BidsSealed(player))

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(BidsOpened(dict(self.bids)))
        lots = game.privates.unsold()
        amounts = {player: [dict(bids).get(lot, 0) for lot in lots] for player, bids in self.bids.items()}
        change_seats(game, sorted(amounts, key=lambda each: (sum(amounts[each]), amounts[each], each), reverse=True))
        ties = []
        for lot, bids in zip(lots, zip(*(amounts[player] for player in game.state.seats), strict=True), strict=True):
            top = max(bids)
            leaders = [player for player, bid in zip(game.state.seats, bids, strict=True) if bid == top]
            if top and len(leaders) == 1:
                game.privates.buy(leaders[0], lot, top)
            elif top:
                ties.append(Contest(lot, top, leaders, dict.fromkeys(leaders, top)))
        game.push(*ties)
