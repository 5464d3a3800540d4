"""Keeping under Discord's limit on all the requests of a bot, and getting over it if it is hit all the same."""

import asyncio
import time
from typing import Any

from discord.http import HTTPClient

# Discord allows 50 in any second, and blocks an address that is refused too often.
PER_SECOND = 40
BURST = 10


def pace(http: HTTPClient) -> None:
    request = http.request
    turn = 0.0

    async def paced(*args: Any, **kwargs: Any) -> Any:
        nonlocal turn
        now = time.monotonic()
        turn = max(turn, now - BURST / PER_SECOND) + 1 / PER_SECOND
        if turn > now:
            await asyncio.sleep(turn - now)
        try:
            return await request(*args, **kwargs)
        except asyncio.CancelledError:
            # At a global 429 discord.py stops all requests until this one has slept, and never goes on if it times out.
            http._global_over.set()
            raise

    http.request = paced  # type: ignore[method-assign]
