"""The start packet: thirteen items at fixed prices, sold row by row."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event, Passed
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.moves import Move
from engine.titles.t1835.parts import FOUNDER, Figures, Own
from engine.titles.t1835.powers import close_spent


class BuyItem(Move):
    """Buys a private, a minor or a presidency from the start packet."""

    before_stock_round = True

    item: str


class MinorSold(Event):
    player: int
    minor: str
    price: int


def name_of(game: Game, item: str) -> str:
    if item in game.edition.privates:
        return item
    return game.name(item) if game.edition.charters[item].minor else f"{item} presidency"


def price_of(game: Game, item: str) -> int:
    if item in game.edition.privates:
        return game.edition.privates[item].price
    charter = game.edition.charters[item]
    return Figures.of(game).minor_prices[item] if charter.minor else charter.president_shares * (charter.par or 0)


def rows_left(game: Game) -> list[list[str]]:
    return [[item for item in row if item in Own.of(game).unsold] for row in Figures.of(game).packet]


def on_offer(game: Game) -> list[str]:
    """The top row. If just one item is left in it, the first of the row below too."""
    if "clemens" in game.setup.options:
        return Own.of(game).unsold
    rows = rows_left(game)
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        if row:
            return row + below[:1] if len(row) == 1 else row
    return []


def first_laps(game: Game) -> list[int]:
    seats = game.state.seats
    if "clemens" in game.setup.options:
        return [*reversed(seats), seats[0]]
    if "snake" in game.setup.options:
        return [*seats, *reversed(seats), seats[0]]
    return seats[:1]


class StartRound(Task):
    kind = "auction"

    coming: list[int]  # the turns that are settled; after them, turns go left
    passes: int = 0

    def run(self, game: Game) -> None:
        player = self.coming.pop(0)
        if not Own.of(game).unsold or self.passes >= len(game.clockwise(player)):
            return
        if not self.coming:
            self.coming.append(game.left_of(player))
        self.passes += 1
        game.state.turn += 1
        game.push(PacketTurn(player), self)


class PacketTurn(PlayerStep):
    name = "start packet"
    kind = "auction"
    takes = (BuyItem,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return map(BuyItem, on_offer(game))

    def check(self, game: Game, player: int, move: BuyItem) -> None:
        if move.item not in on_offer(game):
            offer = ", ".join(name_of(game, item) for item in on_offer(game))
            why = "on offer yet" if move.item in Own.of(game).unsold else "in the start packet"
            raise IllegalMove(f"That is not {why}. On offer: {offer}.")
        game.afford(game.players[player], price_of(game, move.item), name_of(game, move.item))

    def apply(self, game: Game, player: int, move: BuyItem) -> None:
        game.finish(self)
        game.find(StartRound).passes = 0
        game.state.priority = game.left_of(player)
        Own.of(game).unsold.remove(move.item)
        if move.item in game.edition.privates:
            self.sell_private(game, move.item)
        elif game.companies[move.item].minor:
            self.sell_minor(game, move.item)
        else:
            self.start(game, move.item, free=False)

    def sell_private(self, game: Game, name: str) -> None:
        card = game.edition.privates[name]
        game.privates.buy(self.player, name, card.price)
        if card.share:
            game.shares.give(game.players[self.player], game.companies[card.share], "ipo", name)
        if card.presidency:
            self.start(game, card.presidency, free=True)
        close_spent(game)

    def sell_minor(self, game: Game, name: str) -> None:
        minor, price = game.companies[name], price_of(game, name)
        minor.president, minor.floated = self.player, True
        if name == FOUNDER:
            Own.of(game).founder = self.player
        game.pay(game.players[self.player], minor, price)
        game.emit(MinorSold(self.player, name, price))
        game.stations.place_homes(minor)

    def start(self, game: Game, name: str, free: bool) -> None:
        game.shares.start(game.players[self.player], game.companies[name], game.edition.charters[name].par or 0, free)

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(Passed(self.player, forced))
