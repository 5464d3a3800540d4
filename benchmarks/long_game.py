"""Whether a message costs more in a game ten times the usual length: python -m benchmarks.long_game

1830/210011 of the reference material is given a bank that does not break, and its players go on running and paying.
One copy is stopped at the record's length and one at ten times that, and they then take turns at the next messages.
"""

import re
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import mean

from msgspec.structs import replace

from benchmarks.checkout import resident
from benchmarks.replies import RECORD
from bot import orders
from bot.channels.terminal import message_from
from bot.exchange.importer import import_game
from bot.messages import File
from bot.moderator.moderator import Moderator
from bot.store.database import open_database
from bot.store.store import Store
from config.settings import Settings
from engine.choices import example_of
from engine.game import Game
from engine.moves import Dividend, Pass

TIMES, SAMPLE, BANK = 10, 60, 1_000_000
QUESTIONS = ("status", "log", "report", "times")


def prolonged(setup, moves, length):
    game = Game.start(setup)
    for player, move in moves:
        game.play(player, move)
    while len(moves) < length and not game.over:
        player = game.decisions[0].player
        choices = game.choices(player)
        move = next((move for move in (Dividend("pay"), Pass()) if move in choices), None)
        if move is None or game.step.name == "run":
            move = example_of(choices[0])
        game.play(player, move)
        moves.append((player, move))
    return moves


def send(moderator, name, text):
    changes = moderator.handle(message_from(name, text, 1))
    if changes is None or changes.refused:
        sys.exit(f"Refused: {text}")


def table_after(path, setup, messages):
    moderator = Moderator(Store(open_database(path)), Settings(limits={"messages_per_minute": 1_000_000}))
    moderator.store.db.execute("PRAGMA synchronous = OFF")
    options = "".join(f" with {option}," for option in setup.options)
    players = ", ".join(f'"{name}"' for name in setup.players)
    order = f"new 1830{options} own components, seed {setup.seed}, players {players}"
    moderator.handle(message_from("", order, files=[File("1830.toml", setup.components.encode())]))
    for name, text in messages:
        send(moderator, name, text)
    return moderator


def milliseconds(moderator, name, text):
    began = time.process_time()
    send(moderator, name, text)
    return (time.process_time() - began) * 1000


def kilobytes(moderator, name, text):
    """The most that it has allocated at one time."""
    tracemalloc.start()
    send(moderator, name, text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def compare(label, tables, messages):
    """Each table has its own messages: the first half are timed, and the second weighed."""
    turns = list(zip(*messages, strict=True))
    half = len(turns) // 2
    for measure, some in ((milliseconds, turns[:half]), (kilobytes, turns[half:])):
        figures = [[measure(table, *message) for table, message in zip(tables, turn, strict=True)] for turn in some]
        usual, long = map(mean, zip(*figures, strict=True))
        print(f"{label:8}{measure.__name__:13}{usual:8.1f}{long:8.1f}   ratio {long / usual:.2f}", flush=True)


def main():
    setup, moves, _ = import_game(RECORD.read_bytes())
    usual = len(list(orders.transcript(setup, moves)))
    setup = replace(setup, components=re.sub(r"(?m)^bank = .*", f"bank = {BANK}", setup.components))
    moves = prolonged(setup, list(moves), 2 * TIMES * len(moves))
    messages = [(setup.players[player], text) for player, text in orders.transcript(setup, moves)]
    lengths = usual, TIMES * usual
    with tempfile.TemporaryDirectory() as folder:
        tables = []
        for length in lengths:
            tables.append(table_after(Path(folder, f"{length}.db"), setup, messages[:length]))
            print(f"After {length} messages the process has {resident(['self'])[0]:.0f} MB", flush=True)
        compare("a turn", tables, [messages[length : length + 2 * SAMPLE] for length in lengths])
        for question in QUESTIONS:
            compare(question, tables, [[(setup.players[0], question)] * 10] * 2)


if __name__ == "__main__":
    main()
