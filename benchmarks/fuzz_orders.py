"""Feed the order language mangled orders: `python -m benchmarks.fuzz_orders [COUNT] [SEED]`.

It fails if any input crashes it, changes the game that it was given, or takes more than a second.
"""

import random
import statistics
import sys
import time
import traceback
from collections import Counter
from itertools import islice

from bot.orders import MAX_LENGTH, Refusal, choices_text, examples, play
from bot.orders.language import language_of
from engine.box import catalogue
from engine.game import Game
from tests.players import NAMES, play_out

MOVES_PLAYED = 900
SIGNS = [
    *",;.:-/+%$£#@&*?!\n\t()'\"<>\0\ufeff\ud800½²٣🙂",
    " and ",
    " then ",
    ".0",
    ".2",
    "0",
    "1",
    "2",
    "9" * 12,
    "9" * 5000,
]


class Position:
    def __init__(self, game: Game) -> None:
        self.game, self.saved, self.player = game, game.save(), game.decisions[0].player
        self.legal = choices_text(game, self.player) + examples(game, self.player)


def positions_of(title: str, seed: int) -> list[Position]:
    """One at each kind of step in each phase."""
    game = Game.new(title, NAMES[:3], seed)
    found: dict[object, Position] = {None: Position(game.copy())}
    for _ in islice(play_out(game, seed, greedy=True), MOVES_PLAYED):
        if not game.over and (key := (type(game.step), game.state.phase)) not in found:
            found[key] = Position(game.copy())
    return list(found.values())


def words_in(game: Game) -> list[list[str]]:
    edition = game.edition
    names = [*map(game.name, edition.charters), *edition.privates, *NAMES[:3]]
    places = [
        *edition.grid.hexes,
        *(hex.name for hex in edition.grid.hexes.values() if hex.name),
        *edition.grid.compass,
    ]
    return [language_of(game).vocabulary, names, places, [*edition.tiles, *edition.trains], SIGNS]


def mangled(chance: random.Random, here: Position, elsewhere: list[Position], words: list[list[str]]) -> str:
    orders = (
        chance.choice(chance.choice([here, here, chance.choice(elsewhere)]).legal) for _ in range(chance.randint(1, 3))
    )
    parts = " , ".join(orders).split()
    for _ in range(chance.choice([0, 1, 1, 1, 2, 4])):
        at = chance.randrange(len(parts))
        match chance.randrange(6):
            case 0:
                parts[at] = ""
            case 1:
                parts.insert(at, chance.choice(chance.choice(words)))
            case 2:
                parts[at] = str(chance.choice([0, 1, 2, 3, 7, 11, 67, 100, 10**6]))
            case 3:
                parts[at] = "".join(chance.sample(parts[at], len(parts[at])))
            case _:
                parts[at] = chance.choice(next((kind for kind in words if parts[at] in kind), chance.choice(words)))
    if chance.random() < 0.002:
        at = chance.randrange(len(parts))
        parts[at : at + 1] = parts[at : at + chance.randint(1, 6)] * chance.choice([20, 200, 5000])
        return " ".join(parts)[:MAX_LENGTH]
    return " ".join(parts)


def main(count: int = 100_000, seed: int = 1) -> bool:
    chance, seconds, outcomes = random.Random(seed), [], Counter[str]()
    tables = [
        (positions, words_in(positions[0].game)) for positions in (positions_of(t, seed) for t in catalogue.names())
    ]
    for _ in range(count):
        positions, words = chance.choice(tables)
        here = chance.choice(positions)
        text, player = mangled(chance, here, positions, words), here.player if chance.random() < 0.95 else 0
        start = time.process_time()
        try:
            outcome = "played" if play(here.game, player, text).moves else "talk"
        except Refusal as refusal:
            outcome = type(refusal).__name__.lower()
        except Exception:
            outcome = "crashed"
            print(here.game.setup.title, here.game.step, ascii(text[:200]), traceback.format_exc(-2), sep="\n")
        seconds.append(time.process_time() - start)
        if seconds[-1] > 1 or here.game.save() != here.saved:
            outcome = "slow" if seconds[-1] > 1 else "changed the game"
            print(outcome, here.game.setup.title, f"{seconds[-1]:.1f} s", ascii(text[:200]))
        outcomes[outcome] += 1
    print(f"{count:,} inputs: {', '.join(f'{number:,} {outcome}' for outcome, number in outcomes.most_common())}")
    print(f"median {statistics.median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.0f} ms")
    return not outcomes.keys() & {"crashed", "slow", "changed the game"}


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
