"""A reply to a notice that is unknown, or from before a restore, must not move the game by a roundabout way either."""

from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.notices import parts
from bot.moderator.registry import Command
from bot.store.records import Kept

RESTORED_AT = Kept("restored at", int)  # on a table: the position of its last restore


def check_not_for_lost_position(case: Case, command: Command) -> None:
    """Any other old notice may be answered with these, as they are not about one turn."""
    seen = case.message.seen
    if command.looks or command.group not in ("Standing orders", "Taking back"):
        return
    if seen is None or not case.has_table or not case.table.position:
        return
    if seen < max(RESTORED_AT.get(case.table), 1):  # a channel gives an unknown notice the position 0
        refusal = Refusal(
            "That answers a notice whose position I do not have, so nothing was done. "
            "Here is the present position: send your orders again if they still stand."
        )
        refusal.letter.join(parts.present_position(case))
        raise refusal
