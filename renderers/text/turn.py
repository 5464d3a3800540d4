"""The turn notice: enough to decide from a phone, a day later, without looking anything up."""

from collections.abc import Sequence

from engine.events import Event
from engine.game import Game
from engine.game.offers import Offer
from renderers.text.advice import Advice, advice_notes
from renderers.text.document import Bullets, Document, Heading, Orders, Paragraph
from renderers.text.figures import end_warning, phase_line, stated
from renderers.text.news import lines
from renderers.text.prompts.offer import terms
from renderers.text.prompts.operating import outlook, powers
from renderers.text.sentences import round_name
from renderers.text.wording import capital, count, listed, prompt
from renderers.titles import look

MOST_NEWS = 40  # lines


def headline(game: Game, name: str = "") -> str:
    """The game, the round and who acts."""
    title = f"{name} ({game.setup.title})" if name else game.setup.title
    return f"{title}: game over" if game.over else f"{title} {game.state.round.label}: {who_acts(game)}"


def who_acts(game: Game) -> str:
    names = listed(game.name(decision.player) for decision in game.decisions)
    if isinstance(game.step, Offer):
        return f"{names} to answer offer {game.step.number}"
    company = game.step.acts_for()
    return f"{names} to act{f' for {game.name(company)}' if company else ''}"


def turn_notice(
    game: Game, player: int, since: Sequence[Event] = (), examples: Sequence[str] = (), advice: Advice | None = None
) -> Document:
    notice: Document = []
    if told := lines(game, since, player):
        if len(told) > MOST_NEWS:
            told = [f'({count(len(told) - MOST_NEWS, "earlier line")} left out: "log" has them.)', *told[-MOST_NEWS:]]
        notice += [Heading("Since your last move"), Bullets(tuple(told))]
    if not _is_awaited(game, player):
        return notice + choices(game, player, examples)
    company = game.step.acts_for()
    whose = f"Your turn for {game.name(company)}" if company else "Your turn"
    notice.append(Heading(f"{whose} in {round_name(game, game.state.round.label)}"))
    return notice + what_is_left(game, player, examples, advice)


def what_is_left(game: Game, player: int, examples: Sequence[str] = (), advice: Advice | None = None) -> Document:
    """The decision in hand, and what else this turn holds."""
    if not _is_awaited(game, player):
        return choices(game, player, examples)
    step, company, own = game.step, game.step.acts_for(), look(game)
    document = [*_said(end_warning(game)), *prompt(step, game, player), *advice_notes(game, advice)]
    if company and not step.interrupts:
        to_come = [later for later in reversed(game.agenda[:-1]) if later.acts_for() == company]
        document += _listed("Later in this turn:", [line for later in to_come for line in outlook(later, game, player)])
    document += _listed("You may also:", list(powers(game, player)))
    if not isinstance(step, Offer):
        facts = [] if game.state.operating else stated(own.game_facts(game))
        document += _said(" ".join([phase_line(game), *(f"{fact}." for fact in facts)]))
    return _tidy(document + _examples(examples))


def choices(game: Game, player: int, examples: Sequence[str] = ()) -> Document:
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


def _examples(examples: Sequence[str]) -> Document:
    return [Paragraph("You could send, for example:"), Orders(tuple(examples))] if examples else []


def _tidy(document: Document) -> Document:
    return [block for block in document if block not in (Bullets(()), Paragraph(""))]
