"""The guard fails on each sort of break. They are all made at once, in a copy of the source."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# The folder or file, the text to replace throughout it, its replacement, and what must be reported.
BREAKS = {
    "a move's tag": ("engine", "class Withdraw(Move)", 'class Withdraw(Move, tag="Retract")', "Move Withdraw: is gone"),
    "a stored field": ("bot", "unplayed", "left_over", "Table.seats[]: has lost `unplayed`"),
    "a stored default": ("engine/moves.py", "warranties: int = 0", "warranties: int = 1", "lost `warranties=0`"),
    "a stored type": ("engine/moves.py", "    offer: int", "    offer: str", "Move Accept: has lost `offer is int`"),
    "a field without a default": (
        "bot/channels",
        "class Attachment(Struct, frozen=True):\n    name: str\n",
        "class Attachment(Struct, frozen=True):\n    name: str\n    type: str\n",
        "Letter.attachments[]: newly needs type",
    ),
    "a sketch's kind": ("bot", '"preview"', '"trial"', 'sketches: {"kind":"preview"'),
    "a timer's kind": ("bot", '"remind"', '"nudge"', "Timers: has lost `remind`"),
    "a kept name": ("bot", 'Kept("notes"', 'Kept("jottings"', "Kept notes: is gone"),
    "a command": ("bot/cli", '.command("read")', '.command("try")', "turntable mail read: is gone"),
    "a flag": ("bot/cli", '"--choices"', '"--moves"', "turntable replay: has lost `--choices is a switch`"),
    "an exit status": ("bot/cli", "sys.exit(str(error))", "sys.exit(3)", "show 999: has lost `exits with 1`"),
    "a key of --json": ("engine", '"waiting_on"', '"awaited"', "show 1 --json: has lost `$.waiting_on`"),
    "a setting": ("config", "games_forming", "games_open", "settings.limits.games_forming: is gone"),
    "a setting's range": ("config", "le=64", "le=8", "settings.workers: has lost `takes 64`"),
    "a slash command": ("bot/channels", 'Command("withhold"', 'Command("retain"', "/withhold: is gone"),
    "a player's command": ("bot/moderator", "rematch", "replay", "say rematch: has lost"),
    "an order": ("bot/orders", "|launch|", "|", "words of 1830: has lost `launch`"),
    "an order's spelling": ("bot/orders", '"no run"', '"run none"', "has lost `is spelt no run"),
    "an option": ("engine/titles", "hard_rust_t4", "hard_rust", "new 18AL: has lost `with hard_rust_t4`"),
    "an old path": ("bot/moved.py", '"bot.service.desk"', '"bot.service.table"', "bot.service.desk: is gone"),
    "a name": ("bot", "back_up_dated", "back_up_by_date", "bot.store.backup:back_up_dated: is gone"),
    "a method": ("engine", "left_of(", "next_to(", "engine.game:Game.left_of: is gone"),
    "a parameter": ("engine/game/game.py", "seed: int = 0", "seed: int = 1", "Game.new: has lost `seed=0`"),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for folder in ("bot", "config", "engine", "renderers", "tests"):
        shutil.copytree(ROOT / folder, copy / folder)
    for name, (where, old, new, _) in BREAKS.items():
        files = [copy / where, *(copy / where).rglob("*.py"), *(copy / where).rglob("*.toml")]
        texts = {file: file.read_text(encoding="utf-8") for file in files if file.is_file()}
        holders = [file for file, text in texts.items() if old in text]
        assert holders, f"to break {name}, this test needs another place than {old!r} in {where}"
        for file in holders:
            file.write_text(texts[file].replace(old, new), encoding="utf-8")
    command = [sys.executable, "-m", "tests.releases.promises"]
    ran = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    assert ran.returncode == 1 and "Traceback" not in ran.stderr, ran.stderr
    return ran.stderr


@pytest.mark.slow
def test_each_sort_of_break_is_reported(report):
    assert [name for name, (*_, expected) in BREAKS.items() if expected not in report] == []
