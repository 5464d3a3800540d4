"""1870: price protection and connection runs, both of which come in other players' turns."""

from bot.moderator.standing.order import Order, Play
from bot.moderator.standing.words import companies_of
from bot.orders.scribe import Scribe
from engine.choices import example_of
from engine.game import Game
from engine.moves import Dividend, Move
from engine.titles.t1870.connections import ConnectionRun, DestinationStation, PlaceDestination
from engine.titles.t1870.parts import Own
from engine.titles.t1870.protection import LetFall, Protect, Protection


class Protecting(Order):
    company: str = ""  # or else any
    limit: int | None = None  # the most to spend on one sale

    @property
    def rank(self) -> int:  # type: ignore[override]
        """One that names the company comes before one for all."""
        return 1 if self.company else 2

    @property
    def subject(self) -> str:
        return f"protecting {self.company}"

    def text(self, game: Game) -> str:
        words = f"protect {self.company}".strip()
        if self.limit:
            return f"{words} up to {self.limit}"
        return f"always {words}" if self.limit is None else f"never {words}"

    def meaning(self, game: Game) -> str:
        does = "let the price fall"
        if self.limit is None:
            does = "buy the shares, whatever they cost"
        elif self.limit:
            does = f"buy the shares if they cost no more than {game.money(self.limit)}, and otherwise {does}"
        return f"Whenever you could protect a sale of {self.company or 'any company'}, I will {does}."

    def answer(self, game: Game, player: int) -> Play | None:
        step = game.step
        if not isinstance(step, Protection) or self.company not in ("", step.sale.company):
            return None
        if self.limit is None or step.cost(game) <= self.limit:
            return Play.of(game, player, Protect(step.sale.company))
        return Play.of(game, player, LetFall(step.sale.company))

    def is_done(self, game: Game, player: int) -> bool:
        return bool(self.company) and self.company not in companies_of(game, player)


class OnConnecting(Order):
    once = True

    company: str
    dividend: str
    where: str = "map"

    @property
    def subject(self) -> str:
        return f"connection of {self.company}"

    def text(self, game: Game) -> str:
        station = "" if self.where == "map" else "destination to charter, "
        return f"{self.company}: on connecting, {station}run best and {self.dividend}"

    def meaning(self, game: Game) -> str:
        does = f"put its destination station on the {self.where}, run its best routes and {self.dividend}"
        return f"When {self.company} connects, I will {does}."

    def answer(self, game: Game, player: int) -> Play | None:
        if Own.of(game).connecting != self.company:
            return None
        scribe = Scribe(game.copy(), player)
        while not scribe.turn_is_over:
            scribe.play(self.move(scribe.game, player))
        return Play.written_by(scribe)

    def move(self, game: Game, player: int) -> Move:
        if isinstance(game.step, DestinationStation):
            return PlaceDestination(self.where)
        if isinstance(game.step, ConnectionRun):
            return example_of(next(game.step.choices(game, player)))
        return Dividend(self.dividend)

    def is_done(self, game: Game, player: int) -> bool:
        own = Own.of(game)
        has_run = self.company in own.connected and own.connecting != self.company
        return has_run or self.company not in companies_of(game, player)
