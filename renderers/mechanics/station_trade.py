"""Buying a station that another company has placed, in words."""

from engine.choices import Amounts
from engine.game import Game
from engine.mechanics.station_trade import BuyPlacedStation, StationSold, TradeStations
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import you
from renderers.text.prompts import company_figures
from renderers.text.prompts.operating import outlook
from renderers.text.prompts.pictures import MAP, picture_for
from renderers.text.wording import listed, place, prompt, proposal, sentence

picture_for.register(TradeStations, lambda step: MAP)


@sentence.register
def _(event: StationSold, game: Game) -> str:
    return f"{event.company} bought {event.seller}'s station at {place(game, event.hex)} for {game.money(event.price)}."


@proposal.register
def _(move: BuyPlacedStation, game: Game, company: str | None, by: int) -> str:
    return f"{company} buys {move.seller}'s station at {place(game, move.hex)} for {game.money(move.price)}"


def _for_sale(step: TradeStations, game: Game, player: int) -> list[str]:
    ways = []
    for choice in step.choices(game, player):
        if isinstance(choice, Amounts) and isinstance(move := choice.move, BuyPlacedStation):
            owner = you(game, step.consent(game, move) or 0, player)
            ways.append(f"{move.seller}'s at {place(game, move.hex)} ({owner})")
    return ways


@prompt.register
def _(step: TradeStations, game: Game, player: int) -> Document:
    question = "It may buy one of these stations at any agreed price, or pass:"
    stations = Bullets(tuple(_for_sale(step, game, player)))
    return [company_figures(game, game.companies[step.company], player), Paragraph(question), stations]


@outlook.register
def _(step: TradeStations, game: Game, player: int) -> list[str]:
    stations = _for_sale(step, game, player)
    return [f"It may offer to buy a station: {listed(stations, 'or')}."] if stations else []
