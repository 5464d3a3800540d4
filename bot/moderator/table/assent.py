"""What `yes` or `no` answers: the bot's own question, an offer, a proposal, or what the game's step asks."""

import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot import orders
from bot.moderator.case import Case
from bot.moderator.incoming import asking, questions
from bot.moderator.letter import Refusal
from bot.moderator.registry import ANY_STAGE
from bot.moderator.table import proposals
from bot.store.records import Question
from renderers.text.document import Bullets

_BUTTON = re.compile(r"(?P<word>yes|no) to (?P<tag>\d{1,10})")
_DECLINED = "Then nothing was done. Send your orders again when you are ready."


class _Open(NamedTuple):
    """Something that the sender has been asked."""

    table: Case
    label: str
    order: str  # that gives their answer to it
    plain: str  # the same, where nothing else is open


def put_assent_in_place(case: Case) -> None:
    """Where the message is a yes or a no and one thing waits for it, go on with the order that it stands for."""
    if not case.message.verified:
        return
    if button := _BUTTON.fullmatch(case.message.text):
        _press(case, button["word"] == "yes", int(button["tag"]))
        return
    tables = _tables(case)
    playing = [table for table in tables if table.table.stage == "playing"]
    yes = orders.yes_or_no(case.message.text, playing[0].game if playing else None)
    if yes is None:
        return
    asked = _still_asked(case)
    others = [each for table in tables for each in _open_at(table, yes, asked)]
    if asked and not others:
        _answer_question(case, *asked, yes)
    elif asked or others[1:]:
        raise _which(case, others, asked if yes else None)
    elif others:
        case.incoming = replace(case.message, text=others[0].plain, game=others[0].table.game_id, typed=False)
        case.game_id = others[0].table.game_id
    elif len(playing) == 1:
        case.game_id = playing[0].game_id
        raise _nothing_open(case, yes)


def _still_asked(case: Case) -> tuple[int, Question] | None:
    """A question that has lapsed may be what the sender is answering, unless they have seen a later position."""
    asked, seen = questions.last_asked(case), case.message.seen
    if not asked or questions.is_fresh(case, *asked):
        return asked
    overtaken = seen is not None and seen > (asked[1].position or 0)
    return asked if asked[1].proposed and not overtaken else None


def _tables(case: Case) -> list[Case]:
    if case.has_table:
        return [case]
    return case.tables_of(case.person.addresses, *ANY_STAGE)


def _player(table: Case) -> int | None:
    """For whom the sender could move there."""
    if table.table.stage == "playing" and not table.table.paused:
        with suppress(Refusal):
            return table.mover.player
    return None


def _open_at(table: Case, yes: bool, asked: tuple[int, Question] | None) -> list[_Open]:
    verb = "accept" if yes else "decline"
    found = [
        _Open(table, f"{verb} proposal {proposal.number}: {proposal.text}", f"{verb} proposal {proposal.number}", verb)
        for proposal in proposals.awaiting_sender(table)
    ]
    # A question about the sender's own orders stands in front of whatever their step asks.
    if asked and asked[0] == table.game_id and questions.is_fresh(table, *asked):
        return found
    if (player := _player(table)) is not None and (order := orders.order_for(table.game, player, yes)):
        exact = f"{order} offer" if order == verb else order
        found.append(_Open(table, exact, exact, order))
    return found


def _answer_question(case: Case, game: int, question: Question, yes: bool) -> None:
    if game:
        case.open(game)
    if not questions.is_fresh(case, game, question):
        raise questions.lapsed()
    if not yes:
        raise Refusal(_DECLINED, question=questions.NOTHING)
    if question.confirm:
        raise Refusal("For that I need the word itself. Send `confirm` to go ahead.", question=question)
    if not question.proposed or len(question.options) > 1:
        numbers = ", ".join(map(str, question.options))
        raise Refusal(f"Which one? Answer with its number: {numbers}.", question=question)
    questions.take(case, game, question, question.options[1])


def _press(case: Case, yes: bool, tag: int) -> None:
    for game, question in case.person.questions.items():
        for text in question.options.values():
            if asking.tag_of(text) != tag or not questions.is_fresh(case, game, question):
                continue
            if game and case.message.game not in (None, game):
                continue
            if not yes:
                raise Refusal(_DECLINED, question=questions.NOTHING)
            questions.take(case, game, question, text)
            return
    raise Refusal("That question is closed, so nothing was done. Send your orders again if they still stand.")


def _which(case: Case, others: list[_Open], asked: tuple[int, Question] | None) -> Refusal:
    labels = {}
    if asked and asked[1].proposed and questions.is_fresh(case, *asked):
        labels = {f"game {asked[0]}: {text}" if asked[0] else text: text for text in asked[1].options.values()}
    several_games = len({each.table.game_id for each in others}) > 1
    for each in others:
        label = f"{each.table.label}: {each.label}" if several_games else each.label
        labels[f"game {each.table.game_id}: {each.order}"] = label
    if len(labels) == 1:
        ((text, label),) = labels.items()
        reason = "I had asked you something else as well, so nothing was done."
        return asking.offer(case, Refusal(reason, f"Did you mean: {label.rstrip('.')}?"), text)
    reason = "Several things wait for your answer, so nothing was done. Which is it? Answer with the number."
    return asking.offer_several(case, Refusal(reason, Bullets(tuple(labels.values()), numbered=True)), labels)


def _nothing_open(case: Case, yes: bool) -> Refusal:
    refusal = Refusal("No question is open to you, so nothing was played. `choices` lists your moves.")
    if (player := _player(case)) is None:
        return refusal
    likely = orders.likely_orders_for(case.game, player, yes)
    if found := [proposal for order in likely for proposal in orders.proposals(case.game, player, order)]:
        return asking.ask(case, Refusal("I am not sure what that answers, so nothing was played."), found)
    if case.mover.turn and (duty := case.game.step.duty(case.game, player)):
        return Refusal(f"Yes or no does not settle it, so nothing was played. {duty} `choices` lists your moves.")
    return refusal
