"""The exit status of command lines that are run on the release's database, and the shape of what they print."""

import io
import json
import os
import re
import shlex
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.cli import main
from engine import titles


def survey(release, subjects):
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(release.folder, ".", dirs_exist_ok=True)
        release.club.store.db.execute("VACUUM INTO ?", [os.path.abspath("games.db")])
        with open("settings.toml", "x"), patch.dict(os.environ, TURNTABLE_DB="games.db"):
            os.environ["TURNTABLE_CONFIG"] = "settings.toml"
            return {line: list(run(line)) for line in subjects or command_lines(release)}


def command_lines(release):
    """The games are those of make_games.py: one of each title, and then one that is over."""
    playable = titles.names()
    first, over = playable.index("1830") + 1, len(playable) + 1
    yield from (f"show {game} --json" for game in range(1, over + 1))
    yield f"export {over} --format json"
    yield f"export {over} --format 18xx.games"
    yield f"inbox {over} --as Ann --json"
    running = next(each.id for each in release.club.moderator.look(first).game.companies.values() if each.trains)
    yield f"routes {first} {shlex.quote(running)} --json"
    yield "replay record.json --json --choices --best"
    yield "rules 1830 --json"
    yield "rules 1862 18EU --json"
    yield "mail read reply.eml --json"
    yield "mail read absent.eml --json"
    yield "new 1830 --player Ann --player Bob --seed 1 --option optional-6-train --option 'bank 9000'"
    yield "import record.json --until 5"
    yield f"say {first} --as Ann status"
    yield f"say {first} --as Ann 'buy 99 XYZ'"
    yield "title check settings.toml"
    yield "show 999"
    yield "show"
    yield "nonsense"


def run(line):
    printed = io.StringIO()
    with patch.object(sys, "argv", ["turntable", *shlex.split(line)]), redirect_stderr(io.StringIO()):
        try:
            with redirect_stdout(printed):
                main()
        except SystemExit as exit:
            status = 1 if isinstance(exit.code, str) else exit.code or 0
        except Exception as error:
            status = repr(error)
    yield f"exits with {status}"
    for text in printed.getvalue().splitlines():
        try:
            value = json.loads(text)
        except ValueError:
            return
        yield from shape(value, "$")


def shape(value, path):
    """A key that is a seat, a hex or a company is `*`. Objects of different kinds are kept apart."""
    if isinstance(value, dict):
        if kind := value.get("kind") or value.get("type"):
            path += f"({kind})"
        for key, inner in value.items():
            is_field = re.fullmatch("[a-z_]+", key)
            yield from shape(inner, f"{path}.{key if is_field else '*'}")
    elif isinstance(value, list):
        for inner in value:
            yield from shape(inner, f"{path}[]")
    elif value is not None:
        yield f"{path} is {type(value).__name__}"
    yield path
