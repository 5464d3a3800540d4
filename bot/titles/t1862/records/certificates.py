"""Where each numbered certificate lies while a merger or a refinancing deals them anew."""

from bot.exchange.ledger import Certificates, Holder
from engine.events import Event, PresidentChanged
from engine.game import Game
from engine.state import SHARES
from engine.titles.t1862.events import HoldingHalved, Merged, MergerBegan, OptionSettled, Refinanced, RefinancingBegan


class Certificates1862(Certificates):
    def __init__(self, game: Game) -> None:
        self.halving = False
        super().__init__(game)

    def watch(self, event: Event) -> None:
        match event:
            case MergerBegan(name) | RefinancingBegan(name):
                self.halving = True
                self.move(name, "ipo", "pool", SHARES)
            case HoldingHalved():
                self.halved(event)
            case OptionSettled(_, name, kept=False):
                self.presidents[name] = self.president_of(self.game.companies[name])
                self.even_out(self.game.companies[name], latest=True)
            case Merged(name) | Refinanced(name):
                self.halving = False
                self.settle(self.game.companies[name])
            case PresidentChanged() if self.halving:
                pass
            case _:
                super().watch(event)

    def halved(self, event: HoldingHalved) -> None:
        """Change and returned shares come off the end of a pile; exchanged ones off its beginning."""
        company = self.game.companies[event.company]
        holder = event.holder if isinstance(event.holder, int) else "treasury"
        self.presidents[company.id] = self.president_of(company)
        self.move(company.id, "pool", holder, event.change, latest=True)
        self.move(company.id, holder, "pool", event.returned, latest=True)
        wanted = self.wanted(company)
        first = holder if isinstance(holder, int) else 0
        givers: list[Holder] = ["pool", *self.game.clockwise(first), "treasury"]
        for giver in givers:
            if giver != holder:
                self.move(company.id, giver, holder, len(self.pile(company.id, giver)) - wanted[giver, 1])

    def follow(self) -> None:
        if not self.halving:
            super().follow()
