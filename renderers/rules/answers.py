"""An answer in words."""

from typing import Any

from engine.differences.printed import Question, difference_list
from engine.differences.rulebook import Answer

UNKNOWN = "Unknown"


def told(question: Question, answer: Answer | None) -> str:
    """With its exceptions, and with the printed rule where play departs from that."""
    if answer is None:
        return f"{UNKNOWN}."
    text = f"{value_text(question, answer.value)}. {answer.note}".strip()
    if cell := answer.printed:
        text += f" (Printed: {_departure(question, answer.value, cell.value)}.{f' {cell.note}' if cell.note else ''})"
    return text


def _times(number: int | str) -> str:
    return f"×{number}" if isinstance(number, int) else number


def _departure(question: Question, played: Any, printed: Any) -> str:
    """Of a long table, only the entries that differ."""
    if question.kind in ("manifest", "roster", "table_by_players") and not isinstance(printed, str):
        ours, theirs = dict(played), dict(printed)
        changed = {name: theirs.get(name, "none") for name in ours | theirs if ours.get(name) != theirs.get(name)}
        rest = ", and otherwise the same" if len(changed) < len(ours | theirs) else ""
        return value_text(question, changed) + rest
    text = value_text(question, printed)
    return text[0].lower() + text[1:]


def value_text(question: Question, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str):
        meanings = difference_list().words | {"not_applicable": "Not applicable"} | question.values
        return meanings.get(value, f"{value}-train" if question.kind == "train_or_enum" else value.replace("_", " "))
    if isinstance(value, int):
        return f"{value}%" if question.unit == "percent" else f"{value:,}"
    if question.kind == "set":
        return ". ".join(question.values[word] for word in value) or "Nothing"
    if question.kind == "list_or_enum":
        return ", then ".join(map(str, value)) + " each"
    if question.kind in ("manifest", "roster"):
        return ", ".join(f"{name} ({_times(number)})" for name, number in dict(value).items())
    first, *others = (f"{value_text(question, figure)} for {players}" for players, figure in value.items())
    return ", ".join([f"{first} players", *others])
