"""Whether our mail gets out, and what becomes of a notice that the provider took and then sent back."""

import asyncio
import logging
from collections.abc import Callable
from typing import NoReturn

from bot.channels.channel import Desk
from bot.channels.mail.blame import blame_for, quotable
from bot.channels.mail.reading.automatic import Bounce
from bot.messages import Address
from bot.store.health import Health
from bot.store.mail import MailStore, SentMail
from bot.store.returns import Returns

log = logging.getLogger(__name__)

HOUR = 3600
# Seconds before each further try. A block on our account may wait a fortnight for an operator who is on holiday.
PAUSES = (300, HOUR, 4 * HOUR, 12 * HOUR, 24 * HOUR, 24 * HOUR)
PAUSES_WHILE_BLOCKED = (5, 60, 600, HOUR, HOUR, *[4 * HOUR] * 12, *[24 * HOUR] * 12)
BOUNCES_WITHIN = 120  # seconds after which a mail that has not come back shows that a block is lifted
TICK = 1


class Sending:
    def __init__(self, store: MailStore, clock: Callable[[], float]) -> None:
        self._store, self._returns, self._health = store, Returns(store.db), Health(store.db, clock)
        self._bouncing = False  # the provider takes our mail, so that it does proves nothing
        self._tried: float | None = None  # when it first took one since the last came back

    def taken(self) -> None:
        if not self._bouncing:
            self._health.worked("mail", "sending")
        elif self._tried is None:
            self._tried = self._health.clock()

    def refused(self, words: str) -> None:
        self._tried = None
        self._health.failed("mail", "sending", words)

    async def bounced(self, bounce: Bounce, desk: Desk) -> None:
        """Only a bounce that names a mail we really sent is believed, as nobody else knows its id."""
        sent = self._store.sent_among(bounce.ids)
        if not sent:
            return
        blame, words = blame_for(bounce.words), quotable(bounce.words)
        if not sent.secret and blame != "limit" and sent.address not in bounce.recipients:
            log.warning("A report to the public address of game %s bounced", sent.game)
            return  # everyone on a list knows the id, and one member's bounce is not the list's
        if blame == "address":
            if sent.secret:
                await desk.unreachable(Address("mail", sent.address), f"mail to it bounced {bounce.status}".strip())
            log.warning("A mail of game %s found no such address: %s", sent.game or "-", words)
            self._returns.came_back(sent, blame, again_at=None)
        elif sent.again_at:
            return  # a second report of the same try
        elif blame in ("limit", "sender"):
            self._bouncing = True
            self.refused(f"The bot's mail is being sent back: {words}")
            self._try_again(sent, blame, words, PAUSES_WHILE_BLOCKED)
        else:
            if sent.returns and (found := self._returns.notice_of(sent)):
                _, notice = found
                await desk.shut_out(notice)
            self._try_again(sent, blame, words, PAUSES)

    async def follow_up(self) -> NoReturn:
        """They wait outside the outbox, where they would hold up later notices to the same reader."""
        while True:
            self._returns.requeue(self._health.clock())
            read_up_to = self._health.of("mail", "reading").worked or 0
            if self._tried is not None and read_up_to > self._tried + BOUNCES_WITHIN:
                self._bouncing, self._tried = False, None
                self.taken()
            await asyncio.sleep(TICK)

    def _try_again(self, sent: SentMail, blame: str, words: str, pauses: tuple[int, ...]) -> None:
        game = sent.game or "-"
        if sent.returns < len(pauses):
            pause = pauses[sent.returns]
            log.warning("A mail of game %s came back, trying again in %d s: %s", game, pause, words)
            self._returns.came_back(sent, blame, self._health.clock() + pause)
        else:
            log.error("Gave up on a mail of game %s, which came back %d times: %s", game, sent.returns + 1, words)
            self._returns.came_back(sent, blame, again_at=None)
