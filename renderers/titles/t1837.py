"""1837's own words: the auction, small companies and their exchanges, surrenders, and the borders."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from engine.board.hexes import Border
from engine.game import Game
from engine.moves import BuyTrain
from engine.rounds.trains import BuyTrains
from engine.state import Player
from engine.titles.t1837.auction import ChooseHome, Lot, OpenBidding, OpeningAuction, RaiseBid, unsold
from engine.titles.t1837.building import PlaceStations1837
from engine.titles.t1837.joining import Invitation, parent_of
from engine.titles.t1837.parts import (
    Answered,
    BankLent,
    BuyLeftover,
    Figures,
    HalfBought,
    HalfTakenOver,
    ItalyLeft,
    Joined,
    NationalFormed,
    Own,
    SmallCompanyBought,
    Surrender,
    SurrenderLapsed,
    TrainSurrendered,
    feeders,
    home_hex,
    is_coal,
)
from engine.titles.t1837.stock import StockTurn1837, leftovers
from engine.titles.t1837.trains import BuyTrains1837, fee
from renderers.text.document import Bullets, Document, Paragraph, Table
from renderers.text.figures import holders, trains_of
from renderers.text.prompts import stock_turn
from renderers.text.prompts.auction import cash_of_others
from renderers.text.prompts.operating import outlook, pressing, station_sites
from renderers.text.prompts.pictures import MAP, picture_for
from renderers.text.prompts.trains import train_turn
from renderers.text.terms import trains_named
from renderers.text.wording import listed, place, prompt, sentence, train
from renderers.titles import Look, Mark

GREY = "#555555"


class Look1837(Look):
    words: ClassVar = {"subsidy": "mine income"}
    flags: ClassVar = {
        "mountains_open": "Bosnia and the passes open",
        "italy_gone": "Italy leaves the map",
        "coal_companies_join": "the coal companies join their majors",
    }
    endings: ClassVar = {"bankrupt": "only one player is left"}
    bankruptcy = "You would leave the game, and the bank would lend the company what it lacks."

    def game_facts(self, game: Game) -> dict[str, str]:
        majors = (name for name in game.companies if name not in Figures.of(game).nationals)
        coal = {major: listed(small.id for small in feeders(game, major)) for major in majors}
        facts = {
            "Unsold": ", ".join(_item(game, item) for item in leftovers(game)),
            "Coal companies": "; ".join(f"{names} for {major}" for major, names in coal.items() if names),
        }
        return {label: value for label, value in facts.items() if value}

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        halves = [name for name, partner in Own.of(game).partners.items() if partner == player.id]
        return {"Second halves": ", ".join(halves)} if halves else {}

    def marks(self, game: Game) -> Iterator[Mark]:
        figures, flags = Figures.of(game), game.phase.flags
        if "italy_gone" in flags:
            yield from (Mark(hex, "lost", "lost with Italy", colour=GREY) for hex in figures.italy)
        if "mountains_open" not in flags:
            yield from (Mark(hex, "shut", "closed until phase 3", colour=GREY) for hex in figures.bosnia)

    def frontiers(self, game: Game) -> Collection[Border]:
        figures, adjacent = Figures.of(game), game.edition.grid.adjacent
        lands = [figures.italy] if "mountains_open" in game.phase.flags else [figures.italy, figures.bosnia]
        sides = ((land, hex, other) for land in lands for hex in land for other in adjacent[hex])
        return {frozenset((hex, other)) for land, hex, other in sides if other and other not in land}


LOOK = Look1837()


@sentence.register
def _(event: SmallCompanyBought, game: Game) -> str:
    railway = Figures.of(game).small[event.company].railway
    what = f"{event.company} and the {railway} railway" if railway else event.company
    capital = f"The bank gave {event.company} {game.money(event.capital)}."
    return f"{game.name(event.player)} got {what} for {game.money(event.price)}. {capital}"


@sentence.register
def _(event: HalfBought, game: Game) -> str:
    return f"{game.name(event.player)} bought the second half of {event.company} for {game.money(event.price)}."


@sentence.register
def _(event: HalfTakenOver, game: Game) -> str:
    return f"{game.name(event.player)} took over the other half of {event.company}."


@sentence.register
def _(event: Answered, game: Game) -> str:
    parent = Figures.of(game).small[event.company].joins
    return f"{event.company} agreed to form {parent}." if event.joins else f"{event.company} stayed out of {parent}."


@sentence.register
def _(event: Joined, game: Game) -> str:
    brought = filter(None, (game.money(event.cash), trains_named(event.trains, game)))
    return f"{event.small} joined {event.company} with {listed(brought)}."


@sentence.register
def _(event: NationalFormed, game: Game) -> str:
    return f"{event.company} formed, and the bank paid it {game.money(event.capital)}."


@sentence.register
def _(event: ItalyLeft, game: Game) -> str:
    bozen = Figures.of(game).bozen
    return f"Italy's track and stations were lifted, and {place(game, bozen.hex)} got tile {bozen.tile}."


@sentence.register
def _(event: TrainSurrendered, game: Game) -> str:
    return f"{event.company} paid {game.money(event.fee)} to surrender {train(event.train, game)}."


@sentence.register
def _(event: SurrenderLapsed, game: Game) -> str:
    return f"{event.company} bought no train, so it got back its {event.train}-train and {game.money(event.fee)}."


@sentence.register
def _(event: BankLent, game: Game) -> str:
    return f"The bank lent {event.company} {game.money(event.amount)}. It must withhold until that is made good."


def _item(game: Game, item: str) -> str:
    return item if item in unsold(game) else f"the second half of {item}"


def _about(game: Game, item: str) -> str:
    small = Figures.of(game).small.get(item)
    railway = game.edition.privates.get(small.railway if small else item)
    parts = []
    if small:
        kind = "coal" if is_coal(game, item) else "minor"
        cities = listed((place(game, hex) for hex in (home_hex(game, item), small.other_home) if hex), "or")
        parts.append(f"{'half of a ' if small.second_half else ''}{kind} at {cities}")
        parts += f"has {game.money(small.capital)}", f"joins {small.joins}"
    if railway:
        parts.append(f"the {railway.id} railway ({listed(railway.blocks)}) pays {game.money(railway.income)}")
    return "; ".join(parts)


def _saleroom(game: Game, player: int) -> Document:
    rows = tuple((item, game.money(price), _about(game, item)) for item, price in unsold(game).items())
    cash = Paragraph(f"You have {game.money(game.players[player].cash)} ({cash_of_others(game, player)}).")
    return [cash, Table(("Unsold", "From", "What it is"), rows)]


picture_for.register(OpenBidding | RaiseBid | ChooseHome, lambda step: MAP)


@prompt.register
def _(step: OpenBidding, game: Game, player: int) -> Document:
    is_last = game.find(OpeningAuction).passes == len(game.players) - 1
    passing = "pass, which ends the auction" if is_last else "pass"
    return [Paragraph(f"Open the bidding on any unsold item, or {passing}."), *_saleroom(game, player)]


@prompt.register
def _(step: RaiseBid, game: Game, player: int) -> Document:
    lot = game.find(Lot)
    least, rivals = game.money(step.least_bids(game)[lot.item]), listed(map(game.name, [lot.leader, *lot.rivals]))
    standing = f"{game.name(lot.leader)} bids {game.money(lot.price)} on {lot.item} ({_about(game, lot.item)})."
    return [Paragraph(f"{standing} Bid {least} or more, or pass. Still in: {rivals}."), *_saleroom(game, player)]


@prompt.register
def _(step: ChooseHome, game: Game, player: int) -> Document:
    cities = listed((place(game, home.hex) for home in game.stations.waiting_homes(step.company)), "or")
    return [Paragraph(f"Choose the home of {step.company}: {cities}. Either is lost when Italy leaves the map.")]


@prompt.register
def _(step: StockTurn1837, game: Game, player: int) -> Document:
    items, more = leftovers(game), []
    for move in step.choices(game, player):
        if isinstance(move, BuyLeftover):
            about = f" ({_about(game, move.item)})" if move.item in unsold(game) else ""
            more.append(f"Buy {_item(game, move.item)} for {game.money(items[move.item])}{about}.")
    first = [Paragraph("No share is traded until the auction's leftovers are sold.")] if items else []
    return [*first, *stock_turn(step, game, player, more)]


@prompt.register
def _(step: Invitation, game: Game, player: int) -> Document:
    small, parent, figures = game.companies[step.company], parent_of(game, step.company), Figures.of(game)
    share = f"a {parent.id} share worth {game.money(game.market.price(parent))}"
    if figures.small[small.id].second_half:
        share += " for each half"
    question = f"Does {small.id} {'form' if step.founds(game) else 'join'} {parent.id}, for {share}?"
    forced = f"at the first 5-train, or when {parent.id}'s IPO is empty"
    if parent.id in figures.nationals:
        forced = f"at the first {figures.nationals[parent.id].must_form}-train"
    earned = f"{game.money(small.revenue)}, of which half went to its owners" if small.revenue else "nothing"
    facts = [
        f"{small.id} would hand over {game.money(small.cash)} and {trains_of(small) or 'no train'}. "
        f"Its last run earned {earned}.",
        f"{parent.id}: {holders(game, parent, player)}.",
        f"If you keep it, you are asked again before the next round (or say `always keep {small.id}`). "
        f"It must join {forced}.",
    ]
    if parent.floated:
        owned = f"{trains_of(parent) or 'no train'} (limit {game.depot.limit(parent)})"
        facts.insert(2, f"{parent.id} has {game.money(parent.cash)} and {owned}.")
    else:
        facts.insert(2, f"The bank pays {parent.id} {game.money(game.shares.capital(parent))} as it forms.")
    return [Paragraph(question), Bullets(tuple(facts))]


@outlook.register
def _(step: PlaceStations1837, game: Game, player: int) -> list[str]:
    company = game.companies[step.company]
    if not company.unplaced:
        return []
    rate = f"It costs {game.money(company.unplaced[0])} a hex from {place(game, home_hex(game, company.id))}."
    return [f"Station: {station_sites(step, game, player, company) or 'none can be placed as things stand'}. {rate}"]


@pressing.register
def _(step: BuyTrains1837, game: Game, player: int) -> str:
    if step.may_borrow(game):
        return f"{step.company} must buy a train from the bank, which lends what it lacks."
    if step.surrendered:
        lapse = "" if step.duty(game, player) else " If you pass instead, it gets the train and the fee back."
        return f"{step.company} has surrendered a train, and must now buy one with its own money.{lapse}"
    return pressing.dispatch(BuyTrains)(step, game, player)


def _formings(game: Game, name: str) -> Iterator[str]:
    for national, terms in Figures.of(game).nationals.items():
        if name == terms.must_form:
            yield f"forces all the minors of {national} into it"
        elif name == terms.may_form:
            yield f"lets {national} form"


@prompt.register
def _(step: BuyTrains1837, game: Game, player: int) -> Document:
    more = []
    for move in step.choices(game, player):
        if isinstance(move, Surrender):
            cost = game.money(fee(game, move.train))
            more.append(f"Surrender {train(move.train, game)} for a fee of {cost}, and then buy another.")
        elif isinstance(move, BuyTrain) and move.source == "bank" and not game.depot.has_sold(move.train):
            more += (f"The first {move.train}-train {effect}." for effect in _formings(game, move.train))
    return train_turn(step, game, player, more)
