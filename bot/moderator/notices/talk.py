"""Table talk, and who is spared it."""

from bot.messages import Address
from bot.moderator.case import Case
from bot.store.records import Kept

MUTED = Kept("muted", list[str])  # on a seat: the names of those whom its player will not hear
NO_PRIVATE_TALK = Kept("no private talk", bool)  # on a table


def has_muted(case: Case, address: Address, name: str) -> bool:
    return any(seat.address == address and name in MUTED.get(seat) for seat in case.table.seats)


def pass_on(case: Case, name: str, words: str) -> None:
    """To the whole table, except those who have muted the speaker."""
    listeners = [address for address in case.table.addresses if not has_muted(case, address, name)]
    case.announce(f"{name} says: “{' '.join(words.split())}”", to=listeners)
