"""Lengths of time, in seconds, as people write and read them."""

import re

from bot.moderator.letter import Refusal

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {"": 1, "a": 1, "an": 1, "half a": 0.5, "half an": 0.5} | {word: n for n, word in enumerate(_WORDS, 1)}
_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_NUMBER = rf"\d{{1,6}}(?:[.,]\d{{1,2}})?|(?:half an?|an?|{'|'.join(_WORDS)})(?= )"
_UNIT = r"(?:min(?:ute)?s?|h(?:ou)?rs?|days?|w(?:ee)?ks?|[mhdw])(?![a-z])"
_PART = rf"(?:{_NUMBER}) ?{_UNIT}"

# For the patterns of commands. A bare number is matched, so that the refusal can ask for its unit.
SPAN = rf"{_PART}(?:(?: | and )?{_PART}){{0,2}}|hour|day|week|\d{{1,6}}"


def read_span(text: str, least: float, most: float) -> int:
    parts = re.findall(rf"({_NUMBER})? ?({_UNIT})", text.lower().replace(" and ", " "))
    if not parts:
        raise Refusal(f"Is that hours or days? Write `{text}h` or `{text} days`.")
    seconds = sum((_NUMBERS.get(number) or float(number.replace(",", "."))) * _UNITS[unit[0]] for number, unit in parts)
    if not least <= seconds <= most:
        raise Refusal(f"“{text}” is outside what I take here, which is from {lasting(least)} to {lasting(most)}.")
    return round(seconds)


def lasting(seconds: float) -> str:
    """`45 minutes`, `36 hours`, `3 days`"""
    if seconds >= 3 * DAY:
        unit, name = DAY, "day"
    elif seconds >= HOUR:
        unit, name = HOUR, "hour"
    else:
        unit, name = MINUTE, "minute"
    whole, part = divmod(round(seconds / MINUTE) * MINUTE, unit)
    words = f"1 {name}" if whole == 1 else f"{whole} {name}s"
    if unit == DAY and part >= HOUR:
        return f"{words} {lasting(part // HOUR * HOUR)}"
    return f"{words} {lasting(part)}" if unit == HOUR and part and whole < 6 else words
