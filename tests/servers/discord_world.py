"""The people, channels and posts of the stand-in for Discord, and how each looks in Discord's JSON."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

TEXT, DIRECT, THREAD, FORUM = 0, 1, 11, 15
LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass(eq=False)
class Channel:
    id: int
    name: str
    type: int = TEXT
    parent: "Channel | None" = field(default=None, repr=False)
    person: "Person | None" = field(default=None, repr=False)  # whose direct messages, or who made the thread
    archived_at: str | None = None  # set through `archived`
    private: bool = False
    locked: bool = False
    needs_tag: bool = False
    denied: set = field(default_factory=set)  # of "view", "send", "files", "history", "threads" and "pin"
    posts: list = field(default_factory=list, repr=False)

    @property
    def archived(self):
        return self.archived_at is not None

    @archived.setter
    def archived(self, archived):
        self.archived_at = datetime.now(UTC).isoformat(timespec="microseconds") if archived else None

    def forbids(self, permission):
        return permission in self.denied or bool(self.parent and self.parent.forbids(permission))

    def json(self, guild):
        data = {"id": str(self.id), "type": self.type}
        data["last_message_id"] = str(self.posts[-1].id) if self.posts else None
        if self.type == DIRECT:
            return data | {"recipients": [self.person.json()]}
        data |= {"guild_id": str(guild), "name": self.name}
        if self.type != THREAD:
            tags = [{"id": "7", "name": "Games", "moderated": False, "emoji_id": None, "emoji_name": None}]
            return data | {
                "position": 0,
                "permission_overwrites": [],
                "flags": 16 * self.needs_tag,
                "available_tags": tags,
            }
        state = {"archived": self.archived, "locked": self.locked, "auto_archive_duration": 10080}
        data |= {"parent_id": str(self.parent.id), "owner_id": str(self.person.id), "message_count": 0}
        return data | {
            "member_count": 1,
            "thread_metadata": state | {"archive_timestamp": self.archived_at or LONG_AGO},
        }


@dataclass(eq=False)
class Post:
    id: int
    channel: Channel
    author: "Person"
    text: str = ""
    files: dict = field(default_factory=dict, repr=False)  # name: bytes
    body: dict = field(default_factory=dict, repr=False)  # the request that the bot made
    only_for: "Person | None" = None  # an ephemeral answer
    reply_to: "Post | None" = field(default=None, repr=False)
    pings_author: bool = False  # of the post that it replies to
    edited: bool = False
    pinned: bool = False
    made: float = field(default_factory=time.monotonic, repr=False)

    @property
    def named(self):
        return {int(who) for who in re.findall(r"<@!?(\d+)>", self.text)}

    @property
    def pings(self):
        """The ids of those whose phones ring, and "everyone"."""
        allowed = self.body.get("allowed_mentions", {"parse": ["users", "everyone"]})
        kinds = allowed.get("parse", [])
        people = self.named if "users" in kinds else self.named & set(map(int, allowed.get("users", [])))
        return people | ({"everyone"} if "everyone" in kinds and re.search("@everyone|@here", self.text) else set())

    @property
    def buttons(self):
        """The interaction's data for each label, be it on a button or in a menu."""
        found = {}
        for item in (item for row in self.body.get("components") or [] for item in row["components"]):
            data = {"custom_id": item["custom_id"], "component_type": item["type"]}
            found |= {option["label"]: data | {"values": [option["value"]]} for option in item.get("options", [])}
            found |= {item["label"]: data} if "label" in item else {}
        return found


@dataclass(eq=False)
class Interaction:
    id: int
    person: "Person"
    channel: Channel
    made: float = field(default_factory=time.monotonic)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    ephemeral: bool = False
    expired: bool = False
    thinking: bool = False  # from the defer until the original response is edited
    choices: list = field(default_factory=list)
    answers: list = field(default_factory=list)

    async def answer(self, timeout=10):
        await self.person.server.until(lambda: self.answers, timeout)
        return self.answers[0]


@dataclass(eq=False)
class Person:
    """Somebody using Discord's own app. `channel` is the server's first channel unless given."""

    server: object = field(repr=False)
    id: int
    name: str
    bot: bool = False
    dms_open: bool = True

    def json(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}

    @property
    def mention(self):
        return f"<@{self.id}>"

    @property
    def direct(self):
        """The direct messages between this person and the bot."""
        known = (each for each in self.server.channels.values() if each.type == DIRECT and each.person is self)
        return next(known, None) or self.server.add_channel(self.name, DIRECT, person=self)

    async def say(self, text, channel=None, reply_to=None, ping=True, files=None):
        channel = channel or (reply_to.channel if reply_to else self.server.channel)
        post = Post(self.server.new_id(), channel, self, text, files or {}, reply_to=reply_to, pings_author=ping)
        return await self.server.publish(post)

    async def order(self, text, channel=None, **options):
        """A message that mentions the bot, and so needs no intent."""
        return await self.say(f"{self.server.bot.mention} {text}", channel, **options)

    async def tell(self, text, **options):
        return await self.say(text, self.direct, **options)

    async def edit(self, post, text):
        post.text, post.edited = text, True
        await self.server.deliver(post, "MESSAGE_UPDATE")

    async def slash(self, command, channel=None, files=None, **options):
        data = self._command(command, options)
        for name, content in (files or {}).items():
            file = self.server.attachment(name, content)
            data["options"].append({"name": "file", "type": 11, "value": file["id"]})
            data["resolved"] = {"attachments": {file["id"]: file}}
        return await self.server.interact(self, channel or self.server.channel, 2, data)

    async def complete(self, command, channel=None, **options):
        """What autocomplete offers."""
        data = self._command(command, options, focused=True)
        return (await self.server.interact(self, channel or self.server.channel, 4, data)).choices

    async def press(self, post, label):
        return await self.server.interact(self, post.channel, 3, post.buttons[label], post)

    def _command(self, name, options, **extra):
        command = self.server.commands[name]
        assert set(options) <= {option["name"] for option in command["options"]}, f"/{name} has no such option"
        given = [{"name": option, "type": 3, "value": value, **extra} for option, value in options.items()]
        return {"id": command["id"], "name": name, "type": 1, "options": given}
