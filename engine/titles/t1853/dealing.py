"""Lou Jerkich's Share Certificate Random Draw: the game opens with a dealing round from a hidden deck."""

import random
from collections.abc import Iterable, Iterator

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event, Passed
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.moves import BuyShare, Move, SellShares
from engine.titles.t1853.parts import figures, own
from engine.titles.t1853.stock import offer_elephant


class Draw(Move):
    before_stock_round = True

    buy_if: tuple[str, ...] = ()  # if any are named, the card is bought if it is one of them, and put up if not


class BuyDrawn(Move):
    pass


class PutUp(Move):
    """Lay the drawn card face up among the Available Shares."""


class BuyAvailable(Move):
    before_stock_round = True

    company: str


class CardDrawn(Event):
    """The card is its drawer's secret only until they have decided, so it has an audience of one."""

    reveals = True

    player: int
    company: str


class Drew(Event):
    reveals = True

    player: int


class CardPutUp(Event):
    player: int
    company: str
    forced: bool = False


def shuffled_deck(game: Game) -> list[str]:
    deck = [name for name in game.companies if name != own(game).frozen for _ in range(figures(game).deck_shares)]
    random.Random(game.setup.seed).shuffle(deck)
    return deck


class DealingRound(Task):
    """The deck and the Available Shares are part of the IPO until they are bought."""

    kind = "trading"

    next: int
    deck: list[str]
    available: list[str] = []
    sold: list[tuple[int, str]] = []
    passes: int = 0

    def run(self, game: Game) -> None:
        if self.passes < len(game.players):
            player, self.next = self.next, game.left_of(self.next)
            game.state.turn += 1
            game.push(DealingTurn(player), self)
            return
        for company in game.companies.values():
            if not company.floated and game.shares.floats(company):
                game.shares.float(company)
                game.shares.settle_presidency(company)
        offer_elephant(game)

    def check_purchase(self, game: Game, player: int, move: BuyShare) -> None:
        if (player, move.company) in self.sold:
            raise IllegalMove(f"You have sold {move.company} in this round, and so cannot buy it until the next.")
        game.shares.check_buying(game.players[player], move)

    def buy(self, game: Game, player: int, move: BuyShare) -> None:
        self.passes = 0
        game.state.priority = game.left_of(player)
        game.shares.make_purchase(game.players[player], move)


class DealingTurn(PlayerStep):
    name = "dealing turn"
    kind = "trading"
    takes = (SellShares, Draw, BuyAvailable, BuyShare)

    def purchases(self, game: Game) -> Iterator[Move]:
        yield from map(BuyAvailable, dict.fromkeys(game.find(DealingRound).available))
        yield from (BuyShare(company.id, "pool") for company in game.companies.values() if company.pool)

    def duty(self, game: Game, player: int) -> str | None:
        if game.find(DealingRound).deck:
            return "Nobody may pass while the deck lasts: you must draw, or buy a share that is on offer."
        if any(self.allows(game, player, move) for move in self.purchases(game)):
            return "You can afford a share that is on offer, and so must buy one."
        return None

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield Draw()
        yield from self.purchases(game)
        yield from game.shares.sales(game.players[player])

    def check(self, game: Game, player: int, move: Move) -> None:
        round = game.find(DealingRound)
        match move:
            case SellShares():
                game.shares.check_selling(game.players[player], move)
            case BuyAvailable(company) if company in round.available:
                round.check_purchase(game, player, BuyShare(company, "ipo"))
            case BuyShare(_, "pool"):
                round.check_purchase(game, player, move)
            case BuyAvailable(company):
                others = f" Those available are {', '.join(round.available)}." if round.available else ""
                raise IllegalMove(f"No {company} share has been put up.{others}")
            case BuyShare():
                raise IllegalMove("In the dealing round shares are drawn, or bought from those available or the pool.")
            case Draw() if not round.deck:
                raise IllegalMove("The deck is empty.")

    def apply(self, game: Game, player: int, move: Move) -> None:
        round = game.find(DealingRound)
        if isinstance(move, SellShares):
            round.sold.append((player, move.company))
            game.shares.make_sale(game.players[player], move)
            return
        game.finish(self)
        if isinstance(move, BuyAvailable):
            round.available.remove(move.company)
            round.buy(game, player, BuyShare(move.company, "ipo"))
        elif isinstance(move, BuyShare):
            round.buy(game, player, move)
        elif isinstance(move, Draw):
            round.passes = 0
            game.push(drawn := DrawnCard(player, round.deck.pop()))
            game.emit(Drew(player))
            game.emit(CardDrawn(player, drawn.card, audience=player))
            if move.buy_if:
                buys = drawn.card in move.buy_if and drawn.waits(game)
                drawn.apply(game, player, BuyDrawn() if buys else PutUp())

    def leave(self, game: Game, forced: bool) -> None:
        game.find(DealingRound).passes += 1
        game.emit(Passed(self.player, forced))


class DrawnCard(PlayerStep):
    name = "drawn card"
    takes = (BuyDrawn, PutUp)
    interrupts = True

    card: str

    def duty(self, game: Game, player: int) -> str:
        return "You must first buy the share that you drew, or put it up."

    def waits(self, game: Game) -> bool:
        return self.allows(game, self.player, BuyDrawn())

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return BuyDrawn(), PutUp()

    def check(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, BuyDrawn):
            game.find(DealingRound).check_purchase(game, player, BuyShare(self.card, "ipo"))

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        if isinstance(move, BuyDrawn):
            game.find(DealingRound).buy(game, player, BuyShare(self.card, "ipo"))
        else:
            self.leave(game, forced=False)

    def leave(self, game: Game, forced: bool) -> None:
        game.find(DealingRound).available.append(self.card)
        game.emit(CardPutUp(self.player, self.card, forced))
