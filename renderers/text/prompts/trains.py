"""Buying trains, freely or by force, and discarding them."""

from collections.abc import Iterator, Sequence

from engine.choices import Amounts, Choice
from engine.game import Game
from engine.moves import Bankrupt, BuyTrain
from engine.rounds.trains import BuyTrains, DiscardTrains
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import for_sale, next_rust, next_trains, rusted_by, short_train, trains_of, you
from renderers.text.prompts.operating import company_figures, outlook
from renderers.text.prompts.stock import sales
from renderers.text.sentences import phase_changes, seller_name, trains_named
from renderers.text.wording import capital, card_noun, listed, prompt, train, word


@prompt.register
def _(step: BuyTrains, game: Game, player: int) -> Document:
    company, choices = game.companies[step.company], list(step.choices(game, player))
    legal = [*_from_bank(game, step, choices), *_from_companies(game, player, choices)]
    legal += sales(game, player, choices)
    if Bankrupt() in choices:
        fate = "That ends the game." if game.rules.bankruptcy == "ends_game" else "You would leave the game."
        legal.append(f"Declare yourself bankrupt, since no sale can raise enough. {fate}")
    asked = f"{capital(game.name(company.id))} {'may buy trains:' if legal else 'cannot buy a train.'}"
    if step.must_buy(game):
        asked = f"{_forced(step, game, player)} You may:"
    return [
        company_figures(game, company, player),
        Paragraph(asked),
        Bullets(tuple(legal)),
        Paragraph(next_trains(game)),
    ]


def _forced(step: BuyTrains, game: Game, player: int) -> str:
    company, price = game.companies[step.company], game.depot.cheapest() or 0
    text = f"{company.id} must buy a train."
    if price > company.cash:
        text += f" It is {game.money(price - company.cash)} short of the bank's cheapest."
        if (missing := step.shortfall(game, player)) > 0:
            text += f" Even with all your cash, {game.money(missing)} is missing."
    return text


def _from_bank(game: Game, step: BuyTrains, choices: Sequence[Choice]) -> Iterator[str]:
    cash = game.companies[step.company].cash
    moves = [move for move in choices if isinstance(move, BuyTrain) and not move.warranties]
    warned = set()
    for move in moves:
        if move.source not in game.companies:
            text = f"Buy {train(move.train)} from {seller_name(game, move.source)} for {game.money(move.price)}"
            text += f", trading in {train(move.trade_in)}" if move.trade_in else ""
            text += f", using {move.using}" if move.using else ""
            text += f', paying {game.money(move.price - cash)} of it yourself (say "with my cash")' * move.with_cash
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
    losses = [
        f"{trains_named(lost)} of {game.name(company.id)}"
        for company in game.companies.values()
        if (lost := tuple(each.name for each in company.trains if game.depot.card(each.name).name in doomed))
    ]
    changes = listed(phase_changes(game, phase.name))
    rust = f" It rusts {listed(losses)}." if losses else ""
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
    return " ".join(filter(None, (for_sale(game), firsts, "" if rusting else next_rust(game))))


@outlook.register
def _(step: BuyTrains, game: Game, player: int) -> list[str]:
    company = game.companies[step.company]
    lines = [f"Trains: {_supply(game)}"]
    if step.must_buy(game):
        lines.append(_forced(step, game, player))
    elif not company.trains and not company.minor and game.rules.must_own_train == "if_route":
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
