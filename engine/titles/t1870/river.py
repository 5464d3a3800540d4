"""The Mississippi, and the private that bridges it."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.board.faces import Face
from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import Step
from engine.game.track import Track
from engine.moves import BuyPrivate, LayTile
from engine.powers import BuyPrivates, CompanyPower
from engine.rounds.building import LayTrack
from engine.state import Company
from engine.titles.t1870.parts import Figures

BRIDGE = "MRBC"


def is_unbridged(game: Game) -> bool:
    private = game.state.privates.get(BRIDGE)
    return private is not None and not isinstance(private.owner, str)


def crosses(face: Face, bank: tuple[int, ...]) -> bool:
    """`bank` is the one on which any stops lie."""
    if face.stops:
        return not face.exits.issubset(bank)
    return any((piece.a in bank) != (piece.b in bank) for piece in face.pieces)


def is_extra(game: Game, company: Company, hex: str) -> bool:
    """Whether a tile laid there by the bridge would be free, and on top of the turn's own."""
    at_home = hex in game.edition.charters[company.id].home_hexes
    return at_home and company.turns == 1 and company.id in Figures.of(game).bridge.early_buyers


class Track1870(Track):
    def check_fit(self, move: LayTile, special: bool = False) -> Face:
        face, banks = super().check_fit(move, special), self.edition.grid.hexes[move.hex].banks
        if banks and is_unbridged(self.game) and crosses(face, banks[0]):
            raise IllegalMove(f"No track may cross the river at {move.hex} until a company owns {BRIDGE}.")
        return face

    def price(self, move: LayTile, face: Face) -> int:
        cost = super().price(move, face)
        if move.using != BRIDGE or not self.state.operating:
            return cost
        if is_extra(self.game, self.game.companies[self.state.operating], move.hex):
            return 0
        return max(0, cost - Figures.of(self).bridge.discount)


class LayTrack1870(LayTrack):
    extra: str = ""  # the hex of the bridge's extra tile

    def waits(self, game: Game) -> bool:
        """Even with no tile to lay, a private may come first."""
        return super().waits(game) or (self.may_lay(game) and game.has_power_to_use(self.actors(game)[0]))

    def check(self, game: Game, player: int, move: LayTile) -> None:
        if move.hex == self.extra:
            raise IllegalMove(f"The tile that {BRIDGE} laid at {move.hex} cannot be upgraded in the same turn.")
        super().check(game, player, move)


class BuyPrivates1870(BuyPrivates):
    """Two companies may buy the bridge before any other private is for sale."""

    def prices(self, game: Game, private: str) -> tuple[int, int] | None:
        bridge = Figures.of(game).bridge
        if (
            private == BRIDGE
            and game.state.operating in bridge.early_buyers
            and game.phase is game.edition.box.phases[0]
        ):
            return bridge.early_price
        return super().prices(game, private)


class BridgeTile(CompanyPower):
    takes = (LayTile,)
    during = LayTrack

    def holds_open(self, game: Game, step: Step) -> bool:
        """Until it is used, and while the private could still be bought."""
        if not isinstance(step, LayTrack):
            return False
        buying = BuyPrivates()
        purchases = (choice for choice in buying.choices(game, step.actors(game)[0]) if isinstance(choice, Amounts))
        return self.is_ready(game) or any(each.move == BuyPrivate(self.private, 0) for each in purchases)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        if isinstance(game.step, LayTrack):
            lays = game.track.candidates(game.companies[game.step.company])
            yield from (replace(lay, using=self.private) for lay in lays if game.edition.grid.hexes[lay.hex].banks)

    def check(self, game: Game, player: int, move: LayTile) -> None:
        company, hex = self.user(game, player), game.edition.grid.hexes.get(move.hex)
        if hex is None or not hex.banks or hex.id in game.state.tiles:
            raise IllegalMove(f"{self.private} lays a tile only on an empty hex of the river.")
        if is_extra(game, company, move.hex) or Figures.of(game).bridge_tile_may_be_third:
            game.track.check(company, move)
        else:
            game.step.check(game, player, move)

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        company, step = self.use(game), game.find(LayTrack1870)
        if is_extra(game, company, move.hex):
            step.extra = move.hex
            game.track.lay(company, move)
        else:
            step.apply(game, player, move)
