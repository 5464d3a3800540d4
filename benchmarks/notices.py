"""Turn notices as a phone shows them: `python -m benchmarks.notices FOLDER [TITLE...]`. It needs Chromium.

A seeded game of each title is played through the moderator. Its auction, stock, operating and emergency notices are
made into mails, and laid out 390 px wide. FOLDER gets the mails, and for each title one screenshot of
all four and one of the operating notice's first screen, such as the README has.
"""

import base64
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from email import message_from_bytes, policy
from itertools import islice
from pathlib import Path

from bot.channels.mail.offline import compose_mail
from bot.cli.table import Terminal
from bot.moderator import history
from bot.moderator.moderator import Moderator
from bot.orders import spell
from bot.store.database import open_database
from bot.store.store import Store
from config.settings import Settings
from engine.game import Game
from engine.moves import BuyTrain, Move
from engine.rounds.stock import StockTurn
from tests.players import NAMES, play_out

TITLES = ("1830", "1862", "18EU", "1853")
WIDTH, PHONE, FIRST_SCREEN, SHOWN = 390, 844, 800, 1600
SEEDS, MOST_MOVES = range(1, 30), 1000
Moves = list[tuple[int, Move]]
CHROMIUM = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --hide-scrollbars"
)
MEASURE = """<script>onload = () => { document.title = JSON.stringify([...document.querySelectorAll("iframe")].map(
  ({contentDocument: page}) => [Math.round(page.querySelector(".move").getBoundingClientRect().bottom),
                                page.querySelector(".card").offsetHeight, page.body.scrollWidth])) }</script>"""


def _is_short_of_a_train(game: Game) -> bool:
    company = game.companies.get(game.step.acts_for() or "")
    if company is None or company.minor or company.trains or BuyTrain not in game.step.takes:
        return False
    if company.president is None or isinstance(company.president, str):
        return False
    missing = (game.depot.cheapest() or 0) - company.cash
    if game.rules.must_own_train == "never":
        return 0 < missing <= game.players[company.president].cash
    return missing > game.players[company.president].cash  # so that shares must be sold


def _is_routine(game: Game) -> bool:
    company = game.companies.get(game.state.operating or "")
    return (
        game.step.name == "track" and len(game.state.tiles) > 9 and bool(company and company.cell and company.revenue)
    )


KINDS: dict[str, Callable[[Game], bool]] = {
    "auction": lambda game: True,  # the first notice of all, which also announces the game
    "stock": lambda game: isinstance(game.step, StockTurn) and len(game.state.tiles) > 9,
    "operating": _is_routine,
    "emergency": _is_short_of_a_train,
}


def moves_until(title: str, wanted: Callable[[Game], bool]) -> tuple[int, Moves]:
    for seed in SEEDS:
        game = Game.new(title, NAMES[:4], seed)
        moves: Moves = []
        play = islice(play_out(game, seed, greedy=True), MOST_MOVES)
        while not game.over and not wanted(game) and (move := next(play, None)):
            moves.append(move)
        if not game.over and wanted(game):
            return seed, moves
    raise SystemExit(f"No seeded game of {title} comes to such a turn.")


def mail_after(title: str, seed: int, moves: Moves, folder: Path) -> bytes:
    """The notice of whoever is awaited after these moves."""
    moderator = Moderator(Store(open_database(folder / "games.db")), Settings.model_construct())
    terminal = Terminal(moderator, None, folder)
    changes = terminal.send("", f'new {title} "Friday", seed {seed}, players {", ".join(NAMES[:4])}')
    assert terminal.game
    if moves:
        case = moderator.look(terminal.game)
        for player, move in moves:
            game, text = case.game.copy(), spell(case.game, move)
            entry = history.record(case, player, game, [move], game.play(player, move), text)
            case.table.seats[player].moved = entry.number
        moderator.store.commit(case.draft.changes())
        changes = terminal.send(case.table.awaited[0].name, "resend")
    parcel = next(parcel for parcel in changes.parcels if parcel.notice.kind == "turn" or moves)
    drawn = terminal.drawn(parcel)
    return compose_mail(drawn.notice, drawn.files)


def page_of(mail: bytes) -> str:
    """Its HTML part, with the pictures put in."""
    message = message_from_bytes(mail, policy=policy.default)
    parts = {str(part["Content-ID"]).strip("<>"): part.get_content() for part in message.walk() if part["Content-ID"]}
    page = next(part.get_content() for part in message.walk() if part.get_content_type() == "text/html")
    return re.sub(r'cid:([^"]+)', lambda id: f"data:image/png;base64,{base64.b64encode(parts[id[1]]).decode()}", page)


def photograph(pages: list[str], picture: Path, height: int = SHOWN, scale: int = 1) -> list[list[int]]:
    """Side by side. Returns for each the foot of its first move, its height and its width."""
    size = f"width:{WIDTH}px;height:{height}px;border:0;margin-right:10px"
    frames = "".join(f'<iframe style="{size}" srcdoc="{html.escape(page)}"></iframe>' for page in pages)
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "sheet.html")
        sheet.write_text(f'<meta charset="utf-8">{MEASURE}<body style="margin:0;white-space:nowrap">{frames}', "utf-8")
        command = [shutil.which("chromium") or "chromium", *CHROMIUM.split(), f"--user-data-dir={folder}/profile"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")
        command += [f"--window-size={(WIDTH + 10) * len(pages) - 10},{height}", f"--force-device-scale-factor={scale}"]
        command += [f"--screenshot={picture}", "--dump-dom", sheet.as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    measured: list[list[int]] = json.loads(re.findall(r"<title>(.*?)</title>", dom)[0])
    return measured


def main(out: str, *titles: str) -> None:
    folder = Path(out).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    missed = 0
    for title in titles or TITLES:
        pages = []
        for kind, wanted in KINDS.items():
            with tempfile.TemporaryDirectory() as scratch:
                mail = mail_after(title, *moves_until(title, wanted), Path(scratch))
            (folder / f"{title}-{kind}.eml").write_bytes(mail)
            pages.append(page_of(mail))
        photograph([pages[list(KINDS).index("operating")]], folder / f"{title}-notice.png", PHONE, scale=2)
        for kind, (foot, height, width) in zip(KINDS, photograph(pages, folder / f"{title}.png"), strict=True):
            print(f"{title} {kind}: the first move ends at {foot} px, of {height}; {width} px wide")
            missed += foot > FIRST_SCREEN or width > WIDTH
    sys.exit(f"{missed} do not fit the first screen." if missed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
