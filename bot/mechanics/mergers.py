"""Removing the stations that a merger has left over."""

from bot.orders.phrases import track
from bot.orders.reading.slots import Place
from bot.orders.words import Speaker, Words
from engine.game import Game
from engine.mechanics.mergers import RemoveStation
from engine.moves import Move, PlaceStation

WORDS = Words()


@WORDS.phrase(
    RemoveStation,
    "(remove|drop|discard | give up) [(station|token|base) [at|on|in|from]] <place> [station|token]"
    " [[,] [in|on|at] <side> [city|side|circle] | [in] city <number>]",
)
def remove_station(seat: Speaker, place: Place, side: str | None = None, number: int | None = None) -> list[Move]:
    moves: list[Move] = []
    for hex in place.hexes:
        held = [station.city for station in seat.game.board.stations_of(seat.company) if station.hex == hex]
        if not held:
            moves.append(RemoveStation(hex))
            continue
        named = track.station(seat, place._replace(hexes=(hex,)), side, number)
        cities = dict.fromkeys(move.city for move in named if isinstance(move, PlaceStation))
        if held[1:] or held[0] not in cities:
            moves += (RemoveStation(hex, city) for city in cities)
        else:
            moves.append(RemoveStation(hex))
    return moves


@WORDS.spelling(RemoveStation)
def spell_remove_station(game: Game, move: RemoveStation) -> str:
    if not move.city:
        return f"remove station {move.hex}"
    return f"remove {track.spell_station(game, PlaceStation(move.hex, move.city))}"
