"""Time a turn's pictures: `python -m benchmarks.pictures [TITLE...]`.

One process draws turns from a seeded game of every title, taking the games in rotation, as a worker would.
No position is drawn twice. The times are CPU time, encoding included.
"""

import resource
import sys
from collections.abc import Iterator
from statistics import median, quantiles
from time import process_time
from typing import NamedTuple

from engine.box import catalogue
from engine.box.reading import read_components
from engine.game import Game
from renderers.pictures import changed_hexes, turn_pictures
from tests.players import NAMES, play_out

TURNS = 12  # drawn from each game
SEED = 3


class Turn(NamedTuple):
    game: Game
    changed: tuple[str, ...]


def operating_turns(title: str, seed: int = SEED) -> Iterator[Turn]:
    """The start of each company's turn in a seeded game. These have the most pictures."""
    players = min(4, max(read_components(catalogue.components_text(title)).starting_cash))
    game = Game.new(title, NAMES[:players], seed)
    turn, changed = game.state.turn, changed_hexes(())
    for _ in play_out(game, seed, greedy=True):
        changed += changed_hexes(game.events)
        if game.state.turn != turn and game.state.operating and not game.over:
            yield Turn(game.view(None), changed)
            turn, changed = game.state.turn, ()


def spread(turns: list[Turn]) -> list[Turn]:
    return [turns[index * (len(turns) - 1) // (TURNS - 1)] for index in range(TURNS)]


def megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main() -> None:
    games = {
        title: spread(list(operating_turns(title))) for title in map(catalogue.find, sys.argv[1:] or catalogue.names())
    }
    times: dict[str, list[float]] = {title: [] for title in games}
    sizes: dict[str, list[list[int]]] = {title: [] for title in games}
    before = megabytes()
    for index in range(TURNS):
        for title, turns in games.items():
            start = process_time()
            pictures = turn_pictures(*turns[index])
            times[title].append((process_time() - start) * 1000)
            sizes[title].append([len(picture.png) // 1000 for picture in pictures])
    print(
        f"{'title':10} {'first ms':>9} {'median ms':>10} {'late ms':>8} {'tiles':>6} {'picture KB':>11} {'turn KB':>8}"
    )
    for title, taken in times.items():
        late, tiles = median(taken[-TURNS // 3 :]), len(games[title][-1].game.state.tiles)
        picture, turn = max(map(max, sizes[title])), max(map(sum, sizes[title]))
        print(f"{title:10} {taken[0]:9.0f} {median(taken):10.0f} {late:8.0f} {tiles:6} {picture:11} {turn:8}")
    every = [each for taken in times.values() for each in taken]
    print(f"{len(every)} turns: median {median(every):.0f} ms, 90th percentile {quantiles(every, n=10)[-1]:.0f} ms")
    print(f"Peak memory rose by {megabytes() - before} MB, to {megabytes()} MB")


if __name__ == "__main__":
    main()
