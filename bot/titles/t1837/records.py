"""How 18xx.games records a game of 1837."""

from bot.exchange import asking
from bot.exchange.ledger import Certificates, Holder, split_id
from bot.exchange.reader import Reader
from bot.exchange.record import Action, RecordedRoute
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.events import Event, RoundBegan, ShareBought
from engine.game.step import Step
from engine.moves import Bankrupt, Bid, Move, Pass, Route
from engine.rounds.stock import StockTurn
from engine.state import Company, Owner, Train
from engine.titles.t1837.auction import OpenBidding, OpeningAuction, unsold
from engine.titles.t1837.building import PlaceStations1837
from engine.titles.t1837.joining import Invitation
from engine.titles.t1837.parts import (
    BuyLeftover,
    Figures,
    ItalyLeft,
    Join,
    Joined,
    StayOut,
    Surrender,
    feeders,
    is_coal,
)
from engine.titles.t1837.stock import leftovers
from engine.titles.t1837.trains import BuyTrains1837, fee, trains_are_traded

HALF = "_share"
CITY_NUMBERS = {"427": (0, 2, 4, 6, 8, 10), "436": (0, 2, 4, 8)}  # of Vienna's tiles


class Certificates1837(Certificates):
    """A national's president's certificate is the first to be sold."""

    def president_of(self, company: Company) -> Holder:
        return "ipo" if company.president is None and not company.floated else super().president_of(company)

    def first(self, company: str, holder: Holder, many: int = 1, size: int = 1) -> list[str]:
        if holder == "ipo" == self.presidents[company]:
            return [f"{company}_0"]
        return super().first(company, holder, many, size)

    def deal(self, company: Company) -> None:
        super().deal(company)
        self.piles[company.id].get("reserved", []).sort()

    def watch(self, event: Event) -> None:
        if isinstance(event, ShareBought) and event.source == "ipo" == self.presidents[event.company]:
            self.presidents[event.company] = event.player
        else:
            super().watch(event)


class Site1837(Site):
    certificates_kind = Certificates1837
    just_joined = ""  # a national that a minor has joined late in this exchange: the site then skips its next minor

    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case OpenBidding():
                return waits or game.find(OpeningAuction).passes == len(game.players) - 1
            case Invitation(name):
                return Figures.of(game).small[name].joins != self.just_joined
            case BuyTrains1837(name) if not waits:
                return self.could_buy_train(game.companies[name])
            case PlaceStations1837(name):
                members = sum(small.joins == name for small in Figures.of(game).small.values())
                return name not in Figures.of(game).nationals or members - len(feeders(game, name)) > 1
            case StockTurn(player) if not (waits or step.bought or leftovers(game)):
                return self.could_start(player)
        return super().asks(step, waits)

    def could_start(self, player: int) -> bool:
        """It looks at the lowest par, even where two majors have taken that."""
        game, holder = self.game, self.game.players[player]
        has_room = game.shares.certificates(holder) < game.shares.limit_for(holder)
        majors = (company for company in game.companies.values() if not (company.minor or company.started))
        return has_room and holder.cash >= 2 * min(game.edition.pars) and any(majors)

    def could_buy_train(self, company: Company) -> bool:
        """It looks at room and money, and not at whether a coal company may have the train."""
        game, cheapest = self.game, self.game.depot.cheapest() or 0
        if not asking.has_room(game, company):
            least = 1 if trains_are_traded(game) else cheapest
            return any(fee(game, train.name) + least <= company.cash for train in company.trains)
        return cheapest <= company.cash or (trains_are_traded(game) and asking.could_buy_used_train(game, company))

    def unasked_move(self, step: Step) -> Move:
        return step.declining() or super().unasked_move(step)

    def answer(self, step: Step) -> Action:
        action = super().answer(step)
        if isinstance(step, Invitation):
            action.type, action.choice = "choose", "Exchange"
        return action

    def by(self, owner: Owner, kind: str) -> Action:
        action = super().by(owner, kind)
        if action.entity_type == "minor":
            action.entity_type = "corporation"
        return action

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, RoundBegan):
            self.just_joined = ""
        elif isinstance(event, Joined) and self.move == Join(event.small) and not is_coal(self.game, event.small):
            self.just_joined = event.company
        elif isinstance(event, ItalyLeft):
            bozen = Figures.of(self.game).bozen
            self.tiles.lay("lost", self.tiles.id_on(bozen.hex))
            self.tiles.lay(bozen.hex, f"{bozen.tile}-0")


class Reader1837(Site1837, Reader):
    def owner(self, action: Action) -> Owner:
        """A mountain railway builds for the company whose turn it is."""
        if action.entity_type == "company" and self.game.state.operating:
            return self.game.state.operating
        return super().owner(action)

    def is_used_next(self) -> bool:
        """A minor that the site has skipped may well be the next to operate."""
        if not super().is_used_next():
            return False
        return self.actions[self.n].type == "choose" or not isinstance(self.game.step, Invitation)

    def trades_private(self, action: Action) -> bool:
        return False

    def city(self, action: Action) -> tuple[str, str]:
        """A printed hex may have any copy number."""
        (copy, number), tile = split_id(action.city, "-"), action.city.partition("-")[0]
        if number in CITY_NUMBERS.get(tile, ()):
            number = CITY_NUMBERS[tile].index(number)
        return tile if tile in self.game.edition.grid.hexes else self.tiles.hex_of(copy), f"c{number}"

    def translate(self, action: Action) -> Move:
        match action.type:
            case "buy_company":
                return BuyLeftover(action.company.removesuffix(HALF))
            case "choose" if action.choice in ("Exchange", "form", "fold_in"):
                return Join(str(action.entity))
            case "choose" if action.choice in ("Decline", "decline"):
                return StayOut(str(action.entity))
            case "scrap_train":
                return Surrender(self.trains.name(action.train))
        return super().translate(action)

    def make(self, action: Action, move: Move) -> list[Event]:
        events = super().make(action, move)
        if isinstance(move, Surrender):
            self.trains.moved(action.train, self.game.state.train_pool[-1])
        return events


class Writer1837(Site1837, Writer):
    def city(self, hex: str, city: str) -> str:
        numbers = CITY_NUMBERS.get(self.game.board.face(hex).tile.id)
        return super().city(hex, f"c{numbers[int(city[1:])]}" if numbers else city)

    def route(self, route: Route, unused: list[Train]) -> RecordedRoute:
        """The track between a tile's two cities is a leg of one hex."""
        recorded = super().route(route, unused)
        recorded.connections = [leg[:1] if leg[1:] == leg[:1] else leg for leg in recorded.connections]
        return recorded

    def spell(self, player: int, move: Move) -> list[Action]:
        game, step = self.game, self.game.step
        action = self.by(self.actor(step), "choose")
        match move:
            case Bid(item, amount):
                action.type, action.company, action.price = "bid", item, amount
            case BuyLeftover(item):
                action.type, action.price = "buy_company", leftovers(game)[item]
                action.company = item if item in unsold(game) else item + HALF
            case Join(name) if is_coal(game, name):
                action.choice = "Exchange"
            case Join():
                action.choice = "form" if game.find(Invitation).founds(game) else "fold_in"
            case StayOut(name):
                action.choice = "Decline" if is_coal(game, name) else "decline"
            case Surrender(train):
                action.type, action.train = "scrap_train", self.train_id(str(action.entity), train)
            case Bankrupt():
                self.refuse("it cannot play on after a bankruptcy in 1837")
            case Pass() if isinstance(step, BuyTrains1837) and step.surrendered:
                del self.actions[-1], self.causes[-1]  # the site never hears of a surrender that lapses
                action.type = "pass"
            case _:
                return super().spell(player, move)
        return [action]


READER, WRITER = Reader1837, Writer1837
