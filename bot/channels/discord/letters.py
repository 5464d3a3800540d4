"""What somebody wrote in Discord, and how it becomes a Message."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple, Self

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.channels.discord.api import patiently, unless_refused
from bot.messages import Address, File, Mention, Message
from bot.store.discord import DiscordStore, Sent
from renderers.text.markdown import BREAK

MOST_BYTES = 10 * 2**20  # all the files of one message
MEDIA = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".mp4", ".mov", ".webm", ".mp3", ".ogg"}
MENTION = re.compile(r"<@!?(\d+)>")
PREFIX = re.compile(r"^!(?=[ \t]*[\w+`-])")
HIDDEN_REPLY = "Discord hid that reply from me, so nothing was played. Reply with the ping on, or use /do."
HIDDEN_BY_ROLE = (
    "You picked my role, and Discord hides such a message from me, so nothing was played. "
    "After typing @, pick the entry with my picture and the APP tag. Or reply to my notice, or use /do."
)


class Unreadable(Exception):
    """The message cannot be handed in. The text tells its sender why."""


class Origin(NamedTuple):
    """What a reply answers: the meaning of `reply_via`."""

    interaction: bool
    channel: int
    id: int

    def __str__(self) -> str:
        return f"{'interaction' if self.interaction else 'message'}:{self.channel}:{self.id}"

    @classmethod
    def parse(cls, reply_via: str) -> Self | None:
        found = re.fullmatch(r"(interaction|message):(\d+):(\d+)", reply_via)
        return cls(found[1] == "interaction", int(found[2]), int(found[3])) if found else None


class Attachment(Struct, frozen=True):
    name: str
    size: int
    url: str


class Letter(Struct, frozen=True):
    """A message as it arrived: its mentions still ids, its files still links."""

    message: Message
    names: dict[int, str] = {}
    attachments: list[Attachment] = []
    by_role: bool = False  # it mentions the bot's role


def envelope(
    store: DiscordStore, origin: Origin, author: discord.abc.User, text: str, direct: bool, answers: Sent | None = None
) -> Message:
    home = store.home_in(origin.channel)
    game = home.game if home else None
    if answers and answers.game is not None:
        game = answers.game
    return Message(
        id=f"discord:{origin.id}",
        sender=Address("discord", str(author.id)),
        name=author.display_name,
        text=text,
        place=None if direct else Address("discord", str(home.place if home else origin.channel), public=True),
        private=direct or origin.interaction,
        game=game,
        seen=answers.position if answers else None,
        reply_via=str(origin),
        chat=not origin.interaction,
    )


def typed_letter(
    store: DiscordStore, message: discord.Message, me: int, roles: set[int], direct: bool
) -> Letter | None:
    """None for chat that is not meant for the bot. `roles` are those that Discord made in the bot's name."""
    if message.author.bot or message.type not in (discord.MessageType.default, discord.MessageType.reply):
        return None
    link = message.reference
    if link and link.type is discord.MessageReferenceType.forward:
        return None
    answers = store.notice_in(link.message_id) if link and link.message_id else None
    to_us = bool(answers or (link and isinstance(link.resolved, discord.Message) and link.resolved.author.id == me))
    calls = "|".join([f"<@!?{me}>", *(f"<@&{role}>" for role in roles)])
    text, called = re.subn(rf"(?:{calls})[,:]?[ \t]*", "", message.content)
    text, prefixed = PREFIX.subn("", text.strip())
    by_role = any(role.id in roles for role in message.role_mentions)  # this shows even where the text is hidden
    if not (direct or to_us or called or prefixed or by_role):
        return None
    if not text and not message.attachments:
        if message.stickers or (direct and not called):
            return None
        text = "help" if called else ""
    origin = Origin(False, message.channel.id, message.id)
    written = envelope(store, origin, message.author, text, direct, answers)
    if to_us and link and _is_forgotten(store, link):
        written = replace(written, seen=0)
    return Letter(
        written,
        {user.id: user.display_name for user in message.mentions},
        [Attachment(each.filename, each.size, each.url) for each in message.attachments],
        by_role,
    )


def _is_forgotten(store: DiscordStore, link: discord.MessageReference) -> bool:
    """A post of ours that is newer than a restored backup shows a position that we do not have."""
    opens_the_forum_post = link.message_id == link.channel_id
    return not opens_the_forum_post and not store.is_post(link.message_id or 0)


async def open_letter(api: discord.Client, letter: Letter) -> Message:
    if not letter.message.text and not letter.attachments:
        raise Unreadable(HIDDEN_BY_ROLE if letter.by_role else HIDDEN_REPLY)
    mentions: dict[int, Mention] = {}
    for who in dict.fromkeys(map(int, MENTION.findall(letter.message.text)[:50])):
        name = letter.names.get(who) or await _name_of(api, who)
        taken = [mention.name for mention in mentions.values()]
        mentions[who] = Mention(_one_word(name, taken), Address("discord", str(who)))
    text = MENTION.sub(
        lambda at: f"@{mentions[int(at[1])].name}" if int(at[1]) in mentions else at[0], letter.message.text
    )
    files = await _download(api, letter.attachments)
    return replace(letter.message, text=_unmarked(text), mentions=tuple(mentions.values()), files=files)


async def _name_of(api: discord.Client, who: int) -> str:
    user = await patiently(lambda: unless_refused(api.fetch_user(who)))
    return user.display_name if user else ""


def _one_word(name: str, taken: Iterable[str]) -> str:
    """A nickname such as "Bob, pass" must not add an order to somebody else's message."""
    word = "_".join(re.findall(r"\w+", name)) or "Player"
    others = {each.casefold() for each in taken}
    return next(each for n in range(1, 99) if (each := f"{word}{n if n > 1 else ''}").casefold() not in others)


def _unmarked(text: str) -> str:
    """Orders copied from a notice may come as code. Everything after `>>> ` is a quotation."""
    text = re.sub(rf"`+|{BREAK}", "", text)
    own, *quoted = re.split(r"^>>> ", text, maxsplit=1, flags=re.MULTILINE)
    return (own + "".join(f"> {line}\n" for block in quoted for line in block.splitlines())).strip()


async def _download(api: discord.Client, attachments: list[Attachment]) -> tuple[File, ...]:
    wanted = [each for each in attachments if PurePath(each.name).suffix.lower() not in MEDIA]
    if sum(each.size for each in wanted) > MOST_BYTES:
        raise Unreadable(f"I take at most {MOST_BYTES // 2**20} MB of files in a message, so nothing was played.")
    return tuple([await _fetch(api, each) for each in wanted])


async def _fetch(api: discord.Client, attachment: Attachment) -> File:
    async def fetch() -> bytes | None:
        try:
            return await unless_refused(api.http.get_from_cdn(attachment.url))
        except discord.Forbidden:  # the link has expired
            return None

    data = await patiently(fetch)
    if data is None:
        raise Unreadable(f"I could not fetch {attachment.name}, so nothing was played. Please send it again.")
    return File(attachment.name, data)
