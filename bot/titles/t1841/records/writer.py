"""Moves of 1841 as the site's actions."""

from collections.abc import Sequence
from itertools import groupby

from bot.exchange.record import Action, RecordedRoute
from bot.exchange.writer import Writer
from bot.titles.t1841.records.site import ALWAYS_THERE, Site1841
from engine.components import Hex
from engine.game import Game
from engine.mechanics.mergers import RemoveStation, ShedStations
from engine.mechanics.ruin import BorrowOrLeave, LeaveGame, PlayOn
from engine.mechanics.station_trade import BuyPlacedStation
from engine.moves import BuyShare, LayTile, Move, Pass, PlaceStation, Route, SellShares
from engine.state import Station, Train
from engine.titles.t1841.auction import SealedBids, Tendering
from engine.titles.t1841.emergency import ForcedSale
from engine.titles.t1841.forming import ShareOffer
from engine.titles.t1841.investing import Invest
from engine.titles.t1841.merging import ChoosePrice, Merge, MergerFailed, NewPrice, ProposeMerger, Take, TradeUp, stakes
from engine.titles.t1841.parts import PRESIDENTS, Figures
from engine.titles.t1841.secession import AnotherRound, TakeSuccessor
from engine.titles.t1841.stations import BuyStations, StationTrade
from engine.titles.t1841.stock import BuyFromPlayer, StockTurn1841
from engine.titles.t1841.track import LayFromBases, bases_for
from engine.titles.t1841.transforming import Transform


def without_failed_mergers(game: Game, moves: Sequence[tuple[int, Move]]) -> list[tuple[int, Move]]:
    """On the site the players undo one."""
    kept: list[tuple[int, Move]] = []
    for player, move in moves:
        kept.append((player, move))
        if any(isinstance(event, MergerFailed) for event in game.play(player, move)):
            while not isinstance(kept[-1][1], Merge):
                kept.pop()
            proposer, _ = kept.pop()
            is_asked_again = not game.over and isinstance(game.step, ProposeMerger) and game.step.failed
            if not is_asked_again:
                kept.append((proposer, Pass()))  # the site still offers that partner
    return kept


def _look(hex: Hex) -> object:
    stops = [(stop.id, stop.revenue) for stop in hex.stops]
    return hex.colour, hex.label, hex.track, hex.impassable, bool(hex.terrain), stops


class Writer1841(Site1841, Writer):
    def options(self) -> list[str]:
        return [name for name in super().options() if name not in ALWAYS_THERE]

    def write_all(self, moves: Sequence[tuple[int, Move]]) -> None:
        super().write_all(without_failed_mergers(self.game.copy(), moves))
        if not self.game.over and isinstance(self.game.step, Tendering) and self.game.step.bids:
            self.refuse("it would show the sealed bids that are in")
        if not self.game.over and isinstance(self.game.step, BorrowOrLeave):
            self.actions.pop()  # the site takes both decisions at once

    def spell(self, player: int, move: Move) -> list[Action]:
        game, step = self.game, self.game.step
        match move:
            case SealedBids():
                return self.spell_tenders(player, move)
            case PlayOn() | LeaveGame():
                self.actions[-1].option = int(isinstance(move, PlayOn))
                return []
            case Merge(partner, into):
                return [self.merge(partner), self.merge(into)]
            case Transform(into):
                return [self.merge(into)]
            case RemoveStation() if isinstance(step, ShedStations):
                return [self.naming("remove_token", step.named(game, move)[0])]
            case BuyPlacedStation(price=price) if isinstance(step, StationTrade):
                action = self.naming("buy_token", step.wanted(game, move))
                action.price = price
                return [action]
            case BuyFromPlayer(name, count, seller, price):
                action = self.by(player, "buy_shares")
                action.shares, action.total_price = self.whole_certificates(name, seller, count), price
                action.percent = game.shares.percent(game.companies[name], count)
                return [action]
            case ForcedSale(seller, name, count):
                return [self.forced_sale(self.by(self.actor(step), "sell_shares"), seller, name, count)]
            case SellShares(name, count) if not isinstance(step, StockTurn1841 | Invest):
                return [self.forced_sale(self.by(player, "sell_shares"), player, name, count)]
            case LayTile():
                self.check_base(move)
        if (choice := self.choice(move)) is not None:
            action = self.by(self.actor(step), "choose")
            action.choice = choice
            return [action]
        (action,) = super().spell(player, move)
        if isinstance(move, BuyShare) and move.size == PRESIDENTS:
            action.shares = [f"{move.company}_0"]
        elif isinstance(move, PlaceStation):
            action.slot = self.slots.free_slot((move.hex, move.city))
        return [action]

    def choice(self, move: Move) -> int | str | None:
        """The value of `choose`, if that is how the site takes this move."""
        game, step = self.game, self.game.step
        match move, step:
            case BuyStations(count), _:
                return count
            case ChoosePrice(price), NewPrice():
                return "first" if price == step.prices(game)[0] else "last"
            case Take("share"), TradeUp(turn=turn):
                return "no" if stakes(game)[turn].count > 1 else "full"
            case Take(what), _:
                return "pres" if what == "presidency" else "cash"
            case BuyShare(), ShareOffer():
                return "yes"
            case TakeSuccessor(name), _:
                return "ab"[Figures.of(game).successors.index(name)]
            case AnotherRound(), _:
                return "y"
        return None

    def spell_tenders(self, player: int, move: SealedBids) -> list[Action]:
        """The site takes them in the order of the seats, so they wait until all are in."""
        tenders = self.game.find(Tendering).bids | {player: move.bids}
        if len(tenders) < len(self.game.players):
            return []
        actions = [self.by(bidder, "blind_bid") for bidder in sorted(tenders)]
        for action, bidder in zip(actions, sorted(tenders), strict=True):
            action.bids = [dict(tenders[bidder]).get(lot, 0) for lot in self.game.edition.privates]
        return actions

    def naming(self, kind: str, station: Station) -> Action:
        action = self.by(self.actor(self.game.step), kind)
        action.city, action.slot = self.city(*station.spot), self.slots.slot(station.spot, station.company)
        return action

    def merge(self, name: str) -> Action:
        action = self.by(self.actor(self.game.step), "merge")
        action.corporation = name
        return action

    def whole_certificates(self, name: str, holder: int, count: int) -> list[str]:
        if len(singles := self.certificates.first(name, holder, count)) == count:
            return singles
        return [*singles[: count - PRESIDENTS], f"{name}_0"]

    def forced_sale(self, action: Action, seller: int | str, name: str, count: int) -> Action:
        company = self.game.companies[name]
        action.shares = self.certificates.bundle(name, "treasury" if seller == name else seller, count)
        action.percent = self.game.shares.percent(company, count)
        action.share_price = self.game.market.price(company) / 2
        return action

    def check_base(self, lay: LayTile) -> None:
        """The site gives each tile the first base that fits, where we let the player share them out."""
        step = self.game.find(LayFromBases)
        if not step.served:
            return
        used: set[str] = set()
        for bases in *step.served, bases_for(self.game, self.game.companies[step.company], lay):
            if not (free := [base for base in bases if base not in used]):
                self.refuse("it would have used up the only base that reaches that hex on an earlier tile")
            used.add(free[0])

    def city(self, hex: str, city: str) -> str:
        """A printed hex is numbered among those that are printed alike."""
        if hex in self.game.state.tiles:
            return super().city(hex, city)
        hexes = self.game.edition.grid.hexes
        alike = [name for name, other in hexes.items() if _look(other) == _look(hexes[hex])]
        return f"{hex}-{alike.index(hex)}-{city[1:]}"

    def route(self, route: Route, unused: list[Train]) -> RecordedRoute:
        """A leg within Venezia names the hex once."""
        recorded = super().route(route, unused)
        recorded.connections = [[hex for hex, _ in groupby(leg)] for leg in recorded.connections]
        return recorded
