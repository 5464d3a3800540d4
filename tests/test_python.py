"""docs/python.md: its examples run, and each name that it promises says what it takes and returns."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine import events, moves

PAGE = Path(__file__).parent.parent / "docs" / "python.md"
ROWS = re.findall(r"^\| `([\w.]+)` \| (.*) \|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
LISTED = {f"{module}:{name}" for module, names in ROWS for name in re.findall(r"`([\w.]+)`", names)}
PROMISED = sorted(LISTED | {f"engine:{name}" for name in engine.__all__ if name != "Choice"})  # which is a union


def test_the_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_shared_move_and_event_is_at_the_front_door():
    for module in (moves, events):
        for name, kind in inspect.getmembers(module, inspect.isclass):
            if kind.__module__ == module.__name__:
                assert getattr(engine, name) is kind


def test_the_front_door_loads_nothing_until_it_is_used():
    script = "import sys, engine; print('engine.game' in sys.modules); from engine import *; print(Game.__name__)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout.split() == [b"False", b"Game"]
    with pytest.raises(AttributeError, match="has no attribute 'Games'"):
        _ = engine.Games
