"""What the computer player must know of 1862: permits, the fine for a charter, and the LNER."""

from bot.player import Hints
from bot.player.floating import can_float, free_cash, launches
from engine.game import Game
from engine.moves import Bid, BuyTrain, Move, Par
from engine.state import Company, Player
from engine.titles.t1862.depot import kind_of
from engine.titles.t1862.moves import OfferCharter, ParWithStations
from engine.titles.t1862.state import own
from engine.titles.t1862.stock import fine_for

FAIR_PAR = 68  # with less, a company cannot pay for both its stations and its trains


class Hints1862(Hints):
    last_phase_flag = "lner_forms_after_this_set"

    def considers(self, game: Game, seat: int, move: Move) -> bool:
        match move:
            case OfferCharter(company, bid) | Bid(company, bid):
                is_free = seat not in own(game).obligations.values()
                return is_free and can_float(game, Par(company, FAIR_PAR), free_cash(game, seat) - bid)
            case BuyTrain(train):
                return self.can_use(game, game.companies[game.step.acts_for() or ""], train)
        return not isinstance(move, ParWithStations)

    def can_use(self, game: Game, company: Company, train: str) -> bool:
        return kind_of(game, train) in own(game).permits.get(company.id, ())

    def prospects(self, game: Game, player: Player) -> float:
        owed = [name for name, winner in own(game).obligations.items() if winner == player.id]
        waiting = launches(game) if owed else {}
        return -sum(
            (1 - waiting[name].chance) * fine_for(game, game.companies[name]) for name in owed if name in waiting
        )


HINTS = Hints1862()
