"""The move language: text to moves, and moves to text."""

from bot.orders.language import spell
from bot.orders.offered import suggested
from bot.orders.playing import Played, play
from bot.orders.reading.message import MAX_LENGTH, MAX_LINES, MAX_ORDERS, Reading, kind_of, name_of, read
from bot.orders.refusals import Ambiguous, Illegal, Option, OutOfTurn, Refusal, Unreadable
from bot.orders.suggestions import buttons, choices_text, complete, examples
from bot.orders.transcripts import transcript
from bot.orders.whole_turns import advised

__all__ = [
    "MAX_LENGTH",
    "MAX_LINES",
    "MAX_ORDERS",
    "Ambiguous",
    "Illegal",
    "Option",
    "OutOfTurn",
    "Played",
    "Reading",
    "Refusal",
    "Unreadable",
    "advised",
    "buttons",
    "choices_text",
    "complete",
    "examples",
    "kind_of",
    "name_of",
    "play",
    "read",
    "spell",
    "suggested",
    "transcript",
]
