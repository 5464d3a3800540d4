"""What a channel does for the bot, and what it may ask of it."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from bot.messages import Address, File, Message, Notice


class TryLater(Exception):
    """The notice was not sent, but may be in `seconds`, or else after the usual pause."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class HeldBack(TryLater):
    """Only this kind of notice must wait, as under a daily quota. A more urgent one may go first."""


class Refused(TryLater):
    """The service is up, but refuses this destination for now. If that lasts, its readers are told another way."""


class Undeliverable(Exception):
    """The destination refuses notices, and trying again will not help."""


class Finding(Struct, frozen=True):
    """One line of `turntable doctor`."""

    ok: bool
    text: str


class Desk(Protocol):
    """The moderator, as a channel sees it."""

    async def receive(self, message: Message) -> None:
        """Return once the message and its notices are committed. If this raises, hand it in again later."""

    async def suggest(self, sender: Address, place: Address | None, typed: str) -> list[str]:
        """Orders that are legal for the sender now and fit what has been typed so far."""

    async def unreachable(self, address: Address, reason: str) -> None:
        """Pause an address that bounces, and tell its tables."""

    async def shut_out(self, notice: Notice) -> None:
        """Tell a game that one of its notices keeps being refused."""


class Channel(Protocol):
    async def listen(self, desk: Desk) -> None:
        """Hand in messages until cancelled, reconnecting as often as it takes."""

    async def send(self, notice: Notice, files: Sequence[File], retry: bool) -> None:
        """Deliver a notice, or raise TryLater or Undeliverable. With `retry`, it may have gone out before."""

    async def check(self) -> list[Finding]:
        """Try the service with the present settings, and say what to fix."""
