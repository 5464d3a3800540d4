from datetime import UTC, datetime, timedelta

from bot.moderator import history
from tests import positions
from tests.club import text_of


def live(club, reader, **span):
    """Let time pass with the bot running, and return when each reminder reached this reader, with its text."""
    end, heard = club.now + timedelta(**span), []
    while due := club.store.timers_due(end.timestamp(), 1):
        club.now = max(club.now, datetime.fromtimestamp(due[0].due, UTC))
        reader.unread()
        club.wait(seconds=0)
        heard += [(club.now, text_of(notice)) for notice in reader.unread() if notice.kind == "reminder"]
    club.now = end
    return heard


def hours(club, reader, **span):
    """After how many hours each reminder came."""
    start = club.now
    return [(at - start) / timedelta(hours=1) for at, _ in live(club, reader, **span)]


def place(club, game):
    """Put the table in a position that was set up by hand."""
    case = club.case
    game.state.turn += 100
    history.record(case, 0, game, [], [], "", automatic=True)
    club.store.commit(case.draft.changes())


def operating(club, train="2"):
    """Ann's B&O is to lay track, and has a run from Baltimore. Bob's PRR comes next."""
    game = positions.table(players=3)
    positions.company(game, "B&O", 100, trains=[train] if train else [], Ann=6)
    positions.company(game, "PRR", 100, trains=["2"], Bob=6)
    positions.tiles(game, "J14 57/0")
    place(club, positions.operating_round(game, "B&O", "PRR"))
