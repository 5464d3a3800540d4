"""The draft: each item has a fixed price, and a turn buys any one of them."""

from engine.events import Passed
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.mechanics.drafting import PicksPrivate
from engine.moves import BuyPrivate
from engine.titles.t1847ae.parts import WORKS


class Draft(Task):
    kind = "auction"

    coming: list[int]  # the turns that are settled; after them, turns go left
    passed: list[int] = []  # those whose latest turn was a pass

    def run(self, game: Game) -> None:
        if not game.privates.unsold() or len(self.passed) == len(game.players):
            game.state.priority = self.coming[0]
            return
        player = self.coming.pop(0)
        if not self.coming:
            self.coming.append(game.left_of(player))
        self.passed = [other for other in self.passed if other != player]
        game.state.turn += 1
        game.push(DraftTurn(player), self)


class DraftTurn(PlayerStep, PicksPrivate):
    name = "draft turn"
    kind = "auction"

    def apply(self, game: Game, player: int, move: BuyPrivate) -> None:
        game.finish(self)
        buyer, card = game.players[player], game.edition.privates[move.private]
        game.privates.buy(player, card.id, card.price)
        for name in ["L", "L"] if card.id == "PLP" else filter(None, [card.share]):
            company = game.companies[name]
            game.pay(game.bank, company, game.shares.cost(company, "ipo"))
            game.shares.give(buyer, company, "ipo", card.id)
        if name := WORKS if card.id == "LFKC" else card.presidency:
            company = game.companies[name]
            game.shares.start(buyer, company, game.shares.pars(company)[0], free=True)
        if card.id in ("PLP", "LFKC"):
            game.privates.close(card.id)

    def leave(self, game: Game, forced: bool) -> None:
        game.find(Draft).passed.append(self.player)
        game.emit(Passed(self.player, forced))
