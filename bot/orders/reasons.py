"""Why an order has no step to be played in. A step in which nothing is legal ends before it can say why."""

from collections.abc import Sequence

from bot.orders.language import spell
from bot.orders.refusals import Mendable
from bot.orders.turns import is_auction, later_steps, turn_name
from bot.orders.words import Sense, Speaker
from engine.choices import example_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import Step
from engine.moves import Dividend, Move, Pass, PlaceStation, Run


def objection_of(step: Step, game: Game, player: int, senses: Sequence[Sense]) -> IllegalMove | None:
    """What a step that is not the present one has against the order. Runs are too dear to work out on the chance."""
    sense = next((sense for sense in senses if sense.is_for(step)), None)
    if sense is None or sense.phrase.kind in (Run, Dividend):
        return None
    try:
        moves = list(map(example_of, sense.moves(Speaker(game, player, step.acts_for() or "", advice=False))))
        if moves and not any(step.allows(game, player, move) for move in moves):
            step.check(game, player, moves[0])
    except IllegalMove as error:
        return error
    return None


def objection_before_end(
    start: Game, player: int, moves: Sequence[Move], senses: Sequence[Sense]
) -> IllegalMove | None:
    """What the turn had against the order just before the last of these moves ended it."""
    if not moves or isinstance(moves[-1], Pass):
        return None
    game = start.copy()
    for move in moves[:-1]:
        game.play(player, move)
    game.judge(player, moves[-1]).apply(game, player, moves[-1])
    steps = [game.step, *later_steps(game)] if game.agenda and not game.over else []
    error = next(filter(None, (objection_of(step, game, player, senses) for step in steps)), None)
    return error and IllegalMove(str(error), error.rule)


def no_route(start: Game, player: int, moves: Sequence[Move], company: str) -> Mendable:
    """Against `run` by a company that has trains. A station that these moves have passed by may give it a route."""
    name, game = start.name(company), start.copy()
    reason = f"{name} has no route to run: its trains can reach no second stop from its stations."
    for move in moves:
        stations = (choice for choice in game.choices(player) if isinstance(choice, PlaceStation))
        for station in stations if isinstance(move, Pass) and game.state.operating == company else ():
            trial = game.copy()
            trial.play(player, station)
            if trial.routes.can_run(trial.companies[company]):
                return Mendable(f"{reason} '{spell(game, station)}' would give it one.", before=spell(game, station))
        game.play(player, move)
    return Mendable(f"{reason} To go on all the same, say 'no run'.", "no run")


def wrong_step(game: Game, player: int, senses: Sequence[Sense]) -> IllegalMove | None:
    """None if it is for a private's power, or the like, to say what is wrong."""
    step, company = game.step, game.companies.get(game.state.operating or "")
    if any("using" in sense.arguments for sense in senses):
        return None
    if step.interrupts:
        return IllegalMove(step.duty(game, player) or f"The {step.name} must be settled first.")
    for past in game.title.turn(game, company) if company else ():
        if any(sense.is_for(past) for sense in senses):
            why = objection_of(past, game, player, senses)
            reason = f"{game.name(past.acts_for() or '')} is past its {past.name} step, and at its {step.name} step."
            return IllegalMove(f"{reason} {why}" if why else reason, why.rule if why else "")
    if company and any(sense.is_for(power) for sense in senses for power in game.title.powers):
        return None
    if acting := step.acts_for():
        return IllegalMove(f"That cannot be done in {game.name(acting)}'s turn.")
    if duty := step.duty(game, player):
        return IllegalMove(duty)
    if is_auction(step):
        return IllegalMove("That cannot be done in an auction.")
    return IllegalMove(f"That cannot be done in your {turn_name(step)}.")
