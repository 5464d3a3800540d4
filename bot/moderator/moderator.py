"""The moderator in one process, for the command line and for tests. `serve` does the same with workers."""

import time
from collections.abc import Callable
from contextlib import suppress

from bot.moderator.case import Case
from bot.moderator.jobs import COMPUTERS, Job
from bot.moderator.judge import judge, judge_errand
from bot.store.draft import Draft
from bot.store.store import Changes, MovedOn, Store
from config.settings import Settings


class Moderator:
    def __init__(self, store: Store, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock

    def handle(self, job: Job) -> Changes | None:
        """Judge and commit; None if it had been done before."""
        while changes := judge(self.store, self.settings, job, self.clock()):
            try:
                self.store.commit(changes)
            except MovedOn:
                continue
            return changes
        return None

    def act(self, errand: Callable[[Case], None]) -> Changes:
        """Do something as the operator, tell whom it concerns, and commit."""
        while True:
            changes = judge_errand(self.store, self.settings, errand, self.clock())
            with suppress(MovedOn):
                self.store.commit(changes)
                return changes

    def run_timers(self) -> list[Changes]:
        done: list[Changes] = []
        while due := self.store.timers_due(self.clock()):
            done += filter(None, map(self.handle, due))
        return done

    def let_computers_move(self, game: int) -> list[Changes]:
        """Now, where no `serve` may be running to do it."""
        done: list[Changes] = []
        while (timer := self.store.timer(game, COMPUTERS, "")) and timer.due <= self.clock():
            done += filter(None, [self.handle(timer)])
        return done

    def look(self, game: int) -> Case:
        """A game as it stands. Whatever is done to this case is not kept."""
        case = Case(Draft(self.store, self.clock()), self.settings)
        case.open(game)
        return case
