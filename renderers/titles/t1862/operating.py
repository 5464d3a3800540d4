"""What is asked in a company's turn, apart from mergers."""

from collections.abc import Iterator

from engine.game import Game
from engine.moves import Bankrupt, BuyTrain, LayTile, PlaceStation, Redeem
from engine.state import Company
from engine.titles.t1862.depot import kind_of
from engine.titles.t1862.homes import UpgradeHome, home_of
from engine.titles.t1862.moves import AddTown, Refinance, SellTreasuryShares
from engine.titles.t1862.prices import effective_price
from engine.titles.t1862.refinancing import fresh_capital
from engine.titles.t1862.state import figures, own
from engine.titles.t1862.stations import PlaceStations1862, is_link
from engine.titles.t1862.track import LayTrack1862
from engine.titles.t1862.trains import BuyTrains1862, RedeemShare
from renderers.text.consequences import after
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import next_trains, you
from renderers.text.prompts import company_figures
from renderers.text.prompts.operating import EVERY_LAY, building_sites, choices_in, outlook, pressing
from renderers.text.prompts.trains import first_of_its_kind
from renderers.text.wording import count, listed, place, prompt
from renderers.titles.t1862.forecast import forecast


@prompt.register
def _(step: UpgradeHome, game: Game, player: int) -> Document:
    tiles = dict.fromkeys(move.tile for move in step.choices(game, player) if isinstance(move, LayTile))
    return [
        company_figures(game, game.companies[step.company], player),
        Paragraph(
            f"{step.company}'s home, {place(game, home_of(game, step.company)[0])}, is full. Upgrade it to tile "
            f"{listed(tiles, 'or')} to make room. That is all the track of this turn."
        ),
    ]


@prompt.register
def _(step: LayTrack1862, game: Game, player: int) -> Document:
    choices = choices_in(step, game, player)
    lays = [move for move in choices if type(move) is LayTile]
    towns = dict.fromkeys(place(game, move.hex) for move in choices if isinstance(move, AddTown))
    asked = "another yellow tile" if step.laid else "two yellow tiles, or one N tile or upgrade"
    ways = list(building_sites(game, lays))
    if towns:
        ways.append(f"Or add a town at {listed(towns, 'or')}")
    document: Document = [company_figures(game, game.companies[step.company], player)]
    if ways:
        said = " ".join(filter(None, (f"It may lay {asked}.", step.duty(game, player))))
        document += [Paragraph(said), Paragraph(EVERY_LAY), Bullets(tuple(ways))]
    return document


def station_sites(step: PlaceStations1862, game: Game, player: int) -> list[str]:
    moves = [move for move in step.choices(game, player) if isinstance(move, PlaceStation)]
    cities = [place(game, move.hex) for move in moves if not is_link(game, move)]
    sites = [f"Station, free: at {listed(cities, 'or')}."] if cities else []
    built = any(isinstance(other, LayTrack1862) and other.laid for other in game.agenda)
    if len(cities) < len(moves) and not built:
        sites.append("`link London` uses a station and the whole of the turn's track, and lets its trains end there.")
    return sites


@prompt.register
def _(step: PlaceStations1862, game: Game, player: int) -> Document:
    sites = Bullets(tuple(station_sites(step, game, player)))
    return [company_figures(game, game.companies[step.company], player), Paragraph("It may place a station."), sites]


outlook.register(PlaceStations1862, station_sites)


@prompt.register
def _(step: BuyTrains1862, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    purchases = [move for move in step.choices(game, player) if isinstance(move, BuyTrain)]
    legal = (*from_bank(game, company, purchases), *from_companies(game, player, purchases))
    document: Document = [
        company_figures(game, company, player),
        Paragraph(need(step, game) or "It may buy trains."),
        Paragraph("You may:"),
        Bullets((*legal, *remedies(step, game, player))),
    ]
    if Refinance() in step.remedies(game):
        document += [Paragraph("If it refinances:"), *forecast(game, player, Refinance())]
    return [*document, Paragraph(next_trains(game))]


def need(step: BuyTrains1862, game: Game) -> str:
    if not step.must_buy(game):
        return ""
    short = step.shortfall(game)
    lack = f" It is {game.money(short)} short of the bank's, and its director may not help." if short > 0 else ""
    return f"{step.company} must buy a train.{lack}"


pressing.register(BuyTrains1862, lambda step, game, player: need(step, game))


def from_bank(game: Game, company: Company, purchases: list[BuyTrain]) -> Iterator[str]:
    new = [move for move in purchases if move.source == "bank"]
    if not new:
        return
    card, cost = game.depot.card(new[0].train), game.money(figures(game).warranty_cost)
    forms = listed((described(game, company, name) for name in dict.fromkeys(move.train for move in new)), "or")
    yield f"Buy from the bank for {game.money(card.price)}: {forms}. {first_of_its_kind(game, card.name)}".strip()
    free, most = card.forms[0].free_warranties, max(move.warranties for move in new)
    if card.rusts_on and (free or most):
        included = f"It comes with {count(free, 'warranty', 'warranties')}. " if free else ""
        extra = f"You may add up to {count(most, 'warranty', 'warranties')} at {cost} each. " if most else ""
        yield f"{included}{extra}A train with a warranty (*) does not rust, but loses one at each dividend."


def described(game: Game, company: Company, train: str) -> str:
    return f"{train} ({kind_of(game, train)}{'' if has_permit(game, company, train) else ', no permit'})"


def has_permit(game: Game, company: Company, train: str) -> bool:
    return kind_of(game, train) in own(game).permits[company.id]


def from_companies(game: Game, player: int, purchases: list[BuyTrain]) -> Iterator[str]:
    company = game.companies[game.step.acts_for() or ""]
    stock: dict[str, list[str]] = {}
    for move in purchases:
        if move.source != "bank":
            warning = "" if has_permit(game, company, move.train) else " (no permit)"
            stock.setdefault(move.source, []).append(f"{move.train}{warning} for {game.money(move.price)}")
    for seller, trains in stock.items():
        director = game.companies[seller].president
        assert director is not None
        agrees = "yours" if director == player else f"if {you(game, director, player)} agrees"
        yield f"Buy from {seller} ({agrees}): {listed(trains, 'or')}."


def remedies(step: BuyTrains1862, game: Game, player: int) -> Iterator[str]:
    company = game.companies[step.company]
    for move in step.remedies(game):
        match move:
            case SellTreasuryShares():
                sold, then = step.shares_to_sell(game), after(game, player, move)
                left = then.companies.get(company.id)
                fate = f"its price falls to {game.money(then.market.price(left))}" if left and left.started else ""
                yield (
                    f"`sell treasury shares`: it sells {count(sold, 'share')} for "
                    f"{game.money(sold * game.market.price(company))}, and {fate or 'is then bankrupt'}."
                )
            case Refinance():
                yield f"`refinance`: every holding is halved, and it receives {game.money(fresh_capital(company))}."
            case Bankrupt():
                yield (
                    f"`bankrupt`: neither its treasury shares nor refinancing would raise enough. It closes, the bank "
                    f"pays {game.money(effective_price(game, company))} a share, and you play on."
                )


def redemption(step: RedeemShare, game: Game, player: int) -> list[str]:
    price = game.money(game.market.price(game.companies[step.company]))
    offer = f"Redeem: it may buy one of its shares from the pool for {price}, to hold in its treasury."
    return [offer] if step.allows(game, player, Redeem(1)) else []


@prompt.register
def _(step: RedeemShare, game: Game, player: int) -> Document:
    return [
        company_figures(game, game.companies[step.company], player),
        *map(Paragraph, redemption(step, game, player)),
    ]


outlook.register(RedeemShare, redemption)
