"""What a merger, a refinancing or an option would come to, found by playing it through on a copy of the game."""

from collections.abc import Iterator

from engine.game import Game
from engine.moves import Move
from engine.state import Owner
from engine.titles.t1862.halving import Halving, OptionShare
from engine.titles.t1862.moves import KeepOption
from engine.titles.t1862.state import figures, own
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import trains_of, you
from renderers.text.wording import capital, percent


class Forecast:
    """It assumes that each option still to come is kept, where its holder can pay."""

    def __init__(self, game: Game, player: int, move: Move, public: bool = False) -> None:
        """It calls the player who makes the move "you", unless it is `public`."""
        self.before, self.reader = game, None if public else player
        self.game = trial = game.copy()
        self.options: dict[int | None, OptionShare] = {}  # by holder
        trial.judge(player, move).apply(trial, player, move)
        self.halving = trial.find(Halving)
        agenda = trial.agenda
        while agenda and isinstance(step := agenda[-1], Halving | OptionShare):
            if isinstance(step, OptionShare):
                self.options[step.holder] = step
            if step.waits(trial):
                step.apply(trial, player, KeepOption())
            else:
                agenda.pop().leave(trial, forced=True)
        self.company = trial.companies[self.halving.company]

    @property
    def director(self) -> str:
        if not self.company.started:
            return "it is bankrupt"
        if self.company.president is None:
            return "nobody directs it, so it is in receivership"
        director = self.company.president
        return "you direct it" if director == self.reader else f"{self.name(director)} directs it"

    def name(self, player: Owner) -> str:
        return you(self.game, player, self.reader)

    def summary(self) -> str:
        """Who ends up with what, in a few words."""
        holders = (player for player in self.game.players if self.company.id in player.shares)
        held = ", ".join(f"{self.name(p.id)} {percent(p.shares[self.company.id])}" for p in holders)
        return "; ".join(filter(None, (held, self.director)))

    def company_line(self) -> str:
        game, company = self.game, self.company
        placed = len(game.board.stations_of(company.id))
        excess = placed - figures(game).max_stations
        spare = f"{excess} to be removed" if excess > 0 else f"{len(company.unplaced)} to come"
        return (
            f"{company.id}: {self.director}. Price {game.money(game.market.price(company))}, par "
            f"{game.money(company.par or 0)}, cash {game.money(company.cash)}. Trains: {trains_of(company) or 'none'}. "
            f"Permits: {', '.join(own(game).permits[company.id])}. Stations: {placed} placed, {spare}."
        )

    def holder_lines(self) -> Iterator[str]:
        before, game = self.before, self.game
        companies = self.halving.companies(before)
        for player in self.halving.players:
            old, new = before.players[player], game.players[player]
            if held := [f"{percent(old.shares[c.id])} {c.id}" for c in companies if c.id in old.shares]:
                cash = f"; cash {game.money(old.cash)} → {game.money(new.cash)}" if old.cash != new.cash else ""
                worth = f"worth {game.money(before.shares.worth(old))} → {game.money(game.shares.worth(new))}"
                then = f"{percent(new.shares.get(self.company.id, 0))} {self.company.id}{self.option(player)}"
                yield f"{capital(self.name(player))}: {' and '.join(held)} → {then}{cash}; {worth}."
        treasury = sum(company.treasury for company in companies)
        if treasury or self.company.treasury:
            yield f"Treasury: {percent(treasury)} → {percent(self.company.treasury)}{self.option(None)}."
        yield f"Pool: {percent(self.company.pool)}."

    def option(self, holder: int | None) -> str:
        if (option := self.options.get(holder)) is None:
            return ""
        cost, value = self.game.money(option.cost), self.game.money(option.value)
        return f", after an option on {percent(option.shares)} (keep for {cost} or sell for {value})"

    def document(self) -> Document:
        lines = Bullets((self.company_line(), *self.holder_lines()))
        assumed = Paragraph("These figures assume that each option is kept if its holder can pay.")
        return [lines, assumed] if self.options else [lines]


def forecast(game: Game, player: int, move: Move) -> Document:
    return Forecast(game, player, move).document()
