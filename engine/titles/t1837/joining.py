"""Small companies join their majors and nationals: by choice before a round, or by force when a train is bought."""

from collections.abc import Iterable, Sequence

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import PresidentChanged, ShareGiven
from engine.game import Game
from engine.game.step import CompanyStep, Step, Task
from engine.mechanics.mergers import absorb, take_over_stations
from engine.moves import Move
from engine.rounds.trains import demand_discards
from engine.state import Company
from engine.titles.t1837.parts import (
    Answered,
    Figures,
    Join,
    Joined,
    NationalFormed,
    Own,
    StayOut,
    feeders,
    is_coal,
    is_national,
    owners,
)


def parent_of(game: Game, small: str) -> Company:
    return game.companies[Figures.of(game).small[small].joins]


def join(game: Game, small: Company) -> None:
    company = parent_of(game, small.id)
    hand_in(game, small, company)
    game.shares.settle(company)


def hand_in(game: Game, small: Company, company: Company) -> None:
    """All that a joining does, but for settling the presidency."""
    own = Own.of(game)
    game.emit(Joined(small.id, company.id, small.cash, tuple(train.name for train in small.trains)))
    for owner in owners(game, small):
        if owner is None or game.players[owner].bankrupt:
            game.shares.transfer(company, "reserved", "pool", 1)
            continue
        game.shares.transfer(company, "reserved", owner, 1)
        game.emit(ShareGiven(owner, company.id, "reserved", small.id))
        if small.id in own.have_run:
            own.spent_shares.append((owner, company.id))
    take_trains(game, small, company)
    absorb(game, company, small)
    if not is_coal(game, small.id):
        take_over_stations(game, company, small)
    railway = game.state.privates.get(Figures.of(game).small[small.id].railway)
    if railway and railway.owner is None:
        game.privates.close(railway.id)
    own.partners.pop(small.id, None)
    if game.state.operating == small.id:
        game.state.operating = None
    game.shares.close(small)


def take_trains(game: Game, small: Company, company: Company) -> None:
    """Note those that come. If there is no room and so nothing to choose, they go straight to the pool."""
    own = Own.of(game)
    if len(company.trains) >= game.depot.limit(company) and not own.newcomers.get(company.id):
        for train in list(small.trains):
            game.depot.discard(small, train)
    names = [train.name for train in small.trains]
    own.newcomers.setdefault(company.id, []).extend(names)
    if small.id in own.have_run:
        own.spent_trains.setdefault(company.id, []).extend(names)


def form(game: Game, national: Company, minors: Sequence[Company]) -> None:
    capital, former = game.shares.capital(national), national.president
    national.floated = True
    game.shares.release_homes(national.id)
    game.pay(game.bank, national, capital)
    game.emit(NationalFormed(national.id, capital))
    claimants = [*(minor.president for minor in minors), former, *game.clockwise(game.state.priority)]
    for minor in minors:
        hand_in(game, minor, national)
    holders = [each for each in claimants if each is not None and national.id in game.holder(each).shares]
    national.president = max(holders, key=lambda each: game.holder(each).shares[national.id], default=None)
    if national.president != former:
        game.emit(PresidentChanged(national.id, national.president, former))


def coal_companies(game: Game, floated: bool) -> list[Company]:
    """Those of the majors that have floated, or have not: by the major's price, then by owner from its president."""
    majors = [c for c in game.companies.values() if not (c.minor or is_national(game, c.id)) and c.floated == floated]
    found: list[Company] = []
    for major in game.market.in_order(majors):
        first = major.president if isinstance(major.president, int) else game.state.priority
        for player in (*game.clockwise(first), None):
            found += (coal for coal in feeders(game, major.id) if coal.president == player)
    return found


def force_joinings(game: Game) -> None:
    """Those that the trains sold so far call for."""
    for name, terms in Figures.of(game).nationals.items():
        if not game.depot.has_sold(terms.must_form):
            continue
        if not game.companies[name].floated:
            form(game, game.companies[name], feeders(game, name))
        for minor in feeders(game, name):
            join(game, minor)
    if "coal_companies_join" in game.phase.flags:
        for coal in coal_companies(game, floated=True) + coal_companies(game, floated=False):
            join(game, coal)


class Exchanges(Task):
    """It comes before a round, and counts as one of its own."""

    def run(self, game: Game) -> None:
        Own.of(game).start_afresh()
        coal = coal_companies(game, floated=True)
        steps: list[Step] = [Invitation(each.id) for each in coal if each.president is not None]
        for name, terms in Figures.of(game).nationals.items():
            minors = [minor.id for minor in feeders(game, name) if minor.president is not None]
            if game.companies[name].floated:
                steps += map(Invitation, minors)
            elif game.depot.has_sold(terms.may_form):
                steps += map(Invitation, minors[:1])
        game.state.turn += 1
        game.push(*steps, ExchangesOver())


class ExchangesOver(Task):
    def run(self, game: Game) -> None:
        Own.of(game).start_afresh()


class Formation(Task):
    """A national forms once all its minors have answered."""

    national: str
    minors: list[str]

    def run(self, game: Game) -> None:
        form(game, game.companies[self.national], [game.companies[name] for name in self.minors])
        demand_discards(game)


class Invitation(CompanyStep):
    """A small company is asked to join its major or national. A national's first minor says whether it forms."""

    name = "exchange"
    takes = (Join, StayOut)
    interrupts = True
    comes_out_of_turn = True

    def formation(self, game: Game) -> Formation | None:
        return next((step for step in game.agenda if isinstance(step, Formation)), None)

    def founds(self, game: Game) -> bool:
        return not parent_of(game, self.company).floated and self.formation(game) is None

    def duty(self, game: Game, player: int) -> str:
        verb = "forms" if self.founds(game) else "joins"
        return f"{game.name(player)} must first say whether {self.company} {verb} {parent_of(game, self.company).id}."

    def declining(self) -> Move:
        return StayOut(self.company)

    def waits(self, game: Game) -> bool:
        """A coal company has no choice once its major has no share left in the IPO."""
        return not is_coal(game, self.company) or parent_of(game, self.company).ipo > 0

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return Join(self.company), StayOut(self.company)

    def check(self, game: Game, player: int, move: Join | StayOut) -> None:
        if move.company != self.company:
            raise IllegalMove(self.duty(game, player))

    def apply(self, game: Game, player: int, move: Join | StayOut) -> None:
        game.finish(self)
        company = parent_of(game, self.company)
        if isinstance(move, StayOut):
            game.emit(Answered(self.company, joins=False))
        elif company.floated:
            self.leave(game, forced=False)
        elif formation := self.formation(game):
            formation.minors.append(self.company)
            game.emit(Answered(self.company, joins=True))
        else:
            others = [minor.id for minor in feeders(game, company.id) if minor.president is not None][1:]
            game.push(*map(Invitation, others), Formation(company.id, [self.company]))
            game.emit(Answered(self.company, joins=True))

    def leave(self, game: Game, forced: bool) -> None:
        join(game, game.companies[self.company])
        demand_discards(game)
