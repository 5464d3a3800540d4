"""An address or a channel that refuses our notices."""

from bot.messages import Address
from bot.moderator.case import Case
from bot.moderator.registry import ACTIVE


def bounced(case: Case, address: Address) -> None:
    """Pause an address that refuses our notices, and tell its tables once."""
    if address.public:
        for table in case.tables_of([address], *ACTIVE):
            _lose_place(table, address)
        return
    # Closed direct messages may be opened again, and the Discord channel has said so at the table.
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


def _lose_place(case: Case, address: Address) -> None:
    table = case.table
    if address == table.report_to:
        table.report_to = None
        case.announce("The public address refuses my reports, so I have stopped them.", to=[table.host])
    elif address == table.place:
        told, table.place, table.regulars = table.regulars, None, []
        case.announce(f"The Discord channel of {case.label} is gone, so I will write to you directly.", to=told)
        case.sitting.prompted += (seat for seat in table.awaited if (seat.deputy or seat.address) in told)
