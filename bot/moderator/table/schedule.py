"""When a person may be reminded. Spans are real time; hours of the day follow their clock through its changes."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from msgspec import Struct

from bot.store.records import Kept

MIDNIGHT, MORNING, EVENING = time(0), time(8), time(19)


class Habits(Struct):
    zone: str = ""  # a name from the time zone database, or an offset such as UTC+05:30
    quiet: tuple[time, time] | None = None
    every: int = 0  # seconds between reminders; 0 lets them grow
    reminders: bool = True
    snoozed_at: float = 0
    snoozed_until: float = 0
    snoozed_game: int = 0  # the game to be reminded of when the snooze ends; 0 for all
    away_until: float = 0
    digest_at: time = MORNING
    leaving: tuple[float, float] | None = None  # an absence to come: when it begins and ends

    @property
    def clock(self) -> tzinfo:
        if self.zone.startswith(("UTC+", "UTC-")):
            return datetime.strptime(self.zone, "UTC%z").tzinfo or UTC
        return ZoneInfo(self.zone) if self.zone else UTC

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, self.clock)

    def on(self, day: date, hour: time) -> float:
        return datetime.combine(day, hour, self.clock).timestamp()

    def next_at(self, hour: time, after: float) -> float:
        """When their clock next shows this hour."""
        today = self.local(after).date()
        return next(at for days in range(3) if (at := self.on(today + timedelta(days), hour)) > after)

    def awake(self, moment: float) -> float:
        """This moment, or the end of the quiet hours that it falls in."""
        if self.quiet:
            (start, end), now = self.quiet, self.local(moment)
            if start <= now.time() < end if start < end else not end <= now.time() < start:
                day = now.date() + timedelta(now.time() >= end)
                # Where the clocks go back, the hour comes twice.
                return next(at for fold in (0, 1) if (at := self.on(day, end.replace(fold=fold))) > moment or fold)
        return moment

    def shown(self, moment: float) -> str:
        """`Sun 3 Jan, 08:00 CET`"""
        local = self.local(moment)
        return f"{local:%a} {local.day} {local:%b, %H:%M %Z}"


HABITS = Kept("habits", Habits)
