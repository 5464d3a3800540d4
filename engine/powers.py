"""Moves that belong to no one step: buying privates for a company, and using the privates' powers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.game.shares import PLACES, SOURCES
from engine.game.stations import ChooseCity
from engine.game.step import CompanyStep, Kinds, Step
from engine.game.step import Power as Power
from engine.game.track import fits
from engine.moves import BuyPrivate, Exchange, LayTile, Move, PlaceStation, Source
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.operating import LastCall
from engine.rounds.stock import StockTurn
from engine.state import Company

if TYPE_CHECKING:
    from engine.game import Game


def operating_company(game: Game, player: int) -> Company:
    """The company whose turn it is, provided that this player runs it and nothing else must be settled first."""
    step = game.step
    interrupts = step.interrupts and not (isinstance(step, ChooseCity) and game.rules.powers_before_city_choice)
    if interrupts and player in step.actors(game):
        raise IllegalMove(step.duty(game, player) or "Something else must be settled first.")
    if interrupts or game.state.operating is None or player not in step.actors(game):
        raise IllegalMove("That can be done only in the company's own operating turn.")
    return game.companies[game.state.operating]


class BuyPrivates(Power):
    """At any point of its turn, a company may buy privates from players."""

    takes = (BuyPrivate,)

    def claims(self, game: Game, move: Move) -> bool:
        return game.state.operating is not None

    def holds_open(self, game: Game, step: Step) -> bool:
        return isinstance(step, LastCall) and self.offers(game, step.actors(game)[0])

    def prices(self, game: Game, private: str) -> tuple[int, int] | None:
        """The least and the most that the operating company may pay, if it may buy that one in this phase."""
        if "companies_may_buy_privates" not in game.phase.flags:
            return None
        return game.edition.privates[private].company_price

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        if game.state.operating in game.companies:
            cash = game.companies[game.state.operating].cash
            for name in game.state.privates:
                if prices := self.prices(game, name):
                    yield Amounts(BuyPrivate(name, 0), "price", prices[0], min(prices[1], cash))

    def check(self, game: Game, player: int, move: BuyPrivate) -> None:
        company = operating_company(game, player)
        game.privates.seller(move.private)
        if game.edition.privates[move.private].traded_by_players:
            raise IllegalMove(f"No company may buy {move.private}.")
        if not (prices := self.prices(game, move.private)):
            raise IllegalMove(f"Companies may not buy privates in phase {game.state.phase}.", "companies_buy_privates")
        least, most = prices
        if not least <= move.price <= most:
            reason = f"A company pays from {game.money(least)} to {game.money(most)} for {move.private}"
            raise IllegalMove(f"{reason}, not {game.money(move.price)}.", "companies_buy_privates")
        game.afford(company, move.price, f"{move.private} at that price")

    def consent(self, game: Game, move: BuyPrivate) -> int | None:
        return game.privates.seller(move.private)

    def apply(self, game: Game, player: int, move: BuyPrivate) -> None:
        assert game.state.operating
        game.privates.buy(game.state.operating, move.private, move.price)


@dataclass(frozen=True)
class CompanyPower(Power):
    """What a private lets the company that owns it do, once."""

    during: ClassVar[type[CompanyStep]] = CompanyStep  # the step in which it can be used
    must_be_named: ClassVar[bool] = False  # an order that does not name the private never uses it

    private: str
    closes: bool = False  # the private, on being used

    def claims(self, game: Game, move: Move) -> bool:
        return getattr(move, "using", "") == self.private

    def is_ready(self, game: Game) -> bool:
        private = game.state.privates.get(self.private)
        return private is not None and not private.used and private.owner == game.state.operating is not None

    def holds_open(self, game: Game, step: Step) -> bool:
        last_chance = LastCall if self.during is CompanyStep else self.during
        return isinstance(step, last_chance) and self.offers(game, step.actors(game)[0])

    def choices(self, game: Game, player: int) -> Iterator[Choice]:
        return super().choices(game, player) if self.is_ready(game) else iter(())

    def user(self, game: Game, player: int) -> Company:
        """The company that may use it now."""
        private, company = game.privates.with_power(self.private), operating_company(game, player)
        if private.owner != company.id:
            raise IllegalMove(f"{company.id} does not own {self.private}.")
        if private.used:
            raise IllegalMove(f"The power of {self.private} has been used.")
        if not isinstance(game.step, self.during):
            raise IllegalMove(f"{self.private} can be used only in the {self.during.name} step.")
        return company

    def use(self, game: Game) -> Company:
        game.state.privates[self.private].used = True
        if self.closes:
            game.privates.close(self.private)
        assert game.state.operating
        return game.companies[game.state.operating]


@dataclass(frozen=True)
class ExtraTile(CompanyPower):
    """A tile on an empty hex, free, without a connection, and on top of the turn's own."""

    takes: ClassVar[Kinds] = (LayTile,)

    hexes: tuple[str, ...] = ()  # unless they are those that the private blocks
    tiles: tuple[str, ...] = ()  # unless they are those that the hex takes anyway

    def lays(self, game: Game) -> dict[str, tuple[str, ...]]:
        """The tiles that it could lay, by hex."""
        hexes = self.hexes or game.edition.privates[self.private].blocks
        return {hex: self.tiles or game.edition.grid.hexes[hex].upgrades for hex in hexes}

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        for hex, tiles in self.lays(game).items():
            for tile in tiles:
                for face in fits(game.edition.grid, hex, game.board.face(hex), game.edition.tiles[tile]):
                    yield LayTile(hex, tile, face.rotation, self.private)

    def check(self, game: Game, player: int, move: LayTile) -> None:
        self.user(game, player)
        if move.hex not in (lays := self.lays(game)):
            raise IllegalMove(f"{self.private} builds only on {' or '.join(lays)}.")
        if move.tile not in lays[move.hex]:
            raise IllegalMove(f"{self.private} lays only tile {' or '.join(lays[move.hex])}.")
        if move.hex in game.state.tiles:
            raise IllegalMove(f"{move.hex} has a tile already, so {self.private} cannot build there.")
        game.track.check_fit(move, special=True)

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        game.track.lay(self.use(game), move, free=True)


class ExtraTileWithTrack(ExtraTile):
    """The same, but only in the track step, which stays open while the private could still be bought for it."""

    during = LayTrack

    def holds_open(self, game: Game, step: Step) -> bool:
        if not isinstance(step, LayTrack) or self.private not in game.state.privates:
            return False
        least, _ = game.edition.privates[self.private].company_price or (0, 0)
        can_buy = BuyPrivates().allows(game, step.actors(game)[0], BuyPrivate(self.private, least))
        if can_buy and any(hex not in game.state.tiles for hex in self.lays(game)):
            return True
        return super().holds_open(game, step)


@dataclass(frozen=True)
class TurnsTile(ExtraTile):
    """The turn's own tile may go on an empty hex without a connection."""

    during = LayTrack

    free: bool = False  # or else the terrain is paid for

    def check(self, game: Game, player: int, move: LayTile) -> None:
        super().check(game, player, move)
        company = self.user(game, player)
        if not game.find(LayTrack).may_lay(game):
            raise IllegalMove(f"{company.id} has laid its track for this turn.")
        if not self.free:
            game.afford(company, game.track.cost(move.hex, game.board.face(move.hex)), f"building on {move.hex}")

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        company, step = self.use(game), game.find(LayTrack)
        step.laid.append(move.hex)
        game.track.lay(company, move, self.free)
        if not step.waits(game):
            game.finish(step)


class PlaceFreeStation(CompanyStep):
    """It follows a private's tile, needs no connection, and is the turn's station."""

    name = "free station"
    takes = (PlaceStation,)

    hex: str

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [PlaceStation(self.hex)]

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        if move.hex != self.hex:
            raise IllegalMove(f"The free station can go only on {self.hex}. Pass first to place one elsewhere.")
        game.stations.check_space(game.companies[self.company], (move.hex, move.city))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(self)
        for step in [step for step in game.agenda if isinstance(step, PlaceStations)]:
            game.finish(step)
        game.stations.place(game.companies[self.company], (move.hex, move.city), free=True)


class TileAndStation(TurnsTile):
    """The same, and a free station may follow on that hex."""

    then: ClassVar[type[PlaceFreeStation]] = PlaceFreeStation

    def apply(self, game: Game, player: int, move: LayTile) -> None:
        company = self.user(game, player)
        super().apply(game, player, move)
        game.push(self.then(company.id, move.hex))


@dataclass(frozen=True)
class FreeStation(CompanyPower):
    """The turn's station may go on this hex, free and without a connection."""

    takes = (PlaceStation,)
    during = PlaceStations

    hex: str = ""

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [PlaceStation(self.hex, using=self.private)]

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        company = self.user(game, player)
        if move.hex != self.hex:
            raise IllegalMove(f"{self.private} places a station only on {self.hex}.")
        game.stations.check_space(company, (move.hex, move.city))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(game.step)
        game.stations.place(self.use(game), (move.hex, move.city), free=True)


@dataclass(frozen=True)
class PlayerPower(Power):
    """What a private lets the player who owns it do, in anybody's turn."""

    private: str

    def holds_open(self, game: Game, step: Step) -> bool:
        asked = isinstance(step, StockTurn) and game.players[step.player].always_ask and not step.bought + step.sold
        return asked and self.offers(game, step.actors(game)[0])

    def check_owner(self, game: Game, player: int) -> None:
        if game.privates.with_power(self.private).owner != player:
            raise IllegalMove(f"{game.name(player)} does not own {self.private}.")


@dataclass(frozen=True)
class ShareExchange(PlayerPower):
    """A player may give up the private for a share of this company, in anybody's turn."""

    takes = (Exchange,)

    company: str
    sources: tuple[Source, ...] = SOURCES

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [Exchange(self.private, self.company, source) for source in self.sources]

    def check(self, game: Game, player: int, move: Exchange) -> None:
        if (move.private, move.company) != (self.private, self.company):
            raise IllegalMove(f"The only exchange is {self.private} for a {self.company} share.")
        self.check_owner(game, player)
        if game.state.round.kind not in ("SR", "OR"):
            raise IllegalMove(f"{self.private} cannot be exchanged during the auction.")
        if move.source == "reserved":
            raise IllegalMove(f"{self.private} cannot be exchanged for a reserved share.")
        if move.source not in self.sources:
            raise IllegalMove(f"{self.private} cannot be exchanged for a share from {PLACES[move.source]}.")
        game.shares.check_size(game.companies[self.company], move.source, 1)
        game.shares.check_holding(game.players[player], game.companies[self.company])

    def apply(self, game: Game, player: int, move: Exchange) -> None:
        game.shares.give(game.players[player], game.companies[self.company], move.source, self.private)
        game.privates.close(self.private)
