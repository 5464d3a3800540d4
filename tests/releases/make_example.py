"""How tests/example.db was made: `python -m tests.releases.make_example FILE`.

The file stands for the databases that hosts have, so it is never made again once it is released. A release that
stores something new adds a file of its own.
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import orders
from bot.store.backup import back_up
from bot.store.discord import DiscordStore, Home
from bot.store.mail import MailStore, Token
from tests.club import CHANNEL, Club
from tests.players import choose

NAMES = "Ann", "Bob", "Cy"
CONTRACT = "contract Calcutta EIR, Patna EIR, Delhi NWR, Lahore NWR, bond 135"
REPLY_SECRET = "examplesecret234"
THREAD = 901


def gather(club):
    """Ann and Bob play by mail, and Cy in Discord."""
    return [club.member(name, discord=name == "Cy") for name in NAMES]


def play_one(club, chance):
    """Whoever is awaited sends one legal move."""
    game = club.game
    player = game.decisions[0].player
    return club.members[player].say(orders.spell(game, choose(game, player, chance, greedy=True)), typed=False)


def play_until(club, reached):
    chance = random.Random(club.game_id)
    while not reached(club.game):
        play_one(club, chance)
        club.wait(minutes=20)


def has_run(game):
    return any(company.revenue for company in game.companies.values())


def make(club):
    ann, bob, _ = gather(club)

    club.start("1830", *NAMES, seed=1)
    play_until(club, lambda game: has_run(game) and game.state.round.kind == "SR")
    club.start("1862", *NAMES, seed=2)
    play_until(club, has_run)
    club.start("18EU", *NAMES, seed=3)
    play_until(club, lambda game: sum(company.president is not None for company in game.companies.values()) == 2)

    club.start("1853", *NAMES, seed=4)
    bob.say(CONTRACT)
    ann.say("propose end")

    club.start("18GA with bank 9000", *NAMES, seed=5)
    ann.say("deadline 48h then pause")
    ann.say("bid 200 on W&SR")
    ann.say("undo")
    bob.say("pass on all lots")
    bob.say("note Keep cash for the first company")
    bob.say("timezone Europe/Berlin")

    # What the channels would have left: Ann's reply address, the table's thread, and a few notices still to go.
    db = club.store.db
    MailStore(db).save_token(Token(REPLY_SECRET, ann.address.id, club.game_id, "reply"))
    DiscordStore(db).save_home(Home(club.game_id, int(CHANNEL.id), THREAD, THREAD))
    db.execute("DELETE FROM notices WHERE id NOT IN (SELECT max(id) FROM notices GROUP BY game, destination)")
    db.execute("DELETE FROM outbox WHERE notice NOT IN (SELECT id FROM notices)")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        make(club := Club(Path(folder)))
        back_up(club.settings.db, Path(sys.argv[1]))
