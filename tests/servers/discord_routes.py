"""The stand-in's REST API: a function for each route, with the refusals that Discord documents."""

import re
import time

from tests.servers.discord_limits import message_faults
from tests.servers.discord_world import DIRECT, FORUM, THREAD, Post

ROUTES = []
INVALID_BODY = 50035


class Refusal(Exception):
    def __init__(self, status, code, message="Refused"):
        self.status, self.code, self.message = status, code, message


def route(method, pattern):
    def register(function):
        ROUTES.append((method, re.compile(pattern), function))
        return function

    return register


def refuse_if(condition, status, code, message="Refused"):
    if condition:
        raise Refusal(status, code, message)


def visible(server, channel_id):
    channel = server.channels.get(int(channel_id))
    refuse_if(channel is None, 404, 10003)
    refuse_if(channel.forbids("view"), 403, 50001)
    return channel


def find(channel, post_id):
    post = next((post for post in channel.posts if post.id == int(post_id)), None)
    refuse_if(post is None, 404, 10008)
    return post


def within_limits(body, files, edit=False):
    faults = message_faults(body, files, edit)
    refuse_if(faults, 400, INVALID_BODY, ", ".join(faults))


def written(server, channel, body, files):
    within_limits(body, files)
    return Post(server.new_id(), channel, server.bot, (body.get("content") or "").strip(), files, body)


@route("GET", "/users/@me")
async def me(server, call):
    return server.bot.json()


@route("GET", r"/users/(\d+)")
async def user(server, call, who):
    refuse_if(int(who) not in server.people, 404, 10013)
    return server.people[int(who)].json()


@route("GET", "/oauth2/applications/@me")
async def application(server, call):
    about = {"id": str(server.bot.id), "name": "Turntable", "description": "", "icon": None, "verify_key": ""}
    access = {"bot_public": False, "bot_require_code_grant": False, "flags": server.content_intent << 19}
    return about | access | {"owner": server.bot.json()}


@route("GET", "/users/@me/guilds")
async def guilds(server, call):
    guild = {"id": str(server.guild), "name": "Club", "permissions": str(server.permissions)}
    return [guild] if server.permissions else []


@route("PUT", r"/applications/(\d+)/commands")
async def commands(server, call, app):
    server.commands = {each["name"]: each | {"id": str(server.new_id()), "application_id": app} for each in call.body}
    return list(server.commands.values())


@route("POST", "/users/@me/channels")
async def open_direct(server, call):
    person = server.people.get(int(call.body["recipient_id"]))
    refuse_if(person is None, 400, 50033)
    return person.direct.json(server.guild)


@route("GET", r"/channels/(\d+)")
async def get_channel(server, call, channel):
    return visible(server, channel).json(server.guild)


@route("PATCH", r"/channels/(\d+)")
async def edit_thread(server, call, channel):
    thread = visible(server, channel)
    refuse_if(thread.locked, 403, 160005)
    refuse_if(thread.archived and server.threads_full, 400, 160006)
    thread.archived = call.body["archived"]
    return thread.json(server.guild)


@route("GET", r"/guilds/\d+/threads/active")
async def active_threads(server, call):
    return {"threads": [each.json(server.guild) for each in server.threads if not each.archived], "members": []}


@route("GET", r"/channels/(\d+)/threads/archived/public")
async def public_archive(server, call, channel):
    return archive(server, call, channel, private=False, order=lambda thread: thread.archived_at)


@route("GET", r"/channels/(\d+)/users/@me/threads/archived/private")
async def private_archive(server, call, channel):
    refuse_if(visible(server, channel).type == FORUM, 400, 50024)
    return archive(server, call, channel, private=True, order=lambda thread: str(thread.id))


def archive(server, call, channel, private, order):
    parent, limit = visible(server, channel), int(call.query.get("limit", 50))
    refuse_if(parent.forbids("history"), 403, 50001)
    threads = [each for each in server.threads if each.parent is parent and each.archived and each.private == private]
    if "before" in call.query:
        threads = [each for each in threads if order(each) < call.query["before"]]
    page = sorted(threads, key=order, reverse=True)[:limit]
    return {"threads": [each.json(server.guild) for each in page], "members": [], "has_more": len(threads) > limit}


@route("POST", r"/channels/(\d+)/threads")
async def make_thread(server, call, channel):
    parent = visible(server, channel)
    refuse_if(parent.type in (THREAD, DIRECT), 400, 50024)
    refuse_if(parent.forbids("send" if parent.type == FORUM else "threads"), 403, 50013)
    refuse_if(not 0 < len(call.body["name"]) <= 100, 400, INVALID_BODY, "thread name empty or over 100")
    refuse_if(server.threads_full, 400, 160006)
    refuse_if(parent.needs_tag and not call.body.get("applied_tags"), 400, 40067)
    if parent.type == FORUM:
        within_limits(call.body.get("message", {}), call.files)
    thread = server.add_channel(call.body["name"], THREAD, parent=parent, person=server.bot)
    data = thread.json(server.guild)
    await server.dispatch("THREAD_CREATE", data | {"newly_created": True})
    if parent.type == FORUM:
        first = written(server, thread, call.body["message"], call.files)
        first.id = thread.id
        data["message"] = server.message(await server.publish(first))
    return data


@route("GET", r"/channels/(\d+)/messages")
async def history(server, call, channel):
    channel, limit = visible(server, channel), int(call.query.get("limit", 50))
    posts = [] if channel.forbids("history") else channel.posts
    page = [p for p in posts if p.id > int(call.query["after"])][:limit] if "after" in call.query else posts[-limit:]
    return [server.message(post) for post in reversed(page)]


@route("POST", r"/channels/(\d+)/messages")
async def send(server, call, channel):
    channel, body = visible(server, channel), call.body
    refuse_if(channel.type == FORUM, 400, 40058)
    refuse_if(channel.type == DIRECT and not channel.person.dms_open, 403, 50007)
    refuse_if(channel.locked, 403, 160005)
    refuse_if(channel.archived and server.threads_full, 400, 160006)
    refuse_if(server.harmful and server.harmful in (body.get("content") or ""), 400, 240000)
    refuse_if(channel.forbids("send") or (call.files and channel.forbids("files")), 403, 50013)
    refuse_if("message_reference" in body and channel.forbids("history"), 400, 160002)
    first = server.nonces.get(body.get("nonce"))
    if first and body.get("enforce_nonce") and time.monotonic() - first.made < server.nonce_seconds:
        return server.message(first)
    post = server.nonces[body.get("nonce")] = written(server, channel, body, call.files)
    answered = int(body.get("message_reference", {}).get("message_id", 0))
    post.reply_to = next((each for each in channel.posts if each.id == answered), None)
    return server.message(await server.publish(post))


@route("PATCH", r"/channels/(\d+)/messages/(\d+)")
async def edit(server, call, channel, post):
    channel = visible(server, channel)
    post = find(channel, post)
    refuse_if(channel.archived, 400, 50083)
    refuse_if(call.files and channel.forbids("files"), 403, 50013)
    within_limits(call.body, call.files, edit=True)
    post.body |= call.body
    post.files = call.files if "attachments" in call.body else post.files
    await server.bot.edit(post, (post.body.get("content") or "").strip())
    return server.message(post)


@route("PUT", r"/channels/(\d+)/messages/pins/(\d+)")
async def pin(server, call, channel, post):
    channel = visible(server, channel)
    refuse_if(channel.forbids("pin"), 403, 50013)
    find(channel, post).pinned = True


@route("POST", r"/interactions/(\d+)/token-\d+/callback")
async def callback(server, call, number):
    interaction, kind, data = server.interactions[int(number)], call.body["type"], call.body.get("data", {})
    refuse_if(interaction.acknowledged.is_set(), 400, 40060)
    refuse_if(time.monotonic() - interaction.made > server.deadline, 404, 10062)
    interaction.ephemeral = bool(data.get("flags", 0) & 64)
    choices = data.get("choices", [])
    too_long = any(not 0 < len(text) <= 100 for each in choices for text in (each["name"], each["value"]))
    refuse_if(len(choices) > 25 or too_long, 400, INVALID_BODY, "choices over 25, or one over 100")
    interaction.choices = [each["value"] for each in choices]
    interaction.thinking = kind == 5
    result = {"interaction": {"id": number, "type": 2}}
    if kind == 4:
        result["resource"] = {"type": 4, "message": await respond(server, interaction, data, call.files)}
    interaction.acknowledged.set()
    return result


@route("POST", r"/webhooks/\d+/token-(\d+)")
async def follow_up(server, call, number):
    return await respond(server, alive(server, number), call.body, call.files)


@route("GET", r"/webhooks/\d+/token-(\d+)/messages/@original")
async def original(server, call, number):
    interaction = alive(server, number)
    return server.message(
        next(iter(interaction.answers), None) or Post(interaction.id, interaction.channel, server.bot)
    )


@route("PATCH", r"/webhooks/\d+/token-(\d+)/messages/@original")
async def edit_original(server, call, number):
    interaction = alive(server, number)
    if interaction.thinking:
        answer = await respond(server, interaction, call.body | {"flags": 64 * interaction.ephemeral}, call.files)
        interaction.thinking = False
        return answer
    within_limits(call.body, call.files, edit=True)
    post = interaction.answers[0]
    post.text, post.body, post.files = (call.body.get("content") or "").strip(), call.body, call.files
    return server.message(post)


def alive(server, number):
    interaction = server.interactions[int(number)]
    refuse_if(not interaction.acknowledged.is_set(), 404, 10015)
    refuse_if(interaction.expired or time.monotonic() - interaction.made > 900, 401, 50027)
    return interaction


async def respond(server, interaction, body, files):
    """Whether the first answer is private was fixed by the defer."""
    post = written(server, interaction.channel, body, files)
    if body.get("flags", 0) & 64 if interaction.answers else interaction.ephemeral:
        post.only_for = interaction.person
    interaction.answers.append(post)
    return server.message(await server.publish(post))
