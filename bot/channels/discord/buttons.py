"""Buttons and menus. Each holds only its notice's key and its own number; the store holds the rest."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import discord
from discord import ui

from bot.messages import Button

T = TypeVar("T")
Row = list[ui.Item[ui.View]]

ROW = 5
OPTIONS = 25


def rows(buttons: Sequence[Button], key: str) -> list[Row]:
    menus: dict[str, list[tuple[int, str]]] = {}
    for number, button in enumerate(buttons):
        menus.setdefault(button.menu, []).append((number, button.label.strip() or button.order))
    plain: Row = [ui.Button(label=clip(label, 80), custom_id=f"order:{key}:{n}") for n, label in menus.pop("", [])]
    laid: list[Row] = []
    for name, choices in menus.items():
        pages = _batches(choices, OPTIONS)
        for number, page in enumerate(pages, 1):
            title = clip(name, 130) + (f" ({number} of {len(pages)})" if len(pages) > 1 else "")
            options = [discord.SelectOption(label=clip(label, 100), value=str(n)) for n, label in page]
            laid.append([ui.Select(custom_id=f"order:{key}:{page[0][0]}", placeholder=title, options=options)])
    return laid + _batches(plain, ROW)


def view(laid: Sequence[Row]) -> ui.View:
    made = ui.View(timeout=None)
    for number, row in enumerate(laid):
        for item in row:
            item.row = number
            made.add_item(item)
    made.stop()  # or discord.py would keep it in memory for ever, waiting for presses that we read ourselves
    return made


def pressed(data: Mapping[str, Any]) -> tuple[str, int] | None:
    """The key of the notice and the number of the button."""
    found = re.fullmatch(r"order:(\w+):(\d+)", data.get("custom_id", ""))
    if not found:
        return None
    number = (data.get("values") or [found[2]])[0]
    return (found[1], int(number)) if number.isdecimal() else None


def clip(text: str, limit: int) -> str:
    units = text.encode("utf-16-le", "replace")
    return text if len(units) <= 2 * limit else units[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def _batches(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
