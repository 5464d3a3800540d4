"""A whole game among computers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.player.deciding import Level, decide
from bot.player.hints import Advice
from engine.errors import BadSetup
from engine.game import Game

MOST_MOVES = 20_000
MOST_SEATS = 100  # beyond any title's, and short of filling the memory with names


def new_game(title: str, players: int, seed: int, options: Sequence[str] = ()) -> Game:
    if not 0 <= players <= MOST_SEATS:
        raise BadSetup(f"No title is for {players} players.")
    return Game.new(title, [f"Computer {seat + 1}" for seat in range(players)], seed, options)


def against_greedy(players: int, seat: int = 0) -> list[Level]:
    return ["normal" if each == seat else "easy" for each in range(players)]


def play_out(game: Game, seed: int, levels: Sequence[Level] | None = None) -> Iterator[tuple[int, Advice]]:
    """Play to the end, or to `MOST_MOVES`, with a level for each seat. Each move is yielded before it is made."""
    made = Counter[tuple[int, int]]()  # by turn and seat
    for _ in range(MOST_MOVES):
        if game.over:
            return
        seat = game.decisions[0].player
        level = levels[seat] if levels else "normal"
        advice = decide(game.view(seat), seat, seed, level, made[game.state.turn, seat])
        made[game.state.turn, seat] += 1
        yield seat, advice
        game.play(seat, advice.move)


def is_finished(game: Game) -> bool:
    """By one of the rules' own endings."""
    return game.state.result is not None and game.state.result.reason != "stalled"
