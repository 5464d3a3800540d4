"""Sending a notice: its secret reply address, its place in the game's thread, and the day's quota."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Literal

import msgspec
from msgspec import Struct, structs

from bot.channels.channel import HeldBack, Refused, TryLater, Undeliverable
from bot.channels.mail.addresses import as_message_id, new_secret, on_the_wire, tag_of, with_tag
from bot.channels.mail.compose import Envelope, compose, plain_text
from bot.channels.mail.sending import Sending
from bot.channels.mail.wire.smtp import Blocked, Post, TooLarge
from bot.messages import File, Notice
from bot.store.mail import MailStore, SentMail, Token
from config.mail import MailSettings
from renderers.text.document import Paragraph

DAY = 24 * 3600
KEEP_TEXT = 30 * DAY  # to know it again in a quote
SHARE_OF_QUOTA = {"turn": 1.0, "reply": 0.9}  # the other kinds stop at 0.8

REMARKS = {
    "shown": "Your mail showed your secret reply address to others, so I have replaced it. From now on, answer "
    "this mail or a later one.",
    "replaced": "You answered a mail whose secret reply address was seen by others, and no longer works. "
    "Answer this one instead.",
}


class Via(Struct, frozen=True, omit_defaults=True):
    """What the answer to a mail needs to know of it. It travels as `reply_via`."""

    parent: str = ""
    remark: str = ""
    game: int | None = None  # where the moderator was not told, as the reply address no longer counted
    position: int | None = None

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def decode(cls, text: str) -> "Via":
        try:
            return msgspec.json.decode(text, type=cls)
        except msgspec.DecodeError:
            return cls()


class Outgoing:
    def __init__(
        self, settings: MailSettings, store: MailStore, post: Post, clock: Callable[[], float] = time.time
    ) -> None:
        self._settings, self._store, self._post = settings, store, post
        self._under_way = 0
        self.sending = Sending(store, clock)

    async def send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
        recipient = on_the_wire(notice.to.id)
        if not recipient or tag_of(notice.to.id, self._settings.address) is not None:
            raise Undeliverable("that is not an address that I can write to")
        earlier = self._store.sent_for(notice.id, notice.to.id)
        if retry and earlier and earlier.sent_at:
            return
        self._hold_to_quota(notice)
        via = Via.decode(notice.reply_via)
        notice = _with_remark(notice, via)
        if not notice.game_name and (last := self._store.last_sent(notice.to.id, notice.game)):
            notice = structs.replace(notice, game_name=last.game_name)
        envelope = self._envelope(notice, recipient, earlier, via)
        self._under_way += 1
        if files and earlier and earlier.blame == "size":
            notice, files = _with_apology(notice), ()
        try:
            await self._deliver(notice, files, envelope)
        except Blocked as error:
            self.sending.refused(str(error))
            raise
        finally:
            self._under_way -= 1
        self._store.mark_sent(envelope.message_id, time.time())
        self._store.forget_texts(time.time() - KEEP_TEXT)
        self.sending.taken()

    async def _deliver(self, notice: Notice, files: Sequence[File], envelope: Envelope) -> None:
        try:
            await self._post.deliver(envelope.recipient, await asyncio.to_thread(compose, notice, files, envelope))
        except TooLarge as error:
            if not files:
                raise Refused(str(error)) from None
            await self._deliver(_with_apology(notice), (), envelope)

    def _hold_to_quota(self, notice: Notice) -> None:
        if quota := self._settings.daily_quota:
            room = max(1, int(quota * SHARE_OF_QUOTA.get(notice.kind, 0.8))) - self._under_way
            if room < 1:
                raise TryLater("the day's mail quota is nearly used up")
            oldest = self._store.time_of_nth_latest(room)
            if oldest and (wait := oldest + DAY - time.time()) > 0:
                raise HeldBack(f"the day's mail quota has no room for a {notice.kind} notice", wait)

    def _envelope(self, notice: Notice, recipient: str, earlier: SentMail | None, via: Via) -> Envelope:
        """The mail is recorded before it leaves, so that a reply or a bounce finds it even after a crash."""
        own, address = self._settings.address, notice.to.id
        secret = "" if notice.to.public else self._secret(address, notice.game, "reply")
        message_id = earlier.message_id if earlier else as_message_id(new_secret(), own)
        ends = self._store.first_sent(address, notice.game), self._store.last_sent(address, notice.game)
        thread = [*(mail.message_id for mail in ends if mail and notice.game is not None), via.parent]
        text = plain_text(notice)
        mail = SentMail(message_id, notice.id, address, notice.game, notice.game_name, notice.position, secret, text)
        if earlier:
            mail = structs.replace(mail, returns=earlier.returns, blame=earlier.blame)
        self._store.save_sent(mail)
        reply_to = unsubscribe = ""
        if secret:
            stop = self._secret(address, None, "stop")
            if self._settings.plus_addresses:
                reply_to, unsubscribe = with_tag(own, secret), f"mailto:{with_tag(own, stop)}?subject=stop"
            else:
                unsubscribe = f"mailto:{own}?subject=stop%20{stop}"
        ancestors = tuple(dict.fromkeys(id for id in thread if id and id != message_id))
        return Envelope(self._settings.name, own, recipient, message_id, reply_to, unsubscribe, ancestors)

    def _secret(self, address: str, game: int | None, purpose: Literal["reply", "stop"]) -> str:
        token = self._store.current_token(address, game, purpose)
        if not token:
            self._store.save_token(token := Token(new_secret(), address, game, purpose))
        return token.secret


def _with_apology(notice: Notice) -> Notice:
    apology = Paragraph("The mail server would not take this mail's pictures and files.")
    return structs.replace(notice, body=[apology, *notice.body])


def _with_remark(notice: Notice, via: Via) -> Notice:
    if notice.to.public or via.remark not in REMARKS:
        return notice
    if notice.game is None:
        notice = structs.replace(notice, game=via.game, position=via.position)
    return structs.replace(notice, body=[Paragraph(REMARKS[via.remark]), *notice.body])
