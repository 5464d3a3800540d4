"""Changes to a game from outside its rules."""

from bot import orders
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import command
from bot.moderator.table.proposals import carried, propose_as_host
from bot.store.records import Proposal
from engine.game.rulings import AlwaysAsk, CorrectCash, EndGame


@command(r"always ask me|(?P<off>stop asking me)", "Myself", "always ask me", "stop asking me")
def always_ask(case: Case, off: str = "") -> None:
    """Be waited for even when all you could do is trade or exchange a private."""
    history.rule(case, AlwaysAsk(not off), player=case.seat.player)
    case.reply(f"I will {'pass for you' if off else 'wait for you'} when all you could do is trade a private.")


@command(r"end (?:the |this )?game(?: now)?", "The host", "end game", who="host")
def end_game(case: Case) -> None:
    """Stop the game and score it as it stands. If you are playing, another player must accept."""
    case.ask_to_confirm(f"This ends {case.label} for everyone, and scores it as it stands.")
    propose_as_host(case, "end game", f"{case.name} wants to end the game now.", done=f"{case.name} ended the game.")


@carried("end game")
def _end(case: Case, proposal: Proposal) -> None:
    history.rule(case, EndGame(), proposal.data["done"])


@command(
    r"correct (?P<holder>.+?)(?:'s)? cash (?:by )?(?P<amount>[-+−] ?[$£€]?\d[\d,]{0,8})"
    r"(?:,? because:? (?P<reason>.+))?",
    "The host",
    "correct PRR cash +20 because the subsidy was missed",
    who="host",
)
def correct(case: Case, holder: str, amount: str, reason: str = "") -> None:
    """Move cash between the bank and a company or player. If you are playing, another player must accept."""
    if not reason:
        raise Refusal(f"Say why, for the log: `correct {holder} cash {amount} because …`")
    named = any(seat.name.casefold() == holder.casefold() for seat in case.table.seats)
    company = None if named else orders.name_of(case.game, "company", holder)
    owner = company or case.seat_named(holder).player
    change = int("".join(filter(str.isdigit, amount))) * (1 if amount[0] == "+" else -1)
    case.game.judge(0, CorrectCash(owner, change))
    sign = "+" if change > 0 else ""
    what = f"{case.game.name(owner)}'s cash by {sign}{case.game.money(change)}, because {reason}"
    propose_as_host(
        case,
        "correct",
        f"{case.name} wants to correct {what}",
        done=f"{case.name} corrected {what}",
        holder=("company " if company else "player ") + str(owner),
        amount=str(change),
    )


@carried("correct")
def _correct(case: Case, proposal: Proposal) -> None:
    kind, _, holder = proposal.data["holder"].partition(" ")
    ruling = CorrectCash(holder if kind == "company" else int(holder), int(proposal.data["amount"]))
    case.table.rewound = case.table.position + 1
    history.rule(case, ruling, proposal.data["done"])
