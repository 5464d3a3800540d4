"""Words that are an order only as the answer to what the game is asking: `yes`, `no thanks`, `68`, `minor 7`."""

from bot.orders.guesses import subject_of
from bot.orders.language import language_of, spell
from bot.orders.proposing.matching import Matcher
from bot.orders.proposing.pieces import pieces_of
from bot.orders.reading.assent import assent
from bot.orders.reading.message import MAX_LENGTH, lines_in
from bot.orders.turns import is_auction, is_awaited, may_pass
from bot.orders.words import Speaker
from engine.choices import Amounts, Form, example_of, kind_of
from engine.game import Game
from engine.moves import Bid, Move, Par, Pass, SellShares
from engine.rounds.stock import StockTurn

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
    for words in language_of(game).sources:
        if answers := words.answers.get(type(game.step)):
            return answers[0 if yes else 1] or None
    if not yes and is_auction(game.step) and may_pass(game, player):
        return "pass"
    return None


def likely_order_for(game: Game, player: int, yes: bool) -> str | None:
    """What to ask about, at a step that has no question of its own: its one move for yes, and a pass for no."""
    if not is_awaited(game, player) or not _asks_one_thing(game):
        return None
    if not yes:
        return "pass" if may_pass(game, player) else None
    own = [choice for choice in game.choices(player) if issubclass(kind_of(choice), game.step.takes)]
    if len(own) != 1 or isinstance(own[0], Amounts | Form):
        return None
    return spell(game, own[0])


def bare_answer(game: Game, player: int, text: str) -> str | None:
    """The one move that names and figures alone can mean, where the step asks for just those."""
    if len(text) > MAX_LENGTH or not is_awaited(game, player) or not _asks_one_thing(game):
        return None
    pieces = pieces_of(game, text)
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


def _asks_one_thing(game: Game) -> bool:
    """A stock turn or an operating turn leaves too much open."""
    return game.step.interrupts or not (game.state.operating or isinstance(game.step, StockTurn))


def _may_be_bare(game: Game, kind: type[Move]) -> bool:
    return issubclass(kind, game.step.takes) and not issubclass(kind, SellShares | Pass)
