"""A seat changing hands."""

from bot.messages import Address
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.incoming.mentions import unique_name
from bot.store.records import Seat
from engine.game.rulings import Rename


def hand_over(case: Case, seat: Seat, address: Address, name: str) -> None:
    """Give a seat to another person, who gets none of its last holder's secrets."""
    table, former = case.table, seat.name
    seat.name = ""
    seat.name = name = unique_name(table, name)
    seat.address, seat.vacant, seat.deputy = address, False, None
    seat.computer = None
    seat.kept, seat.held, seat.unplayed = {}, [], ""
    table.guests = [guest for guest in table.guests if guest != address]
    text = f"{name} now plays seat {seat.player + 1}" + (f", which was {former}'s." if name != former else ".")
    history.rule(case, Rename(seat.player, name), text, seat.player)
    case.prompt(seat)
