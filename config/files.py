"""Bytes to text, for settings, components, records and mail alike."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.errors import TurntableError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# What people save text as, likeliest first. Left to choose among all, the library takes `£15` for Polish.
USUAL = ("utf_8", "cp1252", "cp1251", "cp932", "utf_16", "utf_16_le", "utf_16_be", "utf_32")


class NotText(TurntableError):
    """The bytes cannot be read without garbling them."""


def decode_text(data: bytes, name: str = "That file") -> str:
    """The text of a file, with plain line feeds and no byte order mark."""
    text = as_text(data, name)
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def as_text(data: bytes, name: str, among: tuple[str, ...] = USUAL) -> str:
    """The best reading among these encodings. A refusal calls the bytes by `name`."""
    wide = data.count(0) > len(data) / 5  # UTF-16 without its mark passes for UTF-8
    if "utf_8" in among and not wide:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")  # good UTF-8 is no accident, however odd its symbols
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    readings = from_bytes(data, steps=200, cp_isolation=list(among), threshold=math.inf, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: _doubt(reading, among), default=None)
    if best is None or _is_damaged_utf8(best):
        raise NotText(f"{name} is damaged, or in an encoding that I cannot tell. Save it as UTF-8.")
    return str(best)


def _doubt(reading: CharsetMatch, among: tuple[str, ...]) -> float:
    """Of readings that are about as tidy, the likelier wins."""
    rank = min((among.index(name) for name in reading.could_be_from_charset if name in among), default=0)
    return reading.chaos + rank / 200


def _is_damaged_utf8(reading: CharsetMatch) -> bool:
    """One stray byte must not turn every `ë` into `Ã«`."""
    if reading.encoding.startswith("utf"):
        return False
    letters = [letter for letter in reading.raw.decode(errors="replace") if not letter.isascii()]
    return 0 < 2 * letters.count("\ufffd") <= len(letters)
