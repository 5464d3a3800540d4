"""Reaching Discord, and what its failures mean."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from typing import TypeVar

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.channels.channel import Refused, TryLater, Undeliverable
from bot.channels.discord.pacing import pace
from config.discord import DiscordSettings

T = TypeVar("T")
log = logging.getLogger(__name__)

# Discord's own error codes.
UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
OPENING_DMS_TOO_FAST = 40003
NO_ACCESS = 50001
NO_PERMISSION = 50013
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
TOO_MANY_THREADS = 160006

GONE = (UNKNOWN_CHANNEL, UNKNOWN_SERVER)
NOT_ALLOWED = (NO_ACCESS, NO_PERMISSION)
NO_DIRECT_MESSAGES = (10013, 50007, 50033, 50278)  # no such user, closed, no valid recipient, no server in common
BLOCKED_FOR_NOW = (40004, 40333)  # sending is disabled for a while; Cloudflare is in the way
BAD_CONTENT = (20009, 40005, 50035, 200000, 240000)  # explicit, too large, invalid, AutoMod, a harmful link

OUTAGES = (discord.DiscordServerError, discord.RateLimited, aiohttp.ClientError, OSError)
FIRST_PAUSE = 0.5
LONGEST_PAUSE = 120.0


class KeepsDropping(ConnectionError):
    """The gateway has closed again and again, so resuming at once is no use."""


def aim(settings: DiscordSettings) -> None:
    """discord.py keeps its addresses in classes, not in a client."""
    Route.BASE = settings.api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord").setLevel(logging.WARNING)  # below this it logs sealed bids and tokens


@asynccontextmanager
async def logged_in(settings: DiscordSettings) -> AsyncIterator[discord.Client]:
    """A client for requests alone, so that notices go out whatever becomes of the gateway."""
    aim(settings)
    intents = discord.Intents(guilds=True)
    quiet = discord.AllowedMentions.none()
    async with discord.Client(intents=intents, allowed_mentions=quiet, max_ratelimit_timeout=30) as api:
        pace(api.http)
        async with asyncio.timeout(30):
            await api.login(settings.token.get_secret_value())
        yield api


def may_read_chat(application: discord.AppInfo) -> bool:
    """Whether the owner has switched on the message-content intent."""
    return application.flags.gateway_message_content or application.flags.gateway_message_content_limited


def id_from(minutes_ago: int) -> int:
    """The lowest id that anything made since then can have."""
    return discord.utils.time_snowflake(discord.utils.utcnow() - timedelta(minutes=minutes_ago))


def is_blocked_for_now(error: discord.HTTPException) -> bool:
    """A refusal that says nothing of the request or its destination. One without a code comes from Cloudflare."""
    return error.code in BLOCKED_FOR_NOW or (error.status, error.code) == (403, 0)


def is_refusal(error: discord.HTTPException) -> bool:
    """Discord said no to this request, rather than being busy, broken or unsure who we are."""
    if error.status >= 500 or error.status in (401, 429):
        return False
    return error.code != OPENING_DMS_TOO_FAST and not is_blocked_for_now(error)


async def unless_refused(request: Awaitable[T]) -> T | None:
    """For what we can do without. An outage is still raised."""
    try:
        return await request
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        log.info("%s", explain(error))
        return None


def pauses() -> Iterator[float]:
    pause = FIRST_PAUSE
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_PAUSE)


async def patiently(request: Callable[[], Awaitable[T]]) -> T:
    """Wait out an outage, however long it lasts. A refusal is raised."""
    waits = pauses()
    while True:
        try:
            return await request()
        except (discord.HTTPException, *OUTAGES) as error:
            if isinstance(error, discord.HTTPException) and is_refusal(error):
                raise
            log.warning("%s; trying again", explain(error))
        await asyncio.sleep(next(waits))


def explain(error: BaseException) -> str:
    """A sentence for the log. Never the error's own text, which may quote an address with a token in it."""
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=401) | discord.ConnectionClosed(code=4004):
            return "Discord refuses the token: copy a new one from the developer portal into discord.token"
        case discord.HTTPException(code=code) if code in NOT_ALLOWED:
            return f"The bot lacks a permission in that Discord channel (code {code})"
        case discord.HTTPException():
            return f"Discord answered {error.status} (code {error.code})"
        case discord.RateLimited():
            return f"Discord asks for a pause of {error.retry_after:.0f} s"
        case discord.ConnectionClosed():
            return f"Discord closed the connection (code {error.code})"
        case KeepsDropping():
            return "Discord keeps closing the connection"
    return f"Discord cannot be reached ({type(error).__name__})"


@contextmanager
def for_the_outbox() -> Iterator[None]:
    """Turn every failure into one that the outbox knows. Only a place that is gone is given up."""
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater(explain(error), error.retry_after) from None
    except discord.HTTPException as error:
        if error.code in GONE:
            raise Undeliverable(explain(error)) from None
        if is_refusal(error) or is_blocked_for_now(error):
            raise Refused(explain(error)) from None
        raise TryLater(explain(error)) from None
    except (discord.LoginFailure, *OUTAGES) as error:
        raise TryLater(explain(error)) from None
