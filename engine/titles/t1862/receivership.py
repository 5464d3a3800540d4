"""A company without a president. It is asked nothing: it runs, withholds, and buys a train when it can."""

from typing import cast

from engine.events import Skipped
from engine.game import Game
from engine.mechanics.receivership import Receivership
from engine.moves import BuyTrain, Run
from engine.rounds.running import RunTrains
from engine.state import Company
from engine.titles.t1862.prices import go_bankrupt
from engine.titles.t1862.state import TYPED_RECEIVER_RUNS, own

PREFERENCE = ("express", "freight", "local")


def caretaker(game: Game, company: Company) -> int:
    return cast(Receivership, game.shares).caretaker(company)


class RunTrains1862(RunTrains):
    def actors(self, game: Game) -> list[int]:
        return [caretaker(game, game.companies[self.company])]

    def waits(self, game: Game) -> bool:
        asked = game.companies[self.company].president is not None or TYPED_RECEIVER_RUNS in game.setup.options
        return asked and super().waits(game)

    def leave(self, game: Game, forced: bool) -> None:
        company = game.companies[self.company]
        if company.president is None and game.routes.can_run(company):
            self.apply(game, caretaker(game, company), Run(game.routes.best(company).routes))
        else:
            super().leave(game, forced)
            game.emit(Skipped(self.company, self.name, forced))


def buy_train_or_fail(game: Game, company: Company) -> None:
    permits = own(game).permits[company.id]
    for card in game.depot.on_sale()[:1]:
        forms = [form for kind in PREFERENCE if kind in permits for form in card.forms if form.kind == kind]
        form = next((form for form in forms if game.depot.has_room(company, form.name)), None)
        if form and company.cash >= card.price:
            game.depot.buy(company, BuyTrain(form.name, "bank", card.price))
    if not company.trains:
        go_bankrupt(game, company)
