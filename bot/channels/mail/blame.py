"""Whose fault it is when a server refuses a mail, at once or in a bounce. A player is paused only for their own."""

import re
from typing import Literal

Blame = Literal[
    "address",  # it does not exist
    "limit",  # we have sent as much as our provider allows
    "sender",  # our account is blocked, or distrusted
    "size",
    "other",  # a full mailbox, a server that is down, or something unheard of
]

ADDRESS_FAULTS = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
STATUS = re.compile(r"(?<![\w.])[45]\.\d\.\d{1,3}(?!\.?\w)")
LONGEST_QUOTE = 300

# Numbers are used loosely, so these words outweigh them.
OVER_QUOTA = re.compile(
    r"5\.4\.5|(?:sending|daily|rate|hourly|submission).{0,20}(?:limit|quota)|limit for sending|too many", re.I
)
OUR_FAULT = re.compile(
    r"\brelay(?:ing)? (?:access|denied|not)|(?:not|unable) .{0,20}relay|authenticat|SendAs|spam|b(?:lo|la)ck ?list"
    r"|\bsender (?:address )?(?:rejected|refused|verif|is not|not)",
    re.I,
)
_PASSING = re.compile(r"receiving mail (?:at a rate|too quickly)|(?:box|storage).{0,12}full|over ?quota", re.I)
# For servers that give no status of three numbers.
_NO_SUCH_ADDRESS = re.compile(
    r"no such (?:user|mailbox|recipient|address|person|domain)|unroute?able address"
    r"|(?:unknown|invalid) (?:user|mailbox|recipient)"
    r"|(?:user|mailbox|recipient|address|account) (?:is )?(?:unknown|not found|closed|disabled|does ?n.t exist)",
    re.I,
)


def status_in(words: str) -> str:
    """The first status such as 5.1.1. A server that says 5.0.0 has said nothing."""
    return next((status for status in STATUS.findall(words) if status != "5.0.0"), "")


def blame_for(words: str) -> Blame:
    status, words = status_in(words), quotable(words)
    if _PASSING.search(words):
        return "other"
    if OVER_QUOTA.search(words):
        return "limit"
    if OUR_FAULT.search(words) or status.startswith("5.7.") or status in ("5.1.7", "5.1.8"):
        return "sender"
    if status in ADDRESS_FAULTS or (not status and not words.startswith("4") and _NO_SUCH_ADDRESS.search(words)):
        return "address"
    if status in ("5.2.3", "5.3.4") or (not status and words.startswith("552")):
        return "size"
    return "other"


def quotable(words: str) -> str:
    """A server's words on one line, fit for the log: an address in them may be a player's, or hold a secret."""
    words = "".join(letter if letter.isprintable() else " " for letter in words[: 4 * LONGEST_QUOTE])
    return " ".join("…" if "@" in word else word for word in words.split())[:LONGEST_QUOTE]
