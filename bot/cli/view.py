"""`turntable view`: the live pages on this machine alone, at addresses that last until it stops."""

import hmac
import sys
import threading
import webbrowser
from secrets import token_bytes

from bot.cli.games import reading_moderator, started
from bot.moderator.notices.links import path_of
from bot.service.logs import start_logging
from bot.service.web.process import listen
from bot.service.web.site import Site
from bot.store.records import Table
from config.web import LOOPBACK
from engine.errors import TurntableError


def view(game: int | None, port: int) -> None:
    moderator = reading_moderator(game)
    if game is None:
        cases = [moderator.look(number) for number in range(1, moderator.store.last_game() + 1)]
        cases = [case for case in cases if case.table.position]
    else:
        cases = [started(game)]
    if not cases:
        raise TurntableError("No game has started. `turntable demo` leaves the page of an example.")
    secret = token_bytes()

    def key_of(table: Table) -> str:
        return hmac.digest(secret, str(table.id).encode(), "sha256")[:16].hex()

    with listen(LOOPBACK, port, "--port") as listener:
        for case in cases:
            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}{path_of(case.table.id, key_of(case.table))}"
            print(f"{address}  {case.label} ({case.table.title})", flush=True)
        print("The pages follow the games. Ctrl-C stops serving them.", file=sys.stderr)
        if len(cases) == 1 and sys.stdout.isatty():
            # A browser in the terminal would not return, and so would wait for ever for its page.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        start_logging(moderator.settings)
        Site(moderator.settings, key_of).run(listener, until_signal=True)
