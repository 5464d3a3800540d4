"""Seeded games of the titles that have no records: python -m benchmarks.random_games [TITLE...]

Every game must end, with everything conserved after every move. Every other one is played greedily.
"""

import sys
import time
from collections import Counter
from itertools import cycle, islice, product

from engine.box import catalogue
from engine.box.reading import read_components
from engine.errors import BadSetup
from engine.game import Game
from tests.players import NAMES, assert_conserved, assert_survives_storage, play_out

GAMES = {"1853": 200}  # and 50 of any other title


def tables(title: str) -> list[tuple[int, list[str]]]:
    """Each number of players with each combination of options that goes together."""
    box, found = read_components(catalogue.components_text(title)), []
    for *wanted, players in product(*[(False, True)] * len(box.options), box.starting_cash):
        options = [option.id for option, on in zip(box.options, wanted, strict=True) if on]
        try:
            Game.new(title, NAMES[:players], options=options)
        except BadSetup:
            continue
        found.append((players, options))
    return found


def main() -> None:
    unrecorded = [title for title in catalogue.names() if not catalogue.listing(title).on_18xx_games]
    for title in sys.argv[1:] or unrecorded:
        began, moves, endings, last_phase = time.process_time(), 0, Counter[str](), 0
        all_tables = tables(title)
        for seed, (players, options) in enumerate(islice(cycle(all_tables), GAMES.get(title, 50))):
            game = Game.new(title, NAMES[:players], seed, options)
            greedy = (seed + seed // len(all_tables) * (1 - len(all_tables) % 2)) % 2 == 1
            for _ in play_out(game, seed, greedy):
                assert_conserved(game)
                moves += 1
                if moves % 50 == 0:
                    assert_survives_storage(game)
            assert game.state.result
            endings[game.state.result.reason] += 1
            last_phase += game.phase is game.edition.box.phases[-1]
        how = ", ".join(f"{count} {reason}" for reason, count in endings.most_common())
        print(
            f"{title}: {endings.total()} games at {len(all_tables)} kinds of table, {moves:,} moves, ended by {how}; "
            f"{last_phase} reached the last phase; {time.process_time() - began:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
