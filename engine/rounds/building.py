"""A company's turn: its home, track and stations."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from engine.board.spots import is_city
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Skipped
from engine.game.lays import BY_ANSWER, ONE_TILE, Lays
from engine.game.step import CompanyStep, CompanyTask, Kinds
from engine.moves import LayTile, PlaceStation

if TYPE_CHECKING:
    from engine.game import Game


class PlaceHomes(CompanyTask):
    def run(self, game: Game) -> None:
        game.stations.place_homes(game.companies[self.company])


class LayTrack(CompanyStep):
    name = "track"
    takes: ClassVar[Kinds] = (LayTile,)

    laid: list[str] = []  # the hexes built on so far
    upgraded: bool = False

    def lays(self, game: Game) -> Lays:
        """The row of the table that holds for this turn."""
        for row in game.title.lays + BY_ANSWER.get(game.rules.extra_tile_lays, ()):
            if row.holds(game.companies[self.company], game.state.phase):
                return row
        return ONE_TILE

    def yellow_lays(self, game: Game) -> int:
        """How many tiles it may lay on empty hexes in this turn."""
        return self.lays(game).tiles

    def may_lay(self, game: Game) -> bool:
        if self.upgraded and not self.lays(game).upgrades:
            return False
        return len(self.laid) < self.yellow_lays(game)

    def may_upgrade(self, game: Game) -> bool:
        if not self.laid:
            return True
        return self.lays(game).upgrades > (len(self.laid) if self.upgraded else 0)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        lays = game.track.candidates(game.companies[self.company]) if self.may_lay(game) else ()
        return lays if self.may_upgrade(game) else (lay for lay in lays if not game.track.is_upgrade(lay.hex))

    def offers(self, game: Game, player: int) -> bool:
        """The lay that was open to the company last time mostly still is, which saves looking for one."""
        known = game.board.open_lays.get(self.company)
        if known and self.may_lay(game) and self.allows(game, player, known):
            return True
        choice = next(self.choices(game, player), None)
        if type(choice) is LayTile:
            game.board.open_lays[self.company] = choice
        return choice is not None

    def check(self, game: Game, player: int, move: LayTile) -> None:
        if not self.may_lay(game):
            raise IllegalMove(f"{game.name(self.company)} has laid its track for this turn.", "extra_tile_lays")
        if self.laid and move.hex in game.edition.grid.hexes:
            self.check_further(game, move.hex)
        game.track.check(game.companies[self.company], move)

    def check_further(self, game: Game, hex: str) -> None:
        if game.track.is_upgrade(hex) and not self.may_upgrade(game):
            raise IllegalMove("A turn's second tile must be a yellow one, on an empty hex.")
        for earlier in self.laid:
            if game.edition.grid.distance(earlier, hex) < self.lays(game).apart:
                where = "on" if earlier == hex else "next to"
                raise IllegalMove(f"A turn's second tile may not go {where} its first, which is at {earlier}.")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        self.upgraded |= game.track.is_upgrade(move.hex)
        self.laid.append(move.hex)
        game.track.lay(game.companies[self.company], move)

    def leave(self, game: Game, forced: bool) -> None:
        if self.may_lay(game):
            game.emit(Skipped(self.company, self.name, forced))


class PlaceStations(CompanyStep):
    name = "station"
    takes = (PlaceStation,)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        company = game.companies[self.company]
        if not company.unplaced or company.cash < company.unplaced[0]:
            return ()
        cities = (spot for spot in game.board.reach(self.company).each_stop() if is_city(spot))
        if game.edition.annexes:
            cities = (spot for spot in dict.fromkeys([*cities, *game.edition.annexes]))
        return (PlaceStation(*spot) for spot in cities if game.stations.free_slots(spot) > 0)

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        game.stations.check(game.companies[self.company], (move.hex, move.city))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(self)
        game.stations.place(game.companies[self.company], (move.hex, move.city))
