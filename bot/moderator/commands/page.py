"""The board in a browser: as a file, and at its live address."""

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.looking import looking
from bot.moderator.letter import Refusal
from bot.moderator.notices import links
from bot.moderator.registry import STARTED, command

_PAGE = r"(?:web ?)?page"
_ADDRESS = r"(?:address|link|url)"


@looking(rf"(?:{_PAGE}|web|browser)(?: (?:view|{_ADDRESS}))?|html|export (?:as )?html", "page")
def page(case: Case) -> None:
    """The whole game as one file for a browser: zoom the map, step through the history, and try a lay."""
    case.reply(f"Attached: game-{case.table.id}.html. Save it and open it in a browser; it needs no network.")
    case.answer.sketches.append(case.sketch("page"))


@command(
    rf"(?:renew|reset|change) (?:the |our )?(?:{_PAGE}(?:'s)?(?: {_ADDRESS})?|(?:web|live|board) {_ADDRESS})"
    rf"|renew (?:the |our )?{_ADDRESS}",
    "The host",
    "renew page",
    who="host",
    stages=STARTED,
)
def renew_page(case: Case) -> None:
    """Give the game's live page a new address, if the old one has got out. The old one stops working."""
    if not case.settings.web:
        raise Refusal("My operator serves no live pages, so there is no address to renew. `page` sends it as a file.")
    links.renew(case.table)
    history.note(case, f"{case.name} has given the game's page a new address. Earlier links no longer work.")
