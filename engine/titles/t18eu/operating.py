"""Track: what minors may lay, mountains, and protected hexes."""

from collections.abc import Iterator

from engine.board.faces import Face
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.track import Track
from engine.mechanics.issuing import IssueOrRedeem as IssueOrRedeem
from engine.mechanics.minors import SplitRevenue as SplitRevenue
from engine.moves import LayTile
from engine.rounds.building import LayTrack
from engine.state import Company
from engine.titles.t18eu.parts import Figures


class Track18EU(Track):
    def sites(self, company: Company) -> Iterator[str]:
        return (hex for hex in super().sites(company) if not (company.minor and self.is_upgrade(hex)))

    def check(self, company: Company, move: LayTile) -> None:
        if company.minor and move.hex in self.edition.grid.hexes and self.is_upgrade(move.hex):
            raise IllegalMove("A minor lays only yellow tiles, on empty hexes.")
        super().check(company, move)

    def cost(self, hex: str, face: Face) -> int:
        terrain, mountain = self.edition.grid.hexes[hex].terrain, Figures.of(self).mountain_second_cost
        if terrain and terrain.cost == mountain.after_paying and face.tile.colour == "green":
            return int(mountain.next_tile_costs)
        return super().cost(hex, face)


class LayTrack18EU(LayTrack):
    def consent(self, game: Game, move: LayTile) -> int | None:
        protectors = (c for c in game.companies.values() if move.hex in game.edition.charters[c.id].protects)
        return None if move.hex in game.state.tiles else next(map(game.shares.runs, protectors), None)
