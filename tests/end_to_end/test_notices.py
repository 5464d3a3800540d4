"""Real notices as they reach the servers. The stand-in for Discord fails a test for any post beyond its limits."""

import re
from html.parser import HTMLParser

import pytest

from tests.end_to_end.scripts import own_game
from tests.end_to_end.stage import Party
from tests.engine.titles.t1862.player import play_out as careful

HOSTILE = ["Zoë", "@everyone", "<b>x</b>", "[url]", "=1+1", "W" * 80]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text = ""
        self.feed(source)

    def handle_data(self, data):
        self.text += data


async def look_at_everything(party, player, notice):
    for command in "status", "sheet", "map", "market", "tiles", "moves", "log", "rules", "report bbcode":
        ((before,),) = party.stage.rows("SELECT count(*) FROM messages")
        await player.send(command, notice)
        await party.stage.until(lambda n=before: party.stage.rows("SELECT count(*) FROM messages") != [(n,)], command)
    await party.stage.all_sent()


@pytest.mark.parametrize("channel", ["mail", "discord"])
async def test_hostile_names_stay_text(stage, channel):
    script = own_game(players=6, moves=8)
    party = Party(stage, script, [channel] * 6, HOSTILE, name="@here <i>y</i> [b]")
    await party.gather()
    await party.play()
    await stage.all_sent()
    assert party.played() == script.played
    if channel == "mail":
        pages = [mail.html for mail in stage.mail.sent]
        assert not any(tag in page for page in pages for tag in ("<b>x</b>", "<i>y</i>"))
        assert all(name[:20] in "".join(Page(page).text for page in pages) for name in HOSTILE)
        assert all(len(mail.message["To"].addresses) == 1 for mail in stage.mail.sent)
    else:
        seated = {player.person.id for player in party.players}
        assert all(post.pings <= seated for post in stage.discord.posts)
        said = "\n".join(post.text for post in stage.discord.posts)
        assert "everyone" in said and "Zoë" in said and not re.search("@everyone|@here", said)


LATE = {
    "1862": {"players": 8, "seed": 0, "moves": 560, "player": careful},
    "1853": {"players": 6, "seed": 3, "moves": 900},
}


@pytest.mark.parametrize("title", LATE)
async def test_a_late_game_at_a_full_table_fits_in_discord_and_in_a_mail(stage, title):
    script = own_game(title, **LATE[title])
    assert len(script.end.state.tiles) > 30 and not script.end.over
    last = script.lines[-1][0]
    party = Party(stage, script, ["mail" if seat == last else "discord" for seat in range(len(script.end.players))])
    await party.gather()
    party.skip(-3)
    await party.play(slice(-3, None))
    in_discord = party.players[last - 1]
    await look_at_everything(party, in_discord, None)
    assert not stage.discord.violations and all(times for _, times in stage.arrivals(party.game))
    assert any("map.png" in post.files for post in stage.discord.posts[-20:])
    assert any("map.png" in mail.files for mail in stage.mail.sent[-2:])
    assert max(len(mail.data) for mail in stage.mail.sent) < 1_000_000
