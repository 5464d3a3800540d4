"""The move language: text to moves, and moves to text."""

from bot.orders.answering import answer_in, bare_answer, likely_orders_for, likely_refusal, order_for, yes_or_no
from bot.orders.language import spell
from bot.orders.offered import suggested
from bot.orders.playing import Played, play
from bot.orders.proposing.readings import Proposal, proposals
from bot.orders.reading.message import (
    MAX_LENGTH,
    MAX_LINES,
    MAX_ORDERS,
    Reading,
    kind_of,
    may_be_move,
    may_take_back,
    name_of,
    read,
)
from bot.orders.refusals import Ambiguous, Illegal, Option, OutOfTurn, Refusal, Unreadable
from bot.orders.suggestions import buttons, choices_text, complete, examples
from bot.orders.transcripts import transcript
from bot.orders.ways import SHOWN_OF_A_HEX, Way, likely_ways, may_number_a_way, ways_at, worth_offering
from bot.orders.whole_turns import advised

__all__ = [
    "MAX_LENGTH",
    "MAX_LINES",
    "MAX_ORDERS",
    "SHOWN_OF_A_HEX",
    "Ambiguous",
    "Illegal",
    "Option",
    "OutOfTurn",
    "Played",
    "Proposal",
    "Reading",
    "Refusal",
    "Unreadable",
    "Way",
    "advised",
    "answer_in",
    "bare_answer",
    "buttons",
    "choices_text",
    "complete",
    "examples",
    "kind_of",
    "likely_orders_for",
    "likely_refusal",
    "likely_ways",
    "may_be_move",
    "may_number_a_way",
    "may_take_back",
    "name_of",
    "order_for",
    "play",
    "proposals",
    "read",
    "spell",
    "suggested",
    "transcript",
    "ways_at",
    "worth_offering",
    "yes_or_no",
]
