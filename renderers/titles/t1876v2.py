"""1876v2's own words: panic sales, assisted purchases and the STR's homes."""

from collections.abc import Iterable, Iterator, Sequence

from engine.choices import Amounts, Choice
from engine.game import Game
from engine.moves import Bankrupt, SellShares
from engine.state import Company
from engine.titles.t1876v2.assistance import (
    AnswerCall,
    AssistedTrains,
    BuyWithHelp,
    CompletePurchase,
    Contributed,
    HelpCalled,
)
from engine.titles.t1876v2.homes import PlaceChosenHomes
from engine.titles.t1876v2.parts import Figures
from engine.titles.t1876v2.stock import PanicSell, StockTurn1876
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts import company_figures, stock_turn
from renderers.text.prompts.operating import pressing
from renderers.text.prompts.stock import sales
from renderers.text.prompts.trains import train_turn
from renderers.text.terms import price_of, seller_name
from renderers.text.wording import listed, percent, place, prompt, proposal, sentence, train, train_noun
from renderers.titles import Look, Mark


class Look1876v2(Look):
    def marks(self, game: Game) -> Iterable[Mark]:
        for name, hexes in Figures.of(game).home_choices.items():
            if name in game.companies and not game.board.stations_of(name):
                yield from (Mark(hex, name, f"a home that {name} may choose", name) for hex in hexes)


LOOK = Look1876v2()


@sentence.register
def _(event: HelpCalled, game: Game) -> str:
    short = f"{game.money(event.shortfall)} short of {train(event.train)} at {game.money(event.price)}"
    if not event.call:
        return f"{event.company}, {short}, turned to its president alone."
    return f"{event.company}, {short}, called for {game.money(event.call)} on each share."


@sentence.register
def _(event: Contributed, game: Game) -> str:
    return f"{game.name(event.player)} contributed {game.money(event.amount)} to {event.company}."


@proposal.register
def _(move: BuyWithHelp, game: Game, company: str | None, by: int) -> str:
    return f"{company} buys {train(move.train)} from {move.source} for {game.money(move.price)}, with help"


def _panic_sales(game: Game, choices: Sequence[Choice]) -> Iterator[str]:
    moves = [move for move in choices if isinstance(move, PanicSell)]
    for name in dict.fromkeys(move.company for move in moves):
        company = game.companies[name]
        ways = (
            f"{m.count} for {game.money(game.shares.proceeds(company, m.count))}" for m in moves if m.company == name
        )
        yield f"Panic sell {name}, past the pool's limit, at falling prices: {listed(ways, 'or')} in all."


def _all_sales(game: Game, player: int, choices: Sequence[Choice]) -> list[str]:
    return [*sales(game, player, choices), *_panic_sales(game, choices)]


@prompt.register
def _(step: StockTurn1876, game: Game, player: int) -> Document:
    return stock_turn(step, game, player, list(_panic_sales(game, list(step.choices(game, player)))))


@prompt.register
def _(step: PlaceChosenHomes, game: Game, player: int) -> Document:
    company, cities = game.companies[step.company], []
    for hex in step.cities(game):
        full = game.stations.free_slots((hex, "c0")) < 1
        cities.append(place(game, hex) + (f", evicting {game.board.occupants((hex, 'c0'))[-1]}" if full else ""))
    costs = [f"{many} for {price_of(game, sum(company.unplaced[:many]))}" for many in range(1, len(cities) + 1)]
    return [
        company_figures(game, company, player),
        Paragraph(f"{company.id} chooses its homes now or never: {listed(costs, 'or')}."),
        Paragraph("It may choose from:"),
        Bullets(tuple(cities)),
    ]


@prompt.register
def _(step: AssistedTrains, game: Game, player: int) -> Document:
    company, lines, offers = game.companies[step.company], [], []
    for choice in step.choices(game, player):
        if isinstance(choice, BuyWithHelp):
            lines.append(
                f"Buy {train(choice.train)} from {seller_name(game, choice.source)} for {game.money(choice.price)} "
                f"(say `with help`). {_call(game, company, player, choice.price)} It cannot be taken back."
            )
        elif isinstance(choice, Amounts) and isinstance(move := choice.move, BuyWithHelp):
            offers.append(f"{game.money(choice.high)} for the {train_noun(move.train, game)} of {move.source}")
    if offers:
        lines.append(
            f"Offer another company more than {company.id} has (say `with help`): up to {listed(offers, 'or')}."
        )
    return train_turn(step, game, player, lines)


@pressing.register
def _(step: AssistedTrains, game: Game, player: int) -> str:
    """No sale comes before the call, so what the president lacks is not yet known."""
    if not step.must_buy(game):
        return ""
    short = (game.depot.cheapest() or 0) - game.companies[step.company].cash
    if short <= 0:
        return f"{step.company} must buy a train."
    text = f"{step.company} must buy a train, and is {game.money(short)} short of the bank's cheapest."
    text += " Its shareholders make that up if the order says `with help`."
    if step.shortfall(game, player) > 0:
        text += " If your part is more than your cash, you sell shares for it once they have answered."
    return text


def _call(game: Game, company: Company, president: int, price: int) -> str:
    """Who would pay what the company lacks."""
    shortfall = price - company.cash
    call = shortfall // 10
    others = sum(other.shares.get(company.id, 0) for other in game.players if other.id != president)
    if not call or not others:
        return f"You alone pay the {game.money(shortfall)} that it lacks."
    return (
        f"The other shareholders pay {game.money(call)} a share or sell, and you pay the rest: "
        f"{game.money(shortfall - call * others)} if all keep their shares, and {game.money(shortfall)} if all sell."
    )


@prompt.register
def _(step: AnswerCall, game: Game, player: int) -> Document:
    holder, owed = game.players[player], step.owed(game)
    purchase = game.find(CompletePurchase)
    pay = [f"Contribute {game.money(owed)}, and keep your holding."] if holder.cash >= owed else []
    return [
        Paragraph(
            f"{step.company} is buying {train(purchase.train)} with its shareholders' help. You hold "
            f"{percent(holder.shares[step.company])} and have {game.money(holder.cash)}. For each share you must "
            f"contribute {game.money(step.call)}, or sell it. You may:"
        ),
        Bullets((*pay, *_all_sales(game, player, list(step.choices(game, player))))),
        company_figures(game, game.companies[step.company], player),
    ]


@prompt.register
def _(step: CompletePurchase, game: Game, player: int) -> Document:
    choices, missing = list(step.choices(game, player)), game.money(step.missing(game))
    legal, cash = _all_sales(game, player, choices), game.players[player].cash
    short = step.shortfall(game, player)
    raising = f" Sales must raise {game.money(short)}, and the train is bought as soon as they do." if short > 0 else ""
    if Bankrupt() in choices:
        legal.append("Declare yourself bankrupt, since no sale can raise enough. You would leave the game.")
    elif not any(isinstance(choice, SellShares) for choice in choices):
        legal.append(f"Contribute the {missing}.")
    return [
        Paragraph(
            f"{step.company} still lacks {missing} for {train(step.train)}, and as its president you must pay that. "
            f"You have {game.money(cash)}.{raising} You may:"
        ),
        Bullets(tuple(legal)),
    ]
