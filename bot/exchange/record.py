"""The site's export file, and the plain list of actions that it comes to."""

import math
import re
from bisect import bisect
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from config.files import NotText, decode_text
from engine.errors import TurntableError

MOST_BYTES = 5_000_000
MOST_ACTIONS = 20_000
MOST_HEXES = 200  # in one route


class BadRecord(TurntableError):
    """An export cannot be taken over, or a game cannot be written as one."""


class RecordedRoute(Struct, omit_defaults=True):
    train: str
    connections: list[list[str]] = []  # the hexes of each leg, in either direction
    hexes: list[str] = []  # of the stops
    revenue: int | None = None
    subsidy: int | None = None
    nodes: list[str] = []  # each stop as its hex and number, in no reliable order


class Action(Struct, omit_defaults=True):
    type: str
    entity: int | str = ""
    entity_type: str = ""
    id: int = 0
    action_id: int | None = None
    auto_actions: list["Action"] = []
    company: str = ""  # a private
    corporation: str = ""
    minor: str = ""
    price: int | Annotated[float, Meta(ge=0, le=1e9)] | None = None  # the site drops any fraction
    share_price: str | int | float | bool | None = None
    shares: list[str] = []
    percent: int | None = None
    hex: str = ""
    tile: str = ""
    rotation: int | None = None
    city: str = ""
    slot: int | None = None
    routes: list[RecordedRoute] | None = None
    kind: str = ""
    train: str = ""
    variant: str | None = None
    exchange: str | None = None
    warranties: int | None = None
    target: str = ""
    target_type: str = ""
    choice: int | str | None = None
    loan: int | None = None
    tokener: str | None = None  # whose station it is
    corporations: list[str] | None = None
    description: str = ""
    cost: int | None = None
    total_price: int | None = None  # of shares that are bought from a player
    bids: list[int] | None = None  # sealed
    hexes: list[str] | None = None
    option: int | None = None


class Seat(Struct):
    name: str | int = ""
    id: int | str | None = None


class Settings(Struct):
    optional_rules: list[str] | None = None
    seed: int | float | str | None = None


class Record(Struct):
    title: str
    players: list[Seat]
    actions: list[Action]
    id: int | str = ""
    settings: Settings | None = None
    result: Any = None
    game_end_reason: str | None = None

    @property
    def options(self) -> list[str]:
        return (self.settings and self.settings.optional_rules) or []

    @property
    def seed(self) -> int:
        given = self.settings.seed if self.settings else None
        if isinstance(given, float) and math.isfinite(given):
            given = int(given)
        digits = re.search(r"\d{1,400}", str(self.id if given in (None, "") else given))
        return int(digits[0]) % 2**31 if digits else 0


def seat_names(seats: list[Seat]) -> list[str]:
    return [str(seat.name).strip() or f"Player {n}" for n, seat in enumerate(seats, 1)]


def text_of(data: bytes | str, most_bytes: int = MOST_BYTES) -> str:
    if len(data) > most_bytes:
        raise BadRecord(f"That file is too big for an export: the limit is {most_bytes // 1_000_000} MB.")
    try:
        text = data if isinstance(data, str) else decode_text(data, "That export")
    except NotText as error:
        raise BadRecord(str(error)) from None
    return text.lstrip("\ufeff")


def read_record(data: bytes | str, most_bytes: int = MOST_BYTES) -> Record:
    text = text_of(data, most_bytes)
    try:
        record = msgspec.json.decode(text, type=Record, strict=False)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        what = "That is not an export from 18xx.games, nor a log of moves; a game saved by Rails cannot be read"
        raise BadRecord(f"{what} ({str(error)[:200]}).") from None
    if sum(1 + len(action.auto_actions) for action in record.actions) > MOST_ACTIONS:
        raise BadRecord(f"That export has too many actions: the limit is {MOST_ACTIONS:,}.")
    return record


def live_actions(record: Record, until: int | None = None) -> list[Action]:
    """What was played and not undone, with what the site did by itself in its place."""
    entered = [msgspec.structs.replace(action, id=action.id or n) for n, action in enumerate(record.actions, 1)]
    if until is not None and all(action.id != until for action in entered):
        raise BadRecord(f"The export has no action {until}; its last is {entered[-1].id if entered else 'none'}.")
    live: list[Action] = []
    undone: list[list[Action]] = []
    for action in entered:
        if until is not None and action.id > until:
            break
        if action.type == "undo":
            keep = len(live) - 1 if action.action_id is None else bisect(live, action.action_id, key=lambda a: a.id)
            undone.append(live[keep:])
            del live[keep:]
        elif action.type == "redo":
            live += undone.pop() if undone else []
        elif action.type != "message":
            undone.clear()
            live.append(action)
    flat = (msgspec.structs.replace(each, id=action.id) for action in live for each in (action, *action.auto_actions))
    return [
        action for action in flat if action.type not in ("log", "message") and not action.type.startswith("program_")
    ]
