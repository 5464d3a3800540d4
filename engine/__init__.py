"""The rules. No clock, no I/O but its own title files, and only seeded chance.

`from engine import Game` gives the game, and the same goes for its moves, events and errors.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.moved import MOVED, keep_old_paths

keep_old_paths(MOVED)

if TYPE_CHECKING:
    from engine.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Loaded when first asked for, so that `turntable --help` need not wait for the engine."""
        if name[:1].isupper() or name == "__all__":  # any other is a module, which the import system finds
            public = import_module("engine.public")
            if hasattr(public, name):
                return getattr(public, name)
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
