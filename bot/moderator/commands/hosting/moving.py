"""Taking a game to another Discord channel."""

from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import ACTIVE, command
from bot.store.records import key_of


@command(
    r"move (?:(?:the |this |our )?game |it |us )?(?:back )?here", "The host", "move here", who="host", stages=ACTIVE
)
def move_here(case: Case) -> None:
    """Play on in the Discord channel where you send this. Outside the game's thread, begin with `game 12:`."""
    table, place = case.table, case.message.place
    if place is None:
        raise Refusal(f"Send `game {table.id}: move here` in the Discord channel where you want to play.")
    if place != table.place:
        table.place = place
        table.regulars = []  # nobody else is known to read it, so they are told directly until they write there
    in_discord = sorted((address for address in table.addresses if address.channel == "discord"), key=key_of)
    case.announce(f"{case.name} has moved {case.label} to this channel.", to=()).ping += in_discord
    for address in in_discord:
        if address not in table.regulars and address != case.sender:
            case.tell(
                address,
                f"{case.name} has moved {case.label} to a Discord channel where I have mentioned you. "
                "I will write to you directly until you give an order there.",
            )
    for seat in table.awaited:
        if seat.mover in in_discord:
            case.prompt(seat)
