"""The stock round, and the fines that follow it for charters that have not floated."""

from collections.abc import Iterable, Iterator

from engine.choices import Choice, Form
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import PlayerStep, Task
from engine.moves import Move, Par, SellShares
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Player
from engine.titles.t1862.events import Fined, FineSettled
from engine.titles.t1862.moves import ParWithStations
from engine.titles.t1862.state import figures, own


class StockRound1862(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1862(player)


class StockTurn1862(StockTurn):
    def duty(self, game: Game, player: int) -> str | None:
        return None if own(game).lner else super().duty(game, player)

    def choices(self, game: Game, player: int) -> Iterator[Choice]:
        start = None
        for choice in super().choices(game, player):
            if start is None and isinstance(choice, Par):
                start = choice
            yield choice
        if start:
            example = ParWithStations(start.company, start.price, figures(game).unchartered_stations.min)
            yield Form(ParWithStations, lambda: example)

    def check(self, game: Game, player: int, move: Move) -> None:
        super().check(game, player, move)
        offer = figures(game).unchartered_stations
        if isinstance(move, ParWithStations) and not offer.min <= move.stations <= offer.max:
            raise IllegalMove(f"A company without a charter buys {offer.min} to {offer.max} stations.")

    def apply(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, ParWithStations):
            own(game).planned[move.company] = player, move.stations
        super().apply(game, player, move)


def fine_for(game: Game, company: Company) -> int:
    return figures(game).missed_charter_fine_times_par * (company.par or 0)


class Fines(Task):
    first: int  # who began the stock round

    def run(self, game: Game) -> None:
        debts = []
        for player in game.clockwise(self.first):
            missed = [game.companies[name] for name, winner in own(game).obligations.items() if winner == player]
            if owed := sum(self.fine(game, game.players[player], company) for company in missed):
                debts.append(RaiseFine(player, owed))
        game.push(*debts)

    def fine(self, game: Game, player: Player, company: Company) -> int:
        """Take it from cash, and then from the failed company's certificates. Returns what is still owed."""
        fine, credit = fine_for(game, company), 0
        block = game.shares.president_shares(company) if company.president == player.id else 0
        for size in [1] * (player.shares.get(company.id, 0) - block) + [block]:
            if player.cash + credit < fine:
                credit += size * ((company.par or 0) // 2)
        paid = min(fine - credit, player.cash)
        game.pay(player, game.bank, paid)
        game.emit(Fined(player.id, company.id, fine, credit, fine - credit - paid))
        game.shares.close(company)
        return fine - credit - paid


class RaiseFine(PlayerStep):
    """Shares are sold until the fine is paid. What cannot be raised is forgiven."""

    name = "forced sale"
    takes = (SellShares,)

    owed: int

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} still owes {game.money(self.owed)} in fines, and must sell shares to pay it."

    def waits(self, game: Game) -> bool:
        return self.owed > 0 and super().waits(game)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return game.shares.sales(game.players[player])

    def check(self, game: Game, player: int, move: SellShares) -> None:
        game.shares.check_selling(game.players[player], move)

    def apply(self, game: Game, player: int, move: SellShares) -> None:
        debtor = game.players[player]
        game.shares.make_sale(debtor, move)
        paid = min(self.owed, debtor.cash)
        self.owed -= paid
        game.pay(debtor, game.bank, paid)
        game.emit(FineSettled(player, paid))

    def leave(self, game: Game, forced: bool) -> None:
        if self.owed:
            game.emit(FineSettled(self.player, 0, self.owed))
