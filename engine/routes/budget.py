"""The limit on a search. This is the only clock in the engine."""

from math import inf
from time import thread_time

SECONDS = 10.0
STEPS_BETWEEN_LOOKS = 2000
STEPS_A_SECOND = 300_000  # on a slow machine


class OutOfTime(Exception):
    """Ends a search, whose caller then makes do with the best so far."""


class Budget:
    """Processor time, so that a busy machine finds the same run as an idle one."""

    def __init__(self, seconds: float) -> None:
        self._deadline = inf if seconds == inf else thread_time() + seconds  # the clock is slow to read
        self._steps = 0

    @property
    def left(self) -> float:
        return self._deadline - thread_time()

    def spend(self, steps: int = 1) -> None:
        """A step is a few microseconds' work."""
        self._steps += steps
        if self._steps > STEPS_BETWEEN_LOOKS:
            self._steps = 0
            if self.left < 0:
                raise OutOfTime


class Work(Budget):
    """So many steps, however long they take. Every machine then finds the same run, so a rule may depend on it."""

    def __init__(self, steps: int) -> None:
        super().__init__(inf)
        self._steps_left = steps

    @classmethod
    def lasting(cls, seconds: float) -> "Work":
        return cls(round(seconds * STEPS_A_SECOND))

    @property
    def left(self) -> float:
        return self._steps_left / STEPS_A_SECOND

    def spend(self, steps: int = 1) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise OutOfTime
