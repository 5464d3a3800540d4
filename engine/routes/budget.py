"""The limit on a search. This is the only clock in the engine."""

from time import thread_time

SECONDS = 10.0
STEPS_BETWEEN_LOOKS = 2000


class OutOfTime(Exception):
    """Ends a search, whose caller then makes do with the best so far."""


class Budget:
    """Processor time, so that a busy machine finds the same run as an idle one."""

    def __init__(self, seconds: float) -> None:
        self._deadline = thread_time() + seconds
        self._steps = 0

    @property
    def left(self) -> float:
        return self._deadline - thread_time()

    def spend(self, steps: int = 1) -> None:
        """A step is about a microsecond's work."""
        self._steps += steps
        if self._steps > STEPS_BETWEEN_LOOKS:
            self._steps = 0
            if self.left < 0:
                raise OutOfTime
