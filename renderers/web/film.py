"""The page is made of named slots. This keeps what each held at every moment, and each distinct line only once."""

from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup

Lines = list[int]


class Film:
    def __init__(self) -> None:
        self.moment = 0
        self.lines: dict[str, int] = {}
        self.changes: dict[str, list[tuple[int, Lines]]] = {}  # by slot: from which moment on it holds which lines
        self.latest: dict[str, Markup] = {}
        self._seen: dict[str, object] = {}

    def put(self, slot: str, content: Markup) -> None:
        if self.latest.get(slot, "") != content:
            self.latest[slot] = content
            self.changes.setdefault(slot, []).append((self.moment, numbered(content, self.lines)))

    def is_new(self, topic: str, facts: object) -> bool:
        """Whether these differ from the last facts on this topic. A move changes little, so this spares much."""
        if topic in self._seen and self._seen[topic] == facts:
            return False
        self._seen[topic] = facts
        return True

    def draw(self, slot: str, how: Callable[..., Markup], *facts: Any) -> None:
        if self.is_new(slot, facts):
            self.put(slot, how(*facts))


def numbered(content: str, lines: dict[str, int]) -> Lines:
    """Lines that are new are added."""
    return [lines.setdefault(line, len(lines)) for line in map(str.strip, str(content).split("\n")) if line]


def all_numbered(slots: Mapping[str, Markup], lines: dict[str, int]) -> dict[str, Lines]:
    return {slot: numbered(content, lines) for slot, content in slots.items()}
