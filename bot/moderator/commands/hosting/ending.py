"""Leaving a game, and ending it by agreement."""

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.votes import has_gone, voters
from bot.moderator.letter import Refusal
from bot.moderator.registry import command, on_entry
from bot.moderator.table.proposals import carried, propose
from bot.store.records import Entry, Proposal
from engine.game.rulings import EndGame


@command(r"resign(?: (?:from )?(?:the |this )?game)?", "Myself", "resign")
def resign(case: Case) -> None:
    """Give up your seat. The table is told, and the seat is held for a replacement."""
    seat, table = case.seat, case.table
    if seat.vacant:
        raise Refusal("You have given up your seat already. Send `rejoin` to take it again.")
    case.ask_to_confirm(f"This gives up your seat in {case.label}, and the table may give it to somebody else.")
    seat.vacant = True
    for other in table.seats:
        other.deputy = None if case.is_sender(other.deputy) else other.deputy
    history.note(
        case,
        f"{seat.name} has resigned. The seat is held for a replacement: the host can `replace {seat.name} with` "
        f"somebody, or any player can `propose replace {seat.name} with` somebody, or `propose end`.",
    )
    case.reply("Until the seat is filled, `rejoin` takes it back.")


@command(
    r"propose (?:to |we |that we |an )?end(?:ing)?(?: (?:the |this )?game)?(?: now| here)?", "The table", "propose end"
)
def propose_end(case: Case) -> None:
    """Ask the others to stop here, and score the game as it stands. All must accept, except one who has
    left or has kept the game waiting for a week."""
    text = f"{case.name} proposes to end the game now, and score it as it stands."
    gone = [seat.address for seat in case.table.seats if has_gone(case, seat)]
    propose(case, "end", text, [address for address in voters(case) if address not in gone], lapses=False)


@carried("end")
def _end(case: Case, _: Proposal) -> None:
    history.rule(case, EndGame(), "The players have agreed to end the game.")


@on_entry
def _close_the_table(case: Case, entry: Entry) -> None:
    """A finished game has nothing left to vote on or to resume."""
    if case.table.stage == "over" and entry.kind != "note":
        case.table.proposals, case.table.paused = [], False
