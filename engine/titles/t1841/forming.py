"""What mergers, transformations and the secession have in common: one company goes, and another is formed."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.box.setup import new_company
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import Step, Taken, Task
from engine.mechanics.mergers import ExchangeShares
from engine.moves import BuyShare, Move
from engine.rounds.operating import OperatingRound
from engine.rounds.trains import DiscardTrains
from engine.state import Company, Holder, Owner, Place, Station
from engine.titles.t1841.parts import is_frozen, is_historical
from engine.titles.t1841.shares import shares_of


class SharesExchanged(Event):
    holder: Place
    given: int  # old shares
    received: dict[str, int]  # in per cent, by company
    paid: int = 0  # to the new company; below zero, by the bank


class Stake(Struct):
    """The old shares that a holder, or the pool, has still to exchange."""

    holder: Place
    count: int
    player: int | None  # who decides for them


def in_order_from(game: Game, first: int) -> list[Holder]:
    """Each player in turn, followed by the companies that they control."""
    holders: list[Holder] = []
    for player in game.clockwise(first):
        holders.append(game.players[player])
        holders += (company for company in game.companies.values() if game.shares.runs(company) == player)
    return holders


def call_in_shares(game: Game, old: Sequence[Company], decider: int) -> list[Stake]:
    """Take back all their shares, and return who held them. Those that they hold of each other are void."""

    def stake(holder: Holder) -> Stake:
        player = game.shares.runs(holder) if isinstance(holder, Company) else holder.id
        return Stake(holder.id, sum(holder.shares.get(company.id, 0) for company in old), player)

    frozen = [company for company in game.companies.values() if is_frozen(game, company)]
    stakes = [stake(holder) for holder in in_order_from(game, decider) if holder not in old]
    stakes.append(Stake("pool", sum(company.pool for company in old), None))
    stakes += (stake(company) for company in frozen if company not in old)
    for company in old:
        for holder in game.shares.holders(company):
            game.shares.transfer(company, holder.id, "treasury", holder.shares[company.id])
    return [each for each in stakes if each.count]


def form(game: Game, name: str, cell: tuple[int, int]) -> Company:
    """Bring a company into play, with all its shares in its treasury. It floats when they have been dealt."""
    if name not in game.companies:
        present = game.companies | {name: new_company(game.edition, game.edition.charters[name])}
        game.companies.clear()
        game.companies.update((each, present[each]) for each in game.edition.charters if each in present)
    company = game.companies[name]
    game.market.place(company, cell)
    company.par, company.unplaced = game.market.price(company), []
    return company


def take_stations(game: Game, heir: Company, stations: Iterable[Station]) -> None:
    """They count as placed now, in this order. One in a city where the heir has one already is lost."""
    for station in stations:
        if heir.id in game.board.occupants(station.spot):
            game.stations.remove(station)
        else:
            game.board.remove(station)
            game.board.add(Station(heir.id, *station.spot))


def retire(game: Game, company: Company) -> None:
    """A historical company leaves the game. An ordinary one can be started again."""
    game.shares.close(company)
    if is_historical(game, company):
        game.shares.withdraw(company.id)
    if game.state.operating == company.id:
        game.state.operating = None
    round = game.find(OperatingRound)
    round.waiting = [name for name in round.waiting if name != company.id]


# Questions on the way


class ShedTrains(DiscardTrains):
    """A frozen company, for which nobody decides, gives up its cheapest."""

    decider: int | None = None  # for a company that has no president as yet

    def actors(self, game: Game) -> list[int]:
        return super().actors(game) or ([] if self.decider is None else [self.decider])

    def waits(self, game: Game) -> bool:
        return bool(self.actors(game)) and super().waits(game)

    def leave(self, game: Game, forced: bool) -> None:
        company = game.companies[self.company]
        while game.depot.over_limit(company):
            game.depot.discard(company, min(company.trains, key=lambda train: game.depot.card(train.name).price))


def demand_discards(game: Game, decider: int | None = None) -> None:
    steps = []
    for company in game.companies.values():
        if game.depot.over_limit(company):
            chain = [company, *(game.companies[name] for name in game.shares.chain(company) if isinstance(name, str))]
            is_settled = all(each.floated for each in chain)
            steps.append(ShedTrains(company.id, None if is_settled else decider))
    game.push(*steps)


class SettleTrains(Task):
    def run(self, game: Game) -> None:
        demand_discards(game)


def ask(game: Game, step: Step, decider: int) -> None:
    """Trains over the limit are given up only when somebody has something to decide, and before that."""
    game.push(step)
    if step.waits(game):
        demand_discards(game, decider)


class Ask(Task):
    """For a question that is to come later."""

    decider: int

    def run(self, game: Game) -> None:
        ask(game, game.agenda.pop(), self.decider)


class HolderStep(Step):
    """A question to a shareholder: a player, or whoever decides for a company or the pool."""

    interrupts = True
    comes_out_of_turn = True

    holder: Place
    player: int

    def actors(self, game: Game) -> list[int]:
        return [self.player]

    def acts_for(self) -> str | None:
        return self.holder if isinstance(self.holder, str) and self.holder != "pool" else None

    def trader(self, game: Game, player: int) -> Holder:
        return game.holder(self.acts_for() or player)


class Pick(HolderStep):
    """One of a few answers must be given. Where there is only one, nobody is asked."""

    def answers(self, game: Game) -> list[Move]:
        raise NotImplementedError

    def settle(self, game: Game, answer: Taken) -> None:
        raise NotImplementedError

    def waits(self, game: Game) -> bool:
        return len(self.answers(game)) > 1

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return self.answers(game)

    def check(self, game: Game, player: int, move: Move) -> None:
        if move not in self.answers(game):
            raise IllegalMove(str(self.duty(game, player)))

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        self.settle(game, move)

    def leave(self, game: Game, forced: bool) -> None:
        for only in self.answers(game):
            self.settle(game, only)


class ShareOffer(HolderStep):
    name = "share offer"
    takes = (BuyShare,)

    company: str

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [BuyShare(self.company, "treasury")]

    def check(self, game: Game, player: int, move: BuyShare) -> None:
        if move not in self.candidates(game, player):
            raise IllegalMove(f"What is on offer is one share of {self.company}, from its treasury.")
        game.shares.check_buying(game.holder(self.holder), move)

    def apply(self, game: Game, player: int, move: BuyShare) -> None:
        game.finish(self)
        game.shares.make_purchase(game.holder(self.holder), move)

    def leave(self, game: Game, forced: bool) -> None:
        if not forced:
            game.emit(OfferDeclined(self.holder, self.company))


class OfferDeclined(Event):
    holder: Owner
    company: str


def offer_to(game: Game, company: str, holder: Holder) -> ShareOffer | None:
    """None if they could not take it up."""
    player = game.shares.runs(holder) if isinstance(holder, Company) else holder.id
    if player is None:
        return None
    offer = ShareOffer(holder.id, player, company)
    return offer if offer.waits(game) else None


class OfferRound(ExchangeShares):
    """Each of a company's holders, or else each player, may buy one of its shares."""

    company: str
    decider: int  # who comes first if it is frozen
    to_players: bool = False
    listed: list[Owner] = []
    done: int = 0

    def holders(self, game: Game) -> Sequence[Owner]:
        """Fixed as the round begins."""
        if self.done:
            return self.listed
        controller = game.shares.runs(game.companies[self.company])
        first = self.decider if controller is None else controller
        if self.to_players:
            return game.clockwise(first)
        return [holder.id for holder in in_order_from(game, first) if self.company in holder.shares]

    def run(self, game: Game) -> None:
        self.listed = list(self.holders(game))
        super().run(game)

    def exchange_for(self, game: Game, turn: int) -> None:
        if offer := offer_to(game, self.company, game.holder(self.listed[turn])):
            ask(game, offer, self.decider)


def deal(game: Game, company: Company, holder: Place, count: int) -> None:
    """New shares from its treasury. The first holder to have two takes the president's certificate for them."""
    game.shares.transfer(company, "treasury", holder, count)
    shares_of(game).settle(company)
