"""Firing the timers. The computers' have a worker and a queue of their own, so that no reply waits while they think."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing

from msgspec.structs import replace

from bot.moderator.jobs import COMPUTERS
from bot.service.dispatch import ServiceDesk
from bot.service.workers import Workers
from bot.store.draft import Draft
from bot.store.store import Store
from config.settings import Settings

log = logging.getLogger(__name__)

TICK = 1  # seconds between looks at the timers
AFTER_A_FAILURE = 300  # seconds


async def run_timers(store: Store, desk: ServiceDesk, clock: Callable[[], float], computers: bool = False) -> None:
    only, but = (COMPUTERS, "") if computers else ("", COMPUTERS)
    while True:
        for timer in (due := store.timers_due(clock(), only=only, but=but)):
            try:
                await desk.fire(timer)
            except sqlite3.Error:
                raise
            except Exception:  # it must not hold up the timers of every other game
                log.exception("The %s timer of game %s failed", timer.kind, timer.game)
                draft = Draft(store, clock())
                draft.set_timer(replace(timer, due=clock() + AFTER_A_FAILURE))
                store.commit(draft.changes())
        await asyncio.sleep(0.05 if due else TICK)


async def run_computers(
    settings: Settings, store: Store, clock: Callable[[], float], committed: Callable[[], None]
) -> None:
    """A bot at which no computer plays starts no process for them."""
    while not store.timers_due(clock(), only=COMPUTERS):
        await asyncio.sleep(TICK)
    with closing(await asyncio.to_thread(Workers, settings, 1, "bot.moderator.judge:warm_up")) as thinkers:
        await run_timers(store, ServiceDesk(store, thinkers, clock, committed), clock, computers=True)
