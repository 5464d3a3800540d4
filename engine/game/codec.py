"""States, moves and events as bytes or plain data, and back."""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

from engine.events import Event
from engine.game.hooks import Hooks
from engine.game.step import Step
from engine.moves import Move
from engine.state import State


def kinds_of(base: type) -> list[type]:
    """Every subclass that has been loaded."""
    children: list[type] = base.__subclasses__()
    return list(dict.fromkeys(kind for child in children for kind in (child, *kinds_of(child))))


def _union(base: type) -> Any:
    return reduce(operator.or_, kinds_of(base))


class Codec:
    """Knows the shared kinds of step, move and event, and those of one title."""

    def __init__(self, title: Hooks) -> None:
        steps = _union(Step)
        fields: Any = [("agenda", list[steps], []), ("own", title.own, None)]  # type: ignore[valid-type]
        self._states: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
            msgspec.defstruct("State", fields, bases=(State,))
        )
        self._move = _union(Move)
        self._event = _union(Event)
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
