"""The Parliament round, in which charters are auctioned."""

from collections.abc import Iterable

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import BidMade, DroppedOut, Passed
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.moves import Bid, BuyShare, Move, Par
from engine.titles.t1862.events import CharterOffered, CharterWon
from engine.titles.t1862.moves import OfferCharter, ParWithStations
from engine.titles.t1862.shares import startable, why_not_startable
from engine.titles.t1862.state import figures, own

RAISE = 5
WINNERS_SHARES = 5  # the most that can be held on leaving Parliament


def reserve(game: Game, company: str) -> int:
    """What a bid must leave: the price of the president's certificate at the lowest par."""
    return game.shares.president_shares(game.companies[company]) * min(game.edition.pars)


def highest_bid(game: Game, player: int, company: str) -> int:
    return (game.players[player].cash - reserve(game, company)) // RAISE * RAISE


def check_bid(game: Game, player: int, company: str, amount: int, least: int) -> None:
    bidder = game.players[player]
    if amount % RAISE:
        raise IllegalMove(f"A bid must be a multiple of {game.money(RAISE)}, which {game.money(amount)} is not.")
    if amount < least:
        raise IllegalMove(f"A bid on {company} must be at least {game.money(least)}, not {game.money(amount)}.")
    if amount > highest_bid(game, player, company):
        raise IllegalMove(
            f"{bidder.name} has {game.money(bidder.cash)}, and a bid must leave "
            f"{game.money(reserve(game, company))} for the president's certificate."
        )
    game.shares.check_room(bidder, game.companies[company])


class Parliament(Task):
    kind = "auction"

    next: int
    passes: int = 0
    winners: tuple[int, ...] = ()

    def run(self, game: Game) -> None:
        if self.passes < len(game.players):
            player, self.next = self.next, game.left_of(self.next)
            game.state.turn += 1
            game.push(ParliamentTurn(player), self)


class ParliamentTurn(PlayerStep):
    name = "Parliament turn"
    kind = "auction"
    takes = (OfferCharter,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        names = startable(game)
        return (Amounts(OfferCharter(name, 0), "bid", 0, highest_bid(game, player, name), RAISE) for name in names)

    def check(self, game: Game, player: int, move: OfferCharter) -> None:
        if player in game.find(Parliament).winners:
            raise IllegalMove(f"{game.name(player)} has won a charter in this round, and so cannot offer another.")
        if reason := why_not_startable(game, game.company(move.company)):
            raise IllegalMove(reason)
        check_bid(game, player, move.company, move.bid, 0)

    def apply(self, game: Game, player: int, move: OfferCharter) -> None:
        game.finish(self)
        game.emit(CharterOffered(player, move.company, move.bid))
        game.push(CharterAuction(move.company, player, move.bid, game.clockwise(player)))

    def leave(self, game: Game, forced: bool) -> None:
        game.find(Parliament).passes += 1
        game.emit(Passed(self.player, forced))


class CharterAuction(Task):
    company: str
    leader: int
    bid: int
    bidders: list[int]  # who is still in, the leader included

    def run(self, game: Game) -> None:
        rivals = [player for player in game.clockwise(self.leader)[1:] if player in self.bidders]
        able = [player for player in rivals if self.can_raise(game, player)]
        for player in rivals:
            if player not in able:
                self.drop(game, player, forced=True)
        if able:
            game.state.turn += 1
            game.push(CharterBid(able[0], self.company), self)
        else:
            self.award(game)

    def can_raise(self, game: Game, player: int) -> bool:
        has_room = game.shares.certificates(game.players[player]) < game.shares.certificate_limit()
        return has_room and highest_bid(game, player, self.company) > self.bid

    def drop(self, game: Game, player: int, forced: bool) -> None:
        self.bidders.remove(player)
        game.emit(DroppedOut(player, self.company, forced))

    def award(self, game: Game) -> None:
        parliament = game.find(Parliament)
        parliament.next, parliament.passes = game.left_of(self.leader), 0
        parliament.winners += (self.leader,)
        own(game).chartered.append(self.company)
        own(game).obligations[self.company] = self.leader
        game.pay(game.players[self.leader], game.bank, self.bid)
        game.emit(CharterWon(self.leader, self.company, self.bid))
        game.state.turn += 1
        game.push(CharterPar(self.leader, self.company), CharterShares(self.leader, self.company))


class CharterBid(PlayerStep):
    name = "charter auction"
    kind = "auction"
    takes = (Bid,)

    lot: str

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        least = game.find(CharterAuction).bid + RAISE
        return [Amounts(Bid(self.lot, 0), "amount", least, highest_bid(game, player, self.lot), RAISE)]

    def check(self, game: Game, player: int, move: Bid) -> None:
        if move.lot != self.lot:
            raise IllegalMove(f"It is {self.lot} that is being auctioned, not {move.lot}.")
        check_bid(game, player, self.lot, move.amount, game.find(CharterAuction).bid + RAISE)

    def apply(self, game: Game, player: int, move: Bid) -> None:
        game.finish(self)
        auction = game.find(CharterAuction)
        auction.leader, auction.bid = player, move.amount
        game.emit(BidMade(player, self.lot, move.amount))

    def leave(self, game: Game, forced: bool) -> None:
        game.find(CharterAuction).drop(game, self.player, forced)


class CharterPar(PlayerStep):
    name = "par"
    takes = (Par,)

    company: str

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} has won the charter of {self.company}, and must first set its par."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return (Par(self.company, price) for price in game.shares.pars(game.companies[self.company]))

    def check(self, game: Game, player: int, move: Par) -> None:
        if move.company != self.company:
            raise IllegalMove(self.duty(game, player))
        if isinstance(move, ParWithStations):
            raise IllegalMove(f"A chartered company always buys {figures(game).chartered_stations.count} stations.")
        game.shares.check_start(game.players[player], game.companies[self.company], move.price)

    def apply(self, game: Game, player: int, move: Par) -> None:
        game.finish(self)
        game.shares.start(game.players[player], game.companies[self.company], move.price)


class CharterShares(PlayerStep):
    name = "charter shares"
    takes = (BuyShare,)

    company: str

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [BuyShare(self.company, "ipo")]

    def check(self, game: Game, player: int, move: BuyShare) -> None:
        if move.company != self.company:
            raise IllegalMove(f"In Parliament you may buy only the company that you have just won, {self.company}.")
        if game.players[player].shares.get(self.company, 0) >= WINNERS_SHARES:
            most = game.shares.percent(game.companies[self.company], WINNERS_SHARES)
            raise IllegalMove(f"In Parliament you may buy only up to {most}% of {self.company}.")
        game.shares.check_buying(game.players[player], move)

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.shares.buy(game.players[player], game.companies[self.company], "ipo")
