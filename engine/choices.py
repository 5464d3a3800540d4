"""The legal moves that are too many to list one by one."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from engine.moves import Move


@dataclass(frozen=True, slots=True)
class Amounts:
    """`move` with any amount from `low` to `high` in one of its fields."""

    move: Move
    field: str
    low: int
    high: int
    step: int = 1

    def at(self, amount: int) -> Move:
        return replace(self.move, **{self.field: amount})


@dataclass(frozen=True, slots=True)
class Form:
    """A move that the player fills in, such as a run or a sealed bid."""

    kind: type[Move]
    example: Callable[[], Move]  # works out a legal one: for a run, the best


Choice = Move | Amounts | Form


def kind_of(choice: Choice) -> type[Move]:
    if isinstance(choice, Form):
        return choice.kind
    return type(choice.move if isinstance(choice, Amounts) else choice)


def example_of(choice: Choice) -> Move:
    """One move that the choice stands for."""
    if isinstance(choice, Form):
        return choice.example()
    return choice.at(choice.low) if isinstance(choice, Amounts) else choice
