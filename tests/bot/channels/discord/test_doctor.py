import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import sqlite_utils
from pydantic import ValidationError

from bot.channels.channel import TryLater
from bot.channels.discord import DiscordChannel, invitation_link
from bot.channels.discord.commands import COMMANDS
from bot.channels.discord.doctor import NEEDED
from config.discord import DiscordSettings


async def complaints(server, **changes):
    channel = DiscordChannel(DiscordSettings(**server.settings | changes), sqlite_utils.Database(memory=True))
    return " ".join(finding.text for finding in await channel.check() if not finding.ok)


async def test_the_invitation_grants_just_what_the_doctor_wants(server):
    query = parse_qs(urlsplit(await invitation_link(DiscordSettings(**server.settings))).query)
    assert query["client_id"] == [str(server.bot.id)]
    server.permissions = int(query["permissions"][0])
    assert server.permissions == sum(1 << bit for bit in (10, 11, 14, 15, 16, 35, 38, 51))
    assert await complaints(server) == ""
    assert server.sessions == 0


async def test_the_doctor_says_what_to_fix(server):
    assert "discord.token" in await complaints(server, token="wrong")
    server.permissions = 1 << 10
    assert "Pin Messages" in await complaints(server)
    server.permissions = 0
    assert "in no Discord server" in await complaints(server)
    server.gateway_up = False
    assert "discord.gateway_url" in await complaints(server)
    await server.stop()
    assert "discord.api_url" in await complaints(server)
    with pytest.raises(TryLater, match="cannot be reached"):
        await invitation_link(DiscordSettings(**server.settings))


def test_settings_as_people_paste_them():
    settings = DiscordSettings(token=" Bot abc.def\n", api_url="http://127.0.0.1:9/")
    assert (settings.token.get_secret_value(), settings.api_url) == ("abc.def", "http://127.0.0.1:9/api/v10")
    assert "abc.def" not in repr(settings)


@pytest.mark.parametrize("wrong", [{"token": ""}, {"token": "top secret"}, {"gateway_url": "https://127.0.0.1"}])
def test_a_wrong_setting_is_named_but_not_shown(wrong):
    with pytest.raises(ValidationError, match=next(iter(wrong))) as refusal:
        DiscordSettings(**{"token": "secret"} | wrong)
    assert "secret" not in str(refusal.value)


def test_the_manual_names_every_command_permission_and_setting():
    manual = (Path(__file__).parents[4] / "docs" / "discord.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`/(\w+)", manual)) == {command.name for command in COMMANDS}
    assert [name for name in [*NEEDED.values(), *DiscordSettings.model_fields] if name not in manual] == []
