"""Loans, interest and a president's debt, in words."""

from engine.game import Game
from engine.mechanics.loans import DebtPaid, InterestPaid, LoansRepaid, LoanTaken, PayDebt
from engine.moves import Bankrupt
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts.pictures import MARKET, picture_for
from renderers.text.prompts.stock import giving_up, sales
from renderers.text.wording import count, listed, prompt, sentence, word


@sentence.register
def _(event: LoanTaken, game: Game) -> str:
    loan = word(game, "loan") if isinstance(event.debtor, str) else "loan"
    brought = f"it brought {game.money(event.received)}"
    if event.loans > 1:
        brought += f", and makes {event.loans}"
    return f"{game.name(event.debtor)} took a {loan} ({brought})."


def _sources(game: Game, paid: int, from_revenue: int, owed: int) -> str:
    """Nothing is said where the treasury pays it all."""
    shares = {word(game, "treasury"): paid, "revenue": from_revenue, word(game, "president"): owed}
    parts = [f"{game.money(amount)} from its {source}" for source, amount in shares.items() if amount]
    return f" ({listed(parts)})" if from_revenue or owed else ""


@sentence.register
def _(event: LoansRepaid, game: Game) -> str:
    did = "had to repay" if event.forced else "repaid"
    return f"{event.company} {did} {count(event.count, word(game, 'loan'))}{_sources(game, event.paid, 0, event.owed)}."


@sentence.register
def _(event: InterestPaid, game: Game) -> str:
    total = game.money(event.paid + event.from_revenue + event.owed)
    return f"{event.company} paid {total} in interest{_sources(game, event.paid, event.from_revenue, event.owed)}."


@sentence.register
def _(event: DebtPaid, game: Game) -> str:
    return f"{game.name(event.player)} paid {game.money(event.amount)} for {event.company}."


@prompt.register
def _(step: PayDebt, game: Game, player: int) -> Document:
    choices = list(step.choices(game, player))
    legal = list(sales(game, player, choices))
    if Bankrupt() in choices:
        legal.append(giving_up(game))
    owed, cash = game.money(step.amount), game.money(game.players[player].cash)
    question = f"You owe {owed} for {step.company}'s {step.reason}, and have {cash}."
    missing = game.money(step.shortfall(game, player))
    return [
        Paragraph(f"{question} You must sell shares to raise {missing}."),
        Paragraph("You may:"),
        Bullets(tuple(legal)),
    ]


picture_for.register(PayDebt, lambda step: MARKET)
