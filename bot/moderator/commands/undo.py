"""Taking back a move."""

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import STARTED, command
from bot.moderator.table.proposals import carried, propose
from bot.store.records import Entry, Proposal
from renderers.text.wording import listed


@command(
    r"undo(?: (?:that|it|this|(?:my |the )?(?:last )?(?:move|turn|orders?|message)))?|take (?:that|it) back",
    "Taking back",
    "undo",
    "oops, undo that",
    who="mover",
    stages=STARTED,
)
def undo(case: Case) -> None:
    """Take back your last message of moves. It is free until another player has moved; after that they must
    accept. A drawn card or a revealed bid cannot be undone."""
    table = case.table
    if table.paused:
        raise Refusal("The game is paused.")
    *later, mine = _back_to_my_move(case)
    seat = table.seats[mine.player or 0]
    history.check_way_back(case, mine.parent)
    rulings = [move for entry in later if entry.kind == "ruling" for move in history.moves_of(case, entry)]
    if not all(isinstance(ruling, history.LASTING) for ruling in rulings):
        raise Refusal("That cannot be undone: the host has made a ruling since. The host can `rewind`.")
    moved = [entry.player for entry in later if entry.kind == "moves" and not entry.automatic]
    others = [other for other in table.seats if other.player in moved and other is not seat]
    what = f"entry {mine.number}" + ("" if mine.sealed else f" ({mine.text})")
    also = f", and what {listed([other.name for other in others])} played since" if others else ""
    propose(
        case,
        "undo",
        f"{seat.name} asks to take back {what}{also}.",
        # The host answers for a seat that nobody holds.
        [other.mover or table.host for other in others],
        to=str(mine.parent),
        done=f"{seat.name} took back {what}{also}.",
    )


def _back_to_my_move(case: Case) -> list[Entry]:
    """The entries that stand, from the latest back to the sender's last own move."""
    mine = {seat.player for seat in case.table.seats if seat is case.own_seat or case.is_sender(seat.deputy)}
    entries = []
    for entry in history.line_of_play(case):
        entries.append(entry)
        if entry.kind == "moves" and entry.player in mine and not entry.automatic:
            return entries
    raise Refusal("You have made no move to take back.")


@carried("undo")
def _take_back(case: Case, proposal: Proposal) -> None:
    history.go_back(case, int(proposal.data["to"]), proposal.data["done"])
