"""How 18xx.games records 1870."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.exchange import asking
from bot.exchange.ledger import Certificates, split_id
from bot.exchange.reader import Reader
from bot.exchange.record import Action, Record
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.choices import kind_of
from engine.events import Event, ShareGiven
from engine.game.step import Step
from engine.moves import BuyPrivate, Move
from engine.rounds.building import LayTrack, PlaceHomes
from engine.rounds.operating import LastCall
from engine.rounds.stock import StockTurn
from engine.state import Owner
from engine.titles.t1870.connections import DestinationStation, FindConnections, PlaceDestination
from engine.titles.t1870.markers import PlaceCattle, PlacePort
from engine.titles.t1870.parts import Figures, Own
from engine.titles.t1870.protection import LetFall, PriceProtected, Protect, Protection
from engine.titles.t1870.river import BRIDGE, BuyPrivates1870
from engine.titles.t1870.stock import RedeemShare, Reissue, Reissued, ShareRedeemed

SHARE_FOLLOWS, THIRD_TILE = "share_follows_private", "third_tile_by_bridge"  # how the site always plays


class Certificates1870(Certificates):
    def sold_last(self, company: str, count: int) -> list[str]:
        return [f"{company}_{number}" for number in self.pile(company, "pool")[-count:]]

    def watch(self, event: Event) -> None:
        match event:
            case PriceProtected(player, name, count):
                for number in self.pile(name, "pool")[-count:]:
                    self.hand(name, number, "pool", player)
            case ShareGiven(player, name, "pool"):
                self.hand(name, 1, self.holder(f"{name}_1") or "pool", player)
            case ShareRedeemed(_, name, holder):
                self.move(name, "pool" if holder is None else holder, "treasury", 1)
            case Reissued(_, name, count):
                self.move(name, "treasury", "ipo", count)
            case _:
                super().watch(event)


class Site1870(Site):
    certificates_kind = Certificates1870

    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case StockTurn(player):
                kinds = set(map(kind_of, step.choices(game, player))) - {BuyPrivate, RedeemShare, Reissue}
                may_trade = "companies_may_buy_privates" in game.phase.flags and asking.could_trade_private(game, step)
                return bool(kinds) or may_trade
            case LayTrack():
                return step.may_lay(game) or BRIDGE in self.unused() or self.could_buy_bridge()
            case LastCall(name):
                bridge = Figures.of(game).bridge
                is_early = game.phase is game.edition.box.phases[0] and name in bridge.early_buyers
                if is_early and game.companies[name].cash >= bridge.early_price[0]:
                    return True
                return BuyPrivates1870().offers(game, step.actors(game)[0]) or bool(self.unused() - {BRIDGE})
            case DestinationStation():
                return True
        return super().asks(step, waits)

    def unused(self) -> set[str]:
        return {power.private for power in asking.unused_powers(self.game)}

    def could_buy_bridge(self) -> bool:
        game = self.game
        least, _ = game.edition.privates[BRIDGE].company_price or (0, 0)
        may_buy = BuyPrivates1870().allows(game, game.step.actors(game)[0], BuyPrivate(BRIDGE, least))
        return may_buy and "companies_may_buy_privates" in game.phase.flags

    def answer(self, step: Step) -> Action:
        action = super().answer(step)
        if isinstance(step, DestinationStation):
            action.type, action.choice = "choose", "Charter"
        return action

    def go_by(self, step: Step) -> None:
        """The site looks for connections as every turn begins, though only in the first can it find any."""
        game = self.game
        if isinstance(step, FindConnections):
            self.report(step.found(game))
        elif isinstance(step, PlaceHomes) and not isinstance(game.agenda[-2], FindConnections):
            self.report([])
        super().go_by(step)

    def report(self, connected: list[str]) -> None:
        if self.game.state.operating in self.game.companies:
            self.owed.append(
                Action("destination_connection", self.game.state.operating, "corporation", corporations=connected)
            )


class Reader1870(Site1870, Reader):
    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        options, has_laid = dict.fromkeys(record.options), False
        for action in actions:
            if (action.type, action.entity_type, action.company) == ("buy_company", "player", "MKT"):
                options[SHARE_FOLLOWS] = None
            elif action.type == "lay_tile" and action.entity == BRIDGE and has_laid:
                options[THIRD_TILE] = None
            if action.type in ("lay_tile", "destination_connection"):  # the second begins every turn
                has_laid = action.type == "lay_tile"
        return list(options)

    def owner(self, action: Action) -> Owner:
        """A redemption or a reissue is in the company's name, but is its president's move."""
        owner = super().owner(action)
        is_own_trade = action.type in ("buy_shares", "sell_shares") and action.entity_type == "corporation"
        return self.player_of(owner) if is_own_trade else owner

    def pays_debt(self, action: Action) -> bool:
        """The site does not look at whose name its test for connections is in, and an old record's may be stale."""
        if self.owed and action.type == self.owed[0].type == "destination_connection":
            action = replace(action, entity=self.owed[0].entity)
        return super().pays_debt(action)

    def take(self, action: Action) -> None:
        step = None if self.game.over else self.game.step
        if action.type == "destination_connection":
            self.object("The site does not look for connections there.")
        elif isinstance(step, Protection) and action.type == "pass" and self.owner(action) == step.player:
            self.make(action, LetFall(step.sale.company))
        elif isinstance(step, Protection) and action.type == "buy_shares" and action.shares:
            self.make(action, Protect(split_id(action.shares[0], "_")[0]))
        else:
            super().take(action)

    def translate(self, action: Action) -> Move:
        match action.type, action.entity_type:
            case "buy_shares", "corporation" if action.shares:
                holder = self.certificates.holder(action.shares[0])
                self.certificates.expect(action.shares[:1], holder if isinstance(holder, int) else "pool")
                return RedeemShare(str(action.entity), holder if isinstance(holder, int) else None)
            case "sell_shares", "corporation":
                return Reissue(str(action.entity))
            case "assign", _ if action.entity == "SCC":
                return PlaceCattle(action.target)
            case "assign", _:
                return PlacePort(action.target, Own.of(self.game).port is not None, str(action.entity))
            case "choose", _:
                return PlaceDestination(str(action.choice).lower())
        return super().translate(action)


class Writer1870(Site1870, Writer):
    def options(self) -> list[str]:
        return [name for name in super().options() if name not in (SHARE_FOLLOWS, THIRD_TILE)]

    def check_trade(self, private: str) -> None:
        if not Figures.of(self.game).share_follows_private:
            super().check_trade(private)

    def spell(self, player: int, move: Move) -> list[Action]:
        game, certificates = self.game, self.certificates
        assert isinstance(certificates, Certificates1870)
        match move:
            case Protect(name):
                return [
                    self.trade(player, "buy_shares", certificates.sold_last(name, game.find(Protection).sale.count))
                ]
            case LetFall():
                return [self.by(player, "pass")]
            case RedeemShare(name, holder):
                return [self.trade(name, "buy_shares", certificates.first(name, "pool" if holder is None else holder))]
            case Reissue(name):
                shares = certificates.first(name, "treasury", game.companies[name].treasury)
                return [self.trade(name, "sell_shares", shares)]
            case PlaceCattle(hex, using) | PlacePort(hex, _, using):
                at_once = isinstance(move, PlacePort) and move.closed and Own.of(game).port is None
                return [Action("assign", using, "company", target=hex, target_type="hex") for _ in range(1 + at_once)]
            case PlaceDestination(where):
                return [Action("choose", game.step.acts_for() or "", "corporation", choice=where.title())]
        return super().spell(player, move)

    def trade(self, owner: Owner, kind: str, shares: list[str]) -> Action:
        action = self.by(owner, kind)
        action.shares, action.percent = shares, 10 * len(shares)
        return action


READER, WRITER = Reader1870, Writer1870
