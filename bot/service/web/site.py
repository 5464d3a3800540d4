"""What is answered over HTTP. It only reads the database, and only ever about the one game that an address names."""

import asyncio
import gzip
import logging
import socket
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from secrets import compare_digest
from typing import NamedTuple

from aiohttp import ETag, web
from aiohttp.http import HttpProcessingError

from bot.moderator.notices import pages
from bot.moderator.notices.links import PAGE_KEY, path_of
from bot.service.status import check
from bot.store.database import read_database
from bot.store.records import Table
from bot.store.store import Store
from config.settings import Settings

log = logging.getLogger(__name__)

REMEMBERED = 64  # pages, of some 200 KB each
POLICY = "Content-Security-Policy"
NO_FRAMES = "frame-ancestors 'none'"
HEADERS = {
    POLICY: f"default-src 'none'; {NO_FRAMES}",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
NOT_FOUND = "There is no page here. A game's address may have been renewed: its latest notice has the present one.\n"
FAULT = "This page could not be drawn. The game is not harmed, and the fault is in the operator's log.\n"


class Packed(NamedTuple):
    gzipped: bytes
    policy: str
    tag: str


class Site:
    """`key_of` gives the secret part of a game's address."""

    def __init__(self, settings: Settings, key_of: Callable[[Table], str] = PAGE_KEY.get) -> None:
        self._settings, self._key_of = settings, key_of
        self._recent: OrderedDict[int, tuple[int, asyncio.Future[Packed | None]]] = OrderedDict()

    def run(self, listener: socket.socket, until_signal: bool = False) -> None:
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        web.run_app(self.application(), sock=listener, access_log=None, print=None, handle_signals=until_signal)

    def application(self) -> web.Application:
        app = web.Application(client_max_size=1024)
        game = path_of("{game:[0-9]{1,18}}", "{key:[0-9a-f]{32}}")
        # A proxy may pass on the path of `url`, or strip it.
        for start in {"", self._settings.web.path if self._settings.web else ""}:
            app.router.add_get(f"{start}/health", self._health)
            app.router.add_get(f"{start}{game}", self._page)
            app.router.add_get(f"{start}{game}/edition", self._edition)
        app.router.add_get("/{anything:.*}", _nothing)
        app.on_response_prepare.append(_add_headers)
        app.cleanup_ctx.append(self._opened)
        return app

    async def _opened(self, app: web.Application) -> AsyncIterator[None]:
        with closing(read_database(self._settings.db)) as db, ThreadPoolExecutor(1) as self._artist:
            self._store = Store(db)
            yield

    async def _health(self, request: web.Request) -> web.Response:
        if check(self._settings, time.time()).ok:
            return web.Response(text="ok\n")
        return web.Response(status=503, text="not ok\n")

    async def _edition(self, request: web.Request) -> web.Response:
        """An open page asks this, to learn that there has been a move."""
        table, _ = self._table(request)
        return web.Response(text=pages.edition(self._store.entry(table.id, table.position)))

    async def _page(self, request: web.Request) -> web.Response:
        table, version = self._table(request)
        if (page := await asyncio.shield(self._drawing(table.id, version))) is None:
            return web.Response(status=500, text=FAULT)
        headers = {
            POLICY: f"{page.policy}; {NO_FRAMES}",
            "Cache-Control": "private, no-cache",
            "Vary": "Accept-Encoding",
        }
        response = web.Response(content_type="text/html", charset="utf-8", headers=headers)
        response.etag = ETag(page.tag, is_weak=True)
        if any(known.value == page.tag for known in request.if_none_match or ()):
            response.set_status(304)
        elif "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = page.gzipped, "gzip"
        else:
            response.body = gzip.decompress(page.gzipped)
        return response

    def _table(self, request: web.Request) -> tuple[Table, int]:
        """A wrong key and a game that is not there get the same answer."""
        found = self._store.table(int(request.match_info["game"]))
        if not (found and found[0].position and compare_digest(self._key_of(found[0]), request.match_info["key"])):
            raise web.HTTPNotFound(text=NOT_FOUND)
        return found

    def _drawing(self, game: int, version: int) -> asyncio.Future[Packed | None]:
        """Each version of a game is drawn once, however many ask for it."""
        known = self._recent.pop(game, None)
        if known is None or known[0] != version or _has_failed(known[1]):
            known = version, asyncio.get_running_loop().run_in_executor(self._artist, self._draw, game)
        self._recent[game] = known
        if len(self._recent) > REMEMBERED:
            self._recent.popitem(last=False)
        return known[1]

    def _draw(self, game: int) -> Packed | None:
        try:
            with closing(read_database(self._settings.db)) as db:
                page = pages.live(Store(db), self._settings, game)
        except Exception:
            log.exception("Could not draw the page of game %d", game)
            return None
        html = page.html.encode()
        return Packed(gzip.compress(html, 6), page.policy, sha256(html).hexdigest()[:24])


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anyone can send what is not HTTP, and must not fill the log with it."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _has_failed(drawing: asyncio.Future[Packed | None]) -> bool:
    return drawing.done() and drawing.result() is None


async def _nothing(request: web.Request) -> web.Response:
    raise web.HTTPNotFound(text=NOT_FOUND)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = "Turntable"
