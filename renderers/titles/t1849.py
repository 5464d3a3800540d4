"""1849's own words: the queue, the last certificate, its privates, failure, and its options."""

from collections.abc import Iterator
from typing import ClassVar

from engine.game import Game
from engine.mechanics import loans
from engine.mechanics.loans import RepayLoans, TakeLoan
from engine.moves import Issue, Redeem
from engine.state import Company, Player
from engine.titles.t1849.options import Electrify, TakeOrRepayBond, licence_price
from engine.titles.t1849.parts import (
    ELECTRIC,
    BuyLicence,
    CertificatesTaken,
    Earthquake,
    FeePaid,
    Figures,
    LicenceBought,
    Own,
    PortMarked,
    PresidentFailed,
    QueueDrawn,
    ShutOut,
)
from engine.titles.t1849.privates import AskAboutSMS
from engine.titles.t1849.queue import ChooseHome, free_homes, next_to_start, queue
from engine.titles.t1849.shares import ChooseCertificates
from engine.titles.t1849.stock import IssueOrRedeem1849, StockTurn1849
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.prompts import company_figures, stock_turn
from renderers.text.prompts.operating import outlook
from renderers.text.prompts.pictures import MAP, picture_for
from renderers.text.wording import listed, place, prompt, sentence, stake
from renderers.titles import Look, Mark


class Look1849(Look):
    words: ClassVar = {"broad": "standard", "metre": "narrow", "loan": "bond"}
    flags: ClassVar = {"earthquake": "an earthquake strikes Messina", "blue_zone_open": "the blue prices open"}
    endings: ClassVar = {"bankrupt": "only one player is left"}
    bankruptcy = "Your shares are sold as far as they can be, you lose your cash, and the corporation closes."

    def game_facts(self, game: Game) -> dict[str, str]:
        own, waiting = Own.of(game), []
        for name in queue(game):
            is_barred = name in own.resting or name in own.shut_out
            waiting.append(f"{name} (not yet)" if is_barred else name)
        return {"Queue": ", ".join(waiting)} if waiting else {}

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        return {"Debt": game.money(player.loans * loans.terms(game, player).at_end)} if player.loans else {}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        facts = {}
        if company.loans:
            facts["Bond"] = game.money(loans.terms(game, company).amount)
        if company.id in Own.of(game).licences:
            facts["Licence"] = "electric"
        return facts

    def marks(self, game: Game) -> Iterator[Mark]:
        own, figures = Own.of(game), Figures.of(game)
        if own.port_marker:
            company, hex = own.port_marker
            bonus = game.money(figures.port_bonus)
            yield Mark(hex, f"+{figures.port_bonus}", f"a port marker worth {bonus} to {company}", company)
        if own.ruined:
            yield Mark(figures.earthquake, "ruin", "no building until the next stock round", colour="#555555")
        for name in figures.home_choices:
            if name in game.companies and not game.board.stations_of(name):
                for hex in free_homes(game, name):
                    yield Mark(hex, f"{name}?", f"a home that {name} may choose", name)


LOOK = Look1849()


@sentence.register
def _(event: QueueDrawn, game: Game) -> str:
    removed = f" {listed(event.removed)} is out of the game." if event.removed else ""
    return f"The corporations start in this order: {', '.join(event.queue)}.{removed}"


@sentence.register
def _(event: FeePaid, game: Game) -> str:
    return f"{event.company} paid {game.money(event.fee)} for its stations."


@sentence.register
def _(event: ShutOut, game: Game) -> str:
    return f"{event.company} has no home left to choose, and went to the back of the queue."


@sentence.register
def _(event: CertificatesTaken, game: Game) -> str:
    taken = "the last certificate" if event.last else "two singles"
    return f"{game.name(event.player)} chose {taken} for the president's certificate of {event.company}."


@sentence.register
def _(event: PortMarked, game: Game) -> str:
    return f"{event.company} put its marker on the port {event.hex}."


@sentence.register
def _(event: Earthquake, game: Game) -> str:
    lost = f" {listed(event.stations)} lost a station there." if event.stations else ""
    return f"An earthquake left {place(game, event.hex)} with only its printed track.{lost}"


@sentence.register
def _(event: PresidentFailed, game: Game) -> str:
    return f"{game.name(event.player)} could not pay for {event.company}, and forfeited {game.money(event.forfeited)}."


@sentence.register
def _(event: LicenceBought, game: Game) -> str:
    return f"{event.company} bought an electric licence for {game.money(event.price)}."


picture_for.register(ChooseHome | AskAboutSMS, lambda step: MAP)


@prompt.register
def _(step: StockTurn1849, game: Game, player: int) -> Document:
    figures, start = Figures.of(game), ""
    if name := next_to_start(game):
        fee = game.money(figures.station_fees[name])
        start = f"It pays {fee} for its stations, and you may buy {figures.singles_at_start} more singles at once."
    return stock_turn(step, game, player, on_starting=start)


@prompt.register
def _(step: ChooseHome, game: Game, player: int) -> Document:
    cities = listed((place(game, hex) for hex in free_homes(game, step.company)), "or")
    return [Paragraph(f"Choose the home of {step.company}: {cities}.")]


@prompt.register
def _(step: ChooseCertificates, game: Game, player: int) -> Document:
    heir = game.companies[step.of].president
    assert heir is not None
    text = f"{game.name(heir)} is now president of {step.of}, and gives you the last certificate (20%) or two singles."
    if step.to == "pool":
        return [Paragraph(f"{text} What you choose goes to the pool. Which will it be?")]
    return [Paragraph(f"{text} The last certificate counts as one, but is sold only whole. Which do you take?")]


@prompt.register
def _(step: AskAboutSMS, game: Game, player: int) -> Document:
    cities = listed((place(game, hex) for hex in Figures.of(game).coastal_cities), "or")
    return [
        company_figures(game, game.companies[step.company], player),
        Paragraph("Does it close the SMS, in place of its ordinary tile and station? Any other order keeps the SMS."),
        Bullets((f"Closing it allows a tile and a station, with no connection, in one of {cities}.",)),
    ]


# The steps that may end a turn. Each says the same when it is asked, and when it is still to come.


@outlook.register
def own_shares(step: IssueOrRedeem1849, game: Game, player: int) -> list[str]:
    company, ways = game.companies[step.company], []
    choices = list(step.choices(game, player))
    price = game.market.price(company)
    if counts := sorted({move.count for move in choices if isinstance(move, Issue)}):
        amounts = listed((stake(game, company, count) for count in counts), "or")
        cells = [game.market.after(company.cell or (0, 0), "down", game.market.drops_for(count)) for count in counts]
        ends = [
            "closing" if "closes" in game.edition.effects[cell] else game.money(game.edition.cells[cell].price)
            for cell in cells
        ]
        ways.append(f"Issue {amounts} at {game.money(price)} a share (the price ends at {' / '.join(ends)}).")
    for move in choices:
        if isinstance(move, Redeem):
            ways.append(f"Redeem {stake(game, company, move.count)} for {game.money(move.count * price)}.")
    return ways


@outlook.register
def licence(step: Electrify, game: Game, player: int) -> list[str]:
    if not step.allows(game, player, BuyLicence()):
        return []
    price, train = game.money(licence_price(game) or 0), game.money(game.depot.card(ELECTRIC).price)
    return [f"Buy an electric licence for {price}, and so be allowed E-trains at {train}."]


@outlook.register
def bond(step: TakeOrRepayBond, game: Game, player: int) -> list[str]:
    terms = loans.terms(game, game.companies[step.company])
    amount, interest, at_end = map(game.money, (terms.amount, terms.interest, terms.at_end))
    if step.allows(game, player, TakeLoan()):
        costs = f"it costs {interest} a turn, and {at_end} off each share at the end"
        return [f"Take a bond of {amount}: {_price_after(step, game, 'left')}; {costs}."]
    if step.allows(game, player, RepayLoans()):
        return [f"Repay its bond of {amount}: {_price_after(step, game, 'right')}."]
    return []


def _price_after(step: TakeOrRepayBond, game: Game, direction: str) -> str:
    cell = game.market.after(game.companies[step.company].cell or (0, 0), direction)
    if "closes" in game.edition.effects[cell]:
        return "that closes the corporation"
    return f"the price goes to {game.money(game.edition.cells[cell].price)}"


@prompt.register
def _(step: IssueOrRedeem1849 | Electrify | TakeOrRepayBond, game: Game, player: int) -> Document:
    ways = outlook(step, game, player)
    question = "It may do one of these, or pass:" if ways[1:] else "It may do this, or pass:"
    return [company_figures(game, game.companies[step.company], player), Paragraph(question), Bullets(tuple(ways))]
