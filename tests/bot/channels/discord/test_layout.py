import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.channels.discord.layout import split
from renderers.text.document import Orders, Paragraph
from renderers.text.markdown import markdown
from tests.servers.discord_limits import message_faults, schema_faults
from tests.shared import shared

LINE = st.text("ab *\\#🚂", max_size=150)
BLOCK = st.one_of(st.builds(Paragraph, LINE), st.builds(Orders, st.lists(LINE, max_size=6).map(tuple)))


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(BLOCK, max_size=6))
def test_splitting_keeps_every_letter_and_closes_every_fence(document):
    text = markdown(document)
    pieces = split(text, 100)
    assert all(0 < len(piece.encode("utf-16-le")) // 2 <= 100 for piece in pieces)
    assert all(piece.count("```") % 2 == 0 for piece in pieces)
    assert re.sub(r"[\s`\u200b]", "", "".join(pieces)) == re.sub(r"[\s`\u200b]", "", text)


def test_a_cut_never_parts_a_backslash_from_what_it_escapes():
    lines = "\n".join(split(markdown([Paragraph("a" + "*" * 200)]), 100)).splitlines()
    assert all(re.fullmatch(r"[a\u200b](\\\*)+", line) for line in lines)


@pytest.mark.parametrize("body", [{}, {"content": "x" * 2001}, {"content": "x", "nonce": "n" * 26}])
def test_the_stand_in_refuses_what_discord_would(body):
    assert message_faults(body, {})


def test_the_stand_in_reads_discords_own_description():
    shared("discord/openapi.json")
    assert schema_faults("POST", "/channels/1/messages", {"embeds": [{"title": "x" * 257}]})
