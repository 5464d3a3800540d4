"""1825's own words: units, bands, minors, privates in the bank, and receivership."""

from collections.abc import Iterator
from typing import ClassVar

from engine.game import Game
from engine.mechanics.borrowing import Borrow
from engine.mechanics.receivership import in_receivership
from engine.moves import BuyPrivate, Route
from engine.rounds.building import LayTrack
from engine.state import Company
from engine.titles.t1825 import parts
from engine.titles.t1825.credit import has_credit
from engine.titles.t1825.operating import Build, Lease, ReceiverBuys
from engine.titles.t1825.parts import Own, SellPrivate, is_minor, train_of
from engine.titles.t1825.search import routes_of
from engine.titles.t1825.shares import bands
from engine.titles.t1825.stock import StockTurn1825, fetches
from engine.titles.t1825.track import awaited_home
from engine.titles.t1825.units import UNITS, boards_of
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts import company_figures, stock_turn
from renderers.text.prompts.operating import outlook
from renderers.text.wording import listed, prompt, sentence, side_effect, train
from renderers.titles import Look

REGIONS = {"1": "south-east England", "2": "the Midlands and the north", "3": "Scotland"}


class Look1825(Look):
    words: ClassVar = {"president": "director", "borrow": "lease", "borrowed": "leased"}
    trains: ClassVar = {"3T": "3T tank engine", "4T": "4T tank engine"}

    def route_note(self, game: Game, route: Route) -> str:
        return " and a second, double-headed" if routes_of(game).engines(route) > 1 else ""

    def game_facts(self, game: Game) -> dict[str, str]:
        own, facts = Own.of(game), {"Units": ", ".join(boards_of(game.setup.options))}
        if later := bands(game)[own.band :]:
            facts["Next band"] = ", ".join(later[0])
        return facts

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        facts = {}
        if is_minor(game, company) and not company.floated:
            card = train_of(game, company)
            facts["Forms with"] = f"{game.money(card.price)}, for its {card.name}"
        if in_receivership(company):
            facts["Receiver"] = game.name(game.shares.runs(company) or 0)
        if company.id == game.state.operating and Own.of(game).debt:
            facts["Owes"] = game.money(Own.of(game).debt)
        return facts


LOOK = Look1825()


@sentence.register
def _(event: parts.UnitsChosen, game: Game) -> str:
    units = listed(f"Unit {number} ({REGIONS[number]})" for number in boards_of(event.options))
    kits = listed(name for name in event.options if name not in UNITS)
    return f"This game is played on {units}{f', with {kits}' if kits else ''}."


@sentence.register
def _(event: parts.PrivateSold, game: Game) -> str:
    return f"{game.name(event.player)} sold {event.private} to the bank for {game.money(event.price)}."


@sentence.register
def _(event: parts.BandReleased, game: Game) -> str:
    return f"{listed(event.companies)} came on sale."


@side_effect.register
def _(event: parts.BandReleased, game: Game) -> str:
    return f"that releases {listed(event.companies)}"


@sentence.register
def _(event: parts.MinorFormed, game: Game) -> str:
    return f"{event.company} paid {game.money(event.price)} for its own train, {train(event.train, game)}."


@sentence.register
def _(event: parts.CreditTaken, game: Game) -> str:
    return f"{event.company} took {game.money(event.amount)} on credit, against this turn's revenue."


@sentence.register
def _(event: parts.DebtSettled, game: Game) -> str:
    rest = f" The other {game.money(event.forgiven)} was written off." if event.forgiven else ""
    return f"{event.company} paid back {game.money(event.paid)}.{rest}"


def _private_deals(step: StockTurn1825, game: Game, player: int) -> Iterator[str]:
    for move in step.choices(game, player):
        if isinstance(move, BuyPrivate):
            income = game.money(game.privates.income(move.private))
            yield f"Buy {move.private} from the bank for {game.money(move.price)} (it pays {income})."
        elif isinstance(move, SellPrivate):
            yield f"Sell {move.private} to the bank for {game.money(fetches(game, move.private))}."


@prompt.register
def _(step: StockTurn1825, game: Game, player: int) -> Document:
    return stock_turn(step, game, player, list(_private_deals(step, game, player)))


@prompt.register
def _(step: Build, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    figures, asked, *rest = prompt.dispatch(LayTrack)(step, game, player)
    notes = []
    if home := awaited_home(game, company):
        notes.append(f"It must first make a city with track on {home}, for its home station.")
    elif rest and not step.laid:
        asked = Paragraph("It may lay two tiles that do not touch, or one upgrade.")
    if in_receivership(company):
        credit = " What it cannot pay is taken from this turn's revenue." if has_credit(game, company) else ""
        notes.append(f"It is in receivership, and you run it.{credit}")
    return [figures, asked, *map(Paragraph, notes), *rest]


@prompt.register
def _(step: Lease, game: Game, player: int) -> Document:
    duty = step.duty(game, player)
    return [*prompt.dispatch(Borrow)(step, game, player), *([Paragraph(duty)] if duty else [])]


@prompt.register
def _(step: ReceiverBuys, game: Game, player: int) -> Document:
    offers = (f"Buy {train(move.train, game)} for {game.money(move.price)}." for move in step.affordable(game))
    return [
        company_figures(game, game.companies[step.company], player),
        Paragraph("It is in receivership, and must buy a train that it can afford. Which?"),
        Bullets(tuple(offers)),
    ]


@outlook.register
def _(step: ReceiverBuys, game: Game, player: int) -> list[str]:
    return ["It withholds its revenue, and must then buy a train from the bank if it can."]
