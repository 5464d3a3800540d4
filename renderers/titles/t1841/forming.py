"""The questions of 1841's mergers, transformations and secession."""

from collections.abc import Iterator

from engine.game import Game
from engine.titles.t1841.forming import HolderStep, ShareOffer
from engine.titles.t1841.merging import Merge, Merger, NewPrice, ProposeMerger, TradeUp, new_cells, stakes
from engine.titles.t1841.parts import PRESIDENTS, free_majors, is_minor
from engine.titles.t1841.secession import ChooseSuccessor, OfferAgain
from engine.titles.t1841.stations import ThinStations
from engine.titles.t1841.transforming import ProposeTransformation
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import company_line, holders, you
from renderers.text.prompts import company_figures
from renderers.text.prompts.operating import city_name, outlook
from renderers.text.wording import capital, count, foreseen, listed, place, prompt, stake


def _prices(game: Game, first: str, second: str) -> str:
    cells = new_cells(game, game.companies[first], game.companies[second])
    return listed((game.money(game.edition.cells[cell].price) for cell in cells), "or")


def _rate(game: Game, name: str) -> str:
    return "Each old share brings a new one." if is_minor(game.companies[name]) else "Two old shares bring a new one."


def _partners(step: ProposeMerger, game: Game, player: int) -> list[str]:
    return list(dict.fromkeys(move.partner for move in step.choices(game, player) if isinstance(move, Merge)))


def _mergers(step: ProposeMerger, game: Game, player: int) -> Iterator[str]:
    for name in _partners(step, game, player):
        controller = game.shares.runs(game.companies[name])
        consent = "" if controller in (player, None) else f", if {you(game, controller or 0, player)} agrees"
        yield f"Merge with {name}, at a price of {_prices(game, step.company, name)}{consent}."


@prompt.register
def _(step: ProposeMerger, game: Game, player: int) -> Document:
    question = f"It may merge with another company into a new major, or pass. {_rate(game, step.company)}"
    ways = *_mergers(step, game, player), f"The new major may be {listed(free_majors(game), 'or')}."
    return [company_figures(game, game.companies[step.company], player), Paragraph(question), Bullets(ways)]


@outlook.register
def _(step: ProposeMerger, game: Game, player: int) -> list[str]:
    partners = _partners(step, game, player)
    return [f"Last, it may merge with {listed(partners, 'or')}."] if partners else []


@foreseen.register
def _(move: Merge, game: Game, player: int) -> Document:
    acting = game.state.operating or ""
    price = f"{move.into} would start at {_prices(game, acting, move.partner)}, with the cash and trains of both."
    lines = tuple(company_line(game, game.companies[name], player) for name in (acting, move.partner))
    return [Paragraph(f"{price} {_rate(game, acting)}"), Bullets(lines)]


@prompt.register
def _(step: ProposeTransformation, game: Game, player: int) -> Document:
    question = "It may become a major, or pass. Each 20% becomes 10%, and five new shares are offered at its price."
    names = f"The major may be {listed(free_majors(game), 'or')}."
    return [company_figures(game, game.companies[step.company], player), Paragraph(question), Bullets((names,))]


@outlook.register
def _(step: ProposeTransformation, game: Game, player: int) -> list[str]:
    return ["Last, it may `transform` into a major."] if step.offers(game, player) else []


@prompt.register
def _(step: NewPrice, game: Game, player: int) -> Document:
    prices = listed(map(game.money, step.prices(game)), "or")
    return [Paragraph(f"At which price does {game.find(Merger).into} start: {prices}?")]


def _cash(step: HolderStep, game: Game) -> str:
    holder = game.holder(step.holder)
    return f"{'You have' if holder.id == step.player else f'{holder.id} has'} {game.money(holder.cash)}."


@prompt.register
def _(step: TradeUp, game: Game, player: int) -> Document:
    new, old = game.companies[game.find(Merger).into], stakes(game)[step.turn].count
    terms = step.terms(game)
    ways = {
        "presidency": f"`take presidency`: {stake(game, new, PRESIDENTS)}, paying {{}}.",
        "share": f"`take share`: {stake(game, new, 1)}, paying {{}}.",
        "cash": "`take cash`: {} from the bank.",
    }
    if old > 1:
        ways["share"] = f"`take share`: {stake(game, new, 1)} for two of them, paying nothing."
    whose = "your" if step.holder == player else f"{step.holder}'s"
    question = f"{new.id} starts at {game.money(game.market.price(new))}. What do you take for {whose} "
    document: Document = [Paragraph(f"{question}{count(old, 'old share')}? {_cash(step, game)}")]
    lines = [ways[what].format(game.money(abs(cost))) for what, cost in terms.items()]
    return [*document, Bullets((*lines, f"Held so far: {holders(game, new, player)}."))]


@prompt.register
def _(step: ThinStations, game: Game, player: int) -> Document:
    spots = [station.spot for station in step.doubled(game)]
    places = [city_name(game, spot) for spot in spots]
    if not places:
        places = [place(game, getattr(move, "hex", "")) for move in step.choices(game, player)]
    may = f"{step.company} may take stations off the map, to place them elsewhere later, or say `keep the rest`."
    return [Paragraph(f"{step.duty(game, player) or may} Any of these may go:"), Bullets(tuple(places))]


@prompt.register
def _(step: ShareOffer, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    offer = f"{capital(you(game, step.holder, player))} may buy {stake(game, company, 1)} of {company.id}"
    question = f"{offer} for {game.money(game.market.price(company))}: `buy it` or `pass`. {_cash(step, game)}"
    return [Paragraph(question), Bullets((company_line(game, company, player),))]


@prompt.register
def _(step: ChooseSuccessor, game: Game, player: int) -> Document:
    what = "president's certificate" if step.count == PRESIDENTS else "share"
    taker = "the pool" if step.holder == "pool" else you(game, step.holder, player)
    question = f"Which {what} {'do' if taker == 'you' else 'does'} {taker} take: {listed(step.names(game), 'or')}?"
    lines = tuple(company_line(game, game.companies[name], player) for name in step.names(game))
    return [Paragraph(question), Bullets(lines)]


@prompt.register
def _(step: OfferAgain, game: Game, player: int) -> Document:
    company = game.companies[str(step.holder)]
    question = f"Does {company.id} offer its holders one more share each: `another round` or `no more rounds`?"
    return [Paragraph(question), Bullets((company_line(game, company, player),))]
