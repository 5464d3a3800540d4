"""From a message or a timer to all that it changes. This reads the store, and never writes to it."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace as copy_of

from msgspec.structs import replace

from bot import orders
from bot.messages import Message, tidy
from bot.moderator.case import Case
from bot.moderator.commands.help import nothing_understood
from bot.moderator.commands.lookups import answer_lone_name
from bot.moderator.incoming import digests, floods, holding, numbered, questions, strangers
from bot.moderator.incoming.access import admit, choose_game, is_member
from bot.moderator.incoming.bounces import bounced
from bot.moderator.incoming.lost import check_not_for_lost_position
from bot.moderator.incoming.moves import has_reading, is_outdated, play_moves
from bot.moderator.incoming.places import shut_out
from bot.moderator.incoming.splitting import Call, cut, pieces
from bot.moderator.jobs import Bounce, Job, ShutOut
from bot.moderator.letter import Refusal
from bot.moderator.notices import parts
from bot.moderator.notices.audience import tell_everyone
from bot.moderator.registry import ACTIVE, FORMING, PLAYING, Command, commands, on_settled, play_on, timer_for
from bot.moderator.standing import this_turn
from bot.moderator.table import assent
from bot.store.draft import Draft
from bot.store.records import Timer
from bot.store.store import Changes, Store
from config.settings import Settings
from engine.box import catalogue
from engine.errors import TurntableError
from engine.game import Game

log = logging.getLogger(__name__)

MOST_COMMANDS = 20
MOST_PIECES = 300
RETRY_TIMER_AFTER = 3600
FAULT = "Something went wrong on my side, and nothing in your message took effect. It is in the operator's log."
UNVERIFIED = (
    "A mail in your name did not come as a reply to one of mine, so I cannot be sure that it is yours, and nothing "
    "was done. If you sent it, send it again as a reply to this mail."
)


def judge(store: Store, settings: Settings, job: Job, now: float) -> Changes | None:
    """None if the job has been done before."""
    match job:
        case Message():
            return None if store.handled(job.id) else _judge_message(store, settings, job, now)
        case Timer():
            return _judge_timer(store, settings, job, now) if store.timer(job.game, job.kind, job.key) == job else None
        case Bounce():
            case = Case(Draft(store, now), settings)
            bounced(case, job.address)
            return _conclude(case)
        case ShutOut():
            case = Case(Draft(store, now), settings)
            shut_out(case, job)
            return _conclude(case)


def judge_errand(store: Store, settings: Settings, errand: Callable[[Case], None], now: float) -> Changes:
    """Something that the operator does without sending a message."""
    case = Case(Draft(store, now), settings)
    errand(case)
    return _conclude(case)


def _judge_message(store: Store, settings: Settings, message: Message, now: float) -> Changes:
    if (known := store.person(message.sender)) and known[0].banned:
        return Changes(now, refused=True, outcome="ignored, as they are banned", message=(message.id, message.sender))
    case = Case(Draft(store, now), settings, message)
    if why := strangers.why_unanswered(case):
        return Changes(now, refused=True, outcome=why, message=(message.id, message.sender), counted=False)
    too_fast = _is_too_fast(case)
    try:
        _check_limits(case, too_fast)
        _hear(case)
        changes = _conclude(case, settle=_obey(case))
    except sqlite3.Error:
        raise  # the channel hands the message in again
    except Exception as error:
        changes = _refuse(case, error, too_fast)
    changes.message = (message.id, message.sender)
    strangers.count_answer(case, changes)
    # The turn order paces moves, and forged mail must not use up the allowance of the person whom it names.
    moved = any(entry.kind == "moves" for _, entry, _ in changes.entries) and not changes.setups
    unanswered = message.chat and not changes.parcels
    changes.counted = message.verified and not (moved or too_fast or unanswered)
    return changes


def _judge_timer(store: Store, settings: Settings, timer: Timer, now: float) -> Changes:
    case = Case(Draft(store, now), settings)
    try:
        case.draft.cancel_timer(timer.game, timer.kind, timer.key)
        if timer.game:
            case.open(timer.game)
        timer_for(timer.kind)(case, timer)
        changes = _conclude(case)
    except sqlite3.Error:
        raise
    except Exception:
        log.exception("The %s timer of game %s failed", timer.kind, timer.game)
        draft = Draft(store, now)
        draft.set_timer(replace(timer, due=now + RETRY_TIMER_AFTER))
        changes = draft.changes()
    changes.fired = timer
    return changes


def _is_too_fast(case: Case) -> bool:
    """Mail that may be forged is capped by the mail channel, and the command line is the operator's."""
    message, most = case.message, case.settings.limits.messages_per_minute
    limited = message.verified and message.sender.channel != "terminal"
    return limited and case.draft.store.messages_since(message.sender, case.now - 60) >= most


def _check_limits(case: Case, too_fast: bool) -> None:
    message, limits = case.message, case.settings.limits
    if message.refusal:
        raise Refusal(message.refusal)
    if len(message.text) > limits.message_length:
        raise Refusal(f"That is {len(message.text):,} characters; a message may have {limits.message_length:,}.")
    if too_fast:
        raise Refusal(
            f"I take {limits.messages_per_minute} messages a minute from one person. "
            "Wait a minute, then send that again, and anything that you sent after it."
        )


def _hear(case: Case) -> None:
    """A message that only its sender could have sent proves that the address is theirs, and works."""
    message = case.message
    if message.verified:
        person = case.draft.person(message.sender, message.name)
        contact = person.contact(message.sender)
        person.name = person.name or message.name[:80]
        if not contact.confirmed:
            strangers.welcome(case)
        contact.confirmed = True
        contact.blocked = "" if contact.blocked == "bounce" else contact.blocked


def _obey(case: Case) -> bool:
    """Carry out the message. False if it only looked."""
    case.incoming = replace(case.message, text=tidy(case.message.text))
    if pieces(case.message.text) > MOST_PIECES:
        raise Refusal(f"A message may have {MOST_PIECES} lines and clauses in all. Please send that in parts.")
    questions.open_named_game(case)
    _place_digest(case)
    if not numbered.put_way_in_place(case) and not questions.put_answer_in_place(case):
        assent.put_assent_in_place(case)
    _place_digest(case)  # the answer may have said which game
    segments = cut(
        case.message.text,
        commands(),
        applies=lambda command: _applies(case, command),
        is_orders=lambda text: orders.kind_of(text, _likely_game(case)) == "orders",
    )
    calls = [part for part in segments if isinstance(part, Call)]
    lines = [part for part in segments if isinstance(part, str)]
    game = _likely_game(case) if any(lines) or any(call.swallowed for call in calls) else None
    first_move = next((line for line in lines if line and orders.may_be_move(line, game)), None)
    _check_channel(case, calls, first_move is not None)
    if not calls and answer_lone_name(case, lines):
        return False
    if not calls and first_move is None:
        first_move = _first_loose_line(case, lines)
    holding.check_paragraphs(case, calls, game)
    if first_move is None:
        holding.check_talk(case, calls, lines, game)
    outdated = case.has_table and is_outdated(case)
    # All the moves are read together, where the first of them stands.
    moves_at = None if first_move is None else segments.index(first_move)
    for index, part in enumerate(segments):
        if isinstance(part, Call):
            admit(case, part.command.who, part.command.stages)
            check_not_for_lost_position(case, part.command)
            part.command.run(case, **part.arguments)
        elif index == moves_at:
            play_moves(case, "\n".join(lines), outdated, _among_commands(segments, index), this_turn.decided)
    _note_regulars(case)
    if first_move is None and all(call.command.looks for call in calls):
        return False
    if case.message.verified:
        questions.forget(case)
    return True


def _place_digest(case: Case) -> None:
    """An answer to a digest is for the position that the digest showed of its game."""
    if (mark := case.message.seen) is None or not digests.is_mark(mark):
        return
    with suppress(Refusal):
        choose_game(probe := copy_of(case), ACTIVE)
        case.incoming = replace(case.message, seen=digests.position_shown(case.person, mark, probe.table.id))
        case.game_id = probe.game_id


def _first_loose_line(case: Case, lines: list[str]) -> str:
    """Nothing looks like an order. It is taken for one all the same if a legal move accounts for its words."""
    probe = copy_of(case)
    with suppress(Refusal):
        admit(probe, "mover", PLAYING)
        if case.message.verified and has_reading(probe, case.message.text):
            case.game_id = probe.game_id
            return next(filter(None, lines))
    nothing_understood(case)


def _among_commands(segments: list[Call | str], moves_at: int) -> Callable[[str], str]:
    """How to write the message again, with other moves in the place of its own."""
    before = [part.text for part in segments[:moves_at] if isinstance(part, Call)]
    after = [part.text for part in segments[moves_at:] if isinstance(part, Call)]
    return lambda moves: "\n\n".join([*before, moves, *after])


def _note_regulars(case: Case) -> None:
    message = case.message
    if case.has_table and message.place and message.place == (table := case.table).place:
        here = dict.fromkeys([message.sender, *(mention.address for mention in message.mentions)])
        table.regulars += (address for address in here if address in table.addresses - set(table.regulars))


def _applies(case: Case, command: Command) -> bool:
    """Once a game has begun, a word of the lobby such as `join` may be one of its moves."""
    has_begun = case.has_table and case.table.stage == "playing"
    if command.stages == FORMING and has_begun and orders.kind_of(case.message.text, case.game) == "orders":
        return False
    return command.when is None or command.when(case)


def _likely_game(case: Case) -> Game | None:
    """The position in which to tell orders from talk, if the message can be about only one."""
    probe = copy_of(case)
    with suppress(Refusal):
        choose_game(probe, ACTIVE)
    return probe.game if probe.has_table and probe.table.position else None


def _check_channel(case: Case, calls: list[Call], has_moves: bool) -> None:
    message = case.message
    if len(calls) > MOST_COMMANDS:
        raise Refusal(f"That is {len(calls)} commands; a message may have {MOST_COMMANDS}.")
    strangers.check_address(case, calls)
    if not message.verified and (not all(call.command.unverified for call in calls) or (has_moves and not calls)):
        with suppress(Refusal):
            choose_game(case, ACTIVE)  # so that the answer has that game's reply address
        raise Refusal(UNVERIFIED)
    case.answer.private = any(call.command.private for call in calls)
    if not message.private and any(call.command.secret for call in calls):
        raise parts.secret_in_public()


def _conclude(case: Case, settle: bool = True) -> Changes:
    if settle:
        for table in [case.at(game) for game in case.sittings]:
            if table.table.stage == "playing" and not table.table.paused:
                play_on.run(table)
            on_settled.run(table)
    tell_everyone(case)
    changes = case.draft.changes()
    changes.game = case.game_id
    changes.outcome = f"done, game {case.game_id} is at {case.table.position}" if case.has_table else "done"
    return changes


def _refuse(failed: Case, error: Exception, too_fast: bool) -> Changes:
    """Start afresh, so that nothing which the message had done so far is kept."""
    if not isinstance(error, TurntableError):
        log.error("Message %s of game %s failed", failed.message.id, failed.game_id, exc_info=error)
    reason = str(error) if isinstance(error, TurntableError) else FAULT
    refusal = error if isinstance(error, Refusal) else Refusal(reason)
    case = Case(Draft(failed.draft.store, failed.now), failed.settings, failed.message, answer=refusal.letter)
    case.answer.private |= failed.answer.private
    _hear(case)
    game = failed.game_id or failed.message.game
    if game and reason != FAULT and case.draft.table(game):
        case.open(game)
        if not (refusal.question or case.message.place or is_member(case)):
            case.game_id = None  # a stranger learns nothing of it
    if refusal.question:
        questions.remember(case, refusal.question)
    elif case.message.verified and not too_fast:
        questions.forget_proposal(case)
    if floods.has_just_been_told(case, str(refusal), too_fast):
        case.incoming = None  # so there is nobody to answer
    changes = _conclude(case, settle=False)
    changes.refused, changes.outcome = True, f"refused, game {game or '-'}"
    return changes


def warm_up() -> None:
    """Do now what the first message would otherwise wait for."""
    for command in commands():
        command.match("")
    orders.kind_of("pass", None)
    catalogue.names()
