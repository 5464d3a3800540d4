"""The moderator as the channels see it: workers judge, and this process commits."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from bot.messages import Address, Message, Notice
from bot.moderator.jobs import Bounce, Job, ShutOut
from bot.service.workers import Workers
from bot.store.people import People
from bot.store.records import Timer
from bot.store.store import Changes, MovedOn, Store

log = logging.getLogger(__name__)


class ServiceDesk:
    def __init__(self, store: Store, workers: Workers, clock: Callable[[], float], committed: Callable[[], None]):
        self._store = store
        self._workers = workers
        self._clock = clock
        self._committed = committed
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def receive(self, message: Message) -> None:
        began = time.monotonic()
        if changes := await self._handle(message, message.game or message.sender):
            took = (time.monotonic() - began) * 1000
            who = People(self._store.db).label(message.sender)
            log.info(
                "Message %s from %s: %s, %s, in %.0f ms",
                message.id,
                who,
                changes.outcome,
                _answer(message, changes),
                took,
            )

    async def fire(self, timer: Timer) -> None:
        if changes := await self._handle(timer, timer.game or timer.key):
            log.info("Timer %s: %s", timer.kind, changes.outcome)

    async def unreachable(self, address: Address, reason: str) -> None:
        await self._handle(Bounce(address, reason), address)

    async def shut_out(self, notice: Notice) -> None:
        """This notice has been refused for a while, and is kept."""
        if notice.game is not None:
            await self._handle(ShutOut(notice.to, notice.game, notice.id), notice.game)

    async def suggest(self, sender: Address, place: Address | None, typed: str) -> list[str]:
        return list(
            await self._workers.run("bot.moderator.incoming.autocomplete:suggest", sender, place, typed, self._clock())
        )

    async def _handle(self, job: Job, queue: Hashable) -> Changes | None:
        """Judge and commit; None if it had been done before. The jobs of one game take turns."""
        lock = self._queues.setdefault(queue, asyncio.Lock())
        async with lock:
            while changes := await self._judge(job):
                try:
                    self._store.commit(changes)
                except MovedOn:
                    continue
                self._committed()
                break
        return changes

    async def _judge(self, job: Job) -> Changes | None:
        changes: Changes | None = await self._workers.run("bot.moderator.judge:judge", job, self._clock())
        return changes


def _answer(message: Message, changes: Changes) -> str:
    if any(parcel.notice.kind == "reply" for parcel in changes.parcels):
        return "answered"
    if not message.verified:
        return "not answered (it was no reply to a notice)"
    return "not answered"
