"""With two players, unsold shares go to the pool, and buying into the other's company shrinks it."""

from collections.abc import Iterator

from engine.errors import IllegalMove
from engine.events import Event
from engine.game.own import OwnFigures
from engine.game.shares import Shares
from engine.moves import BuyShare
from engine.state import Company, Holder


class Figures(OwnFigures):
    two_player_president_shares: int
    ipo_purchases_remove_shares: bool


class RemoveShare(BuyShare):
    """The purchase of the pool's last share, which removes it and leaves nothing to buy."""


class SharesPooled(Event):
    company: str
    count: int


class ShareRemoved(Event):
    player: int | str
    company: str


class SharesForTwo(Shares):
    def is_rivals_purchase(self, player: Holder, move: BuyShare) -> bool:
        company = self.game.companies[move.company]
        return len(self.game.players) == 2 and company.president != player.id and company.pool > 0

    def removes(self, player: Holder, move: BuyShare) -> bool:
        """Whether this purchase first takes a share of the pool out of the game."""
        counts = move.source == "pool" or Figures.of(self).ipo_purchases_remove_shares
        return counts and self.is_rivals_purchase(player, move)

    def gets_nothing(self, player: Holder, move: BuyShare) -> bool:
        return self.removes(player, move) and move.source == "pool" and self.game.companies[move.company].pool == 1

    def purchases(self, company: Company) -> Iterator[BuyShare]:
        yield from super().purchases(company)
        if len(self.game.players) == 2 and company.pool == 1:
            yield RemoveShare(company.id, "pool")

    def check_buying(self, player: Holder, move: BuyShare) -> None:
        super().check_buying(player, move)
        gets_nothing = self.gets_nothing(player, move)
        if gets_nothing and not isinstance(move, RemoveShare):
            raise IllegalMove(f"The pool's last {move.company} share would leave the game, and you would get nothing.")
        if isinstance(move, RemoveShare) and not gets_nothing:
            raise IllegalMove("Only the pool's last share can be removed, and only by the president's one opponent.")

    def make_purchase(self, player: Holder, move: BuyShare) -> None:
        if self.removes(player, move):
            self.transfer(self.game.companies[move.company], "pool", "reserved", 1)
            self.game.emit(ShareRemoved(player.id, move.company))
        if not isinstance(move, RemoveShare):
            super().make_purchase(player, move)

    def float(self, company: Company) -> None:
        super().float(company)
        if len(self.game.players) == 2 and (unsold := company.ipo):
            self.transfer(company, "ipo", "pool", unsold)
            self.game.emit(SharesPooled(company.id, unsold))
