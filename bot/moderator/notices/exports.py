"""A game as a file: a transcript of orders, an 18xx.games record, JSON, or the sheet as CSV."""

import json
from typing import Literal

import msgspec
from msgspec.structs import replace

from bot import orders
from bot.exchange.exporter import export_game
from bot.messages import File
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.store.records import Entry
from engine.box.edition import Setup
from engine.errors import IllegalMove
from engine.game.rulings import Rename
from engine.moves import Move
from engine.summary import summary
from renderers.text.sheet import sheet_csv

Format = Literal["orders", "18xx.games", "json", "csv"]
_ENDINGS = {"orders": ".txt", "18xx.games": "-18xx.json", "json": ".json", "csv": ".csv"}
_OPERATORS_ORDERS = ("end game", "correct ")  # they have been agreed to, so they stand without a name


def as_file(case: Case, format: Format) -> File:
    """For a player or the table."""
    return File(f"game-{case.table.id}{_ENDINGS[format]}", export(case, format, case.game.over).encode())


def export(case: Case, format: Format, with_seed: bool) -> str:
    """It stops short of any bid that is still sealed."""
    view = case.game.view(None)
    if format == "csv":
        return sheet_csv(view)
    entries = list(history.line_of_play(case))[::-1]
    entries = entries if view.over else _before_secrets(entries)
    setup = replace(case.game.setup, players=tuple(player.name for player in view.players))
    moves = [
        (entry.player or 0, move)
        for entry in entries
        for move in history.moves_of(case, entry)
        if not isinstance(move, Rename)
    ]
    if format == "orders":
        return "\n".join([_new_order(case, setup, with_seed), *_lines(case, entries, moves), ""])
    if format == "18xx.games":
        if not with_seed:
            raise Refusal("That format holds the game's seed, so only the operator can export it before the end.")
        return json.dumps(export_game(setup, moves)) + "\n"
    described = {
        "name": case.table.name,
        "title": setup.title,
        "players": setup.players,
        "options": setup.options,
        "house_rules": dict(setup.house_rules),
        **({"seed": setup.seed} if with_seed else {}),
        "moves": [{"player": player, "move": move} for player, move in moves],
        "state": summary(view),
    }
    return msgspec.json.encode(described).decode() + "\n"


def _before_secrets(entries: list[Entry]) -> list[Entry]:
    revealed = max((index for index, entry in enumerate(entries) if entry.reveals), default=-1)
    return entries[: next((at for at, entry in enumerate(entries) if entry.sealed and at > revealed), None)]


def _new_order(case: Case, setup: Setup, with_seed: bool) -> str:
    rules = [*setup.options, *(f"{key} {value}" for key, value in setup.house_rules)]
    clauses = [f'new {setup.title} "{case.table.name}"']
    if rules:
        clauses[0] += f" with {', '.join(rules)}"
    if not case.table.advice:
        clauses.append("no advice")
    if case.table.plan.components:
        clauses.append("own components")
    if with_seed:
        clauses.append(f"seed {setup.seed}")
    clauses.append("players " + ", ".join(f'"{name}"' for name in setup.players))
    return ", ".join(clauses)


def _lines(case: Case, entries: list[Entry], moves: list[tuple[int, Move]]) -> list[str]:
    try:
        messages = orders.transcript(case.game.setup, moves)
    except IllegalMove:  # a rule has been corrected since
        messages = [(entry.player or 0, entry.text) for entry in entries if entry.kind == "moves"]
    return [
        text if text.startswith(_OPERATORS_ORDERS) else f"{case.game.name(player)}: {text}" for player, text in messages
    ]
