"""A digest shows several games, so its notice carries a mark in the place of one game's position."""

from bot.store.records import Kept, Person

REMEMBERED = 60  # digests. An answer to an older one is outdated

_SHOWN = Kept("digests shown", dict[int, dict[int, int]])  # by mark: the position of each game


def mark_for(person: Person, positions: dict[int, int]) -> int:
    """Marks are below zero, where no position is."""
    shown = _SHOWN.get(person)
    mark = min(shown, default=0) - 1
    shown[mark] = positions
    _SHOWN.set(person, {each: shown[each] for each in sorted(shown)[:REMEMBERED]})
    return mark


def is_mark(seen: int | None) -> bool:
    return seen is not None and seen < 0


def position_shown(person: Person, mark: int, game: int) -> int:
    return _SHOWN.get(person).get(mark, {}).get(game, 0)
