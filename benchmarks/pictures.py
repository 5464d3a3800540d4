"""The CPU time and the bytes of a turn's pictures: python -m benchmarks.pictures [--against DIR] [TITLE...]

Each checkout has one process, which draws turns from a seeded game of every title, taking the games in rotation as a
worker would. It begins cold, and then draws from a second game of each. No position is drawn twice.
The oldest checkout plays the games, and all take turns at each position.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from time import process_time
from typing import NamedTuple

import msgspec
from platformdirs import user_cache_path

from engine.errors import TurntableError
from engine.game import Game
from renderers import pictures
from tests.players import NAMES, play_out

TURNS = 12  # drawn from each game
SEED = 3


class Turn(NamedTuple):
    game: Game
    changed: tuple[str, ...]


def operating_turns(title: str, seed: int = SEED) -> Iterator[Turn]:
    """The start of each company's turn in a seeded game. These have the most pictures."""
    game = Game.new(title, NAMES[:4], seed)
    turn, changed = game.state.turn, pictures.changed_hexes(())
    for _ in play_out(game, seed, greedy=True):
        changed += pictures.changed_hexes(game.events)
        if game.state.turn != turn and game.state.operating and not game.over:
            yield Turn(game.view(None), changed)
            turn, changed = game.state.turn, ()


def print_turns(seed: int, *titles: str) -> None:
    """A line of JSON for each, in the order in which they are to be drawn."""
    games = []
    for title in titles:
        try:
            games.append(list(operating_turns(title, seed)))
        except TurntableError:
            print(f"{title} is left out: this checkout cannot play it with four.", file=sys.stderr)
    for index in range(TURNS):
        for turns in games:
            game, changed = turns[index * (len(turns) - 1) // (TURNS - 1)]
            print(msgspec.json.encode([game.setup, game.save().decode(), changed]).decode())


def draw_turns() -> None:
    """Read those lines. For each, print the milliseconds and the bytes of every picture that its notice carries."""
    setups = {}  # one object for each game, as the moderator has
    setup_type = type(Game.new("1830", NAMES[:4]).setup)
    for line in sys.stdin:
        setup, state, changed = msgspec.json.decode(line, type=tuple[setup_type, str, list[str]])
        game = Game.load(setups.setdefault(setup.title, setup), state.encode())
        ways = _ways_to_build(game)
        began = process_time()
        drawn = pictures.turn_pictures(game, changed)
        if ways:
            drawn.append(pictures.draw_lays(game, [way.plan for way in ways], [way.number for way in ways]))
        taken = (process_time() - began) * 1000
        print(json.dumps([setup.title, taken, [len(picture.png) for picture in drawn]]), flush=True)


def _ways_to_build(game: Game) -> list:
    """Finding them is advice, and is not timed. The first release drew none."""
    if not hasattr(pictures, "draw_lays"):
        return []
    from bot.moderator.notices.counsel import counsel

    return counsel(game.copy(), advised=True).ways


def report(commit: str, drawn: list) -> None:
    print(f"{commit:10} {'first ms':>9} {'median ms':>10} {'late ms':>8} {'picture KB':>11} {'turn KB':>8}")
    for title in dict.fromkeys(title for title, _, _ in drawn):
        taken = [taken for its, taken, _ in drawn if its == title]
        sizes = [sizes for its, _, sizes in drawn if its == title]
        late, picture, turn = median(taken[-TURNS // 3 :]), max(map(max, sizes)) // 1000, max(map(sum, sizes)) // 1000
        print(f"{title:10} {taken[0]:9.0f} {median(taken):10.0f} {late:8.0f} {picture:11} {turn:8}")
    every, size = [taken for _, taken, _ in drawn], sum(sum(sizes) for _, _, sizes in drawn) // len(drawn) // 1000
    print(
        f"{len(every)} turns: median {median(every):.0f} ms, mean {sum(every) / len(every):.0f} ms, "
        f"90th percentile {quantiles(every, n=10)[-1]:.0f} ms; {size} KB a turn"
    )


def main() -> None:
    # An older checkout runs the rest of this file too, and lacks these.
    from benchmarks.checkout import HERE, Checkout, resident
    from engine.box import catalogue

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("titles", nargs="*", default=catalogue.names())
    parser.add_argument("--against", type=Path, metavar="DIR", help="an older checkout")
    parser.add_argument("--cache", type=Path, default=user_cache_path("turntable") / "pictures")
    options = parser.parse_args()
    checkouts = [Checkout(folder, options.cache) for folder in (HERE, options.against) if folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    artists = [checkout.start(__file__, "--draw", **pipes) for checkout in checkouts]
    for seed, heading in ((SEED, "From a cold start"), (SEED + 1, "Then, other games")):
        turns = checkouts[-1].start(__file__, "--print", seed, *options.titles, **pipes).communicate()[0].splitlines()
        results = zip(*([ask(artist, turn) for artist in artists] for turn in turns), strict=True)
        drawn = dict(zip(checkouts, results, strict=True))
        print(f"== {heading}")
        for checkout, artist in zip(checkouts, artists, strict=True):
            report(checkout.commit, drawn[checkout])
            print(f"{resident([artist.pid])[0]:.0f} MB resident\n")
        if options.against:
            compare(*drawn.values())
    for artist in artists:
        artist.communicate()


def ask(artist: subprocess.Popen, turn: str) -> list:
    print(turn, file=artist.stdin, flush=True)
    return json.loads(artist.stdout.readline())


def compare(ours: list, theirs: list) -> None:
    typical = median(_time(new) / _time(old) for new, old in zip(ours, theirs, strict=True))
    time, size = (sum(map(pick, ours)) / sum(map(pick, theirs)) for pick in (_time, _size))
    print(f"Time: {typical:.2f} of it for the median turn, {time:.2f} in all. Bytes: {size:.2f}.\n", flush=True)


def _time(drawn: list) -> float:
    return drawn[1]


def _size(drawn: list) -> int:
    return sum(drawn[2])


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--print", seed, *titles]:
            print_turns(int(seed), *titles)
        case ["--draw"]:
            draw_turns()
        case _:
            main()
