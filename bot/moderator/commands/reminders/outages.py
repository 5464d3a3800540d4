"""A deadline acts only when its warning was delivered, and all that the player may have sent has been read."""

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.durations import MINUTE
from bot.moderator.table.waits import Wait
from bot.store.health import Health

FRESH = 2 * MINUTE  # beyond a channel's own pause between looks


def when_warned(case: Case, wait: Wait) -> float | None:
    """When the warning reached its reader, if it has."""
    health = Health(case.draft.store.db)
    times = (health.when_delivered(to, case.table.id, wait.warned) for to in _destinations(case, wait))
    return min(filter(None, times), default=None)


def is_warning_on_its_way(case: Case, wait: Wait) -> bool:
    health = Health(case.draft.store.db)
    return any(health.is_waiting(to, case.table.id, wait.warned) for to in _destinations(case, wait))


def unread_channel(case: Case, wait: Wait, falls: float) -> str | None:
    """One in which the player's move may be waiting."""
    settings, health = case.settings, Health(case.draft.store.db)
    served = {"mail": settings.mail, "discord": settings.discord}
    linked = {address.channel for address in case.draft.person(wait.reader).addresses if served.get(address.channel)}
    for channel in sorted({wait.reader.channel, *linked} - {"terminal"}):
        pause = settings.mail.poll_seconds if channel == "mail" and settings.mail else 0
        if (health.of(channel, "reading").worked or 0) < max(falls, case.now - pause - FRESH):
            return channel
    return None


def _destinations(case: Case, wait: Wait) -> list[Address]:
    table = case.table
    return [wait.reader, table.place] if table.place and wait.reader in table.regulars else [wait.reader]
