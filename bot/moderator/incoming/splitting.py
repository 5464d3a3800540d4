"""Cutting a message into its commands, and the rest, which may be moves."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.messages import tidy as tidy
from bot.moderator.registry import Command

_LEAD = re.compile(
    r"(?:[\s!/*•·]|[-–] |\d{1,2}[.)] |(?:please|pls|and|then|also|just|i'll|i will|i'd like to|i want to|i) ){0,12}",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[;,]|[.!?]\s| (?=(?:and|then) )", re.IGNORECASE)
_COURTESY = re.compile(
    r"(?:(?:hi|hello|hey|thanks|thank you|thx|cheers|regards)(?:,? [^\W\d]+)?|oops|whoops|sorry|ok|okay|yes|sure"
    r"|please|pls|and|then|[\W_])*+",
    re.IGNORECASE,
)
GREETING = r"(?:hi|hello|hey|hiya|howdy|good (?:morning|afternoon|evening))(?: there| turntable| bot)?"


@dataclass
class Call:
    """A command as it was written."""

    command: Command
    arguments: dict[str, str]
    text: str
    swallowed: tuple[str, ...] = ()  # the lines of its paragraph that read as orders


def pieces(text: str) -> int:
    """In how many places a command could begin."""
    return sum(1 + len(_SEPARATOR.findall(line)) for line in text.split("\n") if line and not line.startswith(">"))


def is_courtesy(text: str) -> bool:
    return _COURTESY.fullmatch(text) is not None


def is_greeting(text: str) -> bool:
    """And nothing else."""
    return re.fullmatch(rf"{GREETING}[\s.,!?]*", text.strip(), re.IGNORECASE) is not None


def cut(
    text: str, commands: list[Command], applies: Callable[[Command], bool], is_orders: Callable[[str], bool]
) -> list[Call | str]:
    """The commands of a tidy message and the lines that are none, in their order."""
    parts: list[Call | str] = []
    lines = text.split("\n")[::-1]
    while lines:
        line = lines.pop()
        found = [] if not line or line.startswith(">") else list(_scan(line, commands, applies))
        rest = [part for part in found if isinstance(part, str)]
        # Talk is never a command: "Stop, that is wrong" does not stop the mail.
        if len(rest) == len(found) or not all(map(is_orders, rest)):
            parts.append(line)
            continue
        if isinstance(last := found[-1], Call) and last.command.extent != "line":
            found[-1] = call = _extended(last, lines)
            if last.command.extent == "paragraph":
                later = call.text.split("\n")[1:]
                call.swallowed = tuple(each for each in later if is_orders(each) or _gives_order(each, commands))
        parts += found
    return parts


def _gives_order(line: str, commands: list[Command]) -> bool:
    """Whether the line is a command that would change something, and nothing else."""
    found = list(_scan(line, commands, lambda command: command.when is None and not command.looks))
    return bool(found) and all(isinstance(part, Call) for part in found)


def _scan(line: str, commands: list[Command], applies: Callable[[Command], bool]) -> Iterator[Call | str]:
    done = 0
    for start in [0, *(separator.end() for separator in _SEPARATOR.finditer(line))]:
        if start < done or not (found := _longest(line, start, commands, applies)):
            continue
        command, match = found
        yield from _words(line[done:start])
        done = match.end() if command.extent == "line" else len(line)
        yield _call(command, match)
    yield from _words(line[done:])


def _longest(
    line: str, start: int, commands: list[Command], applies: Callable[[Command], bool]
) -> tuple[Command, re.Match[str]] | None:
    lead = _LEAD.match(line, start)
    start = lead.end() if lead else start
    matches = [(command, match) for command in commands if (match := command.match(line, start))]
    for command, match in sorted(matches, key=lambda pair: (-pair[1].end(), pair[0].when is None)):
        asked = line[match.end() :].lstrip(" !").startswith("?")
        if (command.looks or not asked) and applies(command):
            return command, match
    return None


def _words(text: str) -> Iterator[str]:
    if not is_courtesy(text):
        yield re.sub(r"^(?:[\s;,.!]|and |then )+", "", text, flags=re.IGNORECASE).rstrip(" ;,")


def _call(command: Command, match: re.Match[str]) -> Call:
    arguments = {name: value.strip() for name, value in match.groupdict().items() if value}
    return Call(command, arguments, match[0])


def _extended(call: Call, lines: list[str]) -> Call:
    """The call with the following lines that belong to it, which are taken off `lines`."""
    text = call.text
    while lines and (lines[-1] or call.command.extent == "message"):
        if not (line := lines.pop()).startswith(">"):
            text += f"\n{line}"
    match = call.command.match(text)
    return _call(call.command, match) if match else call
