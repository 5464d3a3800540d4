"""How far the mailbox has been read, which is as far as the folder that is furthest behind."""

from collections.abc import Iterable

from bot.store.health import Health


class Progress:
    def __init__(self, health: Health, folders: Iterable[str]) -> None:
        self.clock = health.clock
        self._health = health
        self._read_up_to = dict.fromkeys(folders, 0.0)
        self._troubles: dict[str, str] = {}

    def caught_up(self, folder: str, at: float) -> None:
        self._read_up_to[folder] = at
        self._troubles.pop(folder, None)
        if not self._troubles and (everywhere := min(self._read_up_to.values())):
            self._health.worked("mail", "reading", everywhere)

    def failed(self, folder: str, words: str) -> None:
        self._troubles[folder] = words
        first = next(self._troubles[each] for each in self._read_up_to if each in self._troubles)
        self._health.failed("mail", "reading", first)
