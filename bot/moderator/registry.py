"""Where features plug in: commands, timers, and hooks around a message."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Generic, Literal, ParamSpec, TypeVar

from bot.moderator.features import FEATURES
from bot.store.records import Entry, Timer
from engine.box import catalogue

if TYPE_CHECKING:
    from bot.moderator.case import Case

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., None])

GROUPS = (
    "Starting",
    "Looking",
    "Trying",
    "Taking back",
    "Standing orders",
    "Myself",
    "The table",
    "Rules",
    "The host",
)
FORMING, PLAYING, STARTED = ("forming",), ("playing",), ("playing", "over")
ACTIVE, ANY_STAGE = ("forming", "playing"), ("forming", "playing", "over")

Who = Literal[
    "anyone",  # needs no game
    "visitor",  # needs a game, but no part in it
    "onlooker",  # has a part in the game, or writes in its Discord channel
    "member",  # a player, deputy, guest or the host
    "mover",  # a player or deputy
    "player",
    "host",
]
# A command ends with its line, or where another order begins.
_END = r"(?=[\s.!?]*$|\s*[;,]|[.!?]\s| (?:and|then|please|thanks)\b)"


@dataclass(frozen=True)
class Command:
    run: Callable[..., None]
    pattern: str
    group: str
    examples: tuple[str, ...]
    who: Who
    stages: tuple[str, ...]
    extent: Literal["line", "paragraph", "message"]
    looks: bool
    private: bool
    secret: bool
    unverified: bool
    when: "Callable[[Case], bool] | None"

    @property
    def help(self) -> str:
        return " ".join((inspect.getdoc(self.run) or "").split())

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return _compiled(self.pattern).match(text, start)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern}){_END}", re.IGNORECASE | re.DOTALL)


_commands: list[Command] = []
_timers: "dict[str, Callable[[Case, Timer], None]]" = {}


def command(
    pattern: str,
    group: str,
    *examples: str,
    who: Who = "player",
    stages: tuple[str, ...] = PLAYING,
    extent: Literal["line", "paragraph", "message"] = "line",
    looks: bool = False,  # it changes nothing, so it may be asked as a question and wakes no standing order
    private: bool = False,  # the reply is for the sender alone
    secret: bool = False,  # so is the command: it is refused where others can read it
    unverified: bool = False,  # a forger could do no harm with it
    when: "Callable[[Case], bool] | None" = None,  # otherwise its words are left to be read as moves
) -> Callable[[F], F]:
    """Return a decorator that registers `run(case, **named groups that matched)`. Its docstring is its help.

    `pattern` is a regular expression, and the longest match wins. The help lists it in a `group`, with its `examples`.
    It is for senders `who` have this part in a game, at these `stages`, and takes text up to its `extent`.
    """

    def register(run: F) -> F:
        flags = (looks, private or secret, secret, unverified)
        _commands.append(Command(run, pattern, group, examples, who, stages, extent, *flags, when))
        return run

    return register


def timer(kind: str) -> Callable[[F], F]:
    """Register `run(case, timer)`, for when a timer of this kind falls due."""

    def register(run: F) -> F:
        _timers[kind] = run
        return run

    return register


class Hook(Generic[P]):
    """A moment that features can join, by using it as a decorator."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, None]] = []

    def __call__(self, listener: Callable[P, None]) -> Callable[P, None]:
        self._listeners.append(listener)
        self._listeners.sort(key=_rank)
        return listener

    def run(self, *args: P.args, **kwargs: P.kwargs) -> None:
        load_features()
        for listener in self._listeners:
            listener(*args, **kwargs)


# An entry has been added to the history.
on_entry: "Hook[[Case, Entry]]" = Hook()
# These entries, the latest first, have been taken back.
on_undo: "Hook[[Case, list[Entry]]]" = Hook()
# A message or timer has been dealt with, and the game is in play: moves may follow by themselves.
play_on: "Hook[[Case]]" = Hook()
# Nothing more will be played, and the notices are about to be written.
on_settled: "Hook[[Case]]" = Hook()


def _rank(function: Callable[..., None]) -> tuple[int, str]:
    """The same order, whichever module happened to be imported first."""
    module = function.__module__
    if module in FEATURES:
        return FEATURES.index(module), module
    return len(FEATURES), module


@cache
def load_features() -> None:
    for module in FEATURES:
        import_module(module)
    for title in catalogue.names():
        catalogue.module_in("bot.titles", title, "commands")
    _commands.sort(key=lambda entry: _rank(entry.run))


def commands() -> list[Command]:
    load_features()
    return _commands


def timer_for(kind: str) -> "Callable[[Case, Timer], None]":
    load_features()
    return _timers[kind]
