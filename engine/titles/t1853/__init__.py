"""1853, by Francis Tresham, with Lou Jerkich's variants. A reconstruction: components.toml lists what is assumed."""

from typing import Any, ClassVar

from engine.events import DividendPaid, Event, ShareBought, SharesSold, StationPlaced, TileLaid, TrainBought, TrainsRan
from engine.game import Game
from engine.game.step import Step
from engine.rounds.building import PlaceStations
from engine.rounds.operating import OperatingRound
from engine.rounds.running import RunTrains
from engine.state import Company, Purse, Round
from engine.title import OPEN_MONEY, Title
from engine.titles.t1853.building import Stations1853, SubsidyPaid, Track1853
from engine.titles.t1853.contracts import Contract, ContractBids, redeem_bonds
from engine.titles.t1853.dealing import DealingRound, DrawnCard, shuffled_deck
from engine.titles.t1853.operating import BeginTrack, BuyTrains1853, PayDividend1853, repay_debts
from engine.titles.t1853.parts import Figures, Own, bond_of, figures, own
from engine.titles.t1853.port import BuilderPaid, open_homes
from engine.titles.t1853.routes import Routes1853
from engine.titles.t1853.shares import Market1853, Shares1853
from engine.titles.t1853.stock import EndOfSet, StockRound1853

IDLE_CYCLES = 3  # in a row, which end the game


class Title1853(Title):
    figures = Figures
    own = Own
    ten_shares = True
    settled = ("sell_in_first_round", "must_own_train", "bankruptcy", "upgrade_reach", "half_dividend")
    plays: ClassVar = {
        "sell_in_first_round": ("opening_shares_only",),
        "presidency_in_pool": ("by_sale", "no"),
        "presidency_tie": ("longest_holder", "next_clockwise"),
        "starting_price": ("fixed",),
        "home_station_on_float": (True,),
        "extra_tile_lays": ("some_companies",),
        "price_rise_on_dividend": ("always", "by_multiple"),
        "forced_train_choice": ("any",),
        "bankruptcy": ("impossible",),
        "station_reach": ("any_route",),
        **OPEN_MONEY,
    }
    powers = ()
    market = Market1853
    shares = Shares1853
    track = Track1853
    stations = Stations1853
    routes = Routes1853
    stock_round = StockRound1853

    def cashier(self, game: Game) -> Purse:
        """Companies deal in credits, of which there is no end."""
        return game.state.purses["credits"]

    def set_up(self, game: Game) -> None:
        assert isinstance(game.shares, Shares1853)
        game.state.purses["credits"] = Purse()
        if figures(game).frozen:
            self._share_out(game, game.companies[figures(game).frozen])
        if not figures(game).deck_shares:
            game.begin(Round("Contracts"), ContractBids())
            return
        own(game).named = list(game.companies)
        for company in game.companies.values():
            game.shares.open(company)
        game.begin(Round("Dealing"), DealingRound(game.state.priority, shuffled_deck(game)))

    def _share_out(self, game: Game, company: Company) -> None:
        """The North Western Railway variant: everyone buys one share, and then there is no trade in it."""
        assert isinstance(game.shares, Shares1853)
        game.shares.open(company)
        own(game).named.append(company.id)
        for player in game.players:
            game.shares.buy(player, company, "ipo")
        if not company.floated:
            game.shares.float(company)
        own(game).frozen = company.id

    def next_round(self, game: Game) -> None:
        last = game.state.round
        if last.kind == "Dealing":
            self.begin_operating(game, Round("OR", 1, 1, game.phase.operating_rounds))
        elif own(game).extra_round:
            own(game).extra_round = False
            game.begin(Round("OR", last.number, last.part + 1, last.part + 1), OperatingRound())
        else:
            super().next_round(game)

    def begin_stock(self, game: Game, number: int) -> None:
        assert isinstance(game.shares, Shares1853)
        state = own(game)
        if state.idle_cycles >= IDLE_CYCLES:
            game.end("stalled")
            return
        state.idle_cycles += 1
        state.fire_sale = number > 1 and not any(c.floated and c.id != state.frozen for c in game.companies.values())
        if game.depot.has_sold(figures(game).frozen_until_train) and state.frozen:
            state.frozen, state.fire_sale = "", False
        super().begin_stock(game, number)
        game.shares.open_next()

    def begin_operating(self, game: Game, round: Round) -> None:
        steps: list[Step] = [OperatingRound()]
        if round.part == round.parts:
            steps.append(EndOfSet())
        game.begin(round, *steps)

    def turn(self, game: Game, company: Company) -> list[Step]:
        return [step(company.id) for step in (BeginTrack, PlaceStations, RunTrains, PayDividend1853, BuyTrains1853)]

    def react(self, game: Game, event: Event) -> None:
        paid_out = isinstance(event, DividendPaid) and event.per_share > 0
        if paid_out or isinstance(event, TileLaid | TrainBought | ShareBought | SharesSold):
            own(game).idle_cycles = 0
        if isinstance(event, TileLaid):
            redeem_bonds(game)
        if isinstance(event, TileLaid | StationPlaced):
            open_homes(game)
        if isinstance(event, SubsidyPaid | BuilderPaid | TrainsRan | DividendPaid):
            repay_debts(game)

    def hide(self, game: Game, player: int | None) -> None:
        for step in game.agenda:
            if isinstance(step, ContractBids):
                step.bids = {bidder: bid if bidder == player else Contract((), 0) for bidder, bid in step.bids.items()}
            elif isinstance(step, DealingRound):
                step.deck = [""] * len(step.deck)
            elif isinstance(step, DrawnCard) and step.player != player:
                step.card = ""

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        for player, hexes in own(game).contracts.items():
            bond = game.state.purses[bond_of(player)].cash
            summary["players"][str(player + 1)] |= {"contract": list(hexes), "bond": bond}
        for name, shown in summary["companies"].items():
            company = game.companies[name]
            manager = game.shares.runs(company) if company.president is None else None
            shown |= {"manager": None if manager is None else str(manager + 1), "debt": own(game).debts.get(name, 0)}
            if builder := own(game).builders.get(name):
                shown["builder"] = builder
        for step in game.agenda:
            if isinstance(step, DealingRound):
                summary |= {"deck": len(step.deck), "available": list(step.available)}


TITLE = Title1853()
