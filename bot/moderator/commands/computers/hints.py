"""What the computer would do in a player's place."""

from bot import orders
from bot.messages import Button
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.votes import put_to_vote
from bot.moderator.letter import Refusal
from bot.moderator.registry import ACTIVE, command
from bot.moderator.table.computers import HINTS
from bot.moderator.table.proposals import carried, propose_as_host
from bot.orders.guesses import hurts
from bot.store.records import Proposal
from renderers.text.document import Orders
from renderers.text.wording import listed

_SWITCH = r"(?:(?:turn )?hints (?:on|(?P<off>off))|allow hints)"


@command(
    r"(?:(?:give me|can i (?:have|get)) )?(?:an? |any )?hints?|what would (?:you|the computer) do|suggest a move",
    "Trying",
    "hint",
    looks=True,
    private=True,
)
def hint(case: Case) -> None:
    """What the computer would do in your place, and why. It is on in practice games, and where the table allows it."""
    from bot.player import decide  # which most messages do not need

    seat = case.seat
    if not HINTS.get(case.table):
        raise Refusal(f"Hints are off in {case.label}. You can `propose hints on`. `choices` lists your moves.")
    if not seat.turn:
        raise Refusal(f"It is not your turn: the game waits for {listed(each.name for each in case.table.awaited)}.")
    view = case.game.view(seat.player)
    advice = decide(view, seat.player, case.table.id)
    order = orders.spell(view, advice.move)
    case.reply("The computer would send this:", Orders((order,)), advice.reason)
    if not hurts(view, advice.move):
        case.answer.buttons.append(Button("Play it", order))


@command(_SWITCH, "The host", "hints on", "hints off", who="host", stages=ACTIVE)
def switch_hints(case: Case, off: str = "") -> None:
    """Allow or forbid `hint`. Once the game has begun, a host who plays needs another player to accept it."""
    if off or not case.table.position:
        _set(case, not off, case.name)
    else:
        propose_as_host(case, "hints", f"{case.name} wants to allow `hint` for everyone.", off="")


@command(rf"propose (?:to |we )?(?:{_SWITCH}|hints)", "The table", "propose hints on")
def propose_hints(case: Case, off: str = "") -> None:
    """Put it to the vote whether players may ask for a `hint`."""
    put_to_vote(case, "hints", f"{case.name} proposes to turn hints {'off' if off else 'on'}.", off=off)


@carried("hints")
def _voted(case: Case, proposal: Proposal) -> None:
    _set(case, not proposal.data["off"], "The table")


def _set(case: Case, allowed: bool, who: str) -> None:
    HINTS.set(case.table, allowed)
    text = f"{who} has turned hints off."
    if allowed:
        text = f"{who} has turned hints on: `hint` tells a player what the computer would do."
    if case.table.position:
        history.note(case, text)
    else:
        case.announce(text)
