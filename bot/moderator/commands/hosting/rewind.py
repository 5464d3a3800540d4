"""The host's way back to an earlier position."""

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import STARTED, command
from bot.moderator.table.proposals import carried, propose_as_host
from bot.store.records import Proposal
from renderers.text.wording import listed


@command(
    r"(?:rewind|roll ?back)(?: (?:the |this )?game)?(?: (?:to )?(?:entry |move )?[#\[]?(?P<number>\d{1,9})\]?)?",
    "The host",
    "rewind to 112",
    who="host",
    stages=STARTED,
)
def rewind(case: Case, number: str = "") -> None:
    """Go back to just after that entry of the `log`, but never past a drawn card or a revealed bid. What is taken
    back stays in the log. If you are playing, another player must accept."""
    position = int(number or 0)
    if not 1 <= position <= case.table.position:
        raise Refusal(f"Send `rewind to` and an entry, from 1 to {case.table.position}. `log` lists them.")
    undone = history.since(case, position)
    if undone and undone[-1].parent != position:
        raise Refusal(f"Entry {position} has been taken back. Name one that stands; `log` shows which.")
    if revealing := next((entry.number for entry in undone if entry.reveals), None):
        raise Refusal(f"Entry {revealing} revealed a card or a bid, so I can go back no further than to {revealing}.")
    if not (played := [entry for entry in undone if entry.kind in ("moves", "ruling")]):
        raise Refusal(f"Nothing has been played since entry {position}.")
    movers = {entry.player for entry in played if entry.kind == "moves"}
    names = listed([seat.name for seat in case.table.seats if seat.player in movers])
    what = f"to entry {position}, in {case.game_at(position).state.round.label}"
    loss = f"{len(played)} {'entry' if len(played) == 1 else 'entries'}"
    if names:
        loss += f", with moves by {names}"
    case.ask_to_confirm(f"This rewinds {case.label} {what}. It takes back {loss}.")
    propose_as_host(
        case,
        "rewind",
        f"{case.name} wants to rewind {what}. That takes back {loss}.",
        to=str(position),
        done=f"{case.name} rewound the game {what}.",
    )


@carried("rewind")
def _rewind(case: Case, proposal: Proposal) -> None:
    history.go_back(case, int(proposal.data["to"]), proposal.data["done"])
