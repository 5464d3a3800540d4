"""The page of a finished game of 1862: `python -m benchmarks.page [browser | burst]`. It needs Chromium.

`browser` gives its size, and the time to draw it, to show it and to step through it. `burst` plays turns through
`serve`, every other one while a crowd asks for that page.
"""

import asyncio
import gzip
import multiprocessing
import os
import shutil
import socket
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import aiohttp
from playwright.sync_api import sync_playwright

from bot.channels.terminal import message_from
from bot.messages import File
from bot.moderator.moderator import Moderator
from bot.moderator.notices import links, pages
from bot.store.database import open_database
from bot.store.store import Store
from config.settings import Settings
from tests.end_to_end.scripts import own_game
from tests.end_to_end.stage import Party, Stage
from tests.shared import SHARED

RECORD = SHARED / "records" / "1862" / "180867.json"
LOADS, STEPS, TURNS, CROWD = 5, 100, 40, 100
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
STEP = f"""async () => {{
    const began = performance.now();
    document.querySelector("[data-do=back]").click();
    return await {PAINTED} - began;
}}"""
WHEN_READY = f"""window.shown = new Promise(ready => new MutationObserver(
    () => document.body?.classList.contains("ready") && ready()
).observe(document, {{attributes: true, subtree: true}})).then(() => {PAINTED})"""


def imported(store, settings):
    moderator = Moderator(store, settings)
    changes = moderator.handle(message_from("", "import", files=[File(RECORD.name, RECORD.read_bytes())]))
    return moderator.look(changes.game)


def in_a_browser(folder):
    case = imported(Store(open_database(folder / "games.db")), Settings.model_construct())
    for again in ("from nothing", "again"):
        began = time.process_time()
        html = pages.as_file(case).data
        print(f"Drawn {again} in {time.process_time() - began:.2f} s of CPU")
    print(f"{case.table.position} moments, {len(html) / 1000:.0f} KB; {len(gzip.compress(html)) / 1000:.0f} KB served")
    (folder / "game.html").write_bytes(html)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for width in (390, 1280):
            measure(browser, (folder / "game.html").as_uri(), width)


def measure(browser, address, width):
    """By the clock, until the next frame is painted; and the CPU time of the page's process."""
    loads = []
    for _ in range(LOADS):
        page = browser.new_page(viewport={"width": width, "height": 760})
        page.add_init_script(WHEN_READY)
        page.goto(address)
        loads.append((page.evaluate("shown"), cpu_of(page)))
    steps = [page.evaluate(STEP) for _ in range(STEPS)]
    each = (cpu_of(page) - loads[-1][1]) / STEPS
    clock, cpu = map(median, zip(*loads, strict=True))
    print(f"{width} px: shown in {clock:.0f} ms ({cpu:.0f} of CPU); a step {spread(steps)} ({each:.0f} of CPU)")


def cpu_of(page):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")


def spread(times):
    return f"{median(times):.0f} ms, nine in ten within {quantiles(times, n=10)[-1]:.0f}"


def crowd(address, wanted, answered):
    """It stands for other machines, so it takes only the time that is left over."""

    async def reader(session):
        while True:
            if wanted.is_set():
                async with session.get(address) as response:
                    await response.read()
                    answered.value += response.status == 200
            else:
                await asyncio.sleep(0.05)

    async def read():
        async with aiohttp.ClientSession(auto_decompress=False) as session:
            await asyncio.gather(*(reader(session) for _ in range(CROWD)))

    os.nice(19)
    asyncio.run(read())


async def in_a_burst(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with Stage.open(folder, check_schema=False, web={"listen": port}) as stage:
        case = imported(stage.store, Settings.model_construct())
        links.renew(case.table)
        stage.store.commit(case.draft.changes())
        address = f"http://127.0.0.1:{port}{links.path_of(case.table.id, links.PAGE_KEY.get(case.table))}"
        await stage.start()
        await stage.discord.connected(timeout=60)
        party = Party(stage, own_game(moves=2 * TURNS), ["discord"] * 4)
        await party.gather()
        context = multiprocessing.get_context("spawn")
        wanted, answered = context.Event(), context.Value("i", 0, lock=False)
        context.Process(target=crowd, args=(address, wanted, answered), daemon=True).start()
        wanted.set()
        await stage.until(lambda: answered.value, "the first page")
        waits = {False: [], True: []}
        for number, (seat, text) in enumerate(party.script.lines[:TURNS]):
            crowded = number % 4 in (1, 2)  # so that no seat always has the crowd
            wanted.set() if crowded else wanted.clear()
            await asyncio.sleep(0.5)
            began = time.monotonic()
            await party.move(seat, text)
            await stage.all_sent()
            waits[crowded].append(1000 * (time.monotonic() - began))
    print(f"A turn and its notices, alone: {spread(waits[False])}")
    print(f"Beside {CROWD} readers, who got {answered.value:,} pages: {spread(waits[True])}")


def main(parts):
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        if "browser" in parts:
            in_a_browser(Path(one))
        if "burst" in parts:
            asyncio.run(in_a_burst(Path(other)))
    print(f"The machine's load was {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main(sys.argv[1:] or ["browser", "burst"])
