"""Chance as 18xx.games draws it, so that a seed gives the same deal here as there."""

from collections.abc import Iterable, Iterator

MODULUS = 2**31


def draws(seed: int) -> Iterator[int]:
    while True:
        seed = (1103515245 * seed + 12345) % MODULUS
        yield seed


def shuffled(items: Iterable[str], chance: Iterator[int]) -> list[str]:
    return sorted(items, key=lambda _: next(chance))
