"""`make rehearsal`, as docs/hosting.md tells of it."""

import asyncio
import os
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

from tests.end_to_end.stage import ROOT
from tests.test_docs import block


@asynccontextmanager
async def running(*arguments, **options):
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", *arguments, cwd=ROOT, **options)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()


async def until(stream, words):
    return (await asyncio.wait_for(stream.readuntil(words.encode()), 90)).decode()


async def test_the_lines_in_the_manual_start_a_game_and_nothing_is_left():
    lines = block("docs/hosting.md", "Bob:").splitlines()
    answers = ["Mail to ann@example.com", "Ann has joined", "Cy has joined", "The board in a browser"]
    async with running("tests.servers.rehearsal", stdin=PIPE, stdout=PIPE) as rehearsal:
        welcome = await until(rehearsal.stdout, "Ctrl-D")
        exported = dict(re.findall(r"(TURNTABLE_\w+)=(\S+)", welcome))
        others = {name: value for name, value in os.environ.items() if not name.startswith("TURNTABLE_")}
        async with running("bot.cli", "serve", env=others | exported, stderr=PIPE) as serve:
            await until(serve.stderr, "Connected to Discord")
            for line, answer in zip(lines, answers, strict=True):
                assert line in welcome
                rehearsal.stdin.write(f"{line}\n".encode())
                await until(rehearsal.stdout, answer)
    assert rehearsal.returncode == 0
    assert not Path(exported["TURNTABLE_DB"]).parent.exists()
