"""States, moves and events as bytes or plain data, and back."""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

from engine.box import catalogue
from engine.events import Event
from engine.game.hooks import Hooks
from engine.game.step import Step
from engine.moves import Move
from engine.state import State


def kinds_of(base: type) -> list[type]:
    """Every subclass that has been loaded."""
    children: list[type] = base.__subclasses__()
    return list(dict.fromkeys(kind for child in children for kind in (child, *kinds_of(child))))


def kinds_for(base: type, title: Hooks) -> list[type]:
    """The shared subclasses and the title's own, so that two titles may each have a class of one name."""
    owners = {catalogue.owner_of(kind) for kind in type(title).__mro__}
    return [kind for kind in kinds_of(base) if catalogue.owner_of(kind) in owners]


def _union(base: type, title: Hooks) -> Any:
    return reduce(operator.or_, kinds_for(base, title))


class Codec:
    """Knows the shared kinds of step, move and event, and those of one title."""

    def __init__(self, title: Hooks) -> None:
        steps = _union(Step, title)
        fields: Any = [("agenda", list[steps], []), ("own", title.own, None)]  # type: ignore[valid-type]
        self._states: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
            msgspec.defstruct("State", fields, bases=(State,))
        )
        self._move = _union(Move, title)
        self._event = _union(Event, title)
        self._moves = msgspec.json.Decoder(list[self._move])  # type: ignore[name-defined]
        self._events = msgspec.json.Decoder(list[self._event])  # type: ignore[name-defined]

    encode = staticmethod(msgspec.json.encode)

    def state(self, data: bytes) -> State:
        state: State = self._states.decode(data)
        return state

    def moves(self, data: bytes | str) -> list[Move]:
        return self._moves.decode(data)

    def events(self, data: bytes | str) -> list[Event]:
        return self._events.decode(data)

    def move(self, plain: dict[str, Any]) -> Move:
        """A move from its `msgspec.to_builtins` form."""
        return self.moves(self.encode([plain]))[0]


codec_for = cache(Codec)
