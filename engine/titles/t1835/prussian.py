"""The Prussian forms from minor 2, and takes in the other papers: five minors and two privates."""

from collections.abc import Iterable
from itertools import combinations
from typing import ClassVar

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import Kinds, PlayerStep, Task
from engine.mechanics.mergers import absorb
from engine.moves import Move
from engine.rounds.operating import OperatingRound
from engine.rounds.trains import DemandDiscards
from engine.state import Company
from engine.titles.t1835.packet import name_of
from engine.titles.t1835.parts import FOUNDER, PRUSSIAN, Figures, Own
from engine.titles.t1835.shares import set_price

MAY_FORM, MUST_FORM, ALL_JOIN = "prussian_may_form", "prussian_must_form", "all_papers_are_exchanged"


class FormPrussian(Move):
    forms: bool = True


class ExchangePapers(Move):
    """Gives up these papers, and keeps any others."""

    papers: tuple[str, ...]


class PrussianFormed(Event):
    """It floats next."""


class PapersKept(Event):
    player: int
    papers: tuple[str, ...]


class PaperExchanged(Event):
    player: int | None
    paper: str
    percent: int
    cash: int = 0
    trains: tuple[str, ...] = ()


def has_come(game: Game, flag: str) -> bool:
    return game.edition.flag_has_come(flag, game.state.phase)


def owners(game: Game) -> dict[str, int | None]:
    """Of the papers in play. Those of a bankrupt have none."""
    held = {name: private.owner for name, private in game.state.privates.items()}
    held |= {name: company.president for name, company in game.companies.items()}
    papers = (paper for paper in Figures.of(game).papers if paper in held and paper not in Own.of(game).unsold)
    return {paper: owner if isinstance(owner := held[paper], int) else None for paper in papers}


def papers_of(game: Game, player: int | None) -> tuple[str, ...]:
    return tuple(paper for paper, owner in owners(game).items() if owner == player)


def has_earned(game: Game, paper: str) -> bool:
    """Whether it has paid its income, or begun its turn, in this round."""
    return any(isinstance(step, OperatingRound) and step.begun and paper not in step.waiting for step in game.agenda)


def exchange(game: Game, paper: str) -> None:
    """The presidency is settled only when all have had their turn."""
    prussian, owner, percent = game.companies[PRUSSIAN], owners(game)[paper], Figures.of(game).papers[paper]
    size = game.shares.exactly(prussian, percent)
    large = (size,) if size > 1 and paper != FOUNDER else ()
    game.shares.transfer(prussian, "reserved", "pool" if owner is None else owner, size, large)
    Own.of(game).swaps.pop(PRUSSIAN, None)
    if owner is not None and has_earned(game, paper):
        unearning = Own.of(game).unearning
        unearning[owner] = unearning.get(owner, 0) + size
    if minor := game.companies.get(paper):
        event = PaperExchanged(owner, paper, percent, minor.cash, tuple(train.name for train in minor.trains))
        _take_in(game, prussian, minor)
    else:
        event = PaperExchanged(owner, paper, percent)
        del game.state.privates[paper]
    game.emit(event)


def _take_in(game: Game, prussian: Company, minor: Company) -> None:
    absorb(game, prussian, minor)
    for station in game.board.stations_of(minor.id):
        if any(other.hex == station.hex for other in game.board.stations_of(PRUSSIAN)) or not prussian.unplaced:
            game.stations.remove(station)
        else:
            prussian.unplaced.pop()
            game.board.hand_over(station, PRUSSIAN)
    game.shares.cancel_steps(minor.id)
    if game.state.operating == minor.id:
        game.state.operating = None
    game.shares.withdraw(minor.id)


def form(game: Game) -> None:
    prussian, founder = game.companies[PRUSSIAN], owners(game)[FOUNDER]
    set_price(game, prussian)
    prussian.president = founder
    game.emit(PrussianFormed())
    game.shares.float(prussian)
    exchange(game, FOUNDER)
    for round in game.agenda:
        if isinstance(round, OperatingRound) and FOUNDER in round.waiting:
            round.waiting.append(PRUSSIAN)
            round.reorder(game)
    game.push(ExchangeRound())


def on_new_phase(game: Game) -> None:
    """The exchange round comes after the discards, which are pushed on top of it."""
    flags, has_formed = game.phase.flags, game.companies[PRUSSIAN].floated
    if ALL_JOIN in flags and has_formed:
        for paper in owners(game):
            if paper in game.state.privates:  # the privates are about to close
                exchange(game, paper)
    if MAY_FORM in flags or ALL_JOIN in flags or (MUST_FORM in flags and not has_formed):
        game.push(ExchangeRound())


class ExchangeRound(Task):
    def run(self, game: Game) -> None:
        papers = owners(game)
        if not game.companies[PRUSSIAN].floated:
            if FOUNDER in papers:
                self.found(game, papers[FOUNDER])
            return
        for paper, owner in papers.items():
            if owner is None or has_come(game, ALL_JOIN):
                exchange(game, paper)
        asked = map(OfferExchange, game.clockwise(Own.of(game).founder))
        game.push(*asked, DemandDiscards(), SettlePrussian())

    def found(self, game: Game, owner: int | None) -> None:
        if owner is None or has_come(game, MUST_FORM):
            form(game)
        else:
            game.push(OfferForming(owner))


class OfferForming(PlayerStep):
    name = "forming"
    takes: ClassVar[Kinds] = (FormPrussian,)
    interrupts = True
    comes_out_of_turn = True

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must first say whether the Prussian forms now."

    def declining(self) -> Move:
        return FormPrussian(forms=False)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return FormPrussian(), FormPrussian(forms=False)

    def apply(self, game: Game, player: int, move: FormPrussian) -> None:
        game.finish(self)
        if move.forms:
            form(game)
        else:
            game.emit(PapersKept(player, (FOUNDER,)))


class OfferExchange(PlayerStep):
    name = "exchange"
    takes: ClassVar[Kinds] = (ExchangePapers,)
    interrupts = True
    comes_out_of_turn = True

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must first say which papers go into the Prussian: any, all or none."

    def declining(self) -> Move:
        return ExchangePapers(())

    def waits(self, game: Game) -> bool:
        return bool(papers_of(game, self.player))

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        papers = papers_of(game, player)
        return [ExchangePapers(some) for size in range(len(papers), -1, -1) for some in combinations(papers, size)]

    def check(self, game: Game, player: int, move: ExchangePapers) -> None:
        papers = papers_of(game, player)
        if move.papers != tuple(paper for paper in papers if paper in move.papers):
            names = ", ".join(name_of(game, paper) for paper in papers)
            raise IllegalMove(f"You can exchange only your own Prussian papers: {names}.")

    def apply(self, game: Game, player: int, move: ExchangePapers) -> None:
        game.finish(self)
        for paper in move.papers:
            exchange(game, paper)
        if kept := papers_of(game, player):
            game.emit(PapersKept(player, kept))


class SettlePrussian(Task):
    def run(self, game: Game) -> None:
        game.shares.settle_presidency(game.companies[PRUSSIAN])
