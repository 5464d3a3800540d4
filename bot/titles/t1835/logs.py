"""Reading Rails's logs of 1835."""

from typing import ClassVar

from bot.exchange.rails.log import Line
from bot.exchange.rails.reader import LogReader
from engine.mechanics.nationalising import Nationalise
from engine.moves import Move, SellShares
from engine.titles.t1835.board import UNCONNECTED
from engine.titles.t1835.packet import BuyItem
from engine.titles.t1835.parts import Figures, Own
from engine.titles.t1835.prussian import ExchangePapers, FormPrussian
from engine.titles.t1835.shares import TakeSmall


class LogReader1835(LogReader):
    turn: ClassVar = LogReader.turn | {"private_track": "track"}
    irregular: ClassVar = {"unconnected": UNCONNECTED}

    def translate(self, line: Line) -> Move:
        deed, game = line.action, self.game
        match deed.type:
            case "bid":
                return BuyItem(deed.company or deed.minor or deed.corporation)
            case "choose":
                return FormPrussian(deed.choice == "form")
            case "exchange":
                order = {paper: at for at, paper in enumerate(Figures.of(game).papers)}
                return ExchangePapers(tuple(sorted(deed.items, key=lambda paper: order.get(paper, 0))))
            case "buy_shares" if deed.from_seat:
                company = game.company(deed.corporation)
                return Nationalise(company.id, deed.from_seat - 1, game.shares.exactly(company, deed.percent))
        move = super().translate(line)
        return self.as_held(line, move) if isinstance(move, SellShares) and line.swap else move

    def as_held(self, line: Line, sale: SellShares) -> SellShares:
        """The log has what reaches the pool, which may be what the new president gave."""
        held = self.game.shares.large(self.game.companies[sale.company], line.actor.seat - 1)
        return SellShares(sale.company, sale.count, sale.large[: len(held)])

    def make(self, line: Line, move: Move) -> None:
        super().make(line, move)
        if len(line.swap) > 1 and (swap := Own.of(self.game).swaps.get(line.action.corporation)):
            self.play(swap.former, TakeSmall(line.action.corporation))


READER = LogReader1835
