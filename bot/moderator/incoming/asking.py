"""The one question that a message gets when it was not played: "Did you mean …?", with what that would do."""

from collections.abc import Callable, Sequence
from zlib import crc32

from bot import orders
from bot.messages import Button
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.notices import parts
from bot.store.records import Question
from renderers.text.document import Block, Bullets
from renderers.text.news import news
from renderers.text.wording import listed

_MOST_BUTTONS = 5  # more go in a menu


def ask(case: Case, refusal: Refusal, found: Sequence[orders.Proposal], whole: Callable[[str], str] = str) -> Refusal:
    """Add the question to a refusal. `whole` puts the moves back among the commands that they came with."""
    if not case.message.private and any(move.sealed for proposal in found for move in proposal.played.moves):
        return parts.secret_in_public()
    if found[1:]:
        refusal.letter.add("Did you mean one of these? Answer with the number.")
        refusal.letter.add(Bullets(tuple(proposal.spelling for proposal in found), numbered=True), _left_out(found))
        offer_several(case, refusal, {whole(proposal.text): proposal.spelling for proposal in found})
    else:
        refusal.letter.add(f"Did you mean: {found[0].spelling}?")
        offer(case, refusal, whole(found[0].text), outcome(case, found[0]))
    return refusal


def offer(case: Case, refusal: Refusal, text: str, effects: Sequence[Block | str] = ()) -> Refusal:
    """`yes` will send this text, for as long as the game stands where it does."""
    refusal.letter.add(*effects, "Answer `yes` to go ahead, or send your orders again.")
    refusal.question = Question({1: text}, typed=case.message.typed, proposed=True)
    refusal.letter.buttons += [Button("Yes", f"yes to {tag_of(text)}"), Button("No", f"no to {tag_of(text)}")]
    return refusal


def offer_several(case: Case, refusal: Refusal, labels: dict[str, str]) -> Refusal:
    """A number will send one of the texts."""
    refusal.question = Question(dict(enumerate(labels, 1)), typed=case.message.typed, proposed=True)
    menu = "Which one?" if len(labels) > _MOST_BUTTONS else ""
    for number, (text, label) in enumerate(labels.items(), 1):
        refusal.letter.buttons.append(Button(f"{number}. {label}", f"yes to {tag_of(text)}", menu))
    return refusal


def tag_of(text: str) -> int:
    """A button carries it, so that pressing an old one never answers a newer question."""
    return crc32(text.encode(errors="replace"))


def outcome(case: Case, proposal: orders.Proposal) -> list[Block | str]:
    played = proposal.played
    if any(event.reveals for event in played.events):
        return [_left_out([proposal])]
    viewer = case.viewer if case.mover is case.own_seat else None
    told = news(played.game, played.events, viewer)
    return [_left_out([proposal]), "This would happen:" if told else "", *told, *played.notes]


def _left_out(found: Sequence[orders.Proposal]) -> str:
    words = dict.fromkeys(f"“{words[:100]}”" for proposal in found for words in proposal.left_out)
    return f"That leaves out {listed(list(words))}." if words else ""
