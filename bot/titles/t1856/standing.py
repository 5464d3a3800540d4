"""1856: the answer to the call for the loans, which comes in whatever turn the first 6-train is bought."""

from bot.moderator.standing import rounds
from bot.moderator.standing.order import Order, Play, Stop
from bot.moderator.standing.words import companies_of
from engine.game import Game
from engine.mechanics.loans import RepayLoans
from engine.titles.t1856.cgr import CGRFormed, JoinCGR, RepayOrMerge
from engine.titles.t1856.parts import loans_are_due


@rounds.merged_companies.register
def _merged(event: CGRFormed) -> tuple[str, ...]:
    return event.merged


class WhenLoansFallDue(Order):
    once = True
    names_its_move = True

    company: str
    repay: bool
    limit: int | None = None
    else_merge: bool = False

    @property
    def subject(self) -> str:
        return f"loans of {self.company}"

    def text(self, game: Game) -> str:
        answer = "repay with my cash" if self.repay else "merge"
        if self.limit is not None:
            answer += f" up to {self.limit}"
        if self.else_merge:
            answer += ", else merge"
        return f"{self.company}: when loans fall due, {answer}"

    def meaning(self, game: Game) -> str:
        does = "let it merge into the CGR"
        if self.repay:
            does = "repay the rest with your cash"
        if self.limit is not None:
            does += f", if that takes no more than {game.money(self.limit)}"
        if self.else_merge:
            does += ", and otherwise let it merge"
        return f"If {self.company} cannot repay its loans at the first 6-train, I will {does}."

    def hitches(self, game: Game) -> list[str]:
        return [] if self.limit is None or self.else_merge else ["repaying would take more than that"]

    def answer(self, game: Game, player: int) -> Play | None:
        step = game.step
        if not isinstance(step, RepayOrMerge) or step.company != self.company:
            return None
        if self.repay and (self.limit is None or step.lack(game) <= self.limit):
            return Play.of(game, player, RepayLoans(game.companies[self.company].loans, with_cash=True))
        if self.repay and not self.else_merge:
            raise Stop(f"repaying would take {game.money(step.lack(game))} of your cash")
        return Play.of(game, player, JoinCGR())

    def is_done(self, game: Game, player: int) -> bool:
        if self.company not in companies_of(game, player):
            return True
        return loans_are_due(game) and not game.companies[self.company].loans
