"""The real process, with its workers, against the stand-in for Discord."""

import asyncio
import logging
import os
import re
import resource
import signal
import stat
import subprocess
import sys

import pytest
import tomli_w

from bot.service.logs import start_logging
from config.settings import Settings
from tests.servers.discord import DiscordServer


class Host:
    def __init__(self, folder, discord):
        self.folder, self.discord, self.started = folder, discord, []
        self.environment = os.environ | {"TURNTABLE_CONFIG": f"{folder}/s.toml", "TURNTABLE_DB": f"{folder}/games.db"}

    async def start(self, *arguments):
        command = [sys.executable, "-m", "bot.cli", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.started.append(await asyncio.create_subprocess_exec(*command, env=self.environment, **pipes))
        return self.started[-1]

    async def run(self, *arguments, typed=""):
        return await self.output(await self.start(*arguments), typed)

    async def output(self, process, typed=""):
        """It ends only when the workers, which share the pipe, have ended too."""
        printed, _ = await asyncio.wait_for(process.communicate(typed.encode()), 60)
        return process.returncode, printed.decode()


@pytest.fixture
async def host(tmp_path):
    async with DiscordServer() as discord:
        (tmp_path / "s.toml").write_text(tomli_w.dumps({"workers": 1, "discord": discord.settings}))
        host = Host(tmp_path, discord)
        yield host
        for process in host.started:
            if process.returncode is None:
                process.kill()
                await process.wait()


@pytest.mark.slow
async def test_a_game_goes_on_through_a_kill_and_a_full_disk_and_beside_the_command_line(host):
    discord, served = host.discord, await host.start("serve")
    ann, bob = discord.person("Ann"), discord.person("Bob")
    await discord.connected(timeout=60)
    for person, order in [(ann, "new 1830"), (bob, "join"), (ann, "start seats Ann, Bob")]:
        await person.order(order)
    await discord.expect(lambda post: ann.id in post.pings, timeout=60)
    await discord.expect(lambda post: {"map.png", "market.png"} <= set(post.files))
    status, printed = await host.run("serve", "--wait", "0")
    assert (status, printed.count("\n"), "already running" in printed) == (1, 1, True)

    served.kill()
    _, log = await host.output(served)
    assert (await host.run("say", "1", "--as", "Ann", "buy SV"))[0] == 0
    served = await host.start("serve")
    await discord.expect(lambda post: bob.id in post.pings, timeout=60)

    if hasattr(resource, "prlimit"):  # a limit on the size of its files stands in for a full disk
        usual = resource.prlimit(served.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(served.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        await bob.order("buy CS")
        while b"disk" not in await asyncio.wait_for(served.stdout.readline(), 60):
            pass
        resource.prlimit(served.pid, resource.RLIMIT_FSIZE, usual)
        await discord.expect(lambda post: "Played: buy CS" in post.text, timeout=60)

    served.send_signal(signal.SIGTERM), served.send_signal(signal.SIGTERM)
    status, rest = await host.output(served)
    assert (status, "Stopped" in rest, "Traceback" in log) == (0, True, False)
    assert "game 1 is at 1" in log and discord.settings["token"] not in log
    assert len(list((host.folder / "backups").glob("games-*.db"))) == 1


@pytest.mark.slow
async def test_computers_move_in_a_worker_and_go_on_after_a_kill(host):
    discord, served = host.discord, await host.start("serve")
    ann = discord.person("Ann")
    await discord.connected(timeout=60)
    await ann.order("new 1830 with 2 computers")
    await ann.order("start seats Ann, Computer 1, Computer 2")
    await discord.expect(lambda post: ann.id in post.pings, timeout=60)
    await ann.order("buy SV")
    await discord.expect(lambda post: "Waiting for Computer 1" in post.text, timeout=60)
    served.kill()
    _, earlier = await host.output(served)

    served = await host.start("serve")
    await discord.expect(lambda post: re.search("Computer 2 (bid|bought|passed)", post.text), timeout=60)
    served.send_signal(signal.SIGTERM)
    status, log = await host.output(served)
    assert (status, (earlier + log).count("Timer computers: done"), "Traceback" in log) == (0, 1, False)


@pytest.mark.slow
async def test_init_writes_settings_that_pass_the_doctor(host):
    (host.folder / "s.toml").unlink()
    for name in ("api_url", "gateway_url"):
        host.environment[f"TURNTABLE_DISCORD__{name.upper()}"] = host.discord.settings[name]
    status, printed = await host.run("init", typed=f"\ny\n{host.discord.settings['token']}\nn\n42\n")
    assert (status, "oauth2/authorize" in printed, "FIX" in printed) == (0, True, False), printed
    assert stat.S_IMODE((host.folder / "s.toml").stat().st_mode) == 0o600
    host.environment["TURNTABLE_DISCORD__TOKEN"] = "wrong"
    status, printed = await host.run("doctor")
    assert (status, "FIX" in printed, "token" in printed) == (1, True, True)


def test_secrets_in_an_error_are_blotted_out(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    start_logging(Settings(discord={"token": "sesame.123"}))
    try:
        raise ValueError("refused sesame.123 for <games+k3j4h5g6f7d8s9a0@example.org>")
    except ValueError:
        logging.getLogger("bot").exception("failed")
    assert "refused *** for <games+***@example.org>" in capsys.readouterr().err
