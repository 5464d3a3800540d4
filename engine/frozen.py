from typing import dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Frozen(Struct, frozen=True):
    """msgspec hands `frozen` down to subclasses, but type checkers have to be told so."""
