"""Stopping the clock."""

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.votes import put_to_vote
from bot.moderator.letter import Refusal
from bot.moderator.registry import command
from bot.moderator.table.proposals import carried
from bot.store.records import Kept, Proposal

ANYONE_RESUMES = Kept("anyone resumes", bool)
RESUMED = Kept("resumed", int)  # the position at which play last went on

_PAUSE = r"pause(?: (?:the |this )?game)?"
_RESUME = r"(?:resume|unpause)(?: (?:the |this )?game| play)?"


@command(_PAUSE + r"(?:,? because:? (?P<reason>.{1,300}))?", "The host", "pause", who="host")
def pause(case: Case, reason: str = "") -> None:
    """Stop moves, standing orders, reminders of turns and deadlines, until `resume`."""
    _check(case, paused=False)
    _switch(case, True, f"{case.name} has paused the game" + (f", because {reason.rstrip('.')}." if reason else "."))


@command(_RESUME, "The host", "resume", who="member")
def resume(case: Case) -> None:
    """Go on after a pause. Any player may, if a deadline caused it."""
    _check(case, paused=True)
    if not case.is_host and not (ANYONE_RESUMES.get(case.table) and case.mover):
        raise Refusal(f"Only the host, {case.table.host_name}, can do that. You can `propose resume`.")
    _resume(case, case.name)


@command(rf"propose (?:to |a |we )?(?:(?P<pausing>{_PAUSE})|{_RESUME})", "The table", "propose pause", "propose resume")
def propose_pause(case: Case, pausing: str = "") -> None:
    """Put a pause, or its end, to the vote."""
    _check(case, paused=not pausing)
    verb = "pause" if pausing else "resume"
    put_to_vote(case, "pause", f"{case.name} proposes to {verb} the game.", verb=verb)


@carried("pause")
def _voted(case: Case, proposal: Proposal) -> None:
    if proposal.data["verb"] == "pause":
        _switch(case, True, "The table has paused the game.")
    else:
        _resume(case, "The table")


def pause_for_anyone(case: Case, text: str) -> None:
    _switch(case, True, f"{text} Any player can `resume`.")
    ANYONE_RESUMES.set(case.table, True)


def _check(case: Case, paused: bool) -> None:
    if case.table.paused != paused:
        raise Refusal(f"{case.label} is {'not paused' if paused else 'paused already'}.")


def _resume(case: Case, who: str) -> None:
    _switch(case, False, f"{who} has resumed the game.")
    RESUMED.set(case.table, case.table.position)
    for seat in case.table.awaited:
        case.prompt(seat)


def _switch(case: Case, paused: bool, text: str) -> None:
    table = case.table
    table.paused = paused
    table.proposals = [proposal for proposal in table.proposals if proposal.kind != "pause"]
    ANYONE_RESUMES.drop(table)
    history.note(case, text)
