"""The turn notice: enough to decide from a phone, a day later, without looking anything up.

First the decision, the picture that it needs and the moves to tap, which a phone shows on one screen. Then the rest of
what is legal, what has happened, and the table.
"""

from collections.abc import Sequence

from engine.events import Event
from engine.game import Game
from engine.game.offers import Offer
from engine.game.step import Step
from renderers.text import first_screen
from renderers.text.advice import Advice, lay_notes
from renderers.text.document import (
    Advised,
    Block,
    Bullets,
    Document,
    Figure,
    Heading,
    Moves,
    Paragraph,
    Suggestion,
    with_advice,
)
from renderers.text.figures import end_warning
from renderers.text.news import lines
from renderers.text.prompts.earnings import best_run, earnings
from renderers.text.prompts.offer import terms
from renderers.text.prompts.operating import outlook, powers, pressing
from renderers.text.prompts.pictures import picture_for
from renderers.text.prompts.stock import market_figures
from renderers.text.terms import round_name
from renderers.text.wording import capital, count, listed, prompt
from renderers.titles import look

Examples = Sequence[str | Suggestion]

MOST_NEWS = 40  # lines


def headline(game: Game, name: str = "") -> str:
    """The game, the round and who acts."""
    title = titled(name, game.setup.title) if name else game.setup.title
    return f"{title}: game over" if game.over else f"{title} {game.state.round.label}: {who_acts(game)}"


def titled(name: str, title: str) -> str:
    """A game's name, and its title unless the name has that already."""
    return name if title in name.split() else f"{name} ({title})"


def who_acts(game: Game) -> str:
    names = listed(game.name(decision.player) for decision in game.decisions)
    if isinstance(game.step, Offer):
        return f"{names} to answer offer {game.step.number}"
    company = game.step.acts_for()
    return f"{names} to act{f' for {game.name(company)}' if company else ''}"


def topic(game: Game, whose: str) -> str:
    """For a subject line: "Your turn: PRR, OR 2.1"."""
    if game.over:
        return "Game over"
    about = game.name(company) if (company := game.step.acts_for()) else ""
    if isinstance(game.step, Offer):
        about = f"offer {game.step.number}"
    return f"{whose} turn: {', '.join(filter(None, (about, game.state.round.label)))}"


def turn_notice(
    game: Game,
    player: int,
    since: Sequence[Event] = (),
    examples: Examples = (),
    advice: Advice | None = None,
    advised: bool = False,
) -> Document:
    """With `advised`, a place is kept for advice that is still to be worked out."""
    happened = _news(game, since, player)
    if not _is_awaited(game, player):
        return happened + choices(game, player, examples)
    heading = Heading(topic(game, "Your"))
    return [heading, *what_is_left(game, player, examples, advice, advised), *happened, *market_figures(game, player)]


def _news(game: Game, since: Sequence[Event], player: int) -> Document:
    told = lines(game, since, player)
    if len(told) > MOST_NEWS:
        told = [f"({count(len(told) - MOST_NEWS, 'earlier line')} left out: `log` has them.)", *told[-MOST_NEWS:]]
    return [Heading("Since your last move"), Bullets(tuple(told))] if told else []


def what_is_left(
    game: Game, player: int, examples: Examples = (), advice: Advice | None = None, advised: bool = False
) -> Document:
    """The decision in hand, and what else this turn holds."""
    if not _is_awaited(game, player):
        return choices(game, player, examples)
    look(game)  # its prompts are registered when its module is loaded
    to_come = _to_come(game)
    asked, options = first_screen.question(_tidy(prompt(game.step, game, player)))
    demands = _tidy([Paragraph(pressing(later, game, player)) for later in to_come])
    decision = [*_said(end_warning(game)), *asked, *demands]
    if advised or advice:
        decision.append(Advised())
    details = [
        *options,
        *_listed("Later in this turn:", [line for later in to_come for line in outlook(later, game, player)]),
        *_listed("You may also:", list(powers(game, player))),
    ]
    document = _arranged(decision, picture_for(game.step), _examples(examples), details)
    if asked and options:
        document = _led_in(document, options[0], asked[-1])
    if advice is None:
        return document
    return with_advice(
        document, [*earnings(game, advice), Moves(()), *lay_notes(game, advice), *best_run(game, advice)]
    )


def _arranged(decision: Document, pictures: tuple[str, ...], moves: Document, details: Document) -> Document:
    """Where the decision is long, its picture gives way to the moves. Where it has none, details take that room."""
    if not pictures:
        first, rest = first_screen.fitting(details, first_screen.ROOM - first_screen.height(decision))
        return decision + first + moves + rest
    figure: Document = [Figure(pictures, height=first_screen.picture_height(decision))]
    if first_screen.height(decision + figure) > first_screen.ROOM + first_screen.SQUEEZE:
        return decision + moves + figure + details
    return decision + figure + moves + details


def _led_in(document: Document, block: Block, question: Block) -> Document:
    """A list that has been parted from its question must not seem to belong to what now stands above it."""
    at = document.index(block)
    if not isinstance(block, Bullets) or document[at - 1] is question:
        return document
    return [*document[:at], Paragraph("In detail:"), *document[at:]]


def _to_come(game: Game) -> list[Step]:
    """The later steps of the company's turn."""
    company = game.step.acts_for()
    if not company or game.step.interrupts:
        return []
    return [later for later in reversed(game.agenda[:-1]) if later.acts_for() == company]


def choices(game: Game, player: int, examples: Examples = ()) -> Document:
    """What the player may do now, whether it is their turn or not."""
    if game.over:
        return [Paragraph("The game is over.")]
    if _is_awaited(game, player):
        return what_is_left(game, player, examples)
    look(game)
    step = game.step
    waiting = f"It is not your turn. {capital(round_name(game, game.state.round.label))}: {who_acts(game)}."
    if isinstance(step, Offer) and step.by == player:
        waiting = f"{game.name(step.to)} has yet to answer your offer {step.number}: {terms(game, step)}."
        waiting += " You may withdraw it."
    return [Paragraph(waiting), *_listed("Meanwhile you may:", list(powers(game, player))), *_examples(examples)]


def _is_awaited(game: Game, player: int) -> bool:
    return any(decision.player == player for decision in game.decisions)


def _said(text: str) -> Document:
    return [Paragraph(text)] if text else []


def _listed(lead: str, items: list[str]) -> Document:
    return [Paragraph(lead), Bullets(tuple(items))] if items else []


def _examples(examples: Examples) -> Document:
    moves = tuple(Suggestion(each) if isinstance(each, str) else each for each in examples)
    return [Paragraph("You could send, for example:"), Moves(moves)] if moves else []


def _tidy(document: Document) -> Document:
    return [block for block in document if block not in (Bullets(()), Paragraph(""))]
