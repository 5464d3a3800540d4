"""What a message means in its context: the game that it names, and the question that it answers."""

import re

from msgspec.structs import replace

from bot.messages import Message
from bot.moderator.case import Case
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
REMEMBERED = 20  # open questions of one person


def open_named_game(case: Case) -> None:
    """Take `game 12:` off the message, which overrides the game of its thread or reply address."""
    message = case.message
    named = {int(number) for number in _GAME.findall(message.text)} | {int(m[2]) for m in _JOIN.finditer(message.text)}
    if len(named) > 1:
        raise Refusal("That names several games. Send one message for each.")
    for game in named:
        text = without_game(message.text)
        case.incoming = replace(message, text=text, game=game, seen=message.seen if game == message.game else None)
    if case.message.game is not None:
        case.open(case.message.game)


def without_game(text: str) -> str:
    return _JOIN.sub(r"\1", _GAME.sub("", text))


def put_answer_in_place(case: Case) -> None:
    """Where the message is `2` or `confirm` and something was asked, go on with the orders that it stands for."""
    message = case.message
    lines = [line for line in message.text.split("\n") if _ANSWER.fullmatch(line) or not _is_signature(case, line)]
    if len(lines) != 1 or not (answer := _ANSWER.fullmatch(lines[0])) or not message.verified:
        return
    questions = case.person.questions
    asked_in = next((game for game in reversed(questions) if message.game in (None, game) or not game), None)
    if asked_in is None:
        return
    question = questions[asked_in]
    if answer["number"] and question.options:
        if int(answer["number"]) not in question.options:
            listed = ", ".join(map(str, question.options))
            raise Refusal(f"{answer['number']} is not among the choices, which are {listed}.", question=question)
        text = question.options[int(answer["number"])]
    elif question.confirm and (answer["confirm"] or (not answer["number"] and _is_fresh(case, asked_in, question))):
        text, case.confirmed = question.confirm, True
    else:
        return
    del questions[asked_in]
    case.incoming = _instead(message, text, asked_in, question)
    case.game_id = None
    open_named_game(case)


def _is_signature(case: Case, line: str) -> bool:
    names = {case.name, case.message.name, case.message.name.partition(" ")[0]}
    return is_courtesy(line) or line.startswith(">") or line.strip("-–— ") in names


def _is_fresh(case: Case, game: int, question: Question) -> bool:
    """A bare `yes` may be talk, so it confirms only what has just been asked."""
    return not game or case.at(game).table.position == question.position


def _instead(message: Message, text: str, game: int, question: Question) -> Message:
    seen = min((at for at in (message.seen, question.position) if at is not None), default=None) if game else None
    return replace(message, text=text, game=game or None, seen=seen, typed=question.typed)


def remember(case: Case, question: Question) -> None:
    questions = case.person.questions
    questions.pop(case.game_id or 0, None)
    questions[case.game_id or 0] = replace(question, position=case.table.position if case.has_table else None)
    if len(questions) > REMEMBERED:
        del questions[next(iter(questions))]


def forget(case: Case) -> None:
    """Other orders have overtaken whatever was asked."""
    for game in (0, case.game_id or 0):
        case.person.questions.pop(game, None)
