"""Words that are an order only as the answer to what the game is asking: `yes`, `no thanks`, `68`, `minor 7`."""

import re

from bot.orders.guesses import subject_of
from bot.orders.language import language_of, spell
from bot.orders.playing import play
from bot.orders.proposing.matching import Matcher
from bot.orders.proposing.pieces import pieces_of
from bot.orders.proposing.search import MOST_WAYS
from bot.orders.reading.assent import assent, may_answer_no
from bot.orders.reading.harmless import is_harmless
from bot.orders.reading.message import MAX_LENGTH, lines_in
from bot.orders.refusals import Refusal
from bot.orders.turns import is_auction, is_awaited, may_pass
from bot.orders.words import Speaker
from engine.choices import Amounts, Form, example_of, kind_of
from engine.game import Game
from engine.moves import Bid, Move, Par, Pass, SellShares
from engine.rounds.stock import StockTurn

_FRAME = re.compile(r"^make it (?=\W?\d)|(?<=\d) it is\b", re.IGNORECASE)  # `make it 30`, `110 it is`
_BREATH = re.compile(r"[,.!;]\s+| [-–—] |\n| and ")
_FIGURES = ((Bid, "bid"), (Par, "par"))


def yes_or_no(text: str, game: Game | None) -> bool | None:
    """What the message says, if it says only yes or only no."""
    if len(text) > MAX_LENGTH:
        return None
    return assent(lines_in(text, game), language_of(game))


def order_for(game: Game, player: int, yes: bool) -> str | None:
    """What yes or no stands for, where the step asks the player such a question."""
    if not is_awaited(game, player):
        return None
    if answers := _answers(game):
        return answers[0 if yes else 1] or None
    if not yes and is_auction(game.step) and may_pass(game, player):
        return "pass"
    return None


def likely_orders_for(game: Game, player: int, yes: bool) -> list[str]:
    """What to ask about, where the step has no order for the answer: its few moves for yes, and a pass for no."""
    if not is_awaited(game, player) or not (_asks_one_thing(game) or _answers(game)):
        return []
    if not yes:
        return ["pass"] if may_pass(game, player) else []
    own = [choice for choice in game.choices(player) if issubclass(kind_of(choice), game.step.takes)]
    moves = [choice for choice in own if not isinstance(choice, Amounts | Form)]
    if moves != own or len(moves) > (MOST_WAYS if _answers(game) else 1):
        return []
    return [spell(game, move) for move in moves]


def likely_refusal(game: Game, player: int, text: str) -> str | None:
    """What to ask about, where the words turn down a kind of move and name nothing: `I don't want to buy anything`."""
    lines, language = lines_in(text[:MAX_LENGTH], game), language_of(game)
    lines = [line for line in lines if not is_harmless(line, language)]
    if len(lines) != 1 or not may_answer_no(lines[0], language):
        return None
    if order := order_for(game, player, yes=False):
        return order
    return "pass" if may_pass(game, player) and not game.state.operating else None


def answer_in(game: Game, player: int, text: str) -> str | None:
    """The orders that the text stands for as an answer to what the step asks."""
    return bare_answer(game, player, text) or _answer_and_more(game, player, text)


def bare_answer(game: Game, player: int, text: str) -> str | None:
    """The one move that names and figures alone can mean, where the step asks for just those."""
    if len(text) > MAX_LENGTH or not is_awaited(game, player) or not _asks_one_thing(game):
        return None
    pieces = pieces_of(game, _FRAME.sub("", text))
    clues = [clue for piece in pieces for clue in piece.clues]
    if not pieces or any(piece.order or piece.strange or not piece.clues for piece in pieces):
        return None
    if any(clue.values("word") and not clue.is_name for clue in clues):
        return None
    own = [choice for choice in game.choices(player) if issubclass(kind_of(choice), game.step.takes)]
    subjects = {subject_of(example_of(choice)) for choice in own if not isinstance(choice, Form)}
    matches = Matcher(Speaker(game, player, game.step.acts_for() or "", advice=False)).matches(clues)
    if len(matches) == 1 and _may_be_bare(game, matches[0].kind) and (len(subjects) == 1 or not matches[0].unsaid):
        return ", ".join(matches[0].orders)
    if not matches and len(subjects) == 1 and len(clues) == 1 and (figures := clues[0].values("number")):
        # It is no legal figure, and the refusal will say why.
        return next((f"{verb} {figures[0]}" for kind, verb in _FIGURES if kind in game.step.takes), None)
    return None


def _answer_and_more(game: Game, player: int, text: str) -> str | None:
    """The orders of an answer that goes on: `82 and float it`, or `no, put it up`, which says one thing twice."""
    opening, *more = _BREATH.split(text.strip(), maxsplit=1)
    if not more or len(text) > MAX_LENGTH:
        return None
    if (yes := yes_or_no(opening, game)) is not None:
        order = order_for(game, player, yes)
        meant = _moves(game, player, order) if order else []
        return order if meant and meant == _moves(game, player, more[0]) else None
    par = bare_answer(game, player, opening) if Par in game.step.takes else None
    return whole if par and _moves(game, player, whole := f"{par}, {more[0]}") else None


def _moves(game: Game, player: int, text: str) -> list[Move]:
    """What it would play, if all of it is orders that can be played now."""
    try:
        played = play(game, player, text, advice=False)
    except Refusal:
        return []
    return [] if played.rest or played.ignored else played.moves


def _answers(game: Game) -> tuple[str, str] | None:
    return next(filter(None, (words.answers.get(type(game.step)) for words in language_of(game).sources)), None)


def _asks_one_thing(game: Game) -> bool:
    """A stock turn or an operating turn leaves too much open."""
    return game.step.interrupts or not (game.state.operating or isinstance(game.step, StockTurn))


def _may_be_bare(game: Game, kind: type[Move]) -> bool:
    return issubclass(kind, game.step.takes) and not issubclass(kind, SellShares | Pass)
