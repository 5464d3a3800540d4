"""Messages of commands that are held, because something in them may not have been meant as it would be taken."""

from collections.abc import Sequence

from bot import orders
from bot.moderator.case import Case
from bot.moderator.incoming import asking
from bot.moderator.incoming.splitting import Call
from bot.moderator.letter import Refusal
from engine.game import Game


def check_paragraphs(case: Case, calls: Sequence[Call], game: Game | None) -> None:
    """An order on the line after `say` would be published, and after `note` it would be lost."""
    for call in calls:
        if not call.swallowed:
            continue
        verb, line = call.text.split()[0].strip(":").lower(), call.swallowed[0]
        refusal = Refusal(
            f"“{line[:200]}” reads as an order, but `{verb}` runs on to the next blank line, so nothing was done. "
            f"If it belongs to the `{verb}`, put it on the same line.",
            private=True,
        )
        before, found, after = case.message.text.partition(call.text)
        parted = before + found.replace(f"\n{line}", f"\n\n{line}", 1) + after
        others = [*before.split("\n"), *call.swallowed, *after.split("\n")]
        moves = "\n".join(each for each in others if orders.kind_of(each, game) == "orders")
        proposals = orders.proposals(game, case.mover.player, moves) if game and moves and case.own_seat else []
        if found and case.message.verified and (len(proposals) == 1 or not moves):
            refusal.letter.add(f"Did you mean it as an order: {', '.join(call.swallowed)}?")
            asking.offer(case, refusal, parted, asking.outcome(case, proposals[0]) if proposals else ())
        raise refusal


def check_talk(case: Case, calls: Sequence[Call], lines: Sequence[str], game: Game | None) -> None:
    """A standing order plays moves too, so only what is plainly harmless is passed over beside one."""
    if not any(call.command.group == "Standing orders" and call.command.secret for call in calls):
        return
    written = lines[: lines.index("--")] if "--" in lines else lines
    if unread := next((line for line in written if line and orders.kind_of(line, game) == "doubtful"), None):
        reason = f"I cannot read “{unread[:200]}”, nor be sure that it is only talk, so nothing was kept."
        refusal = Refusal(reason, private=True)
        if any(orders.may_take_back(line, game) for line in written if line and orders.kind_of(line, game) != "talk"):
            raise refusal
        refusal.letter.add(f"Did you mean just: {', '.join(call.text for call in calls)}?")
        raise asking.offer(case, refusal, "\n\n".join(call.text for call in calls))
