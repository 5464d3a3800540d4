import html
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from renderers.text.document import Aside, Bullets, Heading, Orders, Paragraph, Table
from renderers.text.markdown import markdown

NAMES = ["@everyone", "<b>x</b>", "[url]", "=1+1", "Zoë", "x" * 80, "[a](b)", "# x", "1. x", "```", "__x__", "&lt;"]
READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def shown(document):
    """The tags that a forum would make of it, and the text that a reader would see."""
    page = READER.render(markdown(document))
    return re.findall(r"<(\w+)", page), html.unescape(re.sub(r"<[^>]*>", "", page)).replace("\u200b", "").strip()


def test_each_kind_of_block():
    document = [
        Heading("Stock round 2"),
        Paragraph("Ann buys 10% of B&O."),
        Bullets(("NE-SW", "E-W"), numbered=True),
        Table(("Player", "Cash"), (("Ann", "$1,100"), ("Bob", "$5"))),
        Orders(("par B&O @67",)),
        Aside("By Francis Tresham."),
    ]
    assert markdown(document).split("\n\n") == [
        "**Stock round 2**",
        "Ann buys 10% of B&O.",
        "1. NE-SW\n2. E-W",
        "```\nPlayer    Cash\nAnn     $1,100\nBob         $5\n```",
        "```\npar B&O @67\n```",
        "*By Francis Tresham.*",
    ]


def test_a_table_too_wide_for_a_phone_becomes_a_line_for_each_row():
    table = Table(("Company", "President", "Treasury", "Trains", "Stations"), (("PRR", "Ann", "$670", "", "3"),))
    assert markdown([table]) == "- **PRR** President Ann · Treasury $670 · Stations 3"


def test_an_order_named_in_a_sentence_is_set_as_code():
    assert markdown([Paragraph("Send `buy B&O`, not `a *b*`.")]) == r"Send `buy B&O`, not \`a \*b\*\`."


def test_empty_blocks_leave_nothing():
    assert markdown([Heading(""), Bullets(()), Orders(()), Table((), ()), Aside(" ")]) == ""


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(name):
    assert shown([Heading(name)]) == (["p", "strong"], name)
    assert shown([Bullets((name,))]) == (["ul", "li"], name)
    assert shown([Orders((name,))]) == (["pre", "code"], name)
    assert name in shown([Table(("Player", "Cash"), ((name, "$1"),))])[1]


def test_nobody_is_mentioned():
    text = "@everyone @here <@12> <@&34>"
    assert not re.search(r"@everyone|@here|<@&?\d+>", markdown([Paragraph(text), Orders((text,))]))


@pytest.mark.slow
@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("ab1 \\*_`~|[]()<>#+=-.&;:!@", min_size=1, max_size=12).filter(str.strip))
def test_any_line_shows_as_typed(text):
    assume(not re.search("`[ab].+`", text))
    assert shown([Paragraph(text)]) == (["p"], " ".join(text.split()))
