"""Reading the site's actions of 1856."""

from collections.abc import Sequence

from bot.exchange.reader import Reader
from bot.exchange.record import Action, Record
from bot.titles.t1856.records.site import LATE_INTEREST, Site1856
from engine.mechanics.borrowing import BorrowTrain
from engine.mechanics.loans import RepayLoans, TakeLoan
from engine.mechanics.mergers import RemoveStation
from engine.moves import Move
from engine.titles.t1856.cgr import JoinCGR, RemoveCGRStations, RepayOrMerge
from engine.titles.t1856.markers import BuyMarker, PlacePort


class Reader1856(Site1856, Reader):
    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        return [*record.options, LATE_INTEREST]

    def take(self, action: Action) -> None:
        step = None if self.game.over else self.game.step
        if action.type == "pass" and isinstance(step, RepayOrMerge):
            self.make(action, RepayLoans(self.game.companies[step.company].loans, with_cash=True))
        elif action.type == "destination_connection":
            self.object("The site does not test the destinations there.")
        else:
            super().take(action)

    def translate(self, action: Action) -> Move:
        if action.type in ("buy_train", "borrow_train") and action.train in self.trains.lent:
            self.trains.lent.remove(action.train)
            self.trains.resold = action.train
            del self.trains.by_id[action.train]
        match action.type:
            case "take_loan":
                return TakeLoan()
            case "payoff_loan":
                return RepayLoans()
            case "special_buy":
                return BuyMarker(action.description.removesuffix(" Token").lower())
            case "assign":
                return PlacePort(action.target, str(action.entity))
            case "merge":
                return JoinCGR()
            case "remove_token":
                hex, city = self.city(action)
                step = self.game.step
                is_doubled = isinstance(step, RemoveCGRStations) and step.doubled(self.game)
                return RemoveStation(hex, city if is_doubled else "")
            case "borrow_train":
                return BorrowTrain(self.trains.name(action.train))
        return super().translate(action)
