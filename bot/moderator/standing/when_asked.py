"""`when asked:`: the answer to a question that falls in somebody else's turn, given beforehand."""

import re
from typing import cast

from bot import orders
from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order, Play, Stop
from bot.orders.words import Sense
from engine.game import Game
from engine.game.codec import kinds_for
from engine.game.offers import Offer
from engine.game.step import PASS, Step
from engine.mechanics.mergers import RemoveStation
from engine.moves import Discard, Exchange, LayTile, Move, PlaceStation

MOST_ANSWERS = 6
_ELSE = re.compile(r"[,;]?\s*\b(?:or else|else|otherwise)\b[,:]?\s*", re.IGNORECASE)


class WhenAsked(Order):
    rank = 0
    once = True

    answers: tuple[str, ...]  # one move each; the first that is legal is played
    kind: str  # of move

    @property
    def subject(self) -> str:
        return f"when asked for {self.kind}"

    def text(self, game: Game) -> str:
        return f"when asked: {', else '.join(self.answers)}"

    def meaning(self, game: Game) -> str:
        if _is_power(game, self.answers[0]):
            return "I will play this the first time that the game waits for you and it is legal, and nothing more."
        return "I will play this when that question interrupts a turn, and never as a move of your own turn."

    def hitches(self, game: Game) -> list[str]:
        return ["it is illegal or unclear when the question comes"]

    def answer(self, game: Game, player: int) -> Play | None:
        step, first = game.step, self.answers[0]
        is_asked = step.interrupts and any(sense.is_for(step) for sense in _senses(game, first))
        if isinstance(step, Offer) or not (is_asked or _is_power(game, first)):
            return None
        objection = ""
        for answer in self.answers:
            try:
                played = orders.play(game, player, answer, typed=False, advice=False)
            except orders.Ambiguous:
                raise Stop(f"several legal moves fit “{answer}”") from None
            except orders.Refusal as error:
                objection = objection or f"“{answer}” cannot be played. {error}"
                continue
            if PASS not in played.moves:  # which would have declined the question, to play it as an ordinary move
                return Play(played.game, played.moves, played.events, played.text, keeps_open=not step.interrupts)
        if is_asked:
            raise Stop(objection or f"“{first}” is no answer to the question")
        return None


def _senses(game: Game, text: str) -> tuple[Sense, ...]:
    said = orders.read(game, text).orders
    return said[0].senses if len(said) == 1 and said[0].role == "move" else ()


def _answerable(game: Game) -> set[type[Move]]:
    """The kinds of move that answer an interruption, or use a power out of turn."""
    steps = (cast("type[Step]", step) for step in kinds_for(Step, game.title))
    asked = {kind for step in steps if step.comes_out_of_turn for kind in step.takes}
    return asked | {LayTile, PlaceStation, RemoveStation, Discard, Exchange}


def _is_power(game: Game, text: str) -> bool:
    return any(sense.phrase.anytime for sense in _senses(game, text))


@standing_order(
    r"(?:when|if) (?:I am |I'm )?asked ?: ?(?P<text>.+)",
    "when asked: discard 3T",
    "when asked: station at E11 NE city, else station at E11 W city",
)
def when_asked(game: Game, player: int, text: str) -> list[Order]:
    """Your answer to a question that interrupts another's turn: a discard, the city for a home, or a private's tile.
    A power that you may use out of turn is used the first time that the game waits for you."""
    answers = tuple(answer.strip(" .") for answer in _ELSE.split(text))
    if len(answers) > MOST_ANSWERS:
        raise Refusal(f"Give at most {MOST_ANSWERS} answers. Nothing was kept.")
    kinds = _answerable(game)
    for answer in answers:
        try:
            kinds &= {sense.phrase.kind for sense in _senses(game, answer)}
        except orders.Refusal as error:
            raise Refusal(f"“{answer[:200]}”: {error}", "Nothing was kept.") from None
    if not kinds:
        what = "one answer, such as a tile, a station or a discard, and others of that kind after `else`"
        raise Refusal(f"`when asked:` takes {what}. For a whole turn use `next:`. Nothing was kept.")
    return [WhenAsked(answers, min(kind.__name__ for kind in kinds))]
