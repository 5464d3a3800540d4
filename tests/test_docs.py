"""The manual says what is so. The pages on orders and commands have tests beside their code."""

import re
from pathlib import Path

import pytest

from bot.exchange.importer import import_game
from bot.orders import play
from engine import components
from engine.box.house_rules import HOUSE_RULES, spelt
from engine.game import Game
from engine.moves import Bid
from tests.positions import company, operating_round, table
from tests.typed import talk

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def block(name, start):
    return next(text for text in re.findall(r"```\w*\n(.*?)```", page(name), re.DOTALL) if text.startswith(start))


@pytest.mark.parametrize("path", [*PAGES, *sorted((ROOT / "docs/titles").glob("*.md"))], ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', path.read_text(encoding="utf-8")):
        file, _, heading = link.partition("#")
        target = path.parent / file if file else path
        assert target.exists(), link
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], link


def test_the_readme_lists_every_page():
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in page("README.md")] == []


def test_the_exchange_in_the_readme():
    order, reply, _ = (line[11:] for line in block("README.md", "Ann").splitlines())
    game = table()
    company(game, "NYC", 100, operated=False, Ann=6)
    assert reply == f"Played: {play(operating_round(game, 'NYC'), 0, order).text}"


def test_the_opening_in_playing():
    game = talk(Game.new("1830", ["Ann", "Bob", "Cy"]), block("docs/playing.md", "Ann"))
    assert [name for name, each in game.companies.items() if each.started] == ["NYC", "B&O"]


def test_the_example_in_architecture():
    names = {"Game": Game, "Bid": Bid}
    exec(block("docs/architecture.md", "game ="), names)
    assert names["events"][0].amount == 165


def test_titles_has_every_house_rule():
    section = page("docs/titles.md").partition("## House rules")[2]
    assert re.findall(r"^\| `([\w-]+)` \|", section, re.MULTILINE) == list(map(spelt, HOUSE_RULES))


def test_the_log_in_titles():
    game = import_game(block("docs/titles.md", '{"kind": "setup"')).game
    assert game.privates.named("M&C").owner == 0


def test_components_has_every_key():
    keys = {key for part in vars(components).values() for key in getattr(part, "__struct_fields__", ())}
    assert [key for key in sorted(keys) if not re.search(rf"`{key}\b", page("docs/components.md"))] == []
