"""One folder a title: components.toml, rules.toml, and its own steps as code. Adding the folder adds the title."""

from __future__ import annotations

import importlib
import importlib.util
import tomllib
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from engine.errors import BadSetup

if TYPE_CHECKING:
    from engine.title import Title


@cache
def _folders() -> dict[str, Path]:
    files = sorted(Path(__file__).parent.glob("*/rules.toml"))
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


def module_in(package: str, title: str) -> ModuleType | None:
    """The title's module in another package, if it needs one there."""
    name = f"{package}.{module_name(title)}"
    return importlib.import_module(name) if importlib.util.find_spec(name) else None


@cache
def load(title: str) -> Title:
    found: Title = importlib.import_module(f"{__name__}.{module_name(title)}").TITLE
    return found


@cache
def components_text(title: str) -> str:
    return (_folders()[title] / "components.toml").read_text(encoding="utf-8")


@cache
def answers(title: str) -> dict[str, Any]:
    """Where its rules differ from the defaults."""
    return dict(tomllib.loads((_folders()[title] / "rules.toml").read_text(encoding="utf-8"))["rules"])
