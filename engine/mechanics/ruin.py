"""A ruined player borrows from the bank and plays on, or leaves the game."""

from collections.abc import Iterable

from engine.choices import Choice
from engine.events import Event
from engine.game import Game
from engine.game.step import PlayerStep
from engine.mechanics.loans import lend
from engine.moves import Move
from engine.rounds.emergency import play_on_without


class PlayOn(Move):
    pass


class LeaveGame(Move):
    pass


class PlayerLeft(Event):
    player: int


class BorrowOrLeave(PlayerStep):
    """One who still holds a share plays on unasked."""

    name = "bankruptcy"
    takes = (PlayOn, LeaveGame)
    interrupts = True

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must first borrow from the bank, or leave the game."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return () if game.players[player].shares else (PlayOn(), LeaveGame())

    def apply(self, game: Game, player: int, move: PlayOn | LeaveGame) -> None:
        game.finish(self)
        if isinstance(move, PlayOn):
            lend(game, game.players[player])
            return
        game.players[player].bankrupt = True
        game.emit(PlayerLeft(player))
        play_on_without(game, player)
