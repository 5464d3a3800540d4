"""When the site asks in 1841, and in whose name."""

from functools import cached_property

from bot.exchange.record import Action
from bot.exchange.site import Site
from bot.titles.t1841.records.certificates import Certificates1841
from bot.titles.t1841.records.slots import Slots
from engine.events import Event
from engine.game.step import Step
from engine.moves import BuyShare
from engine.rounds.building import PlaceStations
from engine.rounds.running import RunTrains
from engine.state import Company, Holder, Owner
from engine.titles.t1841.auction import PutUp, Raise
from engine.titles.t1841.bases import permitted_hexes
from engine.titles.t1841.borders import reach_within_borders
from engine.titles.t1841.forming import HolderStep, ShareOffer
from engine.titles.t1841.investing import Invest
from engine.titles.t1841.merging import ProposeMerger, Taking, why_not_merge
from engine.titles.t1841.parts import PRESIDENTS, free_majors, is_historical, is_unified
from engine.titles.t1841.secession import OfferAgain
from engine.titles.t1841.stations import BuyFirstStations, BuyMoreStations, BuysStations, PlaceBase, StationTrade
from engine.titles.t1841.stock import StockTurn1841
from engine.titles.t1841.track import MarkOffBoards

ALWAYS_THERE = ("first_base_serves", "loop_upgrades")  # options of ours, by which the site always plays
TAKINGS: dict[str, Taking] = {"pres": "presidency", "no": "share", "full": "share", "cash": "cash"}


class Site1841(Site):
    certificates_kind = Certificates1841

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.game)

    def watch(self, event: Event) -> None:
        super().watch(event)
        self.slots.watch(event)

    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case PutUp() | Raise() | MarkOffBoards() | BuyFirstStations():
                return True
            case BuyMoreStations(name):
                return any(count and cost <= game.companies[name].cash for count, cost in step.costs(game).items())
            case StockTurn1841(player) if not step.bought:
                return self.could_trade_with_player(player) or self.could_deal(step, player)
            case StockTurn1841():
                return waits
            case _ if not step.actors(game):
                return False
            case Invest() if not step.bought:
                return self.could_deal(step, step.actors(game)[0])
            case PlaceBase(name):
                return any(permitted_hexes(game, game.companies[name]))
            case PlaceStations(name):
                return waits or self.reaches_kept_city(game.companies[name])
            case RunTrains(name):
                return bool(game.companies[name].trains) and game.routes.has_route(game.companies[name])
            case StationTrade(name) if not step.bought:
                return bool(game.companies[name].unplaced) and game.companies[name].cash > 0
            case ProposeMerger(name):
                return not why_not_merge(game, game.companies[name]) and bool(free_majors(game))
        return super().asks(step, waits)

    def could_trade_with_player(self, player: int) -> bool:
        game = self.game
        if not game.rules.privates_between_players or game.players[player].cash < 1:
            return False
        return any(other.shares or game.privates.of(other.id) for other in game.players if other.id != player)

    def could_deal(self, step: Step, player: int) -> bool:
        game = self.game
        for choice in step.choices(game, player):
            if not isinstance(choice, BuyShare) or choice.source != "treasury":
                return True
            if not self.is_overlooked(game.companies[choice.company]):
                return True
        return self.seems_able_to_start(step.trader(game, player))

    def is_overlooked(self, company: Company) -> bool:
        """It judges a treasury by its smallest certificate of any company, and holdings are not for sale."""
        for name, count in company.shares.items():
            held = self.game.companies[name]
            has_single = held.president != company.id or count > PRESIDENTS
            if has_single and held.unit < company.unit:
                return True
        return False

    def seems_able_to_start(self, founder: Holder) -> bool:
        """It does not look for a free city, and from phase 4 it asks for the price of only one share."""
        game = self.game
        least = min(game.edition.pars) * (1 if is_unified(game) else PRESIDENTS)
        if "ordinary_companies_may_start" not in game.phase.flags or founder.cash < least:
            return False
        if game.shares.certificates(founder) >= game.shares.limit_for(founder):
            return False
        return any(not (company.started or is_historical(game, company)) for company in game.companies.values())

    def reaches_kept_city(self, company: Company) -> bool:
        """It does not mind that Firenze is kept for SFMA."""
        game = self.game
        kept = {home.hex for home in game.state.homes if not home.city}
        if not (company.unplaced and kept):
            return False
        return any(hex in kept for hex, _ in reach_within_borders(game, company).stops)

    def actor(self, step: Step) -> Owner:
        if isinstance(step, HolderStep):
            return step.acts_for() or step.player
        return super().actor(step)

    def answer(self, step: Step) -> Action:
        action = super().answer(step)
        match step:
            case MarkOffBoards():
                action.type, action.hexes = "destination_connection", step.newly_reached(self.game)
            case BuysStations():
                action.type, action.choice = "choose", min(step.costs(self.game))
            case ShareOffer():
                action.type, action.choice = "choose", "no"
            case OfferAgain():
                action.type, action.choice = "choose", "n"
        return action
