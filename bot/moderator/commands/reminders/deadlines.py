"""A limit on each turn, and what the table has chosen to follow it."""

from typing import Literal

from msgspec import Struct

from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.hosting.pausing import RESUMED, pause_for_anyone
from bot.moderator.commands.hosting.votes import put_to_vote
from bot.moderator.commands.reminders import outages
from bot.moderator.commands.reminders.safe_move import safe_turn
from bot.moderator.durations import DAY, HOUR, MINUTE, SPAN, lasting, read_span
from bot.moderator.registry import ACTIVE, command, timer
from bot.moderator.table.computers import people_in_play, stand_in
from bot.moderator.table.proposals import carried
from bot.moderator.table.schedule import Habits
from bot.moderator.table.waits import WAITS, Wait, habits_of, present_waits
from bot.store.records import Kept, Proposal, Seat, Timer

REPRIEVE = 10 * MINUTE  # after an outage, for the moves that were sent during it to come in
SOONEST_LOOK, LATEST_LOOK = 15, 10 * MINUTE  # at a deadline that an outage holds back
EXCUSE_AFTER = HOUR
MOST_ROUNDS_UNATTENDED = 2
BY_DEFAULT = Kept("by default", bool)  # on an entry

Outcome = Literal["tell", "pause", "move", "computer"]


class Deadline(Struct):
    limit: int = 0  # seconds for a turn; 0 for no deadline
    then: Outcome = "tell"
    set_at: float = 0

    @property
    def notice(self) -> float:
        """How long before it the warning comes."""
        return min(self.limit / 4, DAY)

    def warning(self, wait: Wait, habits: Habits) -> float | None:
        """When the warning is due, unless it has been given or there is no deadline."""
        due = self._nominal(wait, habits) - self.notice
        return due if self.limit and wait.player is not None and wait.warned < due else None

    def falls(self, wait: Wait, habits: Habits) -> float | None:
        """When time is up. That is never without a warning, and a late warning leaves as long as a punctual one."""
        nominal = self._nominal(wait, habits)
        if not self.limit or wait.warned < nominal - self.notice or wait.expired >= nominal:
            return None
        return habits.awake(max(max(wait.warned, wait.reached) + self.notice, wait.reprieve))

    def next_look(self, wait: Wait, habits: Habits) -> float | None:
        falls = self.falls(wait, habits)
        return habits.awake(max(falls, wait.held_until)) if falls else None

    def _nominal(self, wait: Wait, habits: Habits) -> float:
        return max(wait.began, self.set_at, habits.away_until) + self.limit


DEADLINE = Kept("deadline", Deadline)
OUTCOMES: dict[Outcome, str] = {
    "tell": "I tell everyone",
    "pause": "I pause the game",
    "move": "I make a safe move (pass, or run best and withhold)",
    "computer": "a computer takes over the seat, until its player sends `take my seat back`",
}


_FOLLOWS: dict[Outcome, str] = {
    "tell": r"(?:tell|notify)(?: everyone| everybody| all| the table)?",
    "pause": r"pause(?: the game)?",
    "move": r"(?:auto ?)?pass|(?:(?:make|play) )?(?:an? )?(?:safe |default )*(?:move|default)",
    "computer": r"(?:an? |the )?computer(?: plays| moves| takes over)?",
}
_TERMS = (
    rf"(?:deadlines?:? (?:of |to )?(?P<span>{SPAN})(?: (?:a|per) (?:turn|move))?(?:,? (?:(?:and )?then |and )?(?:"
    + "|".join(f"(?P<{outcome}>{words})" for outcome, words in _FOLLOWS.items())
    + r"))?|deadlines? (?:off|none)|no deadlines?)"
)


def _read(case: Case, span: str = "", **follows: str) -> Deadline:
    then = next((outcome for outcome in _FOLLOWS if outcome in follows), DEADLINE.get(case.table).then)
    return Deadline(read_span(span, HOUR, 60 * DAY), then) if span else Deadline()


def _terms(deadline: Deadline) -> str:
    if not deadline.limit:
        return "no deadline"
    return (
        f"a deadline of {lasting(deadline.limit)} a turn, with a warning {lasting(deadline.notice)} before. "
        f"When it passes, {OUTCOMES[deadline.then]}"
    )


def _set(case: Case, deadline: Deadline, who: str) -> None:
    deadline.set_at = case.now
    DEADLINE.set(case.table, deadline)
    text = f"{who} has set {_terms(deadline)}." if deadline.limit else f"{who} has lifted the deadline."
    if case.table.position:
        history.note(case, text)
    else:
        case.announce(text)


@command(
    rf"(?:set (?:an? |the )?)?{_TERMS}",
    "The host",
    "deadline 48h",
    "deadline 48h then pause",
    "deadline 3 days then pass",
    "deadline 48h then computer",
    "deadline off",
    who="host",
    stages=ACTIVE,
)
def set_deadline(case: Case, **terms: str) -> None:
    """Limit each turn. A warning comes first. Then I `tell` everyone (unless you choose otherwise), `pause`, hand
    the seat to a `computer`, or `pass`: that is a safe move, which for a company is to run its best routes and
    withhold."""
    _set(case, _read(case, **terms), case.name)


@command(rf"propose (?:an? )?{_TERMS}", "The table", "propose deadline 48h then pass")
def propose_deadline(case: Case, **terms: str) -> None:
    """Put a deadline to the vote."""
    deadline = _read(case, **terms)
    text = f"{case.name} proposes {_terms(deadline)}."
    put_to_vote(case, "deadline", text, limit=str(deadline.limit), then=deadline.then)


@carried("deadline")
def _voted(case: Case, proposal: Proposal) -> None:
    then = next(outcome for outcome in OUTCOMES if outcome == proposal.data["then"])
    _set(case, Deadline(int(proposal.data["limit"]), then), "The table")


@command(r"deadlines?", "Looking", "deadline", who="onlooker", stages=ACTIVE, looks=True)
def show_deadline(case: Case) -> None:
    """This game's deadline, if it has one."""
    case.reply(f"{case.label} has {_terms(DEADLINE.get(case.table))}.")


@timer("deadline")
def time_is_up(case: Case, _: Timer) -> None:
    deadline, waits, late = DEADLINE.get(case.table), present_waits(case), []
    for wait in waits:
        habits = habits_of(case, wait)
        wait.reached = outages.when_warned(case, wait) or 0
        falls = deadline.falls(wait, habits)
        if falls is None or falls > case.now or wait.player is None:
            continue
        if not wait.reached:
            _hold_for_warning(case, wait, falls)
        elif channel := outages.unread_channel(case, wait, falls):
            _hold(case, wait, falls, f"I cannot read {'mail' if channel == 'mail' else 'Discord'} at present")
        elif case.now - falls > HOUR and not wait.reprieve:
            wait.reprieve = habits.awake(case.now) + REPRIEVE
        else:
            wait.expired = case.now
            late.append(case.table.seats[wait.player])
    WAITS.set(case.table, waits)
    for seat in late:
        if seat.turn and not case.table.paused:
            _enforce(case, seat, deadline)


def _hold_for_warning(case: Case, wait: Wait, falls: float) -> None:
    why = "my warning has not reached them"
    if outages.is_warning_on_its_way(case, wait):
        _hold(case, wait, falls, why)
    else:
        _excuse(case, wait, why)
        wait.warned = 0  # it is lost, so another is due


def _hold(case: Case, wait: Wait, falls: float, why: str) -> None:
    """Most holds end with the channel's next look, so it is news only if it lasts."""
    wait.held_since = wait.held_since if wait.held_since >= falls else case.now
    held = case.now - wait.held_since
    wait.held_until = case.now + min(max(held // 10, SOONEST_LOOK), LATEST_LOOK)
    if held >= EXCUSE_AFTER:
        _excuse(case, wait, why)


def _excuse(case: Case, wait: Wait, why: str) -> None:
    if not wait.excused and wait.player is not None:
        wait.excused = True
        name = case.table.seats[wait.player].name
        case.announce(
            f"{name}'s time is up, but {why}, so the deadline waits until that is mended. "
            f"The host can `pause`, or `replace {name} with` somebody.",
            to=case.table.addresses - {wait.reader},
        )


def _enforce(case: Case, seat: Seat, deadline: Deadline) -> None:
    missed = f"{seat.name} has missed the deadline of {lasting(deadline.limit)}"
    if deadline.then == "tell":
        history.note(case, f"{missed}. The game still waits for them.")
    elif deadline.then == "pause":
        pause_for_anyone(case, f"{missed}, so the game is paused.")
    elif deadline.then == "computer":
        _hand_to_computer(case, seat, missed)
    elif _is_unattended(case):
        pause_for_anyone(case, f"{missed}, and nobody has moved for some time, so the game is paused.")
    elif steps := safe_turn(case.game, seat.player):
        text = ", ".join(step.text for step in steps)
        history.note(case, f"{missed}, so I have played for them: {text}.")
        moves, events = [m for step in steps for m in step.moves], [e for step in steps for e in step.events]
        BY_DEFAULT.set(history.record(case, seat.player, steps[-1].game, moves, events, text), True)
    else:
        history.note(case, f"{missed}. This turn has no safe move, so the game still waits for them.")


def _hand_to_computer(case: Case, seat: Seat, missed: str) -> None:
    if all(other is seat for other in people_in_play(case)):
        pause_for_anyone(case, f"{missed}, and computers do not play on alone, so the game is paused.")
    else:
        text = f"{missed}, so a computer moves for them until they send `take my seat back`."
        stand_in(case, seat, "normal", text)


def _is_unattended(case: Case) -> bool:
    """A table that everyone has left must not play on by itself."""
    most, began = MOST_ROUNDS_UNATTENDED * len(case.table.seats), RESUMED.get(case.table)
    began = max(began, *(seat.moved for seat in case.table.seats))
    return sum(map(BY_DEFAULT.get, history.since(case, began))) >= most
