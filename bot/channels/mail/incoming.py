"""What becomes of one mail: it is handed to the moderator, refused, or dropped."""

import asyncio
import logging
import time
from hashlib import sha256
from weakref import WeakValueDictionary

from msgspec import structs

from bot.channels.channel import Desk
from bot.channels.mail.addresses import without_secrets
from bot.channels.mail.outgoing import DAY, Outgoing, Via
from bot.channels.mail.reading.automatic import automatic, failure
from bot.channels.mail.reading.mime import Mail, parse
from bot.channels.mail.reading.reader import FROM_A_PERSON, Reading, read
from bot.channels.mail.trust import Standing, examine, is_forged
from bot.messages import Address, Message
from bot.store.mail import MailStore
from bot.store.people import People
from config.mail import MailSettings

log = logging.getLogger(__name__)

# A responder that carries no mark of being one would answer us for ever. These are the mails taken in a day:
MAX_UNVERIFIED = 20  # from one address, without its secret
MAX_IN_ONE_POSITION = 200  # from one player, while the game stands still
MAX_ALIKE = 12  # of those, with the same words


class Incoming:
    def __init__(self, settings: MailSettings, store: MailStore, outgoing: Outgoing) -> None:
        self._settings, self._store, self._sending = settings, store, outgoing.sending
        self._door = asyncio.Lock()
        self._queues: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    async def take(self, data: bytes, desk: Desk, give_up: bool = False, junk: bool = False) -> bool:
        """If this raises, the mail may be taken again. With `give_up`, its sender is told that it was not played.

        False for `junk` that holds no secret of ours: it is left alone, and is read if somebody moves it to the inbox.
        """
        async with self._door:  # so that mails join their game's queue in the order in which they came
            mail = await asyncio.to_thread(parse, data)
        id = _identity(mail, data)
        if self._store.was_received(id):
            return True
        standing = examine(mail, id, self._settings, self._store)
        if junk and not standing.has_secret and not self._is_our_bounce(mail, data):
            return False
        async with self._queues.setdefault(standing.token.game if standing.token else None, asyncio.Lock()):
            if not self._store.was_received(id):  # a copy may have been ahead of it in the queue
                await self._handle(id, mail, data, standing, desk, give_up)
        return True

    def _is_our_bounce(self, mail: Mail, data: bytes) -> bool:
        bounce = automatic(mail, self._settings.address) == "bounce" and failure(mail, data)
        return bool(bounce and self._store.sent_among(bounce.ids))

    async def _handle(self, id: str, mail: Mail, data: bytes, standing: Standing, desk: Desk, give_up: bool) -> None:
        reading = await self._read(mail, standing)
        exchange, words = "", _digest(reading.text)
        if reading.ignore == "bounce":
            if bounce := failure(mail, data):
                await self._sending.bounced(bounce, desk)
        elif reading.ignore not in FROM_A_PERSON:
            log.info("Ignored %s from %s: %s", id, self._label(standing), reading.ignore)
        else:
            message = self._message(id, mail, standing, reading)
            exchange = self._exchange(message)
            excess = self._excess(message, exchange, words)
            if excess > 0:
                log.warning("Dropped %s from %s, who seems to be in a loop", id, self._label(standing))
            elif excess == 0:
                await desk.receive(_refused(message, "I have had so many from you today that they look automatic"))
            elif reading.limit or give_up:
                why = reading.limit or "something went wrong on my side"
                await desk.receive(_refused(message, why, mail.subject))
            else:
                await desk.receive(message)
        self._store.save_received(id, exchange, words, time.time())

    def _label(self, standing: Standing) -> str:
        return People(self._store.db).label(Address("mail", standing.sender))

    async def _read(self, mail: Mail, standing: Standing) -> Reading:
        if is_forged(mail, self._settings.authserv_id):
            return Reading(ignore="forged")
        token = standing.token
        if token and token.purpose == "stop":  # the unsubscribe button, whose mail calls itself automatic
            return Reading("stop")
        notice = standing.answers or self._store.last_sent(standing.sender, token.game if token else None)
        return await asyncio.to_thread(read, mail, self._settings.address, notice.text if notice else "")

    def _message(self, id: str, mail: Mail, standing: Standing, reading: Reading) -> Message:
        name, sender, token, answers = mail.author[0], standing.sender, standing.token, standing.answers
        game = token.game if token else None
        seen = answers.position if answers and answers.game == game else None
        if standing.answers_unknown:
            seen = 0  # before every position, so that it plays no move
        parent = "".join(mail.ids("message-id")[:1])
        if token and not standing.verified:
            via = Via(parent, "replaced", game, seen)
        else:
            now = self._store.token(token.secret) if token else None
            via = Via(parent, "shown" if now and now.state == "revoked" else "")
        return Message(
            id,
            Address("mail", sender),
            name if name and "@" not in name else sender.partition("@")[0],
            without_secrets(reading.text, self._settings.address),
            private=standing.private,
            verified=standing.verified,
            game=game if standing.verified else None,
            seen=seen if standing.verified else None,
            reply_via=via.encode(),
            files=tuple(mail.files),
            misaddressed=standing.misaddressed,
        )

    def _exchange(self, message: Message) -> str:
        """Names a run of mails in which nothing moves on. Forged ones cannot use up a player's own."""
        if not message.verified:
            return _digest(message.sender.id)
        progress = self._store.progress(message.sender.id, message.game)
        return _digest(f"{message.sender.id} {message.game} {progress}")

    def _excess(self, message: Message, exchange: str, words: str) -> int:
        """Zero for the first mail past a limit, which alone is answered."""
        total, alike = self._store.count_received(exchange, words, time.time() - DAY)
        return max(total - (MAX_IN_ONE_POSITION if message.verified else MAX_UNVERIFIED), alike - MAX_ALIKE)


def _refused(message: Message, why: str, subject: str = "") -> Message:
    """The moderator answers it, through the outbox. A stranger's subject may show that it is no spam."""
    text = "" if message.verified else subject
    return structs.replace(message, text=text, files=(), refusal=f"Nothing in your mail was played, because {why}.")


def _identity(mail: Mail, data: bytes) -> str:
    """The same for every copy of a mail, whichever servers it came through."""
    if named := mail.header("message-id").strip("<> "):
        return f"mail:{_digest(f'{mail.author[1]} {named}')}"
    headers = [mail.header(name) for name in ("from", "to", "date", "subject", "in-reply-to")]
    return f"mail:{_digest(repr((headers, mail.plain, mail.html) if mail.header('date') else data))}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:24]
