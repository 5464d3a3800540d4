"""The site records a pair of tiles as two actions, and the removal of a share as a purchase."""

from collections.abc import Sequence

from bot.exchange.ledger import Certificates
from bot.exchange.reader import Reader
from bot.exchange.record import Action, BadRecord, Record
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.events import Event
from engine.game.step import Step
from engine.moves import BuyShare, LayTile, Move
from engine.rounds.building import LayTrack
from engine.titles.t18chesapeake import LayTwoTiles
from engine.titles.t18chesapeake.shares import RemoveShare, ShareRemoved, SharesForTwo

IPO_REMOVES = "ipo_purchases_remove_shares"


class Removals(Certificates):
    def watch(self, event: Event) -> None:
        if isinstance(event, ShareRemoved):
            self.move(event.company, "pool", "reserved", 1, latest=True)
        super().watch(event)


class Site18Chesapeake(Site):
    certificates_kind = Removals

    def asks(self, step: Step, waits: bool) -> bool:
        """Unlike other titles' tiles, a pair is forgotten once one of its hexes has been built on."""
        if isinstance(step, LayTrack):
            return waits or step.may_lay(self.game)
        return super().asks(step, waits)


class Reader18Chesapeake(Site18Chesapeake, Reader):
    first: Action | None = None  # of a pair of tiles

    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        """Only a sale can put a share in the pool while the IPO has one."""
        may_have = len(record.players) == 2 and any(action.type == "sell_shares" for action in actions)
        return [*record.options, IPO_REMOVES] if may_have else record.options

    def take(self, action: Action) -> None:
        is_half = action.type == "lay_tile" and action.entity in ("C-P", "B&S")
        first, self.first = self.first, None
        if first is None and is_half:
            self.first = action
        elif first is None:
            super().take(action)
        elif not is_half:
            raise BadRecord(f"{first.entity} has laid only one of its two tiles.")
        else:
            one, other = self.translate(first), self.translate(action)
            assert isinstance(one, LayTile) and isinstance(other, LayTile)
            self.make(action, LayTwoTiles((one, other), one.using))
            self.tiles.lay(one.hex, first.tile)
            self.tiles.lay(other.hex, action.tile)

    def share_move(self, action: Action) -> Move:
        move, buyer = super().share_move(action), self.game.holder(self.owner(action))
        if isinstance(move, BuyShare) and SharesForTwo(self.game).gets_nothing(buyer, move):
            return RemoveShare(move.company, "pool")
        return move


class Writer18Chesapeake(Site18Chesapeake, Writer):
    usual_there = (IPO_REMOVES,)

    def seed(self) -> int:
        return self.game.setup.seed

    def spell(self, player: int, move: Move) -> list[Action]:
        game = self.game
        if isinstance(move, LayTwoTiles):
            (first,) = super().spell(player, move.lays[0])
            self.tiles.lay(first.hex, first.tile)  # so that the second is another copy
            return [first, *super().spell(player, move.lays[1])]
        shares, buyer = SharesForTwo(game), game.players[player]
        if isinstance(move, BuyShare) and shares.is_rivals_purchase(buyer, move) and not shares.removes(buyer, move):
            self.refuse("it would remove a share of the pool for that purchase")
        return super().spell(player, move)


READER, WRITER = Reader18Chesapeake, Writer18Chesapeake
