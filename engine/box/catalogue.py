"""The titles that can be played: the folders of `engine.titles`."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Literal, Protocol

import msgspec
from msgspec import Struct

from engine.box.reading import read_components
from engine.components import Components
from engine.errors import BadSetup
from engine.rules import Rules

FOLDER = Path(__file__).parent.parent / "titles"


class TitleTraits(Protocol):
    """What setting up needs to know of a title's code."""

    figures: ClassVar[Any]
    mechanics: ClassVar[tuple[str, ...]]
    settled: ClassVar[tuple[str, ...]]
    ten_shares: ClassVar[bool]
    unsold_shares: ClassVar[Literal["ipo", "treasury"]]

    def answers_to(self, key: str) -> tuple[Any, ...] | None: ...

    def played_flags(self) -> list[str]: ...

    def complete_options(self, box: Components, options: Sequence[str], players: int | None) -> Sequence[str]: ...

    def combine(self, box: Components, options: Sequence[str]) -> Components: ...


class Listing(Struct, frozen=True, forbid_unknown_fields=True):
    """A title's rules.toml."""

    title: str
    blurb: str = ""  # a sentence for the list of titles
    on_18xx_games: bool = False  # so its games can be imported from there, and exported
    rules: dict[str, Any] = {}  # where its answers differ from the defaults
    notes: dict[str, str] = {}  # on its answers, where the note of the Rules Difference List is not what is played


@cache
def _listing_in(folder: Path) -> Listing:
    return msgspec.toml.decode((folder / "rules.toml").read_bytes(), type=Listing)


@cache
def _folders() -> dict[str, Path]:
    folders = [file.parent for file in sorted(FOLDER.glob("*/rules.toml"))]
    return {_listing_in(folder).title: folder for folder in folders}


def listing(title: str) -> Listing:
    return _listing_in(_folders()[title])


def names() -> list[str]:
    return list(_folders())


def find(name: str) -> str:
    """The title's own spelling of its name."""
    for title in _folders():
        if title.lower() == "".join(name.lower().replace("_", "-").split()):
            return title
    raise BadSetup(f"I cannot moderate '{name[:40]}'. The titles are {', '.join(names())}.")


def module_name(title: str) -> str:
    """What the title's modules are called, here and in the other packages."""
    return _folders()[title].name


def owner_of(kind: type) -> str:
    """The `module_name` of the title that defines this class, or "" if it is shared."""
    _, _, within = kind.__module__.partition(".titles.")
    return within.partition(".")[0]


def _module(package: str, *within: str) -> ModuleType | None:
    """The module, if there is a file for it. The old name of one that has moved does not count."""
    module = importlib.import_module(package)
    for part in within:
        name = f"{module.__name__}.{part}"
        if not PathFinder.find_spec(name, list(module.__path__)):
            return None
        module = importlib.import_module(name)
    return module


def module_in(package: str, title: str, *within: str) -> ModuleType | None:
    """The title's module in another package, or one within that, if it needs one there."""
    return _module(package, module_name(title), *within)


def mechanics_in(package: str, title: str) -> list[ModuleType]:
    """What that package has for the shared mechanics which the title uses."""
    modules = [_module(package, name) for name in load(title).mechanics]
    return [module for module in modules if module]


def has_code(title: str) -> bool:
    return (_folders()[title] / "__init__.py").exists()


@cache
def load(title: str) -> TitleTraits:
    name = f"engine.titles.{module_name(title)}" if has_code(title) else "engine.title"
    found: TitleTraits = importlib.import_module(name).TITLE
    return found


@cache
def components_text(title: str) -> str:
    return (_folders()[title] / "components.toml").read_text(encoding="utf-8")


def is_shipped(title: str, components: str) -> bool:
    """Whether a game's own copy of the components plays as today's does. New nicknames or options change nothing."""
    if components == components_text(title):
        return True
    own, shipped = (msgspec.to_builtins(read_components(text)) for text in (components, components_text(title)))
    offered = shipped.get("options", ())
    added = {"nicknames": None, "options": None}
    return own | added == shipped | added and all(option in offered for option in own.get("options", ()))


@cache
def answers(title: str) -> dict[str, Any]:
    """Where its rules differ from the defaults."""
    own = dict(listing(title).rules)
    if "extra_tile_lays" not in own and "by_private" not in (load(title).answers_to("extra_tile_lays") or ()):
        own["extra_tile_lays"] = "no"  # none of its privates lays a tile
    return own


@cache
def rules(title: str) -> Rules:
    """Its rules, with no option and no house rule."""
    return msgspec.convert(answers(title), Rules, str_keys=True)
