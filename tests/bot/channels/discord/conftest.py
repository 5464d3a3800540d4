import pytest

from bot.channels.discord import api, channel, gateway
from tests.bot.channels.discord.support import Bot
from tests.servers.discord import DiscordServer


@pytest.fixture
async def server():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def idle_bot(server, monkeypatch, tmp_path):
    monkeypatch.setattr(api, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(gateway, "SESSION_PAUSE", 0.01)
    monkeypatch.setattr(channel, "TICK", 0.01)
    bot = Bot(server, tmp_path)
    yield bot
    await bot.stop()
    bot.db.close()


@pytest.fixture
async def bot(idle_bot):
    await idle_bot.start()
    return idle_bot


@pytest.fixture
def ann(server):
    return server.person("Ann")


@pytest.fixture
def bob(server):
    return server.person("Bob")
