"""When the site asks although there is nothing to choose, and when it decides without asking."""

from bot.exchange.site import Site
from bot.titles.t1862.records.certificates import Certificates1862
from engine.choices import kind_of
from engine.events import CompanyStarted, DroppedOut, Event, Passed, ShareBought, Skipped
from engine.game import Game
from engine.moves import BuyTrain, Move, Redeem, SellShares
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Owner
from engine.titles.t1862.depot import kind_of as kind_of_train
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.moves import Refinance
from engine.titles.t1862.parliament import WINNERS_SHARES, reserve
from engine.titles.t1862.receivership import RunTrains1862
from engine.titles.t1862.state import own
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


def remedies(game: Game) -> list[Move]:
    """If the game waits for a company to find the money for a train: the ways, the site's favourite first."""
    return game.step.remedies(game) if not game.over and isinstance(game.step, BuyTrains1862) else []


def remedy_is_silent(game: Game) -> bool:
    """Whether the site uses the one remedy without asking."""
    return len(remedies(game)) == 1 and BuyTrain not in map(kind_of, game.choices(game.decisions[0].player))


class Site1862(Site):
    certificates: Certificates1862

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.certificates = Certificates1862(game)
        self.no_redemption_in = 0  # a turn in which the site does not ask about one

    def site_asks(self, owner: Owner, for_run: bool = False) -> None:
        """It waits for a pass, or for an empty run, where we have gone on."""
        self.unasked.append(owner)

    def play(self, player: int, move: Move) -> list[Event]:
        if isinstance(move, SellShares) and not self.game.over and isinstance(self.game.step, StockTurn):
            self.game.judge(player, move)
            after = self.game.copy()
            after.step.apply(after, player, move)
            if not after.step.waits(after) and seems_able_to_buy(after, player):
                self.site_asks(player)
        silent = isinstance(move, Refinance) and remedy_is_silent(self.game)
        events = super().play(player, move)
        # If that has to wait for an option, the site looks for a share to redeem before the capital has come.
        waits = silent and not self.game.over and isinstance(self.game.step, OptionShare)
        if waits and not self.game.find(RedeemShare).allows(self.game, player, Redeem(1)):
            self.no_redemption_in = self.game.state.turn
        return events

    def redemption_is_unasked(self) -> bool:
        game = self.game
        return self.no_redemption_in == game.state.turn and not game.over and isinstance(game.step, RedeemShare)

    def watch(self, event: Event) -> None:
        self.certificates.watch(event)
        game = self.game
        match event:
            case Passed(player, True) if game.state.round.kind == "SR" and seems_able_to_buy(game, player):
                self.site_asks(player)
            case CompanyStarted(int(player), name) | ShareBought(int(player), name) if game.state.round.kind == "PR":
                winner, par = game.players[player], game.companies[name].par or 0
                full = game.shares.certificates(winner) >= game.shares.certificate_limit()
                if full and winner.shares[name] < WINNERS_SHARES and winner.cash >= par:
                    self.site_asks(player)
            case Skipped(name, RunTrains1862.name, True):
                company, permits = game.companies[name], own(game).permits[name]
                permitted = any(kind_of_train(game, train.name) in permits for train in company.trains)
                if permitted and game.routes.has_route(company):
                    self.site_asks(name, for_run=True)
            case Skipped(name, _, True) if game.companies[name].president is not None:
                self.site_asks(name)
            case _:
                super().watch(event)

    def would_ask(self, event: Passed | DroppedOut | Skipped) -> bool:
        return False
