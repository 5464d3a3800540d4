"""Telling the operator once when a trouble begins, and once when it ends."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from secrets import token_hex

from sqlite_utils import Database

from bot.channels.channel import Channel, TryLater, Undeliverable
from bot.messages import Address, Notice
from bot.service.status import status_of
from bot.store.upkeep import Upkeep
from config.settings import Settings
from renderers.text.document import Block, Bullets, Paragraph

log = logging.getLogger(__name__)

LOOK_EVERY = 10  # seconds
TRY_AGAIN_AFTER = 300  # at most, when no channel would take the news
SEND_TIMEOUT = 60


class Alerts:
    """They bypass the outbox, which may be the very thing that is stuck."""

    def __init__(
        self, db: Database, settings: Settings, channels: Mapping[str, Channel], clock: Callable[[], float]
    ) -> None:
        self._db, self._settings, self._channels, self._clock = db, settings, channels, clock
        self._told = Upkeep(db).alerts()
        self._untold: dict[str, str] = {}  # trouble that no channel would carry is told of once it is over

    async def run(self) -> None:
        pause = LOOK_EVERY
        while self._settings.operator:
            await asyncio.sleep(pause)
            pause = LOOK_EVERY if await self.look() else min(pause * 2, TRY_AGAIN_AFTER)

    async def look(self) -> bool:
        """False if there is news that could not be sent."""
        now = self._clock()
        checks = status_of(self._db, self._settings, now).checks
        wrong = {check.topic: check.text for check in checks if not check.ok}
        well = {check.topic: check.text for check in checks if check.ok}
        begun = {topic: text for topic, text in wrong.items() if topic not in self._told}
        ended = [well.get(topic, f"The {topic} is in order.") for topic in self._told if topic not in wrong]
        missed = [text for topic, text in self._untold.items() if topic not in wrong]
        self._untold |= begun
        if not (begun or ended or missed):
            return True
        body: list[Block] = []
        for heading, lines in (
            ("This needs you:", list(begun.values())),
            ("This is well again:", ended),
            ("This went wrong while I could not reach you, and is over:", missed),
        ):
            if lines:
                body += Paragraph(heading), Bullets(tuple(lines))
        if not await self._send("Turntable needs you" if begun else "Turntable: a trouble is over", body):
            return False
        self._told = {topic: self._told.get(topic, now) for topic in wrong}
        self._untold = {}
        with suppress(sqlite3.OperationalError):
            Upkeep(self._db).save_alerts(self._told)
        return True

    async def _send(self, subject: str, body: list[Block]) -> bool:
        """To the first of the operator's addresses that takes it. As a turn notice, no quota holds it back early."""
        addresses = [Address("mail" if "@" in who else "discord", who) for who in self._settings.operator]
        for address in (address for address in addresses if address.channel in self._channels):
            notice = Notice(token_hex(12), address, "turn", subject, body)
            try:
                async with asyncio.timeout(SEND_TIMEOUT):
                    await self._channels[address.channel].send(notice, (), False)
            except (TryLater, Undeliverable, TimeoutError, sqlite3.OperationalError) as error:
                log.warning("Could not tell the operator by %s: %s", address.channel, error)
            else:
                log.info("Told the operator by %s: %s", address.channel, subject)
                return True
        return False
