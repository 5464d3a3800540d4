"""The games that a release stores for later ones: half of a game of each title, a whole one, the manual's positions."""

import lzma
import sqlite3
import zlib
from contextlib import closing
from email.message import EmailMessage
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import orders
from bot.moderator import exports, history
from bot.store.backup import back_up
from engine import titles
from tests.bot.moderator.table.support import place
from tests.bot.orders.test_reference import POSITIONS
from tests.club import Club
from tests.engine.titles.t1862.player import play_out as play_1862
from tests.players import NAMES, play_out

PLAYERS = NAMES[:4]
OPTIONS = {
    "1876-30": "seat_auction",
    "1876-35": "seat_auction",
    "18GA": "cotton_port, soft_rust_4t",
}


def play_on(game, seed):
    """To the end, yielding (player, move) after each move."""
    if game.setup.title == "1862":
        return play_1862(game, seed)
    return play_out(game, seed, greedy=True)


def store_moves(club, moves):
    """One entry a move, as the judge writes it for a pressed button."""
    case = club.case
    for player, move in moves:
        game = case.game.copy()
        text = orders.spell(game, move)
        history.record(case, player, game, [move], game.play(player, move), text)
    club.store.commit(case.draft.changes())


def make_games(club):
    for seed, title in enumerate(titles.names()):
        club.start(f"{title} with {OPTIONS[title]}" if title in OPTIONS else title, *PLAYERS, seed=seed)
        moves = max((list(play_on(club.game.copy(), attempt)) for attempt in range(2)), key=len)
        store_moves(club, moves[: len(moves) // 2])

    club.start("1830", *PLAYERS, seed=1)
    store_moves(club, list(islice(play_on(club.game.copy(), 1), 200)))
    record = exports.export(club.case, "18xx.games", with_seed=True)
    for member, text in zip(club.members, ["propose end", "accept", "accept", "accept"], strict=True):
        member.say(text)

    for position in POSITIONS.values():
        game = position()
        club.start("1830", *(player.name for player in game.players))
        place(club, game)
    return record


def packed(database):
    """The same states at zlib's level 0, where xz can see how alike they are."""
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.create_function("loosened", 1, lambda state: zlib.compress(zlib.decompress(state), 0))
        db.execute("UPDATE history SET state = loosened(state) WHERE state IS NOT NULL")
        db.execute("VACUUM")
    return lzma.compress(database.read_bytes())


def make(folder):
    with TemporaryDirectory() as scratch:
        club = Club(Path(scratch))
        (folder / "record.json").write_text(make_games(club), encoding="utf-8")
        back_up(club.settings.db, copy := Path(scratch, "copy.db"))
        (folder / "games.db.xz").write_bytes(packed(copy))
    reply = EmailMessage()
    reply["From"], reply["To"], reply["Subject"] = "ann@example.org", "games@example.org", "Re: 1830"
    reply.set_content("buy SV")
    (folder / "reply.eml").write_bytes(reply.as_bytes())
