"""1870's own questions."""

from collections.abc import Iterator
from itertools import takewhile

from engine.game import Game
from engine.rounds.stock import StockRound
from engine.titles.t1870.connections import ConnectionRun, DestinationStation
from engine.titles.t1870.parts import Figures, Own
from engine.titles.t1870.protection import Protection
from engine.titles.t1870.stock import RedeemShare, Reissue, StockTurn1870, reissue_par
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import you
from renderers.text.prompts.operating import company_figures
from renderers.text.prompts.pictures import CLOSE_UP, MARKET, picture_for
from renderers.text.prompts.stock import own_figures, stock_turn
from renderers.text.wording import count, listed, place, prompt, stake


@prompt.register
def _(step: StockTurn1870, game: Game, player: int) -> Document:
    document = stock_turn(step, game, player, more=list(_for_companies(step, game, player)))
    if game.state.round.number == 1:
        return document
    return [*document, Paragraph("A price falls only when the seller's turn ends, and its president may protect it.")]


def _for_companies(step: StockTurn1870, game: Game, player: int) -> Iterator[str]:
    sources: dict[str, list[str]] = {}
    for move in step.choices(game, player):
        if isinstance(move, RedeemShare):
            sources.setdefault(move.company, []).append(_source(game, move.holder, player))
        elif isinstance(move, Reissue):
            company = game.companies[move.company]
            shares = f"{count(company.treasury, 'share')} would go on sale at {game.money(reissue_par(game, company))}"
            yield f"Have {company.id} `reissue`, as your whole turn: {shares}, paid to the company."
    for name, holders in sources.items():
        company = game.companies[name]
        price = f"{game.money(game.market.price(company))} of its {game.money(company.cash)}"
        yield f"Have {name} `redeem` a share for {price}, as your whole turn: from {listed(holders, 'or')}."


def _source(game: Game, holder: int | None, player: int) -> str:
    if holder is None:
        return "the pool"
    return "you" if holder == player else f"{game.name(holder)} (by agreement)"


@prompt.register
def _(step: Protection, game: Game, player: int) -> Document:
    sale, company = step.sale, game.companies[step.sale.company]
    assert company.cell
    price, cell = game.money(game.market.price(company)), game.market.after(company.cell, "down", sale.drops)
    fall = f"the price falls from {price} to {game.money(game.edition.cells[cell].price)}"
    if "closes" in game.edition.effects[cell]:
        fall = f"{company.id} closes"
    elif cell == company.cell:
        fall = f"the price stays at {price} all the same"
    held = stake(game, company, game.players[player].shares.get(company.id, 0) + sale.count)
    protect = f"you pay {game.money(step.cost(game))} and hold {held}, and the price stays at {price}."
    question = f"{game.name(sale.seller)} has sold {sale.count} {company.id}. Will you protect its price?"
    ways = [f"`protect {company.id}`: {protect}{_jump(game, player)}", f"`no protect`: {fall}."]
    if later := [f"{each.count} {each.company}" for each in Own.of(game).unsettled[1:]]:
        ways.append(f"Still to be settled after this: {listed(later)}.")
    return [Paragraph(f"{own_figures(game, player)} {question}"), Bullets(tuple(ways))]


def _jump(game: Game, player: int) -> str:
    """Who would lose a turn."""
    if game.state.operating:
        return ""
    between = takewhile(lambda other: other != player, game.clockwise(game.find(StockRound).next))
    losers = listed(you(game, other, player) for other in (*between, player))
    return f" Play goes on with {game.name(game.left_of(player))}, so {losers} lose a turn."


@prompt.register
def _(step: DestinationStation, game: Game, player: int) -> Document:
    hex = step.hex(game)
    value = game.money(game.edition.value(game.board.stop((hex, "c0")), game.state.phase))
    cost = game.money(Figures.of(game).charter_station_cost)
    return [
        company_figures(game, game.companies[step.company], player),
        Paragraph("It has connected, and makes an extra run at once. Where does its destination station go?"),
        Bullets(
            (
                f"`destination on map`: free, on {place(game, hex)}. A route that ends there earns its {value} twice.",
                f"`destination to charter`: one more ordinary station, to be placed later for {cost}, with no bonus.",
                "Then it runs, and pays or withholds. `connect, run best and pay` says it all.",
            )
        ),
    ]


@prompt.register
def _(step: ConnectionRun, game: Game, player: int) -> Document:
    home = place(game, game.edition.charters[step.company].home_hexes[0])
    route = f"from {home} to {place(game, Figures.of(game).destinations[step.company])}"
    text = f"It makes its connection run, with one route {route}. `run` takes the best such run."
    return [
        company_figures(game, game.companies[step.company], player),
        Paragraph(f"{text} Then it pays, or withholds with no fall in price."),
    ]


picture_for.register(Protection, lambda step: MARKET)
picture_for.register(DestinationStation, lambda step: CLOSE_UP)
