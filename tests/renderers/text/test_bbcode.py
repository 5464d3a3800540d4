import re

import pytest

from renderers.text.bbcode import bbcode
from renderers.text.document import Aside, Bullets, Heading, Orders, Paragraph, Table


def every_block(text):
    wide = Table(("Player", "x" * 40), ((text, text),))
    return [Heading(text), Paragraph(text), Bullets((text,), numbered=True), wide, Orders((text,)), Aside(text)]


def test_each_kind_of_block():
    assert bbcode([*every_block("Ann"), Table(("Player", "Cash"), (("Zoë", "$5"),))]).split("\n\n") == [
        "[b]Ann[/b]",
        "Ann",
        "[list=1]\n[*]Ann\n[/list]",
        f"[list]\n[*][b]Ann[/b] {'x' * 40} Ann\n[/list]",
        "[code]Ann[/code]",
        "[i]Ann[/i]",
        "[code]Player  Cash\nZoë       $5[/code]",
    ]


@pytest.mark.parametrize("name", ["[url]", "[/code][img]x[/img]", "[*]", "<b>x</b>", "@everyone"])
def test_names_add_no_tag(name):
    tags = re.compile(r"[\[<][/*\w][^\]>]*[\]>]|@everyone")
    post = bbcode(every_block(name))
    assert tags.findall(post) == tags.findall(bbcode(every_block("Ann")))
    assert post.replace("\u200b", "").count(name) >= 7
