"""Processes that judge and draw, so that the event loop is free for heartbeats and deadlines."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pkgutil import resolve_name
from typing import Any

from bot.service.logs import start_logging
from bot.store.database import open_database
from bot.store.store import Store
from config.settings import Settings

log = logging.getLogger(__name__)

LONGEST_WORK = 300  # seconds, so that a fault which loops cannot keep a worker for ever
LONGEST_WAIT = 1.0  # seconds for a lone worker, before the others are started

_store: Store
_settings: Settings


class Workers:
    """Runs `work(store, settings, *arguments)` in another process, which only reads the store.

    The work is named as "module:function", so that this process need not load the engine or the fonts.
    With `thrifty`, one process does all until something has had to wait for it, which spares the others' memory.
    """

    def __init__(self, settings: Settings, count: int, preload: str, thrifty: bool = False) -> None:
        self._count = count
        self._arguments = (settings, preload)
        self._alone = thrifty
        self._turn = asyncio.Lock()
        self._pool = self._start()

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(self._count, context, initializer=_prepare, initargs=self._arguments)
        # The pool starts a process whenever it gets work and has none idle. The first turn should not wait for that.
        for _ in range(1 if self._alone else self._count):
            self._started = pool.submit(int)
        return pool

    async def run(self, work: str, *arguments: object) -> Any:
        if self._alone and await self._take_turn():
            try:
                return await self._submit(work, arguments)
            finally:
                self._turn.release()
        return await self._submit(work, arguments)

    async def _take_turn(self) -> bool:
        """False if the lone worker has been busy for too long."""
        if not self._started.done():
            await asyncio.wait([asyncio.wrap_future(self._started)])
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                return await self._turn.acquire()
        except TimeoutError:
            self._alone = False
            return False

    async def _submit(self, work: str, arguments: tuple[object, ...]) -> Any:
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(_work, work, arguments))
        except BrokenProcessPool:
            if pool is self._pool:
                log.warning("A worker process died; starting others")
                self.close()
                self._pool = self._start()
            return await asyncio.wrap_future(self._pool.submit(_work, work, arguments))

    def close(self) -> None:
        # They write nothing, so there is nothing for them to finish.
        for process in list((self._pool._processes or {}).values()):
            process.kill()
        self._pool.shutdown(cancel_futures=True)


def _prepare(settings: Settings, preload: str) -> None:
    global _store, _settings
    become_child(settings)
    signal.signal(signal.SIGALRM, _give_up)
    _store, _settings = Store(open_database(settings.db)), settings
    _store.db.execute("PRAGMA query_only = ON")
    resolve_name(preload)()
    gc.freeze()  # what is loaded stays, so the collector need never look at it


def become_child(settings: Settings) -> None:
    """In a new process: log as `serve` does, leave Ctrl-C to it, and end when it does."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    start_logging(settings)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


def _work(work: str, arguments: tuple[object, ...]) -> Any:
    signal.alarm(LONGEST_WORK)
    try:
        return resolve_name(work)(_store, _settings, *arguments)
    finally:
        signal.alarm(0)


def _give_up(*_: object) -> None:
    raise TimeoutError(f"still at work after {LONGEST_WORK} seconds")
