"""A title is two TOML files and whatever code it needs, and none can disturb another."""

import pkgutil
import re
import shutil
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

import pytest

import engine.mechanics
from engine.box import catalogue
from engine.events import Event
from engine.game.codec import kinds_for, kinds_of
from engine.game.step import Judge, Step
from engine.moves import Move

ROOT = Path(__file__).parent.parent

A_TITLE_WITH_ITS_OWN_KINDS = """
from engine.events import Event
from engine.title import Title

class Merged(Event):
    motto: str

class Title1999(Title):
    def set_up(self, game):
        game.emit(Merged("ours"))
        super().set_up(game)

TITLE = Title1999()
"""
AN_ORDER_OF_1862S_NAME = """
from bot.moderator.standing.order import Order

class SettleOptions(Order):
    motto: str
"""


def load_everything():
    for mechanic in pkgutil.iter_modules(engine.mechanics.__path__):
        import_module(f"engine.mechanics.{mechanic.name}")
    return [catalogue.load(title) for title in catalogue.names()]


def python(folder, code):
    """What the code prints, in a fresh process."""
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def tree(tmp_path):
    """A copy of the source, with a title "1999" that is only the two files."""
    for package in ("bot", "config", "engine", "renderers", "tests"):
        shutil.copytree(ROOT / package, tmp_path / package)
    folder = tmp_path / "engine/titles/t1999"
    folder.mkdir()
    (folder / "components.toml").write_text(catalogue.components_text("1876-30").replace('"1876-30"', '"1999"'))
    (folder / "rules.toml").write_text('title = "1999"\nblurb = "Nothing but data."\n')
    return tmp_path


@pytest.mark.slow
def test_a_title_of_two_files_is_played_through_orders_notices_and_pictures(tree):
    said = python(
        tree,
        """
import sys
from pathlib import Path
from bot.moderator.notices import attachments, sketches
from tests.club import Club

club = Club(Path("."))
ann, bob, cy = club.start("1999", "Ann", "Bob", "Cy")
for member, order in zip((ann, bob, cy, ann), ("buy CG", "buy DB", "buy PV", "buy TP")):
    member.say(order)
ann.say("par FTR 100")
cy.say("autopass")
print(bob.news(), bob.say("sheet"))
print([file.name for file in attachments.draw(club.store, club.settings, sketches.everything(club.case)).files])
print([name for name in sys.modules if name.startswith(("engine.titles.", "renderers.titles."))])
print(bob.say("titles"))
""",
    )
    assert "Ann bought Chaguanas" in said and "FTR" in said and "map.png" in said and "Nothing but data." in said
    assert "\n[]\n" in said, "it loaded another title's code"


def test_two_titles_may_each_have_a_class_of_one_name(tree):
    (tree / "engine/titles/t1999/__init__.py").write_text(A_TITLE_WITH_ITS_OWN_KINDS)
    (tree / "bot/titles/t1999").mkdir()
    (tree / "bot/titles/t1999/__init__.py").touch()
    (tree / "bot/titles/t1999/standing.py").write_text(AN_ORDER_OF_1862S_NAME)
    said = python(
        tree,
        """
from bot.moderator.standing.book import Book
from bot.store.records import Seat
from engine.box import catalogue
from engine.game import Game
import bot.titles.t1862.standing as theirs, bot.titles.t1999.standing as ours

catalogue.load("1999")
for title, order in ("1862", theirs.SettleOptions(True)), ("1999", ours.SettleOptions("ours")):
    game = Game.new(title, ["Ann", "Bob", "Cy"])
    assert game.codec.events(game.codec.encode(game.events)) == game.events
    seat = Seat("Ann", None, 0)
    Book(0, [order]).keep(seat)
    print(type(Book.of(seat, title).orders[0]).__module__)
""",
    )
    assert said.split() == ["bot.titles.t1862.standing", "bot.titles.t1999.standing"]


def test_no_title_imports_another_from_any_tree():
    """import-linter holds this within each tree, but cannot pair a title's folders."""
    for file in (file for tree in ("engine", "renderers", "bot") for file in (ROOT / tree / "titles").rglob("*.py")):
        own = file.relative_to(ROOT).parts[2].removesuffix(".py")
        assert set(re.findall(r"titles(?:\.| import )(t\d\w+)", file.read_text(encoding="utf-8"))) <= {own}, file


def test_no_title_has_two_stored_classes_of_one_name():
    for title in load_everything():
        for base in (Step, Move, Event):
            names = Counter(kind.__name__ for kind in kinds_for(base, title))
            assert [name for name, count in names.items() if count > 1] == []


def test_a_judge_is_annotated_for_every_move_that_it_takes():
    load_everything()
    judges = [kind for kind in kinds_of(Judge) if kind.takes and kind.__module__.startswith("engine.")]
    assert len(judges) > 40
    for judge in judges:
        for method in (judge.check, judge.consent, judge.apply):
            hint = get_type_hints(method, localns={"Game": Any})["move"]
            if hint is not Any:
                assert all(issubclass(kind, get_args(hint) or hint) for kind in judge.takes), (judge, method)
