"""1870, by Bill Dixon: price protection, companies that redeem their shares, and connection runs."""

from typing import Any, ClassVar

from engine.events import CompanyStarted, Event, PhaseBegan, TileLaid
from engine.game import Game
from engine.game.step import Step
from engine.rounds.building import PlaceHomes, PlaceStations
from engine.rounds.operating import LastCall, ListedRound
from engine.rounds.running import RunTrains
from engine.state import Company
from engine.title import Title
from engine.titles.t1870.connections import FindConnections, PayDividend1870, take_slots
from engine.titles.t1870.markers import Cattle, Port
from engine.titles.t1870.parts import Figures, Own
from engine.titles.t1870.protection import BuyTrains1870, SettleSales
from engine.titles.t1870.river import BRIDGE, BridgeTile, BuyPrivates1870, LayTrack1870, Track1870
from engine.titles.t1870.routes import Routes1870
from engine.titles.t1870.shares import Market1870, Shares1870
from engine.titles.t1870.stock import StockRound1870


class Title1870(Title):
    figures = Figures
    own = Own
    ten_shares = True
    settled = ("bankruptcy",)
    plays: ClassVar = {"companies_buy_shares": ("own", "no")}
    phase_flags = ("markers_removed",)
    powers = (BuyPrivates1870(), BridgeTile(BRIDGE), Cattle("SCC"), Port("GSC", closes=True))
    market = Market1870
    shares = Shares1870
    track = Track1870
    routes = Routes1870
    stock_round = StockRound1870
    operating_round = ListedRound

    def turn(self, game: Game, company: Company) -> list[Step]:
        steps = LayTrack1870, PlaceStations, RunTrains, PayDividend1870, BuyTrains1870, LastCall
        turn: list[Step] = [*(step(company.id) for step in steps), SettleSales(), FindConnections()]
        if len(game.find(ListedRound).gone) == 1:
            turn.insert(0, FindConnections())
        return [PlaceHomes(company.id), *turn]

    def react(self, game: Game, event: Event) -> None:
        match event:
            case CompanyStarted(_, company):
                for private in list(game.state.privates):
                    if game.privates.presidency(private) == company:
                        game.privates.close(private)
            case TileLaid(_, hex):
                take_slots(game, hex)
            case PhaseBegan() if "markers_removed" in game.phase.flags:
                own = Own.of(game)
                own.cattle = own.port = None

    def describe(self, game: Game, summary: dict[str, Any]) -> None:
        own = Own.of(game)
        summary["certificate_limit"] = game.shares.certificate_limit()
        summary["pending_sales"] = [{"company": sale.company, "count": sale.count} for sale in own.unsettled]
        placed = {"cattle": own.cattle, "open_port" if own.port_is_open else "closed_port": own.port}
        summary["markers"] = {kind: {"company": at[0], "hex": at[1]} for kind, at in placed.items() if at}
        for name, found in summary["companies"].items():
            found["destination"], found["reissued"] = own.connected.get(name, "open"), name in own.reissued


TITLE = Title1870()
