"""Buying a station that another company has placed."""

from bot.orders.reading.slots import Place
from bot.orders.words import Meant, Speaker, Words
from engine.choices import Amounts
from engine.errors import IllegalMove
from engine.game import Game
from engine.mechanics.station_trade import BuyPlacedStation

WORDS = Words()


@WORDS.phrase(
    BuyPlacedStation,
    "buy station|token [at|in|on] <place> {from <company> | <price>}",
    "buy <company> [s] station|token [[at|in|on] <place>] [<price>]",
    "buy station|token from <company> [[at|in|on] <place>] [<price>]",
)
def buy_station(seat: Speaker, place: Place | None = None, company: str = "", price: int | None = None) -> list[Meant]:
    game = seat.game
    others = [each for each in game.state.stations if each.company != seat.company and company in ("", each.company)]
    moves = [BuyPlacedStation(s.hex, s.company, price or 0) for s in others if place is None or s.hex in place.hexes]
    if not moves:
        raise IllegalMove("No other company has such a station.")
    if price is not None or seat.company not in game.companies:
        return list(moves)
    return [Amounts(move, "price", 1, max(1, game.companies[seat.company].cash)) for move in moves]


@WORDS.spelling(BuyPlacedStation)
def spell_station(game: Game, move: BuyPlacedStation) -> str:
    return f"buy station at {move.hex} from {move.seller} for {move.price}"


WORDS.skip(BuyPlacedStation, "no station|token trade")
