"""A game played alongside the site's account of it: what reading and writing records have in common."""

from bot.exchange.ledger import Certificates, Tiles, Trains
from engine.events import DroppedOut, Event, Passed, Skipped, TrainBought
from engine.game import Game
from engine.moves import Move
from engine.rounds.stock import StockTurn
from engine.state import Owner, Train


class Site:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.certificates, self.trains, self.tiles = Certificates(game), Trains(game), Tiles()
        self.unasked: list[Owner] = []  # those whom the site would have asked, and we passed, since the last move
        self.moves: list[tuple[int, Move]] = []
        self.bought = Train("")  # the last to be
        game.watcher = self.watch

    def play(self, player: int, move: Move) -> list[Event]:
        events = self.game.play(player, move)
        self.moves.append((player, move))
        self.certificates.follow()
        return events

    def watch(self, event: Event) -> None:
        if isinstance(event, TrainBought):
            self.bought = self.game.companies[event.company].trains[-1]
            if event.source == "bank":
                self.trains.by_id[self.trains.next_id(self.bought.name)] = self.bought
        elif isinstance(event, Passed | DroppedOut | Skipped) and event.forced and self.would_ask(event):
            self.unasked.append(event.company if isinstance(event, Skipped) else event.player)

    def would_ask(self, event: Passed | DroppedOut | Skipped) -> bool:
        """Whether the site waits for a pass where we did not."""
        if isinstance(event, Passed) and self.game.state.round.kind == "SR":
            return StockTurn(event.player).offers(self.game, event.player)
        return isinstance(event, Skipped) or self.game.state.round.kind == "Auction"
