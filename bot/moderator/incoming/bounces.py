"""An address or a channel that refuses our notices."""

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.incoming.places import cannot_write_to, lose_place
from bot.moderator.registry import ACTIVE


def bounced(case: Case, address: Address) -> None:
    """Pause an address that refuses our notices, and tell its tables once."""
    if address.public:
        for table in case.tables_of([address], *ACTIVE):
            lose_place(table, address)
        return
    if address.channel == "discord":  # closed direct messages may be opened again, so they are not paused
        for table in case.tables_of([address], *ACTIVE):
            cannot_write_to(table, address)
        return
    if address.channel != "mail" or (contact := case.draft.person(address).contact(address)).blocked:
        return
    contact.blocked = "bounce"
    for table in case.tables_of([address], *ACTIVE):
        for seat in table.table.seats:
            if seat.address == address:
                table.announce(
                    f"Mail to {seat.name} cannot be delivered, so I have stopped sending it. It starts again when they "
                    "reply to any earlier notice. Otherwise the host can give the seat to another address."
                )
