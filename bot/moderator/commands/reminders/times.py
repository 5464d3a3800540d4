"""Reading hours, days and time zones as people write them."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import available_timezones

from anyascii import anyascii
from rapidfuzz import process

from bot.moderator.letter import Refusal

# For the patterns of commands.
HOUR_OF_DAY = r"\d{1,2}(?:[:.h]?\d\d)? ?(?:[ap]\.?m\b\.?)?|noon|midnight"
DAY_IN_WORDS = (  # `Sunday, Jan. 3, 2027` has stops and commas that end no order
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*, (?=\d|[a-z]+\.? \d))?"
    r"(?:\d\d?\. (?=[a-z]{3})|[a-z]{3,4}\. (?=\d))?[^,;]{1,40}?(?:, \d{4})?"
)

# People write these all year, and mean the region's clock.
_REGIONS = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt",
}


def read_hour(text: str) -> time:
    plain = {"noon": "12", "midnight": "0"}.get(text.lower(), text.lower())
    if found := re.fullmatch(r"(\d{1,2})(?:[:.h]?([0-5]\d))? ?(?:([ap])\.?m\.?)?", plain):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + (12 if half == "p" else 0), minute)
        if not half and hour <= 24:
            return time(hour % 24, minute)
    raise Refusal(f"“{text}” is no time of day. Write it like 22:00 or 10pm.")


def read_day(text: str, today: date) -> date:
    """The next day that the words fit."""
    import dateparser  # slow to load, and seldom needed

    plain = re.sub(r"^(?:next|this|the|on) ", "", text.lower()).replace(". ", " ")
    found = re.fullmatch(r"0?([1-9]|1[0-2])[/.-]0?([1-9]|1[0-2])(?:[/.-]\d{0,4})?", plain)
    if found and found[1] != found[2]:
        raise Refusal(f"“{text}” can be read as two days. Name the month, as in `away until 3 Jan`.")
    if plain in ("week", "month"):
        plain = f"in 1 {plain}"
    if found := re.fullmatch(r"([1-9]|[12]\d|3[01])(?:st|nd|rd|th)", plain):
        return next(each for days in range(63) if (each := today + timedelta(days)).day == int(found[1]))
    read = dateparser.parse(
        plain,
        languages=["en"],
        settings={"PREFER_DATES_FROM": "future", "RELATIVE_BASE": datetime.combine(today, time()), "TIMEZONE": "UTC"},
    )
    # The parser makes something of a lone number or month, which is no day.
    if read is None or plain.isdigit() or plain in (f"{read:%B}".lower(), f"{read:%b}".lower()):
        raise Refusal(f"I cannot read “{text[:60]}” as a day. Write it like `away until 3 Jan` or `away for 5 days`.")
    day: date = read.date()
    if (day.month, day.day) == (today.month, today.day) and str(day.year) not in plain:
        return today  # and not a year from now
    if not today <= day <= today + timedelta(366):
        raise Refusal(f"{day.day} {day:%B %Y} is {'past' if day < today else 'more than a year from now'}.")
    return day


@cache
def _zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    cities = {name.rpartition("/")[2].lower(): name for name in names}
    short = {word: name for name, words in _REGIONS.items() for word in words.split()}
    return cities | {name.lower(): name for name in names} | short


def read_zone(text: str) -> str:
    plain = anyascii(text).lower().strip('"').removesuffix(" time")
    if found := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?", plain):
        return f"UTC{found[1]}{int(found[2]):02}:{found[3] or '00'}"
    key = re.sub(" ?/ ?", "/", plain).replace(" ", "_")
    if key in _zones():
        return _zones()[key]
    close = process.extractOne(key, [name for name in _zones() if len(name) > 4], score_cutoff=80)
    hint = f"Did you mean `timezone {_zones()[close[0]]}`?" if close else "Name one like Europe/Berlin, or like UTC+2."
    raise Refusal(f"I know no time zone “{text[:60]}”. {hint}")
