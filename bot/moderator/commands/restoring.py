"""Telling a table where it stands after a restore, and seeing that nothing meant for a lost position is played."""

from datetime import UTC, datetime

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.incoming.lost import RESTORED_AT
from bot.moderator.registry import timer
from bot.moderator.standing.chain import stop_all
from bot.moderator.table.lobby import roster
from bot.store.records import Timer
from bot.store.restore import RESTORED
from renderers.text.sheet import status


@timer(RESTORED)
def tell_of_restore(case: Case, _: Timer) -> None:
    table = case.table
    if table.stage == "forming":
        case.announce(
            f"The games were restored from a backup, and {case.label} has not started. "
            "If you have joined or left since, please send that again.",
            roster(case),
        )
    elif table.stage == "playing":
        last = _last_move(case)
        stop_all(case, "the game was restored from a backup")  # its owner may have changed it since
        table.rewound = table.position + 1  # every earlier notice is outdated, and deadlines start afresh
        RESTORED_AT.set(table, table.rewound)
        table.last_said = None
        history.note(case, "The game was restored from a backup.")
        case.announce(
            f"{last} Whatever was sent after that is lost, and will not be played unless it is sent again. "
            "Standing orders have stopped. Answer this notice or a later one.",
            *status(case.game.view(None)),
        )


def _last_move(case: Case) -> str:
    for entry in history.line_of_play(case):
        if entry.kind == "moves" and entry.player is not None and not entry.automatic:
            at = datetime.fromtimestamp(entry.at, UTC)
            move = "a sealed one" if entry.sealed else f"“{entry.text}”"
            return f"The last move that I have is {move} by {case.game.name(entry.player)}, on {at:%d %b at %H:%M} UTC."
    return "It stands at its start."
