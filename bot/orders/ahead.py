"""A turn that is still to come, as if it began now. Whatever the others will do before it is left out."""

from itertools import takewhile
from typing import cast

from engine.errors import IllegalMove
from engine.events import Event, Passed, RoundEnded, TurnBegan
from engine.game import Game
from engine.rounds.operating import OperatingRound
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Round
from engine.title import Title


def at_stock_turn(game: Game, player: int) -> Game:
    """In the present stock round, if there is one, so that what the player has sold in it still counts."""
    game = game.copy()
    round = next((step for step in game.agenda if isinstance(step, StockRound)), None)
    if round is None:
        round = cast(Title, game.title).stock_round(player)
        game.state.round = Round("SR", _next_stock_round(game.state.round))
    round.next, round.passes = player, 0
    game.state.operating = None
    game.agenda[:] = [round]
    turn = game.state.turn + 1
    game.go_on()
    if game.over or game.state.turn != turn or not isinstance(game.step, StockTurn):
        raise IllegalMove("As things stand, you could do nothing in a stock turn.")
    return game


def _next_stock_round(now: Round) -> int:
    return now.number + 1 if now.kind == "OR" else max(now.number, 1)


def at_turn_of(game: Game, company: str) -> Game:
    if not game.companies[company].floated:
        raise IllegalMove(f"{game.name(company)} has not floated, so it has no turn to come.")
    game = game.copy()
    now = game.state.round
    if now.kind != "OR":
        game.state.round = Round("OR", now.number, 1, game.phase.operating_rounds)
    if not any(isinstance(step, OperatingRound) and company in step.waiting for step in game.agenda):
        game.privates.pay_income()  # as at the start of the round that it must wait for
    round = cast(Title, game.title).operating_round()
    others = [name for name in round.order(game, game.companies.values()) if name != company]
    round.begun, round.waiting = True, [company, *others]
    game.agenda[:] = [round]
    game.go_on()
    if game.over or game.state.operating != company:
        raise IllegalMove(f"As things stand, {game.name(company)} would have nothing to decide.")
    return game


def within_turn(events: list[Event]) -> list[Event]:
    """Who comes after such a turn is made up, so what follows it is cut off."""
    return list(takewhile(lambda event: not _comes_after(event), events))


def _comes_after(event: Event) -> bool:
    return isinstance(event, TurnBegan | RoundEnded) or (isinstance(event, Passed) and event.forced)
