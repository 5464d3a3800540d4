"""A game played alongside the site's account of it: when the site asks, and how it numbers things.

Reading and writing both rest on this, so they cannot disagree. A title's `Reader` and `Writer` share a subclass.
"""

from bot.exchange import asking
from bot.exchange.ledger import Certificates, Tiles, Trains
from bot.exchange.record import Action
from engine.events import Event, TileLaid, TrainBought, TrainExported
from engine.game import Game
from engine.game.step import PlayerStep, Step, Task
from engine.moves import BuyTrain, Move, Pass, Run
from engine.powers import PlaceFreeStation
from engine.rounds.running import RunTrains
from engine.rounds.trains import BuyTrains
from engine.state import Owner, Train


class Site:
    certificates_kind: type[Certificates] = Certificates
    trains_kind: type[Trains] = Trains

    def __init__(self, game: Game) -> None:
        self.game = game
        self.certificates, self.trains, self.tiles = self.certificates_kind(game), self.trains_kind(game), Tiles()
        self.ids: list[int | str] = [player.id + 1 for player in game.players]  # as the record has them
        self.owed: list[Action] = []  # what the site must be told, since the last move, to come as far as we have
        self.moves: list[tuple[int, Move]] = []
        self.move: Move = Pass()  # the one being played, or else the last
        self.bought = Train("")  # the last to be
        self.builder = ""  # the private that laid the last tile, if one did
        game.watcher, game.passing = self.watch, self.go_by

    # When it asks

    def asks(self, step: Step, waits: bool) -> bool:
        """Whether the site waits at this step of ours, which is on top of the agenda. `waits` is whether we do."""
        if isinstance(step, BuyTrains) and not waits and self.has_had_its_one_train():
            return asking.could_buy_used_train(self.game, self.game.companies[step.company])
        return asking.asks(self.game, step, waits)

    def has_had_its_one_train(self) -> bool:
        """The site minds that limit only straight after an ordinary purchase from the bank."""
        move, step = self.move, self.game.find(BuyTrains)
        just_bought = isinstance(move, BuyTrain) and move.source in ("bank", "pool") and not move.using
        return just_bought and step.from_bank > 0 and self.game.depot.sells_one_a_turn()

    def actor(self, step: Step) -> Owner:
        """In whose name the site takes the moves of a step."""
        if isinstance(step, PlaceFreeStation):
            return self.builder
        if name := step.using() or step.acts_for():
            return name
        return step.player if isinstance(step, PlayerStep) else step.actors(self.game)[0]

    def answer(self, step: Step) -> Action:
        """What the site is told where it asks, and nothing is done."""
        action = self.by(self.actor(step), "pass")
        if isinstance(step, RunTrains):
            action.type, action.routes = "run_routes", []
        return action

    def unasked_move(self, step: Step) -> Move:
        """What the site does by itself where we wait and it does not ask."""
        return Run(()) if isinstance(step, RunTrains) else Pass()

    def is_ahead(self) -> bool:
        """Whether the site has gone by the step at which we wait."""
        return not self.game.over and not self.asks(self.game.step, waits=True)

    def by(self, owner: Owner, kind: str) -> Action:
        if isinstance(owner, int):
            return Action(kind, self.ids[owner], "player")
        if owner not in self.game.edition.charters:
            return Action(kind, owner, "company")
        return Action(kind, owner, "minor" if self.game.edition.charters[owner].minor else "corporation")

    # Keeping up with the game

    def play(self, player: int, move: Move) -> list[Event]:
        self.move = move
        events = self.game.play(player, move)
        self.moves.append((player, move))
        self.certificates.follow()
        return events

    def go_by(self, step: Step) -> None:
        """We are about to leave a step without asking."""
        if not isinstance(step, Task) and self.asks(step, waits=False):
            self.owed.append(self.answer(step))

    def watch(self, event: Event) -> None:
        self.certificates.watch(event)
        if isinstance(event, TileLaid):
            self.builder = event.using
        elif isinstance(event, TrainBought):
            self.bought = self.game.companies[event.company].trains[-1]
            if event.source == "bank":
                self.trains.number(self.bought)
        elif isinstance(event, TrainExported):
            self.trains.number(Train(event.train))
