"""Empties the outbox: in order for each destination, and with no destination waiting for another."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from bot.channels.channel import Channel, HeldBack, TryLater, Undeliverable
from bot.messages import Address
from bot.store.health import Health
from bot.store.outbox import Outbox, Waiting
from bot.store.records import Parcel

log = logging.getLogger(__name__)

POLL = 0.25  # seconds; the command line adds notices without telling us
LONGEST_PAUSE = 300
AT_ONCE = 16  # destinations of one channel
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
    ) -> None:
        self._outbox = outbox
        self._channels = channels
        self._illustrate = illustrate
        self._unreachable = unreachable
        self._clock = clock
        self._health = Health(outbox.db, clock)
        self._rounds: dict[str, dict[str, asyncio.Task[None]]] = {name: {} for name in channels}
        self._news = asyncio.Event()
        self._stopping = False
        self._inherited = outbox.last_number()  # these may have gone out just before a crash
        self._sent: set[int] = set()  # gone out, but still in the outbox because the disk is full

    def wake(self) -> None:
        self._news.set()

    async def run(self) -> None:
        self._outbox.hurry()
        while True:
            self._news.clear()
            for name, rounds in self._rounds.items():
                for destination in self._outbox.destinations_due(name, self._clock()):
                    if destination not in rounds and len(rounds) < AT_ONCE:
                        rounds[destination] = asyncio.create_task(self._serve(name, destination))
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

    async def _serve(self, name: str, destination: str) -> None:
        try:
            while not self._stopping and (waiting := self._outbox.next_for(destination, self._clock())):
                if waiting.number in self._sent or await self._deliver(self._channels[name], waiting):
                    self._sent.add(waiting.number)
                    self._outbox.remove(waiting.number)
                    self._sent.remove(waiting.number)
        except Exception as error:
            log.error("Cannot update the outbox: %s", error, exc_info=not isinstance(error, sqlite3.Error))
            await asyncio.sleep(5)
        finally:
            del self._rounds[name][destination]
            self.wake()

    async def _deliver(self, channel: Channel, waiting: Waiting) -> bool:
        """Try once. True if the notice needs no further try."""
        notice = waiting.parcel.notice
        what = f"{notice.kind} notice {waiting.number} of game {notice.game or '-'} by {notice.to.channel}"
        pause = min(2 ** min(waiting.attempts, 16), LONGEST_PAUSE)
        try:
            parcel = await self._illustrate(waiting.parcel)
            async with asyncio.timeout(SEND_TIMEOUT):
                again = waiting.attempts > 0 or waiting.number <= self._inherited
                await channel.send(parcel.notice, parcel.files, again)
        except TryLater as error:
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
