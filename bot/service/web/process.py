"""Starting the process that serves the pages, for `serve`."""

import asyncio
import logging
import multiprocessing
import os
import socket

from bot.service.workers import become_child
from config.settings import BadSettings, Settings

log = logging.getLogger(__name__)

NICENESS = 15  # judging and pictures come first


def listen(host: str, port: int, setting: str = "Setting web.listen") -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise BadSettings(f"{setting} is wrong: cannot listen on {host}, port {port}: {why}.") from None


async def serve_pages(settings: Settings, listener: socket.socket) -> None:
    """Until cancelled. The socket stays ours, so readers only wait while a process that died is replaced."""
    process = multiprocessing.get_context("spawn").Process(target=_run, args=(settings, listener), daemon=True)
    process.start()
    log.info("Serving pages on %s, port %d", *listener.getsockname()[:2])
    try:
        while process.is_alive():
            await asyncio.sleep(1)
    finally:
        process.kill()  # it writes nothing
        process.join()
    raise ChildProcessError(f"their process ended with {process.exitcode}")


def _run(settings: Settings, listener: socket.socket) -> None:
    become_child(settings)
    os.nice(NICENESS)
    from bot.service.web.site import Site  # only this process need load the engine

    Site(settings).run(listener)
