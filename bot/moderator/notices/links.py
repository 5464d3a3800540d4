"""The address of a game's live page, and who is given it. Whoever has it can look."""

from secrets import token_hex

from bot.messages import Address
from bot.moderator.case import Case
from bot.store.records import Kept, Table
from renderers.text.document import Link

PAGE_KEY = Kept("page key", str)


def path_of(game: int | str, key: str) -> str:
    return f"/game/{game}-{key}"


def renew(table: Table) -> None:
    PAGE_KEY.set(table, token_hex(16))


def link_for(case: Case, reader: Address) -> list[Link]:
    """None unless pages are served, the game has begun, and the reader has a part in it."""
    table, web = case.table, case.settings.web
    if not (web and table.position and _may_look(case, reader)):
        return []
    if not PAGE_KEY.get(table):
        renew(table)
    return [Link("The board in a browser", web.url + path_of(table.id, PAGE_KEY.get(table)))]


def _may_look(case: Case, reader: Address) -> bool:
    table = case.table
    if reader.public:
        return reader in (table.place, table.report_to)
    if reader.channel == "terminal":
        return True
    asked = case.incoming
    if asked and asked.sender == reader and asked.place and asked.place == table.place:
        return True  # they can read it in that channel anyway
    left = {seat.address for seat in table.seats if seat.vacant} - {table.host}
    return not (table.addresses - left).isdisjoint(case.draft.person(reader).addresses)
