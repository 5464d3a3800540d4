"""Make the pictures in docs/pictures from seeded games: `python -m benchmarks.gallery`."""

from pathlib import Path

from benchmarks.pictures import SEED, Turn, operating_turns
from engine.events import RoundEnded
from engine.game import Game
from engine.moves import LayTile
from renderers.pictures import (
    Picture,
    draw_close_up,
    draw_map,
    draw_market,
    draw_run,
    draw_sheet,
    draw_ways,
    draw_worth,
)
from tests.players import NAMES, play_out

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"


def turn_with(title: str, tiles: int) -> Turn:
    """The first turn after so many hexes have been built on."""
    return next(turn for turn in operating_turns(title) if len(turn.game.state.tiles) >= tiles and turn.changed)


def ways(game: Game) -> Picture:
    lays = [choice for choice in game.choices(game.decisions[0].player) if isinstance(choice, LayTile)]
    hexes = [lay.hex for lay in lays]
    hex = max(hexes, key=hexes.count)
    return draw_ways(game, [lay for lay in lays if lay.hex == hex][:4])


def worth(title: str) -> Picture:
    game, history = Game.new(title, NAMES[:4], SEED), []
    for _ in play_out(game, SEED, greedy=True):
        if any(isinstance(event, RoundEnded) for event in game.events):
            history.append((game.state.round.label, {player.id: game.shares.worth(player) for player in game.players}))
    return draw_worth(game, history)


def main() -> None:
    east, india, anglia = turn_with("1830", 34), turn_with("1853", 60), turn_with("1862", 24)
    richest = max(east.game.companies.values(), key=lambda company: company.revenue)
    gallery = {
        "1830": [
            draw_map(*east),
            draw_market(east.game),
            draw_sheet(east.game),
            draw_run(east.game, richest.id),
            ways(east.game),
            worth("1830"),
        ],
        "1853": [draw_close_up(india.game, changed=india.changed)],
        "1862": [draw_map(*anglia)],
    }
    FOLDER.mkdir(exist_ok=True)
    for title, pictures in gallery.items():
        for picture in pictures:
            (FOLDER / f"{title}-{picture.name}").write_bytes(picture.png)
            print(f"{title}-{picture.name}, {len(picture.png) // 1000} KB: {picture.alt[:160]}")


if __name__ == "__main__":
    main()
