"""One decision: which way of thinking suits the step."""

import random
from typing import Literal

from bot.player import greedy, lookahead, trading
from bot.player.building import Builder, Building
from bot.player.floating import purchase_to_float
from bot.player.hints import Advice, hints_for
from bot.player.reasons import reason_to_float, reason_to_pass
from bot.player.trials import moves_of
from bot.player.valuation import Valuer
from engine.choices import Choice, Form, example_of, kind_of
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import PASS
from engine.moves import BuyPrivate, Move, Run

Level = Literal["normal", "easy"]
MOST_IN_A_TURN = 80
RUN_STEPS = 150_000  # of the search for the run that is made


def decide(view: Game, seat: int, seed: int = 0, level: Level = "normal", moves_made: int = 0) -> Advice:
    """Return a move for an awaited `seat`, and the reason for it. That includes the answer to an offer.

    `view` is `game.view(seat)`, and is left as it is. The same view and `seed` give the same move on every machine.
    `moves_made` counts the seat's moves in this turn: after very many it is going in circles, and chance breaks out.
    Raises IllegalMove if the game is not waiting for the seat.
    """
    if all(decision.player != seat for decision in view.decisions):
        raise IllegalMove(f"The game is not waiting for {view.name(seat)}.")
    game = view.copy()
    chance = random.Random(f"{seed} {seat} {moves_made} ".encode() + game.save())
    if level == "easy" or moves_made > MOST_IN_A_TURN:
        return Advice(greedy.choose(game, seat, chance), "It is picked by chance among the plausible moves.")
    if not game.rules.must_claim_best_revenue:
        game.routes.most_steps = RUN_STEPS
    hints, choices = hints_for(game.setup.title), game.choices(seat)
    if advice := hints.advice(game, seat) or _fill_in(game, choices):
        return advice
    moves = moves_of(game, seat, choices) or [example_of(choice) for choice in choices]
    if game.step.kind == "auction" or game.state.round.kind != "OR":
        chance.shuffle(moves)  # so that like choices do not always fall the same way
    return _weigh(game, seat, moves)


def _fill_in(game: Game, choices: list[Choice]) -> Advice | None:
    """The best run; or a sealed move, whose outcome cannot be tried."""
    for choice in choices:
        if isinstance(choice, Form) and isinstance(run := choice.example(), Run):
            company = game.companies[game.step.acts_for() or ""]
            revenue = game.money(game.routes.judge(company, run.routes).revenue)
            return Advice(run, f"It earns {revenue}, the most that I can find for {game.name(company.id)}.")
        if kind_of(choice).sealed:
            return Advice(example_of(choice), "The others' choices are sealed, so this is only a modest one.")
    return None


def _weigh(game: Game, seat: int, moves: list[Move]) -> Advice:
    company = game.companies.get(game.step.acts_for() or game.state.operating or "")
    building = [move for move in moves if isinstance(move, Building)]
    if company and building:
        moves = [move for move in moves if not isinstance(move, Building)]
        if advice := Builder(game, seat, company).choose(building, must=PASS not in moves and _is_building(game)):
            return advice
    if game.state.operating and (PASS not in moves or _is_building(game)):
        # A company buys privates with what its track and trains have left.
        moves = [move for move in moves if not isinstance(move, BuyPrivate)] or moves
    if moves == [PASS]:
        return Advice(PASS, reason_to_pass(game, seat, None))
    if share := purchase_to_float(game, seat, moves):
        return Advice(share, reason_to_float(game, share))
    if game.step.kind == "trading":
        return trading.choose(Valuer(game, seat), moves)
    return lookahead.choose(Valuer(game, seat), moves)


def _is_building(game: Game) -> bool:
    return any(issubclass(kind, Building) for kind in game.step.takes)
