"""Has a notice's pictures drawn as it is about to go out, once however many readers they have."""

import asyncio
import logging
from collections import OrderedDict

from bot.moderator.jobs import Drawn, enclose
from bot.service.workers import Workers
from bot.store.records import Parcel, Sketch

log = logging.getLogger(__name__)

REMEMBERED = 48  # sketches, of a few hundred kilobytes each


class Studio:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._recent: OrderedDict[Sketch, asyncio.Task[Drawn]] = OrderedDict()

    async def illustrate(self, parcel: Parcel) -> Parcel:
        drawings = [asyncio.shield(self._drawing(sketch)) for sketch in parcel.sketches]
        return enclose(parcel, await asyncio.gather(*drawings))

    def _drawing(self, sketch: Sketch) -> asyncio.Task[Drawn]:
        if sketch not in self._recent:
            self._recent[sketch] = asyncio.create_task(self._draw(sketch))
            if len(self._recent) > REMEMBERED:
                self._recent.popitem(last=False)
        return self._recent[sketch]

    async def _draw(self, sketch: Sketch) -> Drawn:
        try:
            drawn: Drawn = await self._workers.run("bot.moderator.notices.attachments:draw", sketch)
        except Exception:  # the text has all that a decision needs, so it goes without
            log.exception("Could not draw the %s of game %s at %s", sketch.kind, sketch.game, sketch.position)
            return Drawn()
        return drawn
