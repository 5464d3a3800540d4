"""18EU's own words: the sale of the minors, their mergers, and Pullmans."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from engine.choices import Amounts, Choice
from engine.game import Game
from engine.moves import PlaceStation
from engine.state import Company
from engine.titles.t18eu.auction import MinorLot, MinorOffer, PickMinor, unsold
from engine.titles.t18eu.minors import ExchangeTurn, TakeOverStation, home_of, minors_of
from engine.titles.t18eu.parts import (
    PULLMAN,
    CloseMinors,
    Figures,
    MergeMinor,
    MinorAuctioned,
    MinorBought,
    MinorMerged,
)
from engine.titles.t18eu.stock import ChooseHome, StockTurn18EU, needs_minor
from engine.titles.t18eu.trains import GiveUpPullman
from renderers.text.document import Bullets, Document, Paragraph, Table
from renderers.text.figures import trains_of, you
from renderers.text.prompts import company_figures, stock_turn
from renderers.text.prompts.auction import cash_of_others
from renderers.text.prompts.operating import city_name
from renderers.text.prompts.pictures import MAP, picture_for
from renderers.text.terms import price_of, several_trains
from renderers.text.wording import capital, listed, place, prompt, sentence
from renderers.titles import Look


class Look18EU(Look):
    trains: ClassVar = {PULLMAN: "Pullman"}
    rounds: ClassVar = {"FX": "the final exchange"}
    flags: ClassVar = {"final_minor_exchange_after_this_set": "the last minors are exchanged after this set"}


LOOK = Look18EU()


@sentence.register
def _(event: MinorAuctioned, game: Game) -> str:
    return f"{game.name(event.player)} put up {_minor(game, event.minor)}."


@sentence.register
def _(event: MinorBought, game: Game) -> str:
    return f"{game.name(event.player)} got minor {event.minor} for {price_of(game, event.price)}."


@sentence.register
def _(event: MinorMerged, game: Game) -> str:
    trains = (several_trains(name, event.trains.count(name), game) for name in dict.fromkeys(event.trains))
    brought = listed((game.money(event.cash), *trains))
    return f"{event.company} took over minor {event.minor} with {brought}."


def _minor(game: Game, minor: str) -> str:
    (home,) = game.edition.charters[minor].homes
    return f"minor {minor} of {place(game, home.partition(':')[0])}"


def _bidders(game: Game, player: int) -> Document:
    owned = (
        f"{you(game, other, player)} {', '.join(minor.id for minor in minors)}"
        for other in game.clockwise(player)
        if (minors := minors_of(game, other))
    )
    homes = {home.company: home.spot for home in game.state.homes}
    left = tuple((minor, city_name(game, homes[minor])) for minor in unsold(game))
    facts = (
        f"Minors owned: {'; '.join(owned) or 'none yet'}.",
        "Each minor comes with a 2-train, and pays its owner half of what it earns.",
    )
    cash = Paragraph(f"You have {game.money(game.players[player].cash)} ({cash_of_others(game, player)}).")
    return [cash, Bullets(facts), Table(("Unsold", "Home"), left)]


picture_for.register(PickMinor | MinorOffer | ChooseHome, lambda step: MAP)


@prompt.register
def _(step: PickMinor, game: Game, player: int) -> Document:
    opening, drop = map(game.money, (Figures.of(game).minor_opening_bid, Figures.of(game).minor_price_drop))
    return [
        Paragraph(
            f"You are the auctioneer. Put up a minor, with a bid of {opening} or more or without one. "
            f"If nobody bids, its price falls by {drop} at a time, and you are asked first at each price."
        ),
        *_bidders(game, player),
    ]


@prompt.register
def _(step: MinorOffer, game: Game, player: int) -> Document:
    lot = game.find(MinorLot)
    minor, price = _minor(game, lot.minor), game.money(lot.price)
    if lot.falling(game):
        lower = max(0, lot.price - Figures.of(game).minor_price_drop)
        then = (
            f"it falls to {game.money(lower)}"
            if lower
            else f"it goes to {you(game, lot.auctioneer, player)} for nothing"
        )
        text = f"You may buy {minor} for {price}, or pass. If everybody passes, {then}."
    else:
        bids = next((choice for choice in step.choices(game, player) if isinstance(choice, Amounts)), None)
        span = f"Bid {game.money(bids.low)} to {game.money(bids.high)} in fives, or pass" if bids else "Pass"
        text = f"Nobody has bid on {minor} yet. {span}."
        if lot.leader is not None:
            rivals = listed(map(game.name, [lot.leader, *lot.to_ask]))
            text = f"{game.name(lot.leader)} bids {price} on {minor}. {span} to drop out. Still in: {rivals}."
    return [Paragraph(text), *_bidders(game, player)]


def _dowry(game: Game, minor: Company) -> str:
    return f"{_minor(game, minor.id)}, with {game.money(minor.cash)} and {trains_of(minor) or 'no train'}"


def _mergers(game: Game, choices: Sequence[Choice]) -> Iterator[str]:
    for move in choices:
        if isinstance(move, MergeMinor):
            minor, company = game.companies[move.minor], game.companies[move.company]
            share = f"1 {company.id} share worth {game.money(game.market.price(company))}"
            if company.treasury:
                yield f"Merge {_dowry(game, minor)}, into {company.id}: you get {share}."
            else:
                lost = "but all that the minor has is lost"
                yield f"Merge minor {minor.id} into {company.id}: you get {share} from the pool, {lost}."
        elif isinstance(move, CloseMinors) and len(move.minors) == 1:
            yield f"Close {_dowry(game, game.companies[move.minors[0]])}, and get nothing."


@prompt.register
def _(step: StockTurn18EU, game: Game, player: int) -> Document:
    more = list(_mergers(game, list(step.choices(game, player))))
    fee = game.money(Figures.of(game).station_fee_at_start)
    start = f"It pays {fee} for its stations, and "
    start += "one of your minors joins it, for one more share." if needs_minor(game) else "you choose its home."
    return stock_turn(step, game, player, more, start)


@prompt.register
def _(step: ChooseHome, game: Game, player: int) -> Document:
    if needs_minor(game):
        minors = tuple(capital(_dowry(game, minor)) for minor in minors_of(game, player))
        text = (
            f"Which minor does {step.company} start from? It gets the minor's home, cash and trains, and you a share."
        )
        return [Paragraph(text), Bullets(minors)]
    moves = (move for move in step.choices(game, player) if isinstance(move, PlaceStation))
    cities = sorted(city_name(game, (move.hex, move.city)) for move in moves)
    return [Paragraph(f"Choose the home of {step.company}. There is room at {listed(cities)}.")]


@prompt.register
def _(step: TakeOverStation, game: Game, player: int) -> Document:
    company, city = game.companies[step.company], city_name(game, home_of(game, step.minor))
    return [
        Paragraph(
            f"{company.id} may take over the station of minor {step.minor} at {city}, for nothing, with one of the "
            f"{len(company.unplaced)} that it has left. If it drops the station, that space is free for anybody."
        ),
        company_figures(game, company, player),
    ]


@prompt.register
def _(step: ExchangeTurn, game: Game, player: int) -> Document:
    legal = tuple(_mergers(game, list(step.choices(game, player))))
    return [
        Paragraph(
            "This is the final exchange: the minors leave the game, one a turn. A minor can be merged only into a "
            "corporation that it is connected to, and that has a share left in its treasury or the pool."
        ),
        Paragraph("You must do one of these:" if legal[1:] else "You must:"),
        Bullets(legal),
    ]


@prompt.register
def _(step: GiveUpPullman, game: Game, player: int) -> Document:
    text = "Before it buys trains, it may discard its Pullman, unpaid, to make room. Pass to keep it."
    return [company_figures(game, game.companies[step.company], player), Paragraph(text)]
