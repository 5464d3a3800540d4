"""A game's history as the page shows it. It only grows, so a longer game need not be drawn again from its start."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.events import Event
from engine.game import Game
from renderers.standings import Standing, round_ended, standing
from renderers.text.news import entry_line
from renderers.text.turn import who_acts
from renderers.titles import look
from renderers.web.board import Board
from renderers.web.film import Film
from renderers.web.tables import Tables
from renderers.web.templating import chips, part


class Moment(NamedTuple):
    """An entry of the history, and the position after it."""

    number: int
    game: Game
    events: Sequence[Event] = ()
    player: int | None = None  # who moved
    note: str = ""  # what the whole table was told


class Line(NamedTuple):
    """Of the log."""

    number: int
    round: str
    text: str


class Chronicle:
    def __init__(self, first: Moment) -> None:
        self.film, self.chips = Film(), chips(first.game)
        self.view = first.game.view(None)  # the latest position
        self.log: list[Line] = []
        self.standings: list[Standing] = []
        self._board, self._tables = Board(self.film, self.chips), Tables(self.film, self.chips)
        self.add(first)

    def add(self, moment: Moment) -> None:
        """All secrets are dropped here, before anything is drawn."""
        view = moment.game.view(None)
        events = [event for event in moment.events if event.audience is None]
        look(view)  # the title's sentences are registered when its module is loaded
        text = f"{moment.note} {entry_line(view, events, None, moment.player)}".strip()
        if not text:
            return
        self.film.moment = len(self.log)
        self.log.append(Line(moment.number, self.view.state.round.label, text))
        self.view = view
        self._board.add(view, events)
        self._tables.add(view, self._board.runs)
        awaited = "Game over" if view.over else who_acts(view)
        self.film.draw("now", part("now"), view.state.round.label, view.state.phase, awaited)
        if ended := round_ended(events):
            self.standings.append(standing(view, ended, moment.number))
