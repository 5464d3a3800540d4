"""Empties the outbox: in order for each game and destination, and with no such queue waiting for another."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from bot.channels.channel import Channel, HeldBack, Refused, TryLater, Undeliverable
from bot.messages import Address, Notice
from bot.store.health import Health
from bot.store.outbox import Outbox, Queue, Waiting
from bot.store.people import People
from bot.store.records import Parcel

log = logging.getLogger(__name__)

POLL = 0.25  # seconds; the command line adds notices without telling us
LONGEST_PAUSE = 300
AT_ONCE = 64  # queues of one channel; those that sit out a rate limit must leave room for the rest
SUMMARIES_AT_ONCE = 8
DRAWN_AHEAD = 32  # notices whose pictures are drawn before their turn in the queue
KEPT_DRAWN = 60  # seconds
PATIENCE = 600  # seconds of refusals, after which the readers are told another way
GIVE_UP_AFTER = 12  # attempts that end in an error which the channel did not foresee
SEND_TIMEOUT = 600


class Courier:
    def __init__(
        self,
        outbox: Outbox,
        channels: Mapping[str, Channel],
        illustrate: Callable[[Parcel], Awaitable[Parcel]],
        unreachable: Callable[[Address, str], Awaitable[None]],
        clock: Callable[[], float],
        shut_out: Callable[[Notice], Awaitable[None]] | None = None,
    ) -> None:
        self._outbox = outbox
        self._channels = channels
        self._illustrate = illustrate
        self._unreachable = unreachable
        self._shut_out = shut_out
        self._clock = clock
        self._health = Health(outbox.db, clock)
        self._rounds: dict[str, dict[Queue, asyncio.Task[None]]] = {name: {} for name in channels}
        self._refused_since: dict[Queue, float] = {}
        self._news = asyncio.Event()
        self._stopping = False
        self._inherited = outbox.last_number()  # these may have gone out just before a crash
        self._looked_at = self._inherited
        self._ahead: dict[int, tuple[float, asyncio.Future[Parcel]]] = {}
        self._sent: set[int] = set()  # gone out, but still in the outbox because the disk is full

    def wake(self) -> None:
        self._news.set()

    async def run(self) -> None:
        self._outbox.hurry()
        while True:
            self._news.clear()
            self._draw_ahead()
            for name in self._channels:
                self._start_rounds(name, summaries=False, most=AT_ONCE)
                self._start_rounds(name, summaries=True, most=SUMMARIES_AT_ONCE)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL):
                    await self._news.wait()

    async def finish(self, patience: float) -> None:
        """Let the notices that are on their way arrive, and start no others."""
        self._stopping = True
        if tasks := [task for rounds in self._rounds.values() for task in rounds.values()]:
            _, late = await asyncio.wait(tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _draw_ahead(self) -> None:
        """Start on the pictures of what has just been committed, whatever stands before it in its queue."""
        now, last = self._clock(), self._outbox.last_number()
        self._ahead = {number: each for number, each in self._ahead.items() if each[0] > now - KEPT_DRAWN}
        for name in self._channels:
            for waiting in self._outbox.added_after(self._looked_at, name, DRAWN_AHEAD - len(self._ahead)):
                if waiting.parcel.sketches:
                    self._ahead[waiting.number] = now, asyncio.ensure_future(self._illustrate(waiting.parcel))
        self._looked_at = last

    async def _illustrated(self, waiting: Waiting) -> Parcel:
        if waiting.number in self._ahead:
            _, drawing = self._ahead.pop(waiting.number)
            return await drawing
        return await self._illustrate(waiting.parcel)

    def _start_rounds(self, name: str, summaries: bool, most: int) -> None:
        rounds = self._rounds[name]
        room = most - sum(queue.summary == summaries for queue in rounds)
        if room <= 0 or self._stopping:
            return
        idle = [queue for queue in self._outbox.queues_due(name, self._clock(), summaries) if queue not in rounds]
        for queue in idle[:room]:
            rounds[queue] = asyncio.create_task(self._serve(name, queue))

    async def _serve(self, name: str, queue: Queue) -> None:
        try:
            while not self._stopping and (waiting := self._outbox.next_in(queue, self._clock())):
                if waiting.number in self._sent or await self._deliver(self._channels[name], queue, waiting):
                    self._sent.add(waiting.number)
                    self._outbox.remove(waiting.number)
                    self._sent.remove(waiting.number)
                    self._refused_since.pop(queue, None)
        except Exception as error:
            log.error("Cannot update the outbox: %s", error, exc_info=not isinstance(error, sqlite3.Error))
            await asyncio.sleep(5)
        finally:
            del self._rounds[name][queue]
            self.wake()

    async def _deliver(self, channel: Channel, queue: Queue, waiting: Waiting) -> bool:
        """Try once. True if the notice needs no further try."""
        notice = waiting.parcel.notice
        who = People(self._outbox.db).label(notice.to)
        of_game = f" of game {notice.game}" if notice.game else ""
        what = f"{notice.kind} notice {waiting.number}{of_game} by {notice.to.channel} to {who}"
        pause = min(2 ** min(waiting.attempts, 16), LONGEST_PAUSE)
        try:
            parcel = await self._illustrated(waiting)
            async with asyncio.timeout(SEND_TIMEOUT):
                again = waiting.attempts > 0 or waiting.number <= self._inherited
                await channel.send(parcel.notice, parcel.files, again)
        except TryLater as error:
            if isinstance(error, Refused) and self._has_lasted(queue):
                if self._outbox.has_moved_away(queue):
                    log.warning("Dropping %s, as that game is played elsewhere: %s", what, error)
                    return True
                if self._shut_out and not queue.summary:
                    await self._shut_out(notice)
            wait = pause if error.seconds is None else max(error.seconds, POLL)
            log.warning("Could not send %s, trying again in %.0f s: %s", what, wait, error)
            self._outbox.postpone(waiting.number, self._clock() + wait, str(error), held=isinstance(error, HeldBack))
            return False
        except Undeliverable as error:
            log.warning("Cannot deliver %s: %s", what, error)
            await self._unreachable(notice.to, str(error))
        except Exception as error:
            log.exception("Error while sending %s", what)
            if waiting.attempts < GIVE_UP_AFTER or isinstance(error, OSError | sqlite3.Error):
                self._outbox.postpone(waiting.number, self._clock() + pause, type(error).__name__)
                return False
        else:
            log.info("Sent %s", what)
            self._health.delivered(waiting.number)
        return True

    def _has_lasted(self, queue: Queue) -> bool:
        now = self._clock()
        return now - self._refused_since.setdefault(queue, now) >= PATIENCE
