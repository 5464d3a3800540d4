"""Taking back a move."""

from itertools import islice

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import STARTED, command
from bot.moderator.table.proposals import carried, propose
from bot.store.records import Entry, Proposal
from renderers.text.wording import listed


@command(
    r"undo (?:my |the |this |that )?(?:last )?(?P<whole>whole|entire|full) (?:last )?turn"
    r"|undo(?: (?:that|it|this|(?:my |the |that )?(?:last )?(?:move|turn|orders?|message|one)))?"
    r"|take (?:that|it|my (?:last )?(?:move|turn)) back|take back (?:that|my (?:last )?(?:move|turn))",
    "Taking back",
    "undo",
    "oops, undo that",
    who="mover",
    stages=STARTED,
)
def undo(case: Case, whole: str = "") -> None:
    """Take back your last message of moves, or with `undo my whole turn` all of that turn. It is free until another
    player has moved; after that they must accept. A drawn card or a revealed bid cannot be undone."""
    table = case.table
    if table.paused:
        raise Refusal("The game is paused.")
    *later, mine = _back_to_my_turn(case) if whole else _back_to_my_move(case)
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


def _back_to_my_turn(case: Case) -> list[Entry]:
    """As far as the first of the sender's messages in the turn of their last move."""
    entries = _back_to_my_move(case)
    mine, passed = entries[-1], list[Entry]()
    turn = case.game_at(mine.parent).state.turn
    for entry in islice(history.line_of_play(case), len(entries), None):
        if entry.kind == "moves" and case.game_at(entry.parent).state.turn != turn:
            break
        passed.append(entry)
        if entry.kind == "moves" and entry.player == mine.player and not entry.automatic:
            entries, passed = entries + passed, []
    return entries


@carried("undo")
def _take_back(case: Case, proposal: Proposal) -> None:
    history.go_back(case, int(proposal.data["to"]), proposal.data["done"])
