"""Setting up: the invitation link, and what `turntable doctor` says about Discord."""

import asyncio

import aiohttp
import discord

from bot.channels.channel import Finding, TryLater
from bot.channels.discord.api import OUTAGES, explain, logged_in, may_read_chat, unless_refused
from config.discord import DiscordSettings

NEEDED = {
    "view_channel": "View Channels",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED, True))


async def invitation_link(settings: DiscordSettings) -> str:
    """The page on which a server's admin adds the bot. Raises TryLater with the reason if Discord will not say."""
    try:
        async with logged_in(settings) as api:
            return _link(api)
    except (discord.DiscordException, *OUTAGES) as error:
        raise TryLater(explain(error)) from None


async def examine(settings: DiscordSettings) -> list[Finding]:
    try:
        async with logged_in(settings) as api:
            assert api.application
            findings = [Finding(True, f"Discord accepts the token of {api.user}."), _application(api.application)]
            return [*findings, *await _servers(api), await _gateway(settings)]
    except discord.LoginFailure as error:
        return [Finding(False, f"{explain(error)}.")]
    except (discord.DiscordException, *OUTAGES, TypeError, KeyError) as error:  # the last two: it is not Discord
        return [Finding(False, f"{explain(error)}. Check the network and discord.api_url.")]


def _link(api: discord.Client) -> str:
    return discord.utils.oauth_url(str(api.application_id), permissions=PERMISSIONS)


def _application(application: discord.AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        return Finding(False, "Commands and buttons go elsewhere: clear Interactions Endpoint URL in Discord's portal.")
    if may_read_chat(application):
        return Finding(True, "Message Content Intent is on, so orders may start with !.")
    return Finding(True, "Message Content Intent is off. Everything works but orders that start with !.")


async def _servers(api: discord.Client) -> list[Finding]:
    servers = await unless_refused(api.http.get_guilds(200))
    if servers == []:
        return [Finding(False, f"The bot is in no Discord server. Invite it: {_link(api)}")]
    findings = []
    for server in servers or []:
        held = discord.Permissions(int(server.get("permissions", 0)))
        missing = [label for name, label in NEEDED.items() if not (held.administrator or getattr(held, name))]
        if missing:
            text = f"In {server['name']} the bot lacks {', '.join(missing)}. Invite it again: {_link(api)}"
            findings.append(Finding(False, text))
        else:
            findings.append(Finding(True, f"In {server['name']} the bot's role has every permission that it needs."))
    return findings


async def _gateway(settings: DiscordSettings) -> Finding:
    """Only listens for the greeting, since Discord counts sessions."""
    try:
        async with (
            asyncio.timeout(10),
            aiohttp.ClientSession() as session,
            session.ws_connect(settings.gateway_url, params={"v": 10, "encoding": "json"}) as socket,
        ):
            greeted = (await socket.receive()).type in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY)
    except OUTAGES:
        greeted = False
    if greeted:
        return Finding(True, "Discord's gateway answers.")
    return Finding(False, "Discord's gateway does not answer. Check the network and discord.gateway_url.")
