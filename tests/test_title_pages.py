"""Each title has a page, and a line in docs/titles.md: `python -m tests.test_title_pages` writes them.

A page begins with its own words, whose first sentence says how faithful the title is. The rest is made from its files.
"""

import re
import tomllib
from pathlib import Path

import pytest

from engine.box import catalogue
from engine.box.house_rules import spelt
from engine.box.reading import read_components

ROOT = Path(__file__).parent.parent
INDEX = ROOT / "docs/titles.md"
DEPARTURES = tomllib.loads((ROOT / "tests/engine/differences/departures.toml").read_text(encoding="utf-8"))
MARK = "<!-- The rest is made from the title's files. -->"


def path_of(title):
    return ROOT / "docs/titles" / f"{title}.md"


def box_of(title):
    return read_components(catalogue.components_text(title))


def players(box):
    return f"{min(box.starting_cash)}–{max(box.starting_cash)}"


def own_words(title):
    return path_of(title).read_text(encoding="utf-8").partition(MARK)[0].strip()


def own_topics(title):
    """What `help` says of the moves that it alone has, with the examples that need no game to fill them in."""
    topics = getattr(catalogue.module_in("bot.titles", title, "examples"), "HELP", {}).values()
    return [topic for topic in topics if topic and "{" not in str(topic)]


def quoted(order):
    return f"`{order}`"


def page(title):
    box = box_of(title)
    parts = [own_words(title), MARK, "## The game"]
    parts.append(f"*{box.full_title}*, by {box.designer}, for {players(box)} players. {catalogue.listing(title).blurb}")
    parts.append(f"Sources: {box.source}")
    if box.options:
        rows = [f"| `{spelt(option.id)}` | {option.effect} |" for option in box.options]
        parts += ["## Options", "\n".join(["| Option | Effect |", "|---|---|", *rows])]
    if topics := own_topics(title):
        parts += [
            "## Its own orders",
            "\n".join(f"- {text} {' · '.join(map(quoted, orders))}" for text, orders in topics),
        ]
    if box.assumed:
        parts += ["## What is assumed", "\n".join(f"- {assumption}" for assumption in box.assumed)]
    if title in DEPARTURES:
        reasons = [f"- {question.replace('_', ' ').capitalize()}: {why}" for question, why in DEPARTURES[title].items()]
        parts += ["## Where it differs from the Rules Difference List", "\n".join(reasons)]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def row(title):
    box = box_of(title)
    opening = own_words(title).split("\n\n")[1].replace("\n", " ")
    faithful = re.split(r"(?<=\.)\s", opening)[0]
    return f"| [{title}](titles/{title}.md) | {box.designer} | {players(box)} | {faithful} |\n"


def index():
    table = "| Title | Designer | Players | How faithful |\n|---|---|---|---|\n" + "".join(map(row, catalogue.names()))
    return re.sub(r"^\| Title \|.*\n(\|.*\n)*", lambda _: table, INDEX.read_text(encoding="utf-8"), count=1, flags=re.M)


@pytest.mark.parametrize("title", catalogue.names())
def test_a_titles_page_is_up_to_date(title):
    assert path_of(title).read_text(encoding="utf-8") == page(title), __doc__


def test_the_list_of_titles_is_up_to_date():
    assert INDEX.read_text(encoding="utf-8") == index(), __doc__
    assert sorted(path.stem for path in (ROOT / "docs/titles").iterdir()) == sorted(catalogue.names())


if __name__ == "__main__":
    for each in catalogue.names():
        path_of(each).write_text(page(each), encoding="utf-8")
    INDEX.write_text(index(), encoding="utf-8")
