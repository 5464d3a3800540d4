"""A stand-in for Discord on loopback, for the unmodified discord.py client in this process or another.

    async with DiscordServer() as server:          # server.settings is the [discord] table of the settings
        ann = server.person("Ann")
        await server.connected()
        await ann.order("new 1830")                # also say, tell, slash, press, complete and edit
        post = await server.expect(lambda post: ann.id in post.pings)

People can go on writing while it is stopped, and nothing that was posted is forgotten. Leaving the block fails the
test if the bot ever sent a request that is beyond Discord's limits.
"""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.servers.discord_limits import schema_faults
from tests.servers.discord_routes import INVALID_BODY, ROUTES, Refusal, refuse_if
from tests.servers.discord_world import DIRECT, LONG_AGO, TEXT, THREAD, Channel, Interaction, Person

TOKEN = "stand-in-token"
DISCORD_EPOCH = 1420070400000
MESSAGE_CONTENT = 1 << 15
MEMBER = {"roles": [], "joined_at": LONG_AGO, "flags": 0}


@dataclass
class Call:
    method: str
    path: str
    query: dict
    body: object = None
    files: dict = field(default_factory=dict)


@dataclass
class Fault:
    request: str
    status: int
    code: int
    times: int
    afterwards: bool
    retry_after: float
    everywhere: bool


@dataclass
class Session:
    id: str
    intents: int
    socket: web.WebSocketResponse
    events: list = field(default_factory=list)


class DiscordServer:
    def __init__(self, content_intent=False, check_schema=True):
        self.content_intent = content_intent  # switched on in the developer portal
        self.check_schema = check_schema  # costs some milliseconds a request
        self.permissions = 8  # of the bot's role, Administrator at first; 0 if it is in no server
        self.nonce_seconds = 120
        self.deadline = 3  # for the first answer to an interaction
        self.gateway_up = True
        self.gateway_drops = False  # it accepts each connection, and closes it at the first word
        self.guild_delay = 0  # seconds between READY and the server's own GUILD_CREATE
        self.threads_full = False  # no thread can be made or woken
        self.harmful = ""  # a post with these words is blocked by the link filter
        self.delay = 0  # seconds added to each request
        self.missing = None  # a pattern for "METHOD /path": routes that answer a bare 404
        self.port = self.sessions = self.connections = self._last_id = 0
        self.people, self.channels, self.commands, self.interactions, self.nonces, self._files = {}, {}, {}, {}, {}, {}
        self.posts = []  # the bot's, ephemeral ones included
        self.calls, self.violations, self._faults = [], [], []
        self._session = self._runner = None
        self._sockets, self._late_guilds = set(), set()
        self.guild, self.bot_role = self.new_id(), self.new_id()
        self.bot = self.person("Turntable", bot=True)
        self.channel = self.add_channel("games")

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        assert not self.violations, self.violations

    async def start(self):
        """Listen, on the same port as before if it has run before."""
        app = web.Application(client_max_size=64 * 2**20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{id}", self._file)
        app.router.add_route("*", "/api/v10{path:.*}", self._rest)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, reuse_address=True).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        if runner := self._runner:
            self._runner = None
            for task in self._late_guilds:
                task.cancel()
            for site in list(runner.sites):
                await site.stop()
            await self.drop(resumable=False)
            await runner.cleanup()

    @property
    def settings(self):
        host = f"127.0.0.1:{self.port}"
        return {"token": TOKEN, "api_url": f"http://{host}/api/v10", "gateway_url": f"ws://{host}/gateway"}

    # Setting the scene

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH) << 22)
        return self._last_id

    def person(self, name, bot=False):
        person = Person(self, self.new_id(), name, bot)
        self.people[person.id] = person
        return person

    def add_channel(self, name, type=TEXT, archived=False, **details):
        channel = Channel(self.new_id(), name, type, **details)
        channel.archived = archived
        self.channels[channel.id] = channel
        return channel

    def delete(self, channel):
        del self.channels[channel.id]

    @property
    def threads(self):
        return [channel for channel in self.channels.values() if channel.type == THREAD]

    # Faults

    def fail(
        self,
        request="POST /channels/.*/messages",
        status=503,
        code=0,
        times=1,
        afterwards=False,
        retry_after=0.05,
        everywhere=False,
    ):
        """Spoil the next requests that match "METHOD /path". With `afterwards` they take effect all the same.

        A 429 with `everywhere` is a global one.
        """
        self._faults.append(Fault(request, status, code, times, afterwards, retry_after, everywhere))

    async def drop(self, resumable=True, code=None):
        """Cut the gateway. If it is resumable, what happens meanwhile is replayed."""
        if not resumable:
            self._session = None
        for socket in list(self._sockets):
            await socket.close(code=code or (4000 if resumable else 1000))

    # Waiting

    async def until(self, condition, timeout=10):
        deadline = time.monotonic() + timeout
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Waited in vain. The last posts: {self.posts[-3:]} {self.violations}"
            await asyncio.sleep(0.005)
        return result

    @property
    def online(self):
        return bool(self._session and self._session.socket in self._sockets and not self._session.socket.closed)

    async def connected(self, timeout=30):
        await self.until(lambda: self.online, timeout)

    async def expect(self, wanted, after=None, timeout=10):
        """The bot's first post that `wanted` accepts, or that has that text, later than the post or interaction."""
        fits = wanted if callable(wanted) else lambda post: wanted in post.text
        since = after.id if after else 0
        return await self.until(lambda: next((p for p in self.posts if p.id > since and fits(p)), None), timeout)

    # Events

    async def publish(self, post):
        if post.author is self.bot:
            self.posts.append(post)
        if not post.only_for:
            post.channel.archived = False
            post.channel.posts.append(post)
            await self.deliver(post)
        return post

    async def deliver(self, post, event="MESSAGE_CREATE"):
        """Push a post to the bot. Call it again for a second delivery."""
        if self._session and not post.channel.forbids("view"):
            data = self.message(post, bool(self._session.intents & MESSAGE_CONTENT))
            if post.channel.type != DIRECT:
                data |= {"guild_id": str(self.guild), "member": MEMBER}
            await self.dispatch(event, data | {"nonce": post.body.get("nonce")})

    async def interact(self, person, channel, kind, data, post=None):
        """Returns once the bot has acknowledged it or the deadline has passed: see `acknowledged.is_set()`."""
        interaction = Interaction(self.new_id(), person, channel)
        self.interactions[interaction.id] = interaction
        event = {"id": str(interaction.id), "application_id": str(self.bot.id), "type": kind, "data": data}
        event |= {"token": f"token-{interaction.id}", "version": 1, "attachment_size_limit": 10 * 2**20}
        event |= {"channel": channel.json(self.guild)} | ({"message": self.message(post)} if post else {})
        member = {"guild_id": str(self.guild), "member": MEMBER | {"user": person.json(), "permissions": "0"}}
        await self.dispatch(
            "INTERACTION_CREATE", event | ({"user": person.json()} if channel.type == DIRECT else member)
        )
        with suppress(TimeoutError):
            await asyncio.wait_for(interaction.acknowledged.wait(), self.deadline)
        return interaction

    async def dispatch(self, name, data):
        if session := self._session:
            session.events.append({"op": 0, "t": name, "s": len(session.events) + 1, "d": data})
            with suppress(ConnectionError):
                await session.socket.send_json(session.events[-1])

    def message(self, post, intent=None, nested=False):
        """A post as the bot may see it: blank, without the intent, unless it is meant for the bot."""
        named = post.named | ({post.reply_to.author.id} if post.reply_to and post.pings_author else set())
        shown = self.content_intent if intent is None else intent
        shown = shown or post.channel.type == DIRECT or post.author is self.bot or self.bot.id in named
        data = {"id": str(post.id), "channel_id": str(post.channel.id), "type": 19 if post.reply_to else 0}
        data |= {"author": post.author.json(), "content": post.text if shown else "", "pinned": post.pinned}
        data["mentions"] = [self.people[who].json() for who in named if who in self.people]
        data["mention_roles"] = re.findall(r"<@&(\d+)>", post.text)
        data["attachments"] = [self.attachment(name, content) for name, content in post.files.items() if shown]
        data["edited_timestamp"] = LONG_AGO if post.edited else None
        data |= {key: post.body.get(key) or [] for key in ("components", "embeds")}
        if post.reply_to and not nested:
            data["message_reference"] = {"message_id": str(post.reply_to.id), "channel_id": str(post.channel.id)}
            data["referenced_message"] = self.message(post.reply_to, intent, nested=True)
        return data

    def attachment(self, name, content):
        number = str(id(content))
        self._files[number] = content
        url = f"http://127.0.0.1:{self.port}/files/{number}"
        return {"id": number, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    # Serving

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _rest(self, request):
        try:
            call = await _read(request)
        except (ConnectionError, ValueError):  # the bot died in mid-request
            return web.Response(status=400)
        line = f"{call.method} {call.path}"
        self.calls.append(line)
        if self.delay:
            await asyncio.sleep(self.delay)
        fault = next((each for each in self._faults if each.times and re.fullmatch(each.request, line)), None)
        try:
            if fault:
                fault.times -= 1
                if fault.afterwards:
                    await self._answer(call, request)
                body = {"code": fault.code, "message": "Fault", "retry_after": fault.retry_after}
                return _json(body | {"global": fault.everywhere}, fault.status)
            result = await self._answer(call, request)
        except Refusal as refusal:
            if refusal.code == INVALID_BODY:
                self.violations.append(f"{line}: {refusal.message}")
            return _json({"code": refusal.code, "message": refusal.message}, refusal.status)
        return web.Response(status=204) if result is None else _json(result)

    async def _answer(self, call, request):
        refuse_if("/token-" not in call.path and request.headers.get("Authorization") != f"Bot {TOKEN}", 401, 0)
        refuse_if(self.missing and re.fullmatch(self.missing, f"{call.method} {call.path}"), 404, 0)
        for method, pattern, handler in ROUTES:
            if method == call.method and (found := pattern.fullmatch(call.path)):
                if self.check_schema and call.body is not None:
                    faults = schema_faults(call.method, call.path, call.body)
                    refuse_if(faults, 400, INVALID_BODY, ", ".join(faults))
                return await handler(self, call, *found.groups())
        raise Refusal(404, 0)

    async def _gateway(self, request):
        if not self.gateway_up:
            return web.Response(status=503)
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        self._sockets.add(socket)
        self.connections += 1
        try:
            with suppress(ConnectionError):
                await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    if frame.type == WSMsgType.TEXT:
                        await self._frame(socket, **frame.json())
        finally:
            self._sockets.discard(socket)
        return socket

    async def _frame(self, socket, op, d):
        if op == 1:
            await asyncio.sleep(0.02)  # discord.py takes an answer that comes at once for a late one, and warns
            await socket.send_json({"op": 11})
        elif self.gateway_drops:
            await socket.close(code=4000)
        elif op == 2 and d["token"] != TOKEN:
            await socket.close(code=4004)
        elif op == 2 and d["intents"] & MESSAGE_CONTENT and not self.content_intent:
            await socket.close(code=4014)
        elif op == 2:
            await self._identify(socket, d["intents"])
        elif op == 6 and self._session and self._session.id == d["session_id"]:
            self._session.socket = socket
            for event in self._session.events[d["seq"] :]:
                await socket.send_json(event)
            await self.dispatch("RESUMED", {})
        elif op == 6:
            await socket.send_json({"op": 9, "d": False})

    async def _identify(self, socket, intents):
        self.sessions += 1
        self._session = Session(str(self.new_id()), intents, socket)
        guild = {"id": str(self.guild), "unavailable": True}
        ready = {"user": self.bot.json(), "guilds": [guild], "session_id": self._session.id}
        ready |= {
            "resume_gateway_url": self.settings["gateway_url"],
            "application": {"id": str(self.bot.id), "flags": 0},
        }
        await self.dispatch("READY", ready)
        if self.guild_delay:
            self._late_guilds.add(asyncio.create_task(self._send_guild(guild, self._session)))
        else:
            await self._send_guild(guild, self._session)

    async def _send_guild(self, guild, session):
        if self.guild_delay:
            await asyncio.sleep(self.guild_delay)
        if session is not self._session:
            return
        everyone = {"id": str(self.guild), "name": "@everyone", "permissions": str(self.permissions)}
        own = {"id": str(self.bot_role), "name": "Turntable", "permissions": "0", "tags": {"bot_id": str(self.bot.id)}}
        guild = guild | {"name": "Club", "unavailable": False, "owner_id": "1", "member_count": len(self.people)}
        guild |= {"roles": [everyone, own], "members": [MEMBER | {"user": self.bot.json()}]}
        guild["channels"] = [c.json(self.guild) for c in self.channels.values() if c.type not in (DIRECT, THREAD)]
        guild["threads"] = [thread.json(self.guild) for thread in self.threads if not thread.archived]
        await self.dispatch("GUILD_CREATE", guild)


async def _read(request):
    call = Call(request.method, request.match_info["path"], dict(request.query))
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            data = bytes(await part.read())
            if part.filename:
                call.files[part.filename] = data
            else:
                call.body = json.loads(data)
    elif request.content_type == "application/x-www-form-urlencoded":
        call.body = json.loads((await request.post())["payload_json"])
    elif data := await request.read():
        call.body = json.loads(data)
    return call


def _json(body, status=200):
    """discord.py wants no charset in the type, and waits out a 429 only if it has a Via header."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", "Via": "1.1 google"}
    )
