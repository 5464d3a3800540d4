"""The site has the privates lay the players' tiles, and other names for the beginner game's extra tiles."""

from collections.abc import Sequence

from bot.exchange.reader import Reader
from bot.exchange.record import Action, Record
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.box import catalogue
from engine.box.reading import read_components
from engine.game.step import Step
from engine.moves import LayTile, Move
from engine.rounds.building import LayTrack
from engine.state import Owner
from engine.titles.t1889 import FERRY, SellersTile

SHORT_SALES = "short_emergency_sales"
EXTRA = "Beg"


class Site1889(Site):
    def asks(self, step: Step, waits: bool) -> bool:
        if isinstance(step, LayTrack) and waits:
            return True
        return isinstance(step, SellersTile) or super().asks(step, waits)


class Reader1889(Site1889, Reader):
    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        """Such a sale leaves nothing but bankruptcy."""
        may_have = any(action.type == "bankrupt" for action in actions)
        return [*record.options, SHORT_SALES] if may_have else record.options

    def owner(self, action: Action) -> Owner:
        step = self.game.step
        return step.player if isinstance(step, SellersTile) and action.entity == step.private else super().owner(action)

    def fits(self, owner: Owner, move: Move) -> bool:
        return FERRY.claims(self.game, move) or super().fits(owner, move)

    def translate(self, action: Action) -> Move:
        move = super().translate(action)
        if isinstance(move, LayTile):
            return LayTile(move.hex, move.tile.removeprefix(EXTRA), move.rotation, move.using)
        return move


class Writer1889(Site1889, Writer):
    usual_there = (SHORT_SALES,)

    def seed(self) -> int:
        return self.game.setup.seed

    def write(self, player: int, move: Move) -> None:
        """A port between turns comes before the passes of the steps that we have already gone by."""
        game, late = self.game, []
        if FERRY.claims(game, move) and not isinstance(game.step, LayTrack):
            company = self.answer(LayTrack(game.state.operating)) if game.state.operating else None
            while self.actions[-1] == company:
                late.append(self.actions.pop())
        self.owed += late
        super().write(player, move)

    def tile_id(self, lay: LayTile) -> str:
        usual = next(tile for tile in read_components(catalogue.components_text("1889")).tiles if tile.id == lay.tile)
        laid = sum(id.startswith(f"{lay.tile}-") for id in self.tiles.on.values())
        return self.tiles.free_id(EXTRA + lay.tile if laid == usual.count else lay.tile)


READER, WRITER = Reader1889, Writer1889
