"""Modules that have moved since they were released still import under their old names."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType


class OldPaths:
    """A finder and loader for `sys.meta_path`. `moved` gives each old module's present name."""

    def __init__(self, moved: Mapping[str, str]) -> None:
        self.moved = moved

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.moved:
            return None
        has_children = any(old.startswith(f"{name}.") for old in self.moved)
        return ModuleSpec(name, self, is_package=has_children)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        new = import_module(self.moved[old.__name__])
        if not hasattr(old, "__path__"):
            sys.modules[old.__name__] = new
            return
        # Importing an old child sets it on its parent, so an old package must not be the present one itself.
        for name, value in vars(new).items():
            if not name.startswith("_") and not isinstance(value, ModuleType):
                setattr(old, name, value)


def keep_old_paths(moved: Mapping[str, str]) -> None:
    sys.meta_path.insert(0, OldPaths(moved))


def keep_old_names(module: str, **present: str) -> None:
    """Serve names that have left a module which may not import them. Each is given as "module:name"."""

    def find(name: str) -> object:
        if name not in present:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return resolve_name(present[name])

    vars(sys.modules[module])["__getattr__"] = find


MOVED = {
    "engine.board.stations": "engine.game.stations",
    "engine.board.track": "engine.game.track",
    "engine.codec": "engine.game.codec",
    "engine.consent": "engine.game.offers",
    "engine.depot": "engine.game.depot",
    "engine.edition": "engine.box.edition",
    "engine.house_rules": "engine.box.house_rules",
    "engine.market": "engine.game.market",
    "engine.policy": "engine.game.policy",
    "engine.privates": "engine.game.privates",
    "engine.proofreading": "engine.box.proofreading",
    "engine.routes.advice": "engine.assist.advice",
    "engine.routes.matching": "engine.assist.matching",
    "engine.routes.policy": "engine.game.runs",
    "engine.routes.requests": "engine.assist.requests",
    "engine.routes.table": "engine.routes.index",
    "engine.rulings": "engine.game.rulings",
    "engine.setup": "engine.box.setup",
    "engine.shares": "engine.game.shares",
    "engine.step": "engine.game.step",
    "engine.titles.t1862.runs.policy": "engine.titles.t1862.runs.best",
    "engine.titles.t1876_30.seats": "engine.mechanics.seats",
    "engine.titles.t1876v2_30": "engine.title",
}
