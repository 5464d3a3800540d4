"""What a message means in its context: the game that it names, and the question that it answers."""

import re

from msgspec.structs import replace

from bot.messages import Message
from bot.moderator.case import Case
from bot.moderator.incoming.digests import is_mark
from bot.moderator.incoming.splitting import is_courtesy
from bot.moderator.letter import Refusal
from bot.store.records import Question

_GAME = re.compile(r"^[!/]?(?:(?:in )?game ?#?|#)(\d{1,12}) ?:\s*", re.IGNORECASE | re.MULTILINE)
_JOIN = re.compile(r"^([!/]?join)(?: game)? ?#?(\d{1,12})\b", re.IGNORECASE | re.MULTILINE)
_ANSWER = re.compile(
    r"[!/]?(?:(?:option|number|no\.?|game)? ?#?(?P<number>\d{1,12})|(?P<confirm>(?:yes,? )?confirm(?:ed)?)|yes)"
    r"(?:,? (?:please|thanks))?[.!)]*",
    re.IGNORECASE,
)
NOTHING = Question()  # a refusal that asks this closes whatever was asked
REMEMBERED = 20  # open questions of one person


def open_named_game(case: Case) -> None:
    """Take `game 12:` off the message, which overrides the game of its thread or reply address."""
    message = case.message
    named = {int(number) for number in _GAME.findall(message.text)} | {int(m[2]) for m in _JOIN.finditer(message.text)}
    if len(named) > 1:
        raise Refusal("That names several games. Send one message for each.")
    for game in named:
        text = without_game(message.text)
        seen = message.seen if game == message.game or is_mark(message.seen) else None
        case.incoming = replace(message, text=text, game=game, seen=seen)
    if case.message.game is not None:
        case.open(case.message.game)


def without_game(text: str) -> str:
    return _JOIN.sub(r"\1", _GAME.sub("", text))


def put_answer_in_place(case: Case) -> bool:
    """Where the message is `2` or `confirm` and something was asked, go on with the orders that it stands for."""
    message = case.message
    lines = [line for line in message.text.split("\n") if _ANSWER.fullmatch(line) or not _is_signature(case, line)]
    if len(lines) != 1 or not (answer := _ANSWER.fullmatch(lines[0])) or not message.verified:
        return False
    if (asked := last_asked(case)) is None:
        return False
    game, question = asked
    fresh = is_fresh(case, game, question)
    if answer["number"] and _is_numbered(question):
        number = int(answer["number"])
        if number in question.options and question.proposed and not fresh:
            raise lapsed()
        if number in question.options:
            take(case, game, question, question.options[number])
            return True
        if fresh:
            listed = ", ".join(map(str, question.options))
            raise Refusal(f"{number} is not among the choices, which are {listed}.", question=question)
    elif question.confirm and (answer["confirm"] or (not answer["number"] and fresh)):
        case.confirmed = True
        take(case, game, question, question.confirm)
        return True
    elif answer["confirm"] and question.proposed and not _is_numbered(question):
        if not fresh:
            raise lapsed()
        take(case, game, question, question.options[1])
        return True
    return False


def _is_numbered(question: Question) -> bool:
    """A lone proposal has no number, so `1` may still mean minor 1."""
    return len(question.options) > question.proposed


def last_asked(case: Case) -> tuple[int, Question] | None:
    """The sender's latest question that the message can be answering, and its game."""
    message, questions = case.message, case.person.questions
    game = next((game for game in reversed(questions) if message.game in (None, game) or not game), None)
    return None if game is None else (game, questions[game])


def take(case: Case, game: int, question: Question, text: str) -> None:
    """Go on as if the message had been this text."""
    del case.person.questions[game]
    case.incoming = _instead(case.message, text, game, question)
    case.game_id = None
    open_named_game(case)


def lapsed() -> Refusal:
    return Refusal(
        "The game has moved on since I asked you that, so the question has lapsed and nothing was done.",
        question=NOTHING,
    )


def _is_signature(case: Case, line: str) -> bool:
    names = {case.name, case.message.name, case.message.name.partition(" ")[0]}
    return is_courtesy(line) or line.startswith(">") or line.strip("-–— ") in names


def is_fresh(case: Case, game: int, question: Question) -> bool:
    """A bare `yes` may be talk, so it confirms only what has just been asked."""
    return not game or case.at(game).table.position == question.position


def _instead(message: Message, text: str, game: int, question: Question) -> Message:
    seen = min((at for at in (message.seen, question.position) if at is not None), default=None)
    if not game and not is_mark(seen):
        seen = None
    return replace(message, text=text, game=game or None, seen=seen, typed=question.typed)


def remember(case: Case, question: Question) -> None:
    questions = case.person.questions
    questions.pop(case.game_id or 0, None)
    if question == NOTHING:
        questions.pop(0, None)
        return
    position = case.table.position if case.has_table else None
    if not case.has_table and is_mark(case.message.seen):
        position = case.message.seen
    questions[case.game_id or 0] = replace(question, position=position)
    if len(questions) > REMEMBERED:
        del questions[next(iter(questions))]


def forget(case: Case) -> None:
    """Other orders have overtaken whatever was asked."""
    for game in (0, case.game_id or 0):
        case.person.questions.pop(game, None)


def forget_proposal(case: Case) -> None:
    """The sender has tried something else, so a later `yes` must not play what they passed over."""
    for game in (0, case.game_id or 0):
        if (question := case.person.questions.get(game)) and question.proposed:
            del case.person.questions[game]
