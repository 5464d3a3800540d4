"""1862: Parliament, charters that are owed, option shares, and the stations of a company that floats."""

from bot.moderator.letter import Refusal
from bot.moderator.standing import alarms, rounds
from bot.moderator.standing.order import Alarm, Order, Play, Stop
from engine.game import Game
from engine.moved import keep_old_names
from engine.titles.t1862 import Title1862
from engine.titles.t1862.events import Merged
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.moves import BuyStations, KeepOption, SellOption
from engine.titles.t1862.parliament import CharterAuction
from engine.titles.t1862.state import figures, own
from engine.titles.t1862.stations import ChooseStations
from renderers.text.wording import listed


@rounds.lots_of.register
def _charter(step: CharterAuction, game: Game) -> list[rounds.Lot]:
    return [rounds.Lot(step.company, step.leader)]


@rounds.still_to_sell.register
def _charters(title: Title1862, game: Game) -> list[str]:
    ours = own(game)
    unstarted = (name for name in ours.available if name in game.companies and not game.companies[name].started)
    return [] if ours.lner else [name for name in unstarted if name not in ours.obligations]


@rounds.objection_to_passing.register
def _charter_owed(title: Title1862, game: Game, player: int) -> str | None:
    owed = [name for name, winner in own(game).obligations.items() if winner == player]
    return f"you owe the charter of {listed(owed)}, and are fined unless it floats" if owed else None


@rounds.merged_companies.register
def _merged(event: Merged) -> tuple[str, ...]:
    return event.survivor, event.absorbed


class SettleOptions(Order):
    keep: bool
    limit: int | None = None

    def text(self, game: Game) -> str:
        limit = "" if self.limit is None else f" up to {self.limit}"
        return f"always {'keep' if self.keep else 'sell'} option{limit}"

    def meaning(self, game: Game) -> str:
        does = "pay to keep" if self.keep else "sell"
        return (
            f"I will {does} every option share that you are asked about, yours or a treasury's, until you cancel this."
        )

    def hitches(self, game: Game) -> list[str]:
        if not self.keep:
            return ["the option is on a president's certificate"]
        return [] if self.limit is None else [f"keeping one costs more than {game.money(self.limit)}"]

    def answer(self, game: Game, player: int) -> Play | None:
        if not isinstance(step := game.step, OptionShare):
            return None
        if self.limit is not None and step.cost > self.limit:
            raise Stop(f"keeping the option on {step.company} costs {game.money(step.cost)}")
        if not self.keep and step.shares > 1:
            raise Stop(f"the option is on the president's certificate of {step.company}")
        return Play.of(game, player, KeepOption() if self.keep else SellOption())


class StationsOnFloating(Order):
    company: str
    count: int

    def text(self, game: Game) -> str:
        return f"{self.company}: buy {self.count} stations when it floats"

    def meaning(self, game: Game) -> str:
        return f"When {self.company} floats I will have it buy {self.count} stations."

    def alarms(self, game: Game) -> list[Alarm]:
        return [Alarm("it has a new president", lambda _, __, event: alarms.president_changed(event, [self.company]))]

    def hitches(self, game: Game) -> list[str]:
        return ["it cannot buy that many"]

    def answer(self, game: Game, player: int) -> Play | None:
        return Play.of(game, player, BuyStations(self.count)) if self._is_asked(game) else None

    def _is_asked(self, game: Game) -> bool:
        return any(isinstance(step, ChooseStations) and step.company == self.company for step in game.agenda[-1:])

    def is_done(self, game: Game, player: int) -> bool:
        company = game.companies.get(self.company)
        return company is None or not company.started or (company.floated and not self._is_asked(game))

    @property
    def subject(self) -> str:
        return f"stations of {self.company}"

    def check(self, game: Game, player: int) -> None:
        offer = figures(game).unchartered_stations
        if self.is_done(game, player) or self.company in own(game).chartered or self.company in own(game).planned:
            raise Refusal(f"The number of {self.company}'s stations is already settled.")
        if not offer.min <= self.count <= offer.max:
            raise Refusal(f"A company without a charter buys {offer.min} to {offer.max} stations.")


keep_old_names(
    __name__,
    settle_options="bot.titles.t1862.commands:settle_options",
    stations_on_floating="bot.titles.t1862.commands:stations_on_floating",
    pass_in_parliament="bot.titles.t1862.commands:pass_in_parliament",
)
