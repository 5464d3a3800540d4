"""How the bot is doing, for `turntable status`, `doctor` and the operator's alerts."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime

from msgspec import Struct
from sqlite_utils import Database

from bot.moderator.durations import DAY, HOUR, MINUTE, lasting
from bot.service.lock import is_served
from bot.store.backup import all_backups, made_at
from bot.store.database import BadDatabase, beside, read_database
from bot.store.health import Condition, Duty, Health
from bot.store.people import People
from bot.store.upkeep import Upkeep
from config.settings import Settings

LOW_DISK = 200  # megabytes
LONGEST_SILENCE = 5 * MINUTE  # of a `serve` that is working
DUTIES: tuple[Duty, ...] = ("reading", "sending")


class Check(Struct, frozen=True):
    topic: str  # the same for as long as one trouble lasts
    ok: bool
    text: str


class Backlog(Struct, frozen=True):
    """The notices that wait for one channel."""

    channel: str
    waiting: int
    oldest: float
    game: int | None  # of the oldest
    why: str


class Blocked(Struct, frozen=True):
    person: int
    address: str
    why: str  # stop, bounce or ban


class Status(Struct):
    """Times are seconds since 1970, or None for never."""

    ok: bool = False  # nothing needs a person
    serving: bool = False
    checks: list[Check] = []
    channels: dict[str, dict[Duty, Condition]] = {}
    outbox: list[Backlog] = []
    blocked: list[Blocked] = []
    last_backup: float | None = None
    free_megabytes: int | None = None


def check(settings: Settings, now: float) -> Status:
    """Look at the database and its disk, from any process or thread. It writes nothing and asks no service.

    The result holds addresses, so only `ok` is for the public.
    """
    try:
        with closing(read_database(settings.db)) as db:
            return status_of(db, settings, now)
    except BadDatabase as error:
        return Status(serving=is_served(settings.db), checks=[Check("database", False, str(error))])


def status_of(db: Database, settings: Settings, now: float) -> Status:
    health = Health(db)
    names = [name for name in ("discord", "mail") if getattr(settings, name)]
    status = Status(
        serving=is_served(settings.db),
        channels={name: {duty: health.of(name, duty) for duty in DUTIES} for name in names},
        outbox=list(_backlogs(db)),
        blocked=list(_blocked(db)),
        last_backup=max(made_at(all_backups(settings.db, settings.backup_folder), now).values(), default=None),
        free_megabytes=free_megabytes(settings),
    )
    status.checks = list(_Inspection(db, settings, status, now).checks())
    status.ok = all(each.ok for each in status.checks)
    return status


def free_megabytes(settings: Settings) -> int:
    folder = next(folder for folder in settings.db.resolve().parents if folder.exists())
    return shutil.disk_usage(folder).free // 2**20


def has_been_served(db: Database, settings: Settings) -> bool:
    return Upkeep(db).when("started") is not None or beside(settings.db, ".lock").exists()


def _backlogs(db: Database) -> Iterator[Backlog]:
    sql = """SELECT channel, count(*), min(at), outbox.game, error
        FROM outbox JOIN notices ON id = notice GROUP BY channel"""
    for row in db.execute(sql).fetchall():
        yield Backlog(*row)


def _blocked(db: Database) -> Iterator[Blocked]:
    for number, person in People(db).barred().items():
        for contact in person.contacts:
            if why := "ban" if person.banned else contact.blocked:
                yield Blocked(number, contact.address.id, why)


class _Inspection:
    def __init__(self, db: Database, settings: Settings, status: Status, now: float) -> None:
        self.db, self.settings, self.status, self.now = db, settings, status, now
        self.upkeep = Upkeep(db)
        self.patience = settings.patience_minutes * MINUTE

    def checks(self) -> Iterator[Check]:
        yield self.serve()
        for name, duties in self.status.channels.items():
            for duty, condition in duties.items():
                yield self.channel(name, duty, condition)
        yield from map(self.backlog, self.status.outbox)
        if not self.status.outbox:
            yield Check("outbox", True, "Outbox: empty")
        yield self.blocked()
        yield self.backup()
        yield self.disk()

    def ago(self, at: float) -> str:
        if self.now - at < MINUTE:
            return "less than a minute ago"
        return f"{lasting(self.now - at)} ago"

    def serve(self) -> Check:
        pulse, started = self.upkeep.when("pulse"), self.upkeep.when("started")
        if not self.status.serving:
            seen = f"; last seen {self.ago(pulse)}" if pulse else ""
            return Check("serve", False, f"Serve: not running{seen}. Start `turntable serve`.")
        if pulse and self.now - pulse > LONGEST_SILENCE:
            return Check("serve", False, f"Serve: running, but it last wrote {self.ago(pulse)}. Look at its log.")
        since = f" since {datetime.fromtimestamp(started, UTC):%Y-%m-%d %H:%M} UTC" if started else ""
        return Check("serve", True, f"Serve: running{since}")

    def channel(self, name: str, duty: Duty, condition: Condition) -> Check:
        verb = "read" if duty == "reading" else "sent"
        when = f"nothing {verb} yet" if condition.worked is None else f"last {verb} {self.ago(condition.worked)}"
        text = f"{name.title()}: {when}"
        if condition.failing_since is None:
            return Check(f"{name} {duty}", True, text)
        brief = self.now - condition.failing_since < self.patience
        return Check(
            f"{name} {duty}", brief, f"{text}; failing since {self.ago(condition.failing_since)}: {condition.words}"
        )

    def backlog(self, backlog: Backlog) -> Check:
        topic = f"{backlog.channel} outbox"
        count = "1 notice waits" if backlog.waiting == 1 else f"{backlog.waiting} notices wait"
        text = f"Outbox: {count} for {backlog.channel}"
        if backlog.channel not in self.status.channels:
            return Check(topic, False, f"{text}, which is not set up.")
        text += f", the oldest written {self.ago(backlog.oldest)}"
        if backlog.game:
            text += f" for game {backlog.game}"
        # A daily quota lets go of what it holds back within a day.
        sql = """SELECT 1 FROM outbox JOIN notices ON id = notice
            WHERE channel = ? AND at < ? - CASE WHEN held AND (error = '' OR error LIKE '%quota%') THEN ? ELSE 0 END"""
        stuck = self.db.execute(sql, [backlog.channel, self.now - self.patience, DAY]).fetchall()
        return Check(topic, not stuck, f"{text}: {backlog.why or 'not tried yet'}")

    def blocked(self) -> Check:
        listed = ", ".join(f"person {each.person} ({each.address}, {each.why})" for each in self.status.blocked)
        return Check("blocked", True, f"Blocked: {listed or 'nobody'}")

    def backup(self) -> Check:
        last, interval = self.status.last_backup, self.settings.backup.every_hours * HOUR
        made = "none yet" if last is None else f"the last was made {self.ago(last)},"
        text = f"Backups: {made} in {self.settings.backup_folder}"
        if not interval:
            return Check("backup", True, f"{text}; the schedule is off")
        first_due = self.upkeep.when("started") or self.now
        due = first_due if last is None else last + interval
        if self.now > due + self.patience:
            return Check("backup", False, f"{text}. One is overdue: try `turntable backup`.")
        return Check("backup", True, text)

    def disk(self) -> Check:
        free = self.status.free_megabytes or 0
        if free < LOW_DISK:
            return Check("disk", False, f"Disk: {free:,} MB free. Make room.")
        return Check("disk", True, f"Disk: {free:,} MB free")
