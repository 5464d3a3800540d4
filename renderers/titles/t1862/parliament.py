"""What is asked in Parliament and in the stock round."""

from engine.choices import Amounts
from engine.game import Game
from engine.moves import Par
from engine.state import SHARES
from engine.titles.t1862.homes import home_of
from engine.titles.t1862.moves import BuyStations
from engine.titles.t1862.parliament import (
    RAISE,
    WINNERS_SHARES,
    CharterAuction,
    CharterBid,
    CharterPar,
    CharterShares,
    ParliamentTurn,
    highest_bid,
    reserve,
)
from engine.titles.t1862.shares import startable
from engine.titles.t1862.state import figures, own
from engine.titles.t1862.stations import ChooseStations
from engine.titles.t1862.stock import RaiseFine, StockTurn1862
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import next_trains
from renderers.text.prompts import stock_turn
from renderers.text.prompts.auction import cash_of_others
from renderers.text.prompts.pictures import MAP, picture_for
from renderers.text.prompts.stock import own_figures, sales
from renderers.text.wording import count, percent, place, prompt


def prospectus(game: Game, company: str) -> str:
    return f"{company}: {own(game).dealt[company]} permit, home {place(game, home_of(game, company)[0])}"


def obligation(game: Game) -> str:
    times = figures(game).missed_charter_fine_times_par
    return f"The winner is fined {times} times its par unless it has floated by the end of the stock round."


def rivals(game: Game, player: int) -> Bullets:
    return Bullets((cash_of_others(game, player),))


picture_for.register(ParliamentTurn, lambda step: MAP)


@prompt.register
def _(step: ParliamentTurn, game: Game, player: int) -> Document:
    most = max(choice.high for choice in step.choices(game, player) if isinstance(choice, Amounts))
    return [
        Paragraph(
            f"{own_figures(game, player)} You may pass, or offer a company's charter for auction with a bid of "
            f"{game.money(0)} to {game.money(most)}, in steps of {game.money(RAISE)}. {obligation(game)}"
        ),
        Paragraph("The charters on offer:"),
        Bullets(tuple(prospectus(game, name) for name in startable(game))),
        Paragraph("Your rivals' cash:"),
        rivals(game, player),
    ]


@prompt.register
def _(step: CharterBid, game: Game, player: int) -> Document:
    auction = game.find(CharterAuction)
    others = (other for other in game.clockwise(player)[1:] if other in auction.bidders)
    return [
        Paragraph(
            f"{game.name(auction.leader)} has bid {game.money(auction.bid)} for the charter of "
            f"{prospectus(game, step.lot)}. You may bid {game.money(auction.bid + RAISE)} to "
            f"{game.money(highest_bid(game, player, step.lot))}, in steps of {game.money(RAISE)}, or pass for good."
        ),
        Bullets(
            (
                f"{own_figures(game, player)} A bid must leave {game.money(reserve(game, step.lot))}.",
                f"Still in: {', '.join(f'{game.name(o)} ({game.money(game.players[o].cash)})' for o in others)}.",
                obligation(game),
            )
        ),
    ]


@prompt.register
def _(step: CharterPar, game: Game, player: int) -> Document:
    size, stations = game.shares.president_shares(game.companies[step.company]), figures(game).chartered_stations
    pars = (
        f"{game.money(move.price)}: you pay {game.money(size * move.price)}, or "
        f"{game.money(WINNERS_SHARES * move.price)} to float it; it then has "
        f"{game.money(SHARES * move.price - stations.count * stations.cost_each)}"
        for move in step.choices(game, player)
        if isinstance(move, Par)
    )
    return [
        Paragraph(
            f"You have won {step.company}, and have {game.money(game.players[player].cash)}. Set its par, and buy the "
            f"director's {percent(size)}. You may add {count(WINNERS_SHARES - size, 'share')}, which floats it, "
            f"with {count(stations.count, 'station')} paid for: put `and float it` after the par."
        ),
        Bullets(tuple(pars)),
    ]


@prompt.register
def _(step: CharterShares, game: Game, player: int) -> Document:
    held, par = game.players[player].shares[step.company], game.companies[step.company].par or 0
    return [
        Paragraph(
            f"{own_figures(game, player)} You hold {percent(held)} of {step.company}, which floats at "
            f"{percent(WINNERS_SHARES)}. You may buy {count(WINNERS_SHARES - held, 'more share')} at "
            f"{game.money(par)} (`buy {WINNERS_SHARES - held} more`), or pass and leave that to the stock round."
        )
    ]


@prompt.register
def _(step: StockTurn1862, game: Game, player: int) -> Document:
    offer = figures(game).unchartered_stations
    starting = (
        f"It has no charter: it keeps what is paid for its shares, and on floating buys {offer.min} to {offer.max} "
        f"stations at {game.money(offer.cost_each)} each."
    )
    return stock_turn(step, game, player, on_starting=starting)


@prompt.register
def _(step: ChooseStations, game: Game, player: int) -> Document:
    company, each = game.companies[step.company], figures(game).unchartered_stations.cost_each
    counts = (move.count for move in step.choices(game, player) if isinstance(move, BuyStations))
    return [
        Paragraph(
            f"{company.id} has floated with {game.money(company.cash)}. How many stations does it buy? That includes "
            f"its home and any link to London, and only a merger can add more. {next_trains(game)}"
        ),
        Bullets(
            tuple(f"{n} for {game.money(n * each)}, leaving {game.money(company.cash - n * each)}" for n in counts)
        ),
    ]


@prompt.register
def _(step: RaiseFine, game: Game, player: int) -> Document:
    return [
        Paragraph(f"You still owe {game.money(step.owed)} in fines, and must sell shares. You keep any excess."),
        Bullets(tuple(sales(game, player, list(step.choices(game, player))))),
    ]
