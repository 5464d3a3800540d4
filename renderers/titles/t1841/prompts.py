"""The questions of 1841's auction, stock rounds and ordinary turns."""

from collections.abc import Iterator, Sequence

from engine.choices import Amounts, Choice
from engine.game import Game
from engine.moves import Bankrupt, BuyPrivate, BuyTrain, Issue, PlaceStation, SellShares
from engine.state import Company
from engine.titles.t1841.auction import Contest, PutUp, Raise, Tendering
from engine.titles.t1841.bases import price_at
from engine.titles.t1841.emergency import Emergency, ForcedSale
from engine.titles.t1841.investing import Invest
from engine.titles.t1841.parts import Figures, is_minor
from engine.titles.t1841.shares import FOUNDERS_PERCENT, shares_of
from engine.titles.t1841.stations import BuyFirstStations, BuysStations, PlaceBase
from engine.titles.t1841.stock import BuyFromPlayer, StockTurn1841, presidency_with
from engine.titles.t1841.track import LayFromBases
from engine.titles.t1841.trains import BuyTrains1841
from engine.titles.t1841.transforming import RaiseForStation
from renderers.text.document import Bullets, Document, Paragraph, Table
from renderers.text.figures import next_trains, you
from renderers.text.prompts import company_figures, stock_turn
from renderers.text.prompts.auction import cash_of_others
from renderers.text.prompts.operating import city_name, outlook, pressing
from renderers.text.prompts.pictures import MAP, MARKET, picture_for
from renderers.text.prompts.stock import giving_up, purchases, sales, starts
from renderers.text.prompts.trains import first_of_its_kind, train_turn
from renderers.text.wording import capital, count, listed, prompt, share_amount, train

STARTING = f"It floats at once. You may buy up to {FOUNDERS_PERCENT}% of it, and it then buys all its stations."

picture_for.register(PutUp | Raise | Tendering | PlaceBase, lambda step: MAP)
picture_for.register(Invest, lambda step: MARKET)


# The concessions


def _brings(game: Game, concession: str) -> str:
    if income := game.privates.income(concession):
        return f"{game.money(income)} after each stock round"
    size = "minor" if is_minor(game.companies[concession]) else "major"
    homes = (game.edition.grid.hexes[hex].name for hex in game.edition.charters[concession].home_hexes)
    return f"a {size} in {listed(homes)}"


def _on_sale(game: Game, player: int) -> Document:
    cash = f"You have {game.money(game.players[player].cash)} ({cash_of_others(game, player)})."
    return [
        Paragraph(cash),
        Table(("Concession", "Brings"), tuple((lot, _brings(game, lot)) for lot in game.privates.unsold())),
    ]


@prompt.register
def _(step: PutUp, game: Game, player: int) -> Document:
    least = game.money(Figures.of(game).opening_bid)
    question = f"Put up a concession with a bid of {least} or more, or pass. Whoever ends with least cash goes first."
    return [Paragraph(question), *_on_sale(game, player)]


@prompt.register
def _(step: Raise, game: Game, player: int) -> Document:
    contest = game.find(Contest)
    span = f"{game.money(step.least(game))} to {game.money(step.most(game))}"
    standing = f"The bid for {step.lot} ({_brings(game, step.lot)}) stands at {game.money(contest.amount)}."
    rivals = listed(map(game.name, contest.bidders[1:]))
    return [Paragraph(f"{standing} Bid {span}, or pass to drop out. Still in: {rivals}."), *_on_sale(game, player)]


@prompt.register
def _(step: Tendering, game: Game, player: int) -> Document:
    least = game.money(Figures.of(game).opening_bid)
    question = f"Send your sealed bids, each of {least} or more, within your cash. The highest total goes first."
    return [Paragraph(question), *_on_sale(game, player)]


# Shares


@prompt.register
def _(step: StockTurn1841, game: Game, player: int) -> Document:
    more = list(_concessions_and_bargains(game, player, list(step.choices(game, player))))
    document = stock_turn(step, game, player, more, STARTING)
    owned = (game.companies.get(private.id) for private in game.privates.of(player))
    if unused := listed(company.id for company in owned if company and not company.started):
        document.insert(1, Paragraph(f"You lose the concession for {unused} unless you start it in this round."))
    return document


def _concessions_and_bargains(game: Game, player: int, choices: Sequence[Choice]) -> Iterator[str]:
    for move in choices:
        if isinstance(move, BuyPrivate):
            brings = _brings(game, move.private)
            if company := presidency_with(game, move.private):
                brings = f"its president's certificate, for {game.money(2 * game.market.price(company))} more"
            yield f"Buy the concession {move.private} for {game.money(move.price)} ({brings})."
    if any(isinstance(choice, Amounts) and isinstance(choice.move, BuyFromPlayer) for choice in choices):
        yield "Offer another player any price for shares of one company."


def _deals(step: Invest, game: Game, player: int) -> Iterator[str]:
    company, choices = game.companies[step.company], list(step.choices(game, player))
    if issues := [move.count for move in choices if isinstance(move, Issue)]:
        price = game.money(game.market.price(company))
        falls = _price_after(game, company, issues[-1])
        yield f"Issue up to {count(issues[-1], 'share')} of its own at {price} each (the price ends at {falls})."
    yield from sales(game, player, choices)
    yield from purchases(game, player, choices)
    yield from starts(game, choices)


def _price_after(game: Game, company: Company, sold: int) -> str:
    cell = game.market.after(company.cell or (0, 0), "down", game.market.drops_for(sold))
    return game.money(game.edition.cells[cell].price)


@prompt.register
def _(step: Invest, game: Game, player: int) -> Document:
    question = step.duty(game, player) or "It may sell shares, and then make one purchase with its own money."
    if step.founded:
        question = f"It may buy up to {FOUNDERS_PERCENT}% of {step.founded}."
    deals = Bullets(tuple(_deals(step, game, player)))
    return [company_figures(game, game.companies[step.company], player), Paragraph(question), deals]


@outlook.register
def _(step: Invest, game: Game, player: int) -> list[str]:
    return ["After its trains it may trade shares. `done` ends the turn."] if step.offers(game, player) else []


# Track and stations


@prompt.register
def _(step: LayFromBases, game: Game, player: int) -> Document:
    document = prompt.dispatch(LayFromBases.__base__)(step, game, player)
    if not step.laid and (most := step.yellow_lays(game)) > 1:
        document[1] = Paragraph(f"It may lay up to {most} tiles, each reached from a different base.")
    return document


@prompt.register
def _(step: PlaceBase, game: Game, player: int) -> Document:
    by_price: dict[int, list[str]] = {}
    for move in step.choices(game, player):
        if isinstance(move, PlaceStation):
            by_price.setdefault(price_at(game, move.hex), []).append(city_name(game, (move.hex, move.city)))
    question = f"Choose the base of {step.company}."
    if not step.duty(game, player):
        question = f"{step.company} may place a second base, or pass. The dearer of the two sets the price."
    cash = game.money(game.companies[step.company].cash)
    sites = (f"{game.money(price)}: {', '.join(cities)}" for price, cities in sorted(by_price.items()))
    return [Paragraph(f"{question} It has {cash}. Each of its stations will cost:"), Bullets(tuple(sites))]


@prompt.register
def _(step: BuysStations, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    costs = {number: cost for number, cost in step.costs(game).items() if number and cost <= company.cash}
    question = f"How many more stations does it buy? It has {step.had(game)} in all."
    if isinstance(step, BuyFirstStations):
        question = "How many stations does it buy in all, its bases included?"
    offers = tuple(f"{count(number, 'station')} for {game.money(cost)}" for number, cost in costs.items())
    text = f"{company.id} has {game.money(company.cash)}. {question} It cannot buy more later, and placing one is free."
    return [Paragraph(text), Bullets(offers)]


# Emergencies


def _gifts(game: Game, player: int, emergency: Emergency) -> str:
    """Who pays what up the chain, as far as cash goes before anybody must sell."""
    call, missing, gifts = emergency.call(), emergency.price - emergency.company.cash, []
    for holder in emergency.chain[1:] if call is None or call.seller is not emergency.company else ():
        if gift := min(holder.cash, missing):
            gifts.append(f"{game.money(gift)} from {you(game, holder.id, player)}")
            missing -= gift
        if call and holder is call.seller:
            break
    return f" It would get {listed(gifts)}." if gifts else ""


def _plight(game: Game, player: int, emergency: Emergency) -> str:
    text = _gifts(game, player, emergency)
    if call := emergency.call():
        seller = capital(you(game, call.seller.id, player))
        return f"{text} {seller} must raise {game.money(call.missing)} by selling shares at half price."
    return text


def _forced_sales(game: Game, choices: Sequence[Choice]) -> Iterator[str]:
    counts: dict[tuple[str, str], list[int]] = {}
    for move in choices:
        if isinstance(move, ForcedSale | SellShares):
            whose = f" of {move.seller}'s" if isinstance(move, ForcedSale) else ""
            counts.setdefault((move.company, whose), []).append(move.count)
    for (name, whose), numbers in counts.items():
        company = game.companies[name]
        amounts = " / ".join(share_amount(game, company, number) for number in numbers)
        proceeds = " / ".join(game.money(shares_of(game).half_price(company, number)) for number in numbers)
        falls = _price_after(game, company, numbers[-1])
        yield f"Sell {amounts}{whose} {name} for {proceeds} (say `emergency sell`; the price ends at {falls})."
    if Bankrupt() in choices:
        yield giving_up(game)


@pressing.register
def _(step: BuyTrains1841, game: Game, player: int) -> str:
    if not step.must_buy(game):
        return ""
    emergency = step.emergency(game)
    lack = emergency.price - emergency.company.cash
    if lack <= 0:
        return f"{step.company} must buy a train."
    text = f"{step.company} must buy a train, and is {game.money(lack)} short of the bank's cheapest."
    text += _plight(game, player, emergency)
    return text if emergency.call() else f"{text} That money is used only if the order says `with help`."


@prompt.register
def _(step: BuyTrains1841, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    if not step.must_buy(game) or company.cash >= step.emergency(game).price:
        return train_turn(step, game, player)
    choices = list(step.choices(game, player))
    legal = list(_forced_sales(game, choices))
    for move in choices:
        if isinstance(move, BuyTrain):
            bought = f"Buy {train(move.train, game)} for {game.money(move.price)}, `with help`."
            legal.append(f"{bought} {first_of_its_kind(game, move.train)}".strip())
    used = (choice.move for choice in choices if isinstance(choice, Amounts))
    if sellers := dict.fromkeys(move.source for move in used if isinstance(move, BuyTrain)):
        legal.append(f"Buy a train from {listed(sellers, 'or')} for up to {game.money(company.cash)}, by agreement.")
    question = Paragraph(pressing(step, game, player))
    return [company_figures(game, company, player), question, Bullets(tuple(legal)), Paragraph(next_trains(game))]


@prompt.register
def _(step: RaiseForStation, game: Game, player: int) -> Document:
    question = step.duty(game, player) + _plight(game, player, step.emergency(game))
    return [Paragraph(question), Bullets(tuple(_forced_sales(game, list(step.choices(game, player)))))]
