"""Feed the importer mangled exports: `python -m benchmarks.fuzz_import [COUNT] [SEED]`.

It fails if any input raises anything but a refusal, or takes more than a second.
"""

import json
import random
import statistics
import sys
import time
import traceback
from collections import Counter, defaultdict
from typing import Any

from bot.exchange.exporter import export_game
from bot.exchange.importer import import_game
from engine.box import catalogue
from engine.errors import TurntableError
from engine.game import Game
from tests.players import NAMES, play_out

TITLES = [title for title in catalogue.names() if catalogue.listing(title).on_18xx_games]
LENGTH = 260  # moves
ODD: list[Any] = [
    *(None, True, 0, -1, 1, 2, 5, 7, 10, 99, 10**9, 10**30, -(10**30), 0.5, 1e308, [], {}, [[]], [""], [None], [{}]),
    *("", " ", "-", "_", ",", "0", "-1", "x", "x-0", "x_0", "1-99", "57-0-9", "²", "1-²", "\0", "\ud800", "A1"),
    *("9" * 5000, "1-" + "9" * 5000, "x" * 20_000, "undo", "redo", "end_game", "pass", "player", "company"),
]


def own_record(title: str, seed: int) -> dict[str, Any]:
    game = Game.new(title, NAMES[: 3 + seed], seed)
    moves = []
    for move in play_out(game, seed, greedy=True):
        moves.append(move)
        if len(moves) >= LENGTH and not game.over and game.step.name != "offer":
            break
    return dict(json.loads(json.dumps(export_game(game.setup, moves))))


class Mangler:
    def __init__(self) -> None:
        self.records = [own_record(title, seed) for title in TITLES for seed in range(2)]
        self.actions = [action for record in self.records for action in record["actions"]]
        self.values = defaultdict(list)  # what each field has held
        for action in self.actions:
            for field, value in action.items():
                self.values[field].append(value)

    def mangled(self, chance: random.Random) -> bytes:
        record = chance.choice(self.records)
        # Most are short, so that there can be many. The fault is near the end, where play has gone furthest.
        end = chance.randint(1, len(record["actions"]) if chance.random() < 0.15 else 25)
        kept, tail = (
            record["actions"][: max(end - 3, 0)],
            json.loads(json.dumps(record["actions"][max(end - 3, 0) : end])),
        )
        head = json.loads(json.dumps(record | {"actions": []}))
        for _ in range(chance.randint(1, 2)):
            action = chance.choice(tail)
            match chance.randrange(8):
                case 0:
                    self._spoil(head, chance)
                case 1:
                    field = chance.choice(list(self.values))
                    action[field] = chance.choice(self.values[field])
                case 2:  # another move, by whoever is awaited
                    stranger = chance.choice(chance.choice([record["actions"], self.actions]))
                    action |= json.loads(json.dumps(stranger)) | {
                        key: action.get(key) for key in ("entity", "entity_type")
                    }
                case 3:
                    tail.insert(
                        0,
                        {
                            "type": chance.choice(("undo", "redo", "end_game")),
                            "action_id": chance.choice((None, -1, end // 2)),
                        },
                    )
                case 4:
                    chance.shuffle(tail)
                case _:
                    self._spoil(action, chance)
        data = json.dumps(head | {"actions": kept + tail}).encode()
        return _junk(data, chance) if chance.random() < 0.15 else data

    def _spoil(self, holder: Any, chance: random.Random) -> None:
        if not holder:
            return
        key = chance.choice(list(holder)) if isinstance(holder, dict) else chance.randrange(len(holder))
        if isinstance(holder[key], dict | list) and chance.random() < 0.7:
            self._spoil(holder[key], chance)
        elif (roll := chance.random()) < 0.15:
            del holder[key]
        elif roll < 0.25 and isinstance(holder[key], list):
            holder[key] = holder[key] * chance.choice((2, 30, 300))
        else:
            known = self.values.get(key) if roll < 0.6 else None
            holder[key] = json.loads(json.dumps(chance.choice(known or ODD)))


def _junk(data: bytes, chance: random.Random) -> bytes:
    at = chance.randrange(len(data))
    piece = chance.choice((b"[", b'{"a":', b"\xff", b"\0", b"9", b"\\", b'"', b"\xef\xbb\xbf", chance.randbytes(5)))
    flood = piece * chance.choice((1, 1, 1, 100, 100_000))
    return chance.choice(
        (data[:at], data[:at] + flood + data[at:], flood, data.decode().encode("utf-16")[: 2 * at + 1])
    )


def main(count: int = 100_000, seed: int = 0) -> int:
    mangler, times, outcomes, seen = Mangler(), [], Counter[str](), set()
    for number in range(count):
        data = mangler.mangled(random.Random(f"{seed} {number}"))
        start = time.process_time()
        try:
            import_game(data)
            outcomes["taken"] += 1
        except TurntableError:
            outcomes["refused"] += 1
        except Exception as error:
            outcomes["crashed"] += 1
            if (where := traceback.extract_tb(error.__traceback__)[-1][:2]) not in seen:
                seen.add(where)
                print(f"input {number} crashed: {traceback.format_exc(-4)[:1500]}", flush=True)
        times.append(time.process_time() - start)
        if times[-1] > 1:
            outcomes["slow"] += 1
            print(f"input {number} took {times[-1]:.1f} s", flush=True)
    median, slowest = statistics.median(times) * 1000, max(times) * 1000
    print(f"{count:,} exports: {dict(outcomes)}; CPU time: median {median:.2f} ms, slowest {slowest:.0f} ms")
    return int(outcomes["crashed"] + outcomes["slow"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
