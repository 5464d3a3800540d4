"""Track, of which a major lays a tile for each base, and the off-board areas that it joins."""

from collections.abc import Sequence
from itertools import product

from engine.board.faces import End, Face, face_of
from engine.board.hexes import Side
from engine.board.reach import Reach
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyStep
from engine.game.track import Track
from engine.moves import LayTile, Spot
from engine.rounds.building import LayTrack
from engine.state import Company, Ending
from engine.titles.t1841.borders import building_reach
from engine.titles.t1841.parts import Figures, Own, is_minor


class OffBoardReached(Event):
    company: str
    hex: str
    left: int  # areas that nobody has reached


class Track1841(Track):
    def reach(self, company: Company) -> Reach:
        if "track_stops_at_borders" in self.game.phase.flags:
            return building_reach(self.game, self.game.board, company, self.game.board.bases(company.id))
        return super().reach(company)

    def check_use(self, company: Company, hex: str, face: Face) -> None:
        try:
            super().check_use(company, hex, face)
        except IllegalMove:
            if not (Figures.of(self).loop_upgrades and self.forks_after_loop(company, hex, face)):
                raise

    def forks_after_loop(self, company: Company, hex: str, new: Face) -> bool:
        """From phase 5, whether the tile adds a branch to a train that has gone round a loop and come back."""
        if new.stops or "brown" not in self.game.phase.tile_colours:
            return False
        old = self.game.board.face(hex)
        stems = {(hex, end) for piece in new.pieces if not old.has(new, piece) for end in piece[:2]}
        return any(stems & _sides_by_loops(self.game, company, base) for base in self.game.board.bases(company.id))


def _sides_by_loops(game: Game, company: Company, base: Spot) -> set[Side]:
    """Where a train could enter a hex, if it might go home the way it came from a stop that it has come round to."""
    across = game.edition.grid.across
    entered: set[Side] = set()
    homeward: set[Side] = set()

    def go_on(hex: str, end: End, behind: End | None, way: list[Side], ways_to_stops: dict[Spot, list[Side]]) -> None:
        for _, far in game.board.face(hex).leads.get(end, ()):
            if far == behind:
                continue
            if isinstance(far, int):
                side = across.get((hex, far))
                if side and side not in entered and (hex, far) not in way:
                    entered.add(side)
                    go_on(*side, None, [*way, side], ways_to_stops)
            elif (hex, far) in ways_to_stops:
                homeward.update(across[side] for side in ways_to_stops[hex, far])
            elif game.routes.may_pass(company, (hex, far)):
                go_on(hex, far, end, way, ways_to_stops | {(hex, far): way})

    go_on(*base, None, [], {base: []})
    return entered | homeward


def bases_for(game: Game, company: Company, lay: LayTile) -> list[str]:
    """The hexes of the bases that could serve a lay. Those that would reach new track come first."""
    old, new = game.board.face(lay.hex), face_of(game.edition.tiles[lay.tile], lay.rotation)
    trial = game.board.trial(lay.hex, new)
    gaining, others = [], []
    for base, same_after in zip(game.board.bases(company.id), trial.bases(company.id), strict=True):
        if not game.track.connects(building_reach(game, game.board, company, [base]), lay.hex, new):
            continue
        reach = building_reach(game, trial, company, [same_after])
        if any(not old.has(new, piece) and reach.runs_over(lay.hex, piece) for piece in new.pieces):
            gaining.append(base[0])
        elif any(reach.leads_to((lay.hex, stop)) for stop in new.stops):
            others.append(base[0])
    return gaining + others


def can_each_have_one(served: Sequence[Sequence[str]]) -> bool:
    return any(len(set(bases)) == len(served) for bases in product(*served))


class LayFromBases(LayTrack):
    served: list[list[str]] = []  # for each tile laid, the bases that it could use up

    def yellow_lays(self, game: Game) -> int:
        if is_minor(game.companies[self.company]):
            return 1
        return min(super().yellow_lays(game), len(game.board.bases(self.company)))

    def check(self, game: Game, player: int, move: LayTile) -> None:
        super().check(game, player, move)
        if self.served and not can_each_have_one([*self.served, bases_for(game, game.companies[self.company], move)]):
            reason = f"Each tile needs a base of its own, and {self.company} has none left that reaches {move.hex}."
            raise IllegalMove(reason, "extra_tile_lays")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        if self.yellow_lays(game) > 1:
            bases = bases_for(game, game.companies[self.company], move)
            if Figures.of(game).first_base_serves:
                bases = [base for base in bases if [base] not in self.served][:1]
            self.served.append(bases)
        super().apply(game, player, move)

    def leave(self, game: Game, forced: bool) -> None:
        super().leave(game, forced)
        if self.laid:
            game.push(MarkOffBoards(self.company))


def area_of(game: Game, hex: str) -> str:
    return game.board.stop((hex, "o0")).area or hex


def unreached_areas(game: Game) -> list[str]:
    """Each by its name, or its hex."""
    areas = [area_of(game, hex) for hex, face in game.edition.printed.items() if "o0" in face.stops]
    reached = {area_of(game, hex) for hex in Own.of(game).reached}
    return [area for area in dict.fromkeys(areas) if area not in reached]


class MarkOffBoards(CompanyStep):
    """Nobody is asked. The game ends with the turn in which the last area is reached."""

    def newly_reached(self, game: Game) -> list[str]:
        stops = game.track.reach(game.companies[self.company]).stops
        return [hex for hex, stop in stops if stop == "o0" and hex not in Own.of(game).reached]

    def leave(self, game: Game, forced: bool) -> None:
        for hex in self.newly_reached(game):
            is_first = area_of(game, hex) in unreached_areas(game)
            Own.of(game).reached.append(hex)
            if is_first:
                game.emit(OffBoardReached(self.company, hex, len(unreached_areas(game))))
        if not unreached_areas(game):
            game.trigger_end(Ending("offboards", "turn"))
