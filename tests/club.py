"""People who write to the real moderator, over a real database, on a clock that the test moves.

club = Club(tmp_path)
ann, bob, cy = club.start("1830", "Ann", "Bob", "Cy")   # by mail; `discord=["Cy"]` seats Cy in a Discord channel
assert "Played" in ann.say("buy SV")                     # the reply's text; fails if it is a refusal
assert "not your turn" in ann.refused("pass")
bob.unread()                                             # notices since the last look; `bob.news()` is their text
club.wait(hours=25)                                      # moves the clock on, and runs the timers
club.unread_channels, club.undelivered_channels          # add "mail" or "discord" for an outage
club.restart(); club.game; club.table; club.channel.news()
"""

from datetime import UTC, datetime, timedelta
from itertools import count

from bot.messages import Address, Mention, Message
from bot.moderator.moderator import Moderator
from bot.store.database import open_database
from bot.store.health import Health
from bot.store.store import Store
from config.settings import Settings
from renderers.text.plain import plain

MAIL = {"address": "games@example.org", "password": "unused", "imap_host": "localhost", "smtp_host": "localhost"}
CHANNEL = Address("discord", "900", public=True)


def text_of(notice):
    return plain(notice.body, 10_000)


class Reader:
    def __init__(self, club, address):
        self.club, self.address, self._read = club, address, 0

    @property
    def parcels(self):
        return [parcel for parcel in self.club.parcels if parcel.notice.to == self.address]

    @property
    def notices(self):
        return [parcel.notice for parcel in self.parcels if parcel.notice.kind != "status"]

    def unread(self):
        notices, read = self.notices, self._read
        self._read = len(notices)
        return notices[read:]

    def news(self):
        return "\n".join(map(text_of, self.unread()))


class Member(Reader):
    def __init__(self, club, name, address):
        super().__init__(club, address)
        self.name = name

    def send(self, text, **fields):
        """Hand in a message, with any other fields of Message. In Discord it is a /do in the game's thread."""
        fields = {"game": self.club.game_id, "place": CHANNEL if self.address.channel == "discord" else None} | fields
        mentions = tuple(Mention(m.name, m.address) for m in self.club.members if f"@{m.name}" in text)
        message = Message(f"m{next(self.club.ids)}", self.address, self.name, text, mentions=mentions, **fields)
        changes = self.club.handle(message)
        replies = [parcel for parcel in changes.parcels if parcel.notice.kind == "reply"]
        assert len(replies) == 1 or not message.verified
        self.reply = replies[0] if replies else None
        said = text_of(self.reply.notice) if replies else ""
        assert "went wrong on my side" not in said
        return changes.refused, said

    def say(self, text, **fields):
        refused, said = self.send(text, **fields)
        assert not refused, said
        return said

    def refused(self, text, **fields):
        refused, said = self.send(text, **fields)
        assert refused, said
        return said


class Club:
    def __init__(self, folder, now=datetime(2027, 1, 4, 12, tzinfo=UTC), **settings):
        self.settings = Settings(**{"mail": MAIL, "limits": {"messages_per_minute": 10_000}} | settings)
        self.settings.db = folder / "club.db"
        self.now, self.game_id = now, None
        self.parcels, self.members, self.ids = [], [], count()
        self.channel = Reader(self, CHANNEL)
        self.unread_channels, self.undelivered_channels = set(), set()
        self.restart()

    def restart(self):
        self.store = Store(open_database(self.settings.db))
        self.store.db.execute("PRAGMA synchronous = OFF")
        self.moderator = Moderator(self.store, self.settings, lambda: self.now.timestamp())

    def handle(self, job):
        if changes := self.moderator.handle(job):
            self.parcels += changes.parcels
            self.game_id = changes.game if changes.game == self.store.last_game() else self.game_id
        return changes

    def wait(self, **span):
        """Jump ahead, as over an outage. To see each timer at its own time, wait in small steps."""
        self.now += timedelta(**span)
        health = Health(self.store.db, self.moderator.clock)
        for channel in {"mail", "discord"} - self.unread_channels:
            health.worked(channel, "reading")
        self._deliver_reminders(health)
        for changes in self.moderator.run_timers():
            self.parcels += changes.parcels
        self._deliver_reminders(health)

    def _deliver_reminders(self, health):
        """Deadlines ask after them. Other notices stay in the outbox."""
        for number, channel in self.store.db.execute(
            "SELECT notice, channel FROM outbox WHERE kind = 'reminder'"
        ).fetchall():
            if channel not in self.undelivered_channels:
                health.delivered(number)
                self.store.outbox.remove(number)

    def member(self, name, discord=False):
        address = Address("discord", f"id-{name}") if discord else Address("mail", f"{name.lower()}@example.org")
        self.members.append(member := Member(self, name, address))
        return member

    def start(self, title, *names, discord=(), seed=0):
        """A started game, seated in this order, with the first as its host. `title` may go on: `1830 with ...`"""
        known = {member.name: member for member in self.members}
        host, *others = players = [known.get(name) or self.member(name, name in discord) for name in names]
        host.say(f"new {title}", game=None)
        for player in others:
            player.say("join")
        case = self.case
        case.table.plan.seed = seed
        self.store.commit(case.draft.changes())
        host.say(f"start seats {', '.join(names)}")
        for reader in (*players, self.channel):
            reader.unread()
        return players

    @property
    def case(self):
        return self.moderator.look(self.game_id)

    @property
    def table(self):
        return self.case.table

    @property
    def game(self):
        return self.case.game
