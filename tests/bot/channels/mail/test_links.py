"""A move that is tapped in a notice, through real SMTP and IMAP servers to the real moderator."""

import html
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from bot.messages import Address
from tests.club import Club, Member


def links(mail):
    """What a mail program makes of each link: by order, the address and the subject of a fresh mail."""
    found = {}
    for link in map(urlsplit, map(html.unescape, re.findall(r'href="(mailto:[^"]+)"', mail.html))):
        fields = parse_qs(link.query, strict_parsing=True)
        found[fields["body"][0]] = {"to": unquote(link.path), "subject": fields["subject"][0]}
    return found


class Table:
    def __init__(self, bot, folder):
        self.bot, self.club = bot, Club(folder)
        self.club.members += (
            Member(self.club, name, Address("mail", f"{name.lower()}@example.com")) for name in ("Ann", "Bob")
        )
        self.ann, self.bob = self.club.start('1830 "Friday & Co"', "Ann", "Bob")

    async def post(self, member):
        await self.bot.channel.send(member.notices[-1], (), False)
        return self.bot.servers.sent[-1]

    async def tap(self, mail, order, signature=""):
        await self.bot.ann.write(order + signature, **links(mail)[order])
        return self.club.handle(await self.bot.heard())


@pytest.mark.slow
@pytest.mark.parametrize("plus_addresses", [True, False])
async def test_a_tapped_move_is_played_and_an_outdated_one_is_refused(launch, tmp_path, plus_addresses):
    table = Table(await launch(plus_addresses=plus_addresses), tmp_path)
    first = await table.post(table.ann)
    assert first.subject == "[Friday & Co] Your turn: Auction"
    assert {link["to"] for link in links(first).values()} == {first.reply_to}

    assert not (await table.tap(first, "buy SV", "\n\nSent from my iPhone")).refused
    assert table.club.game.state.privates["SV"].owner == 0
    table.bob.say("buy CS")
    second, position = await table.post(table.ann), table.club.table.position

    stale = await table.tap(first, "pass")  # it would be legal now
    assert stale.refused and table.club.table.position == position
    assert "answers an earlier notice" in table.ann.news()
    assert not (await table.tap(second, "buy DH")).refused


@pytest.mark.slow
async def test_a_reply_finds_its_notice_whatever_the_subject_has_become(bot, tmp_path):
    table = Table(bot, tmp_path)
    first = await table.post(table.ann)
    table.ann.say("buy SV")
    waiting = await table.post(table.ann)
    table.bob.say("buy CS")
    second = await table.post(table.ann)
    assert waiting.subject == "[Friday & Co] Bob's turn: Auction" and first.id in second.message["References"]

    await bot.ann.reply(first, "pass")
    assert table.club.handle(await bot.heard()).refused
    await bot.ann.reply(second, "buy DH")
    assert not table.club.handle(await bot.heard()).refused
