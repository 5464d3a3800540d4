"""One title's answers, or one game's: as played where the engine plays it, and otherwise as printed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.box import catalogue
from engine.box.edition import Edition, Setup, edition_of
from engine.differences.played import played, played_phases
from engine.differences.printed import NOT_APPLICABLE, Cell, PhaseRow, difference_list, printed


class Answer(NamedTuple):
    value: Any
    source: str  # "parameter", "components" or "engine" where it is as played; else one of the list's sources
    note: str = ""
    printed: Cell | None = None  # the list's answer, where play departs from it


def all_titles() -> list[str]:
    return sorted({listed.id for listed in difference_list().titles} | set(catalogue.names()))


def plain_edition(title: str) -> Edition:
    return edition_of(Setup(title, (), 0, (), (), catalogue.components_text(title)))


def same(first: Any, second: Any) -> bool:
    """Whether two answers agree. Trains that are sold side by side may be listed in any order."""
    if isinstance(first, list) and isinstance(second, list) and first and isinstance(first[0], list):
        return sorted(map(str, first)) == sorted(map(str, second))
    return bool(first == second)


@dataclass(frozen=True)
class Rulebook:
    name: str  # the title, or "this game"
    title: str
    edition: Edition | None  # unless it cannot be played here

    @classmethod
    def of(cls, title: str) -> "Rulebook":
        return cls(title, title, plain_edition(title) if title in catalogue.names() else None)

    def answer(self, key: str) -> Answer | None:
        """None if it is unknown."""
        listed = printed(self.title)
        cell = listed.answers.get(key) if listed else None
        found = played(self.edition, key) if self.edition else None
        if found is None or (cell and self._is_idle(key, cell, found)):
            return Answer(cell.value, cell.source, cell.note) if cell else None
        value, source = found
        if cell is None or cell.value == "not_stated":
            return Answer(value, source)
        # The list may stop short of the largest table.
        extends = key == "certificate_limit" and isinstance(cell.value, dict) and cell.value.items() <= value.items()
        if extends or same(value, cell.value):
            return Answer(value, source, catalogue.listing(self.title).notes.get(key, cell.note))
        return Answer(value, source, printed=cell)

    def _is_idle(self, key: str, cell: Cell, found: tuple[Any, str]) -> bool:
        """Every title has every parameter, even those about things that it lacks."""
        return (
            cell.value == NOT_APPLICABLE and found[1] == "parameter" and found == played(plain_edition(self.title), key)
        )

    def printed_phases(self) -> tuple[PhaseRow, ...]:
        listed = printed(self.title)
        return listed.phases.rows if listed else ()

    def phases(self) -> list[PhaseRow]:
        """The figures are as played. What else happens is in the list's words, where it has any."""
        if self.edition is None:
            return list(self.printed_phases())
        events = {row.train: row.events for row in self.printed_phases()}
        rows = played_phases(self.edition, [train for train in events if events[train]])
        return [replace(row, events=events.get(row.train, row.events)) for row in rows]

    def phase_departures(self) -> list[tuple[str, str, Any]]:
        """The train, the figure, and the printed value of it, wherever play departs from the list's table."""
        rows = {row.train: row for row in self.printed_phases()}
        return [
            (row.train, figure, getattr(rows[row.train], figure))
            for row in self.phases()
            if row.train in rows
            for figure in ("train_limit", "operating_rounds", "tile_colours", "rusts")
            if getattr(rows[row.train], figure) not in (None, (), getattr(row, figure))
        ]

    def special_rules(self) -> list[str]:
        listed = printed(self.title)
        return [rule.text for rule in listed.special_rules] if listed else []
