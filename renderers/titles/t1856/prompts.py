"""1856's own questions, and what its money will demand later in a turn."""

from engine.game import Game
from engine.mechanics import loans
from engine.mechanics.loans import RepayLoans, TakeLoan
from engine.moves import Discard
from engine.rounds.trains import BuyTrains
from engine.titles.t1856.building import CheckDestinations
from engine.titles.t1856.cgr import RepayOrMerge, starting_cell
from engine.titles.t1856.loans import PayInterest, RepayExcess, SettleLoans, excess_loans, loan_limit, next_loan
from engine.titles.t1856.markers import BuyMarker
from engine.titles.t1856.parts import Figures, Own, terms_now
from engine.titles.t1856.shares import meets_threshold
from engine.titles.t1856.stock import StockTurn1856
from engine.titles.t1856.trains import BuyTrains1856, DiscardForCGR, is_fledgling, last_card
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import for_sale, next_rust, short_train, trains_of
from renderers.text.prompts.operating import company_figures, outlook, pressing
from renderers.text.prompts.stock import stock_turn
from renderers.text.wording import count, listed, own_choice, place, prompt, train

FUNDING = {
    "escrow": "It gets the money for its first {percent}%, and the rest when track reaches its destination.",
    "incremental": "It gets the money for each share as that is bought.",
    "full": "It gets ten times its par when it floats.",
}


def threshold(game: Game) -> str:
    short = [c.id for c in game.companies.values() if c.started and not c.floated and not meets_threshold(game, c)]
    text = f"As things stand, a company needs {terms_now(game).percent}% sold for its first turn"
    return f"{text}; {listed(short)} {'are' if short[1:] else 'is'} short of that." if short else f"{text}."


@prompt.register
def _(step: StockTurn1856, game: Game, player: int) -> Document:
    funding = FUNDING[terms_now(game).funding].format(percent=Figures.of(game).escrow_after_percent)
    document = stock_turn(step, game, player, on_starting=funding)
    if all(company.floated for company in game.companies.values()):
        return document
    return [*document, Paragraph(threshold(game))]


@own_choice.register
def _(move: TakeLoan, game: Game) -> str:
    company = game.companies[game.state.operating or ""]
    terms, held = loans.terms(game, company), f"It has {company.loans} of the {loan_limit(game, company)} allowed."
    cost = f"{game.money(terms.amount)} to repay, and {game.money(terms.interest)} interest a turn"
    return f"`take loan` for {game.money(next_loan(game, company))} now ({cost}). {held}"


@own_choice.register
def _(move: BuyMarker, game: Game) -> str:
    kind = Figures.of(game).markers[move.kind]
    gain = f"{game.money(kind.bonus)} more for each route to {place(game, kind.hexes[0])}"
    return f"`buy {move.kind} marker` for {game.money(kind.price)}: {gain}."


@outlook.register
def _(step: CheckDestinations, game: Game, player: int) -> list[str]:
    if not (escrow := Own.of(game).escrow.get(step.company)):
        return []
    goal = Figures.of(game).destinations[step.company]
    ends = listed((place(game, hex) for hex in goal.ends), "or")
    return [f"Escrow: it gets {game.money(escrow)} once track joins {place(game, goal.start)} to {ends}."]


@pressing.register
def _(step: PayInterest, game: Game, player: int) -> str:
    company = game.companies[step.company]
    if not (due := loans.interest(game, company)):
        return ""
    text = f"It owes {game.money(due)} in interest, after its run and before its trains."
    return text if company.cash >= due else f"{text} What it lacks comes off the revenue, and then from you."


@pressing.register
def _(step: RepayExcess, game: Game, player: int) -> str:
    company = game.companies[step.company]
    if not (excess := excess_loans(game, company)):
        return ""
    due = game.money(excess * loans.terms(game, company).amount)
    return f"It has {count(excess, 'loan')} too many, and must repay {due} after its trains. You pay what it lacks."


@outlook.register
def _(step: SettleLoans, game: Game, player: int) -> list[str]:
    lines = []
    if step.waits(game):
        repay = "it may repay after its trains. " if game.companies[step.company].loans else ""
        lines.append(f"Loans: {repay}{'End' if repay else 'end'} with `done` if it is to take or repay none.")
    if any(company.started and not company.floated for company in game.companies.values()):
        lines.append(threshold(game))
    return lines


@outlook.register
def _(step: BuyTrains1856, game: Game, player: int) -> list[str]:
    if not is_fledgling(game, step.company):
        return outlook.dispatch(BuyTrains)(step, game, player)
    duty = f"It buys only permanent trains, and must once it could pay for {train(last_card(game).name, game)}."
    return [f"Trains: {for_sale(game)} {duty} Until then it withholds."]


@prompt.register
def _(step: SettleLoans, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    text = f"It has {count(company.loans, 'loan')}."
    if most := max((move.count for move in step.choices(game, player) if isinstance(move, RepayLoans)), default=0):
        amount = game.money(loans.terms(game, company).amount)
        text += f" It may repay {f'up to {most}, at {amount} each' if most > 1 else f'1, for {amount}'}."
    if loan := next_loan(game, company):
        text += f" It may take one, which brings {game.money(loan)} now."
    return [company_figures(game, company, player), Paragraph(f"{text} Say `done` to end the turn.")]


@prompt.register
def _(step: RepayOrMerge, game: Game, player: int) -> Document:
    company, lack = game.companies[step.company], game.money(step.lack(game))
    merged = [game.companies[name] for name in Own.of(game).merging]
    price = game.money(game.edition.cells[starting_cell(game, [*merged, company])].price)
    held = game.players[player].shares[company.id]
    worth = game.money(held * game.market.price(company))
    asked = [each.company for each in reversed(game.agenda[:-1]) if isinstance(each, RepayOrMerge)]
    return [
        company_figures(game, company, player),
        Paragraph(
            f"Its loans have fallen due, and it still has {company.loans}. Will you repay them, or let it merge?"
        ),
        Bullets(
            (
                f"`repay with my cash`: it pays all that it has, and you pay {lack}. No share may be sold for this.",
                f"`merge into CGR`: the loans are cancelled, and the CGR takes all that it has. Your {held} shares, "
                f"now worth {worth}, go two for one. If no more merge, a CGR share starts at {price}.",
                f"Merged so far: {listed(each.id for each in merged) or 'none'}.",
                f"Still to be asked: {listed(asked) or 'none'}.",
            )
        ),
    ]


@prompt.register
def _(step: DiscardForCGR, game: Game, player: int) -> Document:
    cgr = game.companies[step.company]
    trains = listed((short_train(move.train) for move in step.choices(game, player) if isinstance(move, Discard)), "or")
    question = f"It may discard a {trains}, unpaid, or `keep trains`."
    if game.depot.over_limit(cgr):
        question = f"It must discard down to {game.depot.limit(cgr)}, unpaid. A {trains} may go."
    notes = ["With no train, and until it has had a permanent one, it may borrow one for each run.", next_rust(game)]
    return [Paragraph(f"The CGR has {trains_of(cgr)}. {question}"), Bullets(tuple(filter(None, notes)))]
