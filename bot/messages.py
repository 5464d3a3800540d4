"""What passes between the channels and the moderator: messages in, notices out."""

import re
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

from renderers.text.document import Block

ChannelName = Literal["discord", "mail", "terminal"]
_PLAIN = str.maketrans({"“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "`": None})
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


class Address(Struct, frozen=True):
    """A person, or a place that a whole table reads: a Discord channel or thread, a mailing list."""

    channel: ChannelName
    id: str  # a Discord id, a mail address in lower case, or a name at the terminal
    public: bool = False


class File(Struct, frozen=True):
    name: str
    data: bytes
    alt: str = ""


class Mention(Struct, frozen=True):
    """Somebody named in a message, where the text has `@name`."""

    name: str
    address: Address


class Message(Struct, frozen=True):
    id: str  # the same at every delivery, so that a second one plays nothing
    sender: Address
    name: str  # what the sender calls themselves; never proof of who they are
    text: str  # only what was newly written
    place: Address | None = None  # the Discord channel or thread that it was sent in
    private: bool = True  # no other player can read it
    verified: bool = True  # false for mail without the sender's secret reply address
    game: int | None = None  # named by the reply address or the button
    seen: int | None = None  # the `position` of the notice that it answers
    typed: bool = True  # false for a button or a menu, which never ends a turn by itself
    reply_via: str = ""  # the channel's own note of how to answer, handed back in the reply
    mentions: tuple[Mention, ...] = ()
    files: tuple[File, ...] = ()
    chat: bool = False  # typed in a chat, where a refusal that has just been given need not be repeated
    misaddressed: bool = False  # a mail whose only secret was sent to another address
    refusal: str = ""  # why the channel could not read it; the moderator answers with this, and does nothing else


class Button(Struct, frozen=True):
    """A common move. Pressing it sends `order` as a message."""

    label: str
    order: str
    menu: str = ""  # buttons that share a menu are shown as one list


NoticeKind = Literal[
    "turn",  # it is the reader's move
    "reply",  # the answer to the reader's own message
    "report",  # what happened, for the table or a player who follows every turn
    "reminder",
    "invitation",
    "status",  # replaces the table's pinned summary
]


class Notice(Struct, frozen=True):
    id: str  # stable across retries: the root of its Message-ID or nonce
    to: Address
    kind: NoticeKind
    subject: str  # the game, the round and who acts
    body: list[Block]
    game: int | None = None
    game_name: str = ""  # never changes, so it can name a thread
    position: int | None = None  # the entry of the game's history that it shows
    ping: tuple[Address, ...] = ()  # who is awaited; only they may press the buttons
    buttons: tuple[Button, ...] = ()
    reply_via: str = ""
    fallback: Address | None = None  # where to say "I could not write to you", and nothing more
    topic: str = ""  # for a subject line, as its reader sees the game: "Your turn: PRR, OR 2.1"


def tidy(text: str) -> str:
    """The same words, without what keyboards and mail programs add."""
    lines = normalize("NFC", _INVISIBLE.sub("", text)).translate(_PLAIN).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()
