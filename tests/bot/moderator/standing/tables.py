"""Games at the points where standing orders matter."""

import sqlite3
from contextlib import closing
from functools import wraps
from itertools import count

from bot.moderator import history
from bot.moderator.standing.book import Book
from tests.players import play_out


def standing(club, member):
    seat = next(seat for seat in club.table.seats if seat.name == member.name)
    return [order.text(club.game) for order in Book.of(seat).standing]


def awaited(club):
    return " ".join(seat.name for seat in club.table.awaited)


def played(club, member):
    """What has been played for this player, the earliest first."""
    player = club.members.index(member)
    entries = reversed(list(history.line_of_play(club.case)))
    return [entry.text for entry in entries if entry.text and entry.player == player]


def send_in_turn(club, *messages):
    for message in messages:
        assert club.table.position < 400, "the game goes round in circles"
        club.members[club.game.decisions[0].player].say(message)


def played_once(set_up):
    """Later tests get a copy of the first one's database."""
    copies = {}

    @wraps(set_up)
    def seat(club, discord=()):
        if (key := tuple(discord)) not in copies:
            set_up(club, discord)
            copies[key] = sqlite3.connect(":memory:"), club.game_id, next(club.ids)
            with closing(sqlite3.connect(club.settings.db)) as database:
                database.backup(copies[key][0])
        else:
            copy, club.game_id, last_id = copies[key]
            with closing(sqlite3.connect(club.settings.db)) as database:
                copy.backup(database)
            club.ids = count(last_id)
            for name in ("Ann", "Bob", "Cy"):
                club.member(name, name in discord)
        for reader in (*club.members, club.channel):
            reader.unread()
        return club.members

    return seat


@played_once
def stock_round(club, discord):
    """1830's first stock round, with Ann to act. Bob holds a PRR share, and Cy presides over the B&O."""
    club.start("1830", "Ann", "Bob", "Cy", discord=discord)
    send_in_turn(club, "buy SV", "buy CS", "buy DH", "buy MH", "buy CA", "buy BO, par B&O at 67")


@played_once
def operating_round(club, discord):
    """OR 1.1, in which Ann's PRR is followed by Cy's B&O. Ann has priority."""
    ann, bob, cy = stock_round(club, discord)
    ann.say("par PRR at 71, buy PRR up to 60%, then pass")
    cy.say("buy B&O until it floats, then pass")
    bob.say("autopass")
    arrange(club, lambda game: setattr(game.state, "priority", 0))


@played_once
def second_stock_round(club, discord):
    """With Ann to act. The B&O has a train and a route, and the PRR has a train."""
    ann, _bob, cy = operating_round(club, discord)
    ann.say("lay 9 at H14 facing E-W, buy 2T")
    cy.say("lay 57 at J14 facing NE, buy 2T")


def arrange(club, change):
    """Carry on from the position that `change(game)` makes of the present one."""
    case = club.case
    change(game := case.game.copy())
    history.record(case, 0, game, [], [], "")
    club.store.commit(case.draft.changes())


def play_until(club, arrived, seed=1):
    def play(game):
        assert any(arrived(game) for _ in play_out(game, seed, greedy=True))

    arrange(club, play)
    return next((club.members[decision.player] for decision in club.game.decisions), None)
