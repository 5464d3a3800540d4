"""Answers to small questions: one company, the privates, the operating order, the bank, and who leads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import cast

from engine.events import CompanyStarted, DividendPaid, Event, PriceMoved, RoundBegan
from engine.game import Game
from engine.rounds.operating import OperatingRound
from engine.state import Company
from engine.title import Title
from renderers.text.document import Bullets, Document, Heading, Paragraph, Table
from renderers.text.figures import company_facts, end_warning, for_sale, holders, in_turn, stated
from renderers.text.prompts.auction import private_card
from renderers.text.reports import final_scores
from renderers.text.terms import private_name
from renderers.text.wording import capital, listed, place, stake, word


@dataclass
class _Round:
    """What one round did to a company."""

    label: str
    price: int | None
    dividend: DividendPaid | None = None


def charter(game: Game, name: str, events: Iterable[Event]) -> Document:
    """`events` are those of the whole game, the earliest first."""
    printed, company = game.edition.charters[name], game.companies.get(name)
    heading = Heading(f"{capital(game.name(name))}: {printed.name}")
    if company is None:
        document: Document = [heading, Paragraph("It is not in play.")]
    elif company.started or company.president is not None:
        document = [heading, Bullets(tuple(_facts(game, company)))]
    else:
        state = "Nobody owns it yet." if company.minor else "It has not been started."
        document = [heading, Paragraph(state), Bullets(tuple(_stations(game, company)))]
    if rounds := _rounds(name, events):
        document.append(_history(game, rounds))
    return [block for block in document if block != Bullets(())]


def _facts(game: Game, company: Company) -> Iterator[str]:
    if not company.minor:
        yield f"Held by: {holders(game, company)}"
    if not game.edition.charters[company.id].operates:
        yield "It never operates."
    elif not company.floated:
        yield "It has not floated."
    yield from stated(company_facts(game, company))
    yield from _stations(game, company)


def _stations(game: Game, company: Company) -> Iterator[str]:
    if placed := [place(game, each.hex) for each in game.state.stations if each.company == company.id]:
        yield f"{word(game, 'Station')}s: {', '.join(placed)}"
    if homes := [place(game, each.hex) for each in game.state.homes if each.company == company.id]:
        yield f"Home: {', '.join(homes)}"


def _rounds(name: str, events: Iterable[Event]) -> list[_Round]:
    """Those in which its price moved or it had a dividend to settle, since it was last started."""
    rounds: dict[str, _Round] = {}
    label, price = "", None
    for event in events:
        match event:
            case RoundBegan():
                label = event.round
            case CompanyStarted() if event.company == name:
                price = event.par
                rounds = {label: _Round(label, price)}
            case PriceMoved() if event.company == name:
                price = event.new
                rounds.setdefault(label, _Round(label, price)).price = price
            case DividendPaid() if event.company == name:
                rounds.setdefault(label, _Round(label, price)).dividend = event
    return list(rounds.values())


def _history(game: Game, rounds: list[_Round]) -> Table:
    rows = []
    for each in rounds:
        revenue = game.money(each.dividend.revenue) if each.dividend else ""
        price = game.money(each.price) if each.price else ""
        rows.append((each.label, revenue, _dividend(game, each.dividend), price))
    return Table(("Round", "Run", "A share", "Price"), tuple(rows))


def _dividend(game: Game, paid: DividendPaid | None) -> str:
    if paid is None or not paid.revenue:
        return ""
    if paid.kind == "withhold":
        return "withheld"
    if game.edition.charters[paid.company].minor:
        return "split"
    if paid.kind == "half":
        return f"{game.money(paid.per_share)} (half)"
    return game.money(paid.per_share)


def privates(game: Game) -> Document:
    if not game.edition.privates:
        return [Paragraph(f"{game.setup.title} has no {word(game, 'private')}s.")]
    items = []
    for private in game.state.privates.values():
        owner = "unsold" if private.owner is None else f"owned by {game.name(private.owner)}"
        used = " Its power has been used." if private.used else ""
        items.append(f"{private_name(game, private.id)}: {owner}. {private_card(game, private.id)}{used}")
    document: Document = [Bullets(tuple(items))] if items else []
    if gone := [name for name in game.edition.privates if name not in game.state.privates]:
        document.append(Paragraph(f"Closed or out of the game: {listed(gone)}."))
    return document


def operating_order(game: Game) -> Document:
    if game.over:
        return [Paragraph("The game is over.")]
    document: Document = []
    if operating := game.state.operating:
        document.append(Paragraph(f"Operating now, in {game.state.round.label}: {game.name(operating)}."))
    for step in game.agenda:
        if isinstance(step, OperatingRound) and step.waiting:
            document.append(Paragraph(f"Still to operate: {in_turn(game, step.waiting)}."))
    order = cast(Title, game.title).operating_round().order(game, game.companies.values())
    if not order:
        return [*document, Paragraph("No company has floated, so none would operate.")]
    items = tuple(_in_order(game, game.companies[name]) for name in order)
    return [*document, Paragraph("The next operating round, as things stand:"), Bullets(items, numbered=True)]


def _in_order(game: Game, company: Company) -> str:
    text = capital(game.name(company.id))
    if company.cell:
        text += f" at {game.money(game.market.price(company))}"
    if (runner := game.shares.runs(company)) is not None:
        text += f" ({game.name(runner)})"
    return text


def bank(game: Game) -> Document:
    pooled = [f"{each.id} {stake(game, each, each.pool)}" for each in game.companies.values() if each.pool]
    shares = f"Shares in the {word(game, 'pool')}: {', '.join(pooled) or 'none'}."
    cash = f"The bank has {game.money(game.bank.cash)}. {end_warning(game)}"
    return [Paragraph(cash.strip()), Bullets((shares, for_sale(game)))]


def leader(game: Game) -> Document:
    if game.over:
        return final_scores(game)
    worths = {player.name: game.shares.worth(player) for player in game.players}
    top = max(worths.values())
    leaders = [name for name, worth in worths.items() if worth == top]
    if leaders[1:]:
        verdict = f"{listed(leaders)} are level, with {game.money(top)}."
    else:
        second = max(worth for worth in worths.values() if worth < top)
        verdict = f"{leaders[0]} leads with {game.money(top)}, by {game.money(top - second)}."
    return [Paragraph(verdict), *final_scores(game)]
