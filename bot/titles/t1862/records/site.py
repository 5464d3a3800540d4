"""When the site asks although there is nothing to choose, and when it decides without asking."""

from bot.exchange.site import Site
from bot.titles.t1862.records.certificates import Certificates1862
from engine.choices import kind_of
from engine.events import Event, PhaseBegan, StationPlaced, StationRemoved, TileLaid
from engine.game import Game
from engine.game.step import Step
from engine.moves import BuyTrain, Move, Redeem
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Station, Train
from engine.titles.t1862.depot import used_price
from engine.titles.t1862.events import CompanyBankrupt, MergerBegan
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.mergers import ProposeAcquisition, ProposeMerger
from engine.titles.t1862.moves import Refinance
from engine.titles.t1862.parliament import WINNERS_SHARES, CharterShares, reserve
from engine.titles.t1862.receivership import RunTrains1862
from engine.titles.t1862.state import own
from engine.titles.t1862.stations import LONDON, PlaceStations1862, has_link
from engine.titles.t1862.trains import BuyTrains1862, RedeemShare

LONDON_CITIES = {"B15": 3, "D15": 4}  # the site's numbers for them


def seems_able_to_buy(game: Game, player: int) -> bool:
    """The site counts companies that cannot be started yet, and a president's certificate alone in the pool."""
    holder, sold = game.players[player], game.find(StockRound).sold
    if game.shares.certificates(holder) >= game.shares.certificate_limit():
        return False
    for company in game.companies.values():
        if not company.started and holder.cash >= reserve(game, company.id):
            return True
        price = game.shares.president_shares(company) * game.market.price(company)
        if company.started and company.president is None and holder.cash >= price and (player, company.id) not in sold:
            return True
    return False


def seems_able_to_link(game: Game, name: str) -> bool:
    """The site does not look at whether London has a space left."""
    if not game.companies[name].unplaced or has_link(game, name):
        return False
    return any(game.board.stop(spot).area == LONDON for spot in game.board.reach(name).stops)


def remedies(game: Game) -> list[Move]:
    """If the game waits for a company to find the money for a train: the ways, the site's favourite first."""
    return game.step.remedies(game) if not game.over and isinstance(game.step, BuyTrains1862) else []


def remedy_is_silent(game: Game) -> bool:
    """Whether there is one remedy, and no train to buy instead."""
    return len(remedies(game)) == 1 and BuyTrain not in map(kind_of, game.choices(game.decisions[0].player))


def has_rusted(game: Game, train: Train) -> bool:
    rusts_on = game.depot.card(train.name).rusts_on
    return not train.warranties and game.depot.has_sold(rusts_on)


class Site1862(Site):
    certificates_kind = Certificates1862

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.no_redemption_in = 0  # a turn in which the site does not ask about one
        self.merged_in = 0  # the last turn that began with a merger
        self.ghosts: list[tuple[str, Train]] = []  # trains that the site still offers of companies bankrupted at 0
        self.spaces: dict[str, list[Station | None]] = {}  # of the city on each hex

    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case StockTurn(player) if not step.bought and seems_able_to_buy(game, player):
                return True
            case CharterShares(player, name):
                winner = game.players[player]
                return winner.shares[name] < WINNERS_SHARES and winner.cash >= (game.companies[name].par or 0)
            case ProposeMerger():
                return bool(step.actors(game))
            case PlaceStations1862(name, may_link=True) if step.actors(game) and seems_able_to_link(game, name):
                return True
            case RunTrains1862(name) if game.companies[name].president is None and self.merged_in == game.state.turn:
                return False  # its merger has left it in receivership
            case BuyTrains1862(name):
                has_choice = waits and not remedy_is_silent(game)
                return has_choice or self.is_offered_a_ghost(game.companies[name])
            case RedeemShare() if self.no_redemption_in == game.state.turn:
                return False
        return super().asks(step, waits)

    def is_offered_a_ghost(self, company: Company) -> bool:
        game = self.game
        if own(game).lner or company.president is None:
            return False
        for name, train in self.ghosts:
            seller = game.companies[name]
            will_sell = seller is not company and not (seller.started and seller.president is None)
            if will_sell and game.depot.has_room(company, train.name) and used_price(game, train.name) <= company.cash:
                return True
        return False

    def unasked_move(self, step: Step) -> Move:
        return next(iter(remedies(self.game)), super().unasked_move(step))

    def play(self, player: int, move: Move) -> list[Event]:
        game = self.game
        silent = isinstance(move, Refinance) and self.is_ahead()
        events = super().play(player, move)
        # If that has to wait for an option, the site looks for a share to redeem before the capital has come.
        waits = silent and not game.over and isinstance(game.step, OptionShare)
        if waits and not game.find(RedeemShare).allows(game, player, Redeem(1)):
            self.no_redemption_in = game.state.turn
        return events

    def watch(self, event: Event) -> None:
        super().watch(event)
        game = self.game
        match event:
            case MergerBegan() if any(isinstance(step, ProposeAcquisition) for step in game.agenda):
                self.merged_in = game.state.turn
            case CompanyBankrupt(name):
                self.ghosts += ((name, train) for train in game.companies[name].trains)
            case PhaseBegan():
                self.ghosts = [(name, train) for name, train in self.ghosts if not has_rusted(game, train)]
            case StationPlaced(_, hex) | StationRemoved(_, hex):
                self.fill_spaces(hex)
            case TileLaid(_, hex) if hex in self.spaces:
                self.spaces[hex] = [station for station in self.spaces[hex] if station]

    def fill_spaces(self, hex: str) -> None:
        """A station takes the first free space, and leaves a gap."""
        here = [station for station in self.game.state.stations if station.hex == hex]
        spaces = [station if station in here else None for station in self.spaces.get(hex, ())]
        for station in here:
            if station in spaces:
                continue
            if None in spaces:
                spaces[spaces.index(None)] = station
            else:
                spaces.append(station)
        self.spaces[hex] = spaces

    def space_of(self, company: str, hex: str) -> int:
        return next(index for index, station in enumerate(self.spaces[hex]) if station and station.company == company)
