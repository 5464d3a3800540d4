"""1889, by Yasutaka Ikeda: two tiles that players lay, and a beginner game without the auction."""

from collections.abc import Iterator

from engine.chance import draws, shuffled
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import (
    Event,
    Offered,
    Passed,
    PrivateBought,
    SharesSold,
    Skipped,
    StationPlaced,
    TileLaid,
    TrainBought,
    TrainsRan,
)
from engine.game import Game
from engine.game.own import OwnFigures, OwnState
from engine.game.step import PlayerStep, Step
from engine.game.track import fits
from engine.moves import LayTile, Move
from engine.powers import BuyPrivates, PlayerPower, ShareExchange
from engine.rounds.building import LayTrack
from engine.title import Title

PORT = "437"


class Figures(OwnFigures):
    privates_dealt: bool


class Own(OwnState):
    moved_in: int = 0  # the last turn in which a company did anything


class PortTile(PlayerPower):
    """Once, the owner may put the port on an empty hex with an anchor."""

    takes = (LayTile,)
    not_now = "The port is laid in a stock round, between two operating turns, or in the track step of your company."

    def claims(self, game: Game, move: Move) -> bool:
        return getattr(move, "using", "") == self.private

    def is_ready(self, game: Game, player: int) -> bool:
        private = game.state.privates.get(self.private)
        return game.rules.private_powers and private is not None and private.owner == player and not private.used

    def is_time(self, game: Game, player: int) -> bool:
        if game.state.round.kind != "OR":
            return game.state.round.kind == "SR"
        is_building = isinstance(game.step, LayTrack) and player in game.step.actors(game)
        return is_building or Own.of(game).moved_in != game.state.turn

    def holds_open(self, game: Game, step: Step) -> bool:
        if isinstance(step, LayTrack):
            return any(self.is_ready(game, player) for player in step.actors(game))
        return super().holds_open(game, step)

    def hexes(self, game: Game) -> list[str]:
        return [hex.id for hex in game.edition.box.hexes if "port" in hex.icons]

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        for hex in self.hexes(game) if self.is_ready(game, player) else ():
            for face in fits(game.edition.grid, hex, game.board.face(hex), game.edition.tiles[PORT]):
                yield LayTile(hex, PORT, face.rotation, self.private)

    def check(self, game: Game, player: int, move: LayTile) -> None:
        self.check_owner(game, player)
        if not self.is_ready(game, player):
            raise IllegalMove(f"The power of {self.private} has been used.")
        if move.tile != PORT or move.hex not in self.hexes(game):
            raise IllegalMove(f"{self.private} lays only tile {PORT}, on {' or '.join(self.hexes(game))}.")
        if move.hex in game.state.tiles:
            raise IllegalMove(f"{move.hex} has a tile already, so {self.private} cannot build there.")
        game.track.check_fit(move, special=True)
        if not self.is_time(game, player):
            raise IllegalMove(self.not_now)

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        game.state.privates[self.private].used = True
        game.track.put(player, move)


FERRY = PortTile("MF")


class SellersTile(PlayerStep):
    """The player who has just sold the private to a company may upgrade the hex that it blocked."""

    name = "free upgrade"
    takes = (LayTile,)
    interrupts = True

    private: str

    def using(self) -> str:
        return self.private

    def hexes(self, game: Game) -> tuple[str, ...]:
        return game.edition.privates[self.private].blocks

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        for hex in self.hexes(game):
            yield from (LayTile(hex, way.tile.id, way.rotation, self.private) for way in game.track.ways(hex))

    def check(self, game: Game, player: int, move: LayTile) -> None:
        where = " or ".join(self.hexes(game))
        if move.hex not in self.hexes(game):
            raise IllegalMove(f"{self.private} builds only on {where}. Pass first to build elsewhere.")
        game.track.check_fit(move)
        if move.using != self.private:
            raise IllegalMove(f"The tile on {where} is laid using {self.private}.")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        game.finish(self)
        game.state.privates[self.private].used = True
        game.track.put(player, move)

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(Passed(self.player, forced))


class Title1889(Title):
    figures = Figures
    own = Own
    powers = (
        BuyPrivates(),
        FERRY,
        ShareExchange("DR", "IR", sources=("ipo",)),
    )

    def set_up(self, game: Game) -> None:
        if not Figures.of(game).privates_dealt:
            super().set_up(game)
            return
        dealt = shuffled(game.state.privates, draws(game.setup.seed))
        for index, private in enumerate(dealt):
            game.privates.buy(index % len(game.players), private, game.edition.privates[private].price)
        self.begin_stock(game, 1)

    def react(self, game: Game, event: Event) -> None:
        if is_a_companys_move(event):
            Own.of(game).moved_in = game.state.turn
        match event:
            case PrivateBought(str(), "ER", _, int(seller)) if game.rules.private_powers:
                game.push(SellersTile(seller, "ER"))


def is_a_companys_move(event: Event) -> bool:
    match event:
        case TileLaid(str()) | StationPlaced(home=False) | Skipped(forced=False):
            return True
    return isinstance(event, Offered | PrivateBought | TrainsRan | TrainBought | SharesSold)


TITLE = Title1889()
