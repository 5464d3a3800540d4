"""Answers to proposals."""

from bot.moderator.case import Case
from bot.moderator.incoming.access import choose_game, is_member
from bot.moderator.letter import Refusal
from bot.moderator.registry import ACTIVE, ANY_STAGE, command
from bot.moderator.table import proposals
from bot.moderator.table.lobby import roster
from bot.store.records import Proposal
from engine.game.offers import Offer
from engine.moved import keep_old_names
from renderers.text.document import Bullets, Orders

keep_old_names(__name__, say="bot.moderator.commands.talking:say")

_VERB = r"(?P<verb>accept|agree|decline|reject)(?:e?d)?"
_WORDS = r"(?:(?:(?<=decline)|(?<=reject)|(?<=\d))[,:] ?(?P<words>.+))?"


def _is_asked(case: Case) -> bool:
    choose_game(case, ACTIVE)
    return bool(proposals.awaiting_sender(case))


def _has_proposed(case: Case) -> bool:
    choose_game(case, ACTIVE)
    return any(case.is_sender(proposal.by) for proposal in case.table.proposals) and not _open_offer(case)


def _open_offer(case: Case) -> Offer | None:
    """The offer within the game that the sender is a party to."""
    seat = case.own_seat
    step = case.game.step if seat and case.table.stage == "playing" else None
    return step if seat and isinstance(step, Offer) and seat.player in (step.by, step.to) else None


@command(rf"{_VERB} proposal #?(?P<number>\d{{1,9}}){_WORDS}", "The table", who="member", stages=ANY_STAGE)
@command(
    _VERB + _WORDS, "The table", "accept", "decline, I need that move", who="member", stages=ANY_STAGE, when=_is_asked
)
def answer(case: Case, verb: str, number: str = "", words: str = "") -> None:
    """Answer a proposal, such as an undo of your move. Where several are open, add `proposal 3`."""
    proposal = _numbered(case, int(number)) if number else _only_one(case, verb.lower())
    proposals.answer(case, proposal, verb.lower() in ("accept", "agree"), words)


def _numbered(case: Case, number: int) -> Proposal:
    for proposal in case.table.proposals:
        if proposal.number == number:
            return proposal
    raise Refusal(f"Proposal {number} is not open: it was settled, or play has moved on.")


def _only_one(case: Case, verb: str) -> Proposal:
    waiting, offer, seen = proposals.awaiting_sender(case), _open_offer(case), case.message.seen
    offer = offer if offer and offer.to == case.seat.player else None
    # An answer binds only to what its sender was shown.
    if len(waiting) == 1 and not offer and (seen is None or seen >= waiting[0].position):
        return waiting[0]
    choices = [f"{verb} proposal {proposal.number}" for proposal in waiting]
    raise Refusal(
        "Please say what you are answering.",
        Bullets(tuple(f"Proposal {proposal.number}: {proposal.text}" for proposal in waiting)),
        Orders((*choices, *([f"{verb} offer {offer.number}"] if offer else []))),
    )


@command(r"withdraw (?:my )?proposal", "The table", "withdraw proposal", who="member", stages=ANY_STAGE)
@command(r"withdraw", "The table", who="member", stages=ANY_STAGE, when=_has_proposed)
def withdraw(case: Case) -> None:
    """Take back what you have proposed."""
    mine = [proposal for proposal in case.table.proposals if case.is_sender(proposal.by)]
    if not mine:
        raise Refusal("You have no open proposal.")
    case.table.proposals.remove(mine[-1])
    case.announce(f"{case.name} withdraws proposal {mine[-1].number}.", to=mine[-1].waiting)


@command(r"(?:yes,? )?confirm(?:ed)?", "Myself", "confirm", who="anyone")
def confirm(case: Case) -> None:
    """Go ahead with what the bot has asked you about. By mail, it also confirms your address."""
    mail = case.message.sender.channel == "mail"
    forming = case.has_table and case.table.stage == "forming" and is_member(case)
    if not mail or (case.has_table and not forming):
        raise Refusal("Nothing waits to be confirmed.")
    case.reply("Your address is confirmed.", roster(case) if forming else "")
