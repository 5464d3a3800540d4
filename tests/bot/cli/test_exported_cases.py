"""Short games whose exports 18xx.games once could not load, each held to what the site wants."""

import json

import pytest

from bot.exchange.importer import import_game
from tests.shared import shared

pytestmark = pytest.mark.slow


@pytest.fixture
def export(turntable):
    def run(case, status=0):
        turntable("play", stdin=shared(f"faults/exports/export-{case}.txt").read_bytes())
        return turntable("export", 1, "--format", "18xx.games", status=status)

    return run


@pytest.fixture
def actions(export):
    def run(case):
        text = export(case).out
        import_game(text, strict=True)
        return json.loads(text)["actions"]

    return run
