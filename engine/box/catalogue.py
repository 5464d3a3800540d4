"""The titles that can be played: the folders of `engine.titles`."""

from __future__ import annotations

import importlib
import importlib.util
import tomllib
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Literal, Protocol

from engine.errors import BadSetup

FOLDER = Path(__file__).parent.parent / "titles"


class TitleTraits(Protocol):
    """What setting up needs to know of a title's code."""

    figures: ClassVar[Any]
    settled: ClassVar[tuple[str, ...]]
    unsold_shares: ClassVar[Literal["ipo", "treasury"]]


@cache
def _folders() -> dict[str, Path]:
    files = sorted(FOLDER.glob("*/rules.toml"))
    return {tomllib.loads(file.read_text(encoding="utf-8"))["title"]: file.parent for file in files}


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


def module_in(package: str, title: str, *within: str) -> ModuleType | None:
    """The title's module in another package, or one within that, if it needs one there."""
    name = package
    for part in (module_name(title), *within):
        name = f"{name}.{part}"
        if not importlib.util.find_spec(name):
            return None
    return importlib.import_module(name)


@cache
def load(title: str) -> TitleTraits:
    found: TitleTraits = importlib.import_module(f"engine.titles.{module_name(title)}").TITLE
    return found


@cache
def components_text(title: str) -> str:
    return (_folders()[title] / "components.toml").read_text(encoding="utf-8")


@cache
def answers(title: str) -> dict[str, Any]:
    """Where its rules differ from the defaults."""
    return dict(tomllib.loads((_folders()[title] / "rules.toml").read_text(encoding="utf-8"))["rules"])
