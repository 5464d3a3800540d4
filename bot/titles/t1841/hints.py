"""Rules of thumb for the computer player in 1841: a company to run comes first, and it leaves mergers alone."""

from bot.player import Hints
from bot.player.hints import Advice
from engine.choices import Choice
from engine.game import Game
from engine.game.step import PASS
from engine.mechanics.ruin import BorrowOrLeave, LeaveGame
from engine.mechanics.station_trade import BuyPlacedStation
from engine.moves import Bid, BuyPrivate, BuyShare, Issue, Move, Par, PlaceStation
from engine.state import Company
from engine.titles.t1841.auction import PutUp, Raise
from engine.titles.t1841.bases import price_at
from engine.titles.t1841.investing import Invest
from engine.titles.t1841.merging import Merge
from engine.titles.t1841.parts import Figures, free_majors, is_minor
from engine.titles.t1841.secession import AnotherRound
from engine.titles.t1841.stations import BuysStations, BuyStations, PlaceBase
from engine.titles.t1841.stock import BuyFromPlayer, StockTurn1841
from engine.titles.t1841.transforming import Transform

BEST_FIRST = ("IRSFF", "SFTG", "SSFL", "SFTC", "SFTN", "SFLP", "SFMA")
MOST_BID = 0.06  # of the player's cash
LEAST_CAPITAL = 272  # four shares at the lowest par
SPARE_STATION = 3  # times its price that a company must have left over, to buy one more than it must
MOST_LOANS = 2


class Hints1841(Hints):
    haste = 0.9

    def advice(self, game: Game, seat: int) -> Advice | None:
        match step := game.step:
            case PutUp() | Raise():
                return _in_auction(game, seat, step)
            case StockTurn1841() if not step.duty(game, seat):
                return _for_own_company(game, seat, step)
            case PlaceBase():
                return _base(game, seat, step)
            case BuysStations():
                return _stations(game, step)
            case Invest() if not step.duty(game, seat):
                return _funds(game, seat, game.companies[step.company])
            case BorrowOrLeave() if game.players[seat].loans >= MOST_LOANS:
                return Advice(LeaveGame(), f"{MOST_LOANS} loans have not helped.")
        return None

    def considers(self, game: Game, seat: int, move: Move) -> bool:
        match move:
            case Transform(into):
                return into == free_majors(game)[0]
            case Par(name):
                return name in free_majors(game)[:1]
        return not isinstance(move, Merge | BuyPlacedStation | BuyFromPlayer | BuyPrivate | AnotherRound)


def _has_company(game: Game, seat: int) -> bool:
    has_concession = any(private.id in game.companies for private in game.privates.of(seat))
    return has_concession or any(company.president == seat for company in game.companies.values())


def _best_unsold(game: Game) -> str | None:
    return next(
        (name for name in BEST_FIRST if name in game.privates.unsold() and not game.companies[name].started), None
    )


def _in_auction(game: Game, seat: int, step: PutUp | Raise) -> Advice | None:
    if _has_company(game, seat):
        return Advice(PASS, "One concession is as much as the starting cash can make use of.")
    most = int(MOST_BID * game.players[seat].cash)
    if isinstance(step, Raise) and step.lot in BEST_FIRST and step.least(game) <= most:
        return Advice(Bid(step.lot, step.least(game)), f"A company to start is worth up to {game.money(most)}.")
    if isinstance(step, PutUp) and (lot := _best_unsold(game)):
        return Advice(Bid(lot, Figures.of(game).opening_bid), f"{lot} has the best homes of those that are left.")
    return None


def _for_own_company(game: Game, seat: int, step: StockTurn1841) -> Advice | None:
    choices, cash = game.choices(seat), game.players[seat].cash
    if step.founded:
        return Advice(BuyShare(step.founded, "treasury"), f"What is paid for it goes to {step.founded}, for trains.")
    for private in game.privates.of(seat):
        pars = [move for move in choices if isinstance(move, Par) and move.company == private.id]
        if pars:
            shares = 2 if is_minor(game.companies[private.id]) else 4
            par = next((move for move in reversed(pars) if shares * move.price <= cash), pars[0])
            return Advice(par, f"An unused concession is lost, and {game.money(par.price)} can be afforded.")
    lot = _best_unsold(game)
    if lot and not _has_company(game, seat):
        purchase = BuyPrivate(lot, game.edition.privates[lot].price)
        if purchase in choices and cash >= purchase.price + LEAST_CAPITAL:
            return Advice(purchase, f"It brings a company to run, for {game.money(purchase.price)}.")
    return _for_newer_trains(game, choices, cash)


def _for_newer_trains(game: Game, choices: list[Choice], cash: int) -> Advice | None:
    """When no company has room for a train, only a new one can bring on the next phase."""
    floated = [company for company in game.companies.values() if company.floated]
    if any(len(company.trains) < game.depot.limit(company) for company in floated):
        return None
    if not any(game.depot.card(train.name).rusts_on for company in floated for train in company.trains):
        return None
    pars = [move for move in choices if isinstance(move, Par) and move.company in free_majors(game)[:1]]
    par = next((move for move in reversed(pars) if 4 * move.price <= cash), None)
    return Advice(par, "No other company has room for a train, so this one can buy the newer ones.") if par else None


def _base(game: Game, seat: int, step: PlaceBase) -> Advice:
    """A great city, near to the first base if there is one, and not one where stations are dear."""
    grid, placed = game.edition.grid, game.board.bases(step.company)

    def merit(move: PlaceStation) -> float:
        way = sum(grid.distance(hex, move.hex) for hex, _ in placed)
        return 2 * bool(grid.hexes[move.hex].label) - way - price_at(game, move.hex) / 50

    best = max((move for move in game.choices(seat) if isinstance(move, PlaceStation)), key=merit)
    return Advice(best, f"It is a good city for the {game.money(price_at(game, best.hex))} that a station costs there.")


def _stations(game: Game, step: BuysStations) -> Advice:
    (least, cost), *more = step.costs(game).items()
    spare = game.companies[step.company].cash - (game.depot.cheapest() or 0)
    if more and spare - more[0][1] >= SPARE_STATION * (more[0][1] - cost):
        return Advice(BuyStations(more[0][0]), f"It can spare {game.money(more[0][1])} and still buy a train.")
    return Advice(BuyStations(least) if least else PASS, "It needs its money for trains.")


def _funds(game: Game, seat: int, company: Company) -> Advice:
    """Its own shares fetch twice as much now as they would in an emergency."""
    lasting = [train for train in company.trains if not game.depot.card(train.name).rusts_on]
    lack = (game.depot.cheapest() or 0) - company.cash - company.revenue
    issues = [move for move in game.choices(seat) if isinstance(move, Issue)]
    if lasting or lack <= 0 or not issues:
        return Advice(PASS, f"{company.id} has {game.money(company.cash)}, and keeps it for trains.")
    price = game.market.price(company)
    issue = next((move for move in issues if move.count * price >= lack), issues[-1])
    return Advice(issue, f"It is {game.money(lack)} short of the next train, and a share fetches {game.money(price)}.")


HINTS = Hints1841()
