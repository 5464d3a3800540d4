"""Buying trains, freely or by force, and discarding them."""

from collections.abc import Iterator, Sequence

from engine.choices import Amounts, Choice
from engine.game import Game
from engine.moves import Bankrupt, BuyTrain, SellShares
from engine.rounds.raising import Cover, covers, forced_purchase, skipped_to
from engine.rounds.trains import BuyTrains, DiscardTrains
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import for_sale, next_export, next_rust, next_trains, rusted_by, short_train, trains_of, you
from renderers.text.prompts.operating import company_figures, outlook, pressing
from renderers.text.prompts.stock import giving_up, sales
from renderers.text.terms import phase_changes, seller_name, trains_named
from renderers.text.wording import capital, card_noun, listed, prompt, share_amount, train, word

MOST_COVERS = 3


@prompt.register(BuyTrains)
def train_turn(step: BuyTrains, game: Game, player: int, more: Sequence[str] = ()) -> Document:
    """A title may add `more` ways to get a train."""
    company, choices = game.companies[step.company], list(step.choices(game, player))
    legal = [*_from_bank(game, step, choices), *more, *_from_companies(game, player, choices)]
    legal += sales(game, player, choices)
    if Bankrupt() in choices:
        legal.append(giving_up(game))
    document: Document = [company_figures(game, company, player)]
    if not legal:
        return [*document, Paragraph("It cannot buy a train."), Paragraph(next_trains(game))]
    free = "It may buy trains." if company.trains else "It need not buy a train, but cannot run without one."
    document.append(Paragraph(pressing(step, game, player) or free))
    return [*document, Paragraph("You may:"), Bullets(tuple(legal)), Paragraph(next_trains(game))]


@pressing.register
def _(step: BuyTrains, game: Game, player: int) -> str:
    if not step.must_buy(game):
        return ""
    company, price = game.companies[step.company], game.depot.cheapest() or 0
    if price <= company.cash:
        return f"{company.id} must buy a train."
    text = f"{company.id} must buy a train, and is {game.money(price - company.cash)} short of the bank's cheapest."
    there = skipped_to(game, step)
    if (missing := step.shortfall(game, player)) > 0:
        text += f" Even with all your cash, {game.money(missing)} is missing."
        if not (ways := covers(there, player)):
            return f"{text} No sale of your shares can raise that."
        text += f" Selling {', or '.join(_sold(game, way) for way in ways[:MOST_COVERS])} would cover it."
        there = ways[0].after
    if forced_purchase(there, player):
        text += " Your own money is used only if the order says `with my cash`."
    return text


def _sold(game: Game, cover: Cover) -> str:
    sales = listed(_sale(game, sale) for sale in cover.sales)
    lost = f"; you stop being {word(game, 'president')} of {listed(cover.given_up)}" if cover.given_up else ""
    return f"{sales} ({game.money(cover.raised)}{lost})"


def _from_bank(game: Game, step: BuyTrains, choices: Sequence[Choice]) -> Iterator[str]:
    cash = game.companies[step.company].cash
    moves = [move for move in choices if isinstance(move, BuyTrain) and not move.warranties]
    warned = set()
    for move in moves:
        if move.source not in game.companies:
            text = f"Buy {train(move.train, game)} from {seller_name(game, move.source)} for {game.money(move.price)}"
            text += f", trading in {train(move.trade_in, game)}" if move.trade_in else ""
            text += f", using {move.using}" if move.using else ""
            if move.with_cash:
                text += f", paying {game.money(move.price - cash)} of it yourself (say `with my cash`)"
            card = game.depot.card(move.train).name
            first = move.source == "bank" and card not in warned
            warned.add(card)
            yield f"{text}. {first_of_its_kind(game, card) if first else ''}".strip()


def first_of_its_kind(game: Game, card: str) -> str:
    """What buying this train would set off."""
    phase = next((phase for phase in game.edition.box.phases if phase.starts_on == card), None)
    if phase is None or game.depot.has_sold(card):
        return ""
    doomed = rusted_by(game, card)
    losers: dict[str, list[str]] = {}  # by what they lose
    for company in game.companies.values():
        if lost := tuple(each.name for each in company.trains if game.depot.card(each.name).name in doomed):
            losers.setdefault(trains_named(lost, game), []).append(game.name(company.id))
    losses = [f"{trains} {'of each of' if names[1:] else 'of'} {listed(names)}" for trains, names in losers.items()]
    changes = listed(phase_changes(game, phase.name))
    rust = f" It rusts {'; '.join(losses)}." if losses else ""
    return f"The first {card_noun(game, card)} starts phase {phase.name}{f': {changes}' if changes else ''}.{rust}"


def _from_companies(game: Game, player: int, choices: Sequence[Choice]) -> Iterator[str]:
    offers = [(c, c.move) for c in choices if isinstance(c, Amounts) and isinstance(c.move, BuyTrain)]
    offers += [(Amounts(c, "price", c.price, c.price), c) for c in choices if isinstance(c, BuyTrain)]
    offers = [(span, move) for span, move in offers if move.source in game.companies]
    if not offers:
        return
    stock: dict[int | None, dict[str, dict[str, None]]] = {}
    for _, move in offers:
        runner = game.shares.runs(game.companies[move.source])
        stock.setdefault(runner, {}).setdefault(move.source, {})[move.train] = None
    sellers = "; ".join(
        f"{'nobody' if runner is None else you(game, runner, player)}: "
        + ", ".join(f"{game.name(name)} ({', '.join(map(short_train, trains))})" for name, trains in owned.items())
        for runner, owned in sorted(stock.items(), key=lambda entry: entry[0] != player)
    )
    low, high = min(span.low for span, _ in offers), max(span.high for span, _ in offers)
    price = game.money(low) + (f" to {game.money(high)}" if high > low else "")
    helped = " (your own cash beyond what it has)" if any(move.with_cash for _, move in offers) else ""
    yield f"Buy another company's train for {price}{helped}, if its {word(game, 'president')} agrees. Run by {sellers}."


def _supply(game: Game) -> str:
    """In full where the next train starts a phase, and otherwise with a word on the next rust."""
    firsts = " ".join(filter(None, (first_of_its_kind(game, card.name) for card in game.depot.on_sale())))
    rusting = any(rusted_by(game, card.name) and not game.depot.has_sold(card.name) for card in game.depot.on_sale())
    return " ".join(filter(None, (for_sale(game), firsts, "" if rusting else next_rust(game), next_export(game))))


@outlook.register
def _(step: BuyTrains, game: Game, player: int) -> list[str]:
    company = game.companies[step.company]
    lines = [f"Trains: {_supply(game)}"]
    needs_one = not company.trains and not company.minor and game.rules.must_own_train == "if_route"
    if needs_one and not step.must_buy(game):
        lines.append("Once it has a route, it must buy a train.")
    return [" ".join(lines)]


@prompt.register
def _(step: DiscardTrains, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    name, limit = capital(game.name(company.id)), game.depot.limit(company)
    return [
        Paragraph(f"{name} is over the train limit, which is now {limit}. Choose a train to discard, unpaid."),
        Bullets((f"Its trains: {trains_of(company)}.", f"It has {game.money(company.cash)}.", next_trains(game))),
    ]


def _sale(game: Game, sale: SellShares) -> str:
    return f"{share_amount(game, game.companies[sale.company], sale.count)} {sale.company}"
