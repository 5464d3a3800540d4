"""Two companies become a new major: its price, the exchange of shares, and its stations."""

from collections.abc import Iterable, Sequence
from typing import Literal

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.market import At
from engine.game.step import CompanyStep, Task
from engine.mechanics.mergers import ExchangeShares, absorb
from engine.moves import Move
from engine.state import Company, Place
from engine.titles.t1841.borders import reach_within_borders
from engine.titles.t1841.forming import (
    Ask,
    Pick,
    SettleTrains,
    SharesExchanged,
    Stake,
    ask,
    call_in_shares,
    deal,
    form,
    retire,
    take_stations,
)
from engine.titles.t1841.parts import (
    PRESIDENTS,
    free_majors,
    has_finished_a_turn,
    is_bound,
    is_frozen,
    is_minor,
)
from engine.titles.t1841.shares import shares_of
from engine.titles.t1841.stations import ThinStations

HIGH_PRICE = 250  # a major above it keeps its price in a merger


class Merge(Move):
    partner: str
    into: str


class ChoosePrice(Move):
    price: int


class Merged(Event):
    company: str
    partner: str
    into: str
    price: int


class MergerFailed(Event):
    company: str
    partner: str
    into: str


class ProposeMerger(CompanyStep):
    name = "merger"
    takes = (Merge,)

    failed: list[str] = []  # the partners with which a merger has been taken back in this turn

    def keeps_turn_open(self, game: Game) -> bool:
        return self.waits(game)

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        if why_not_merge(game, game.companies[self.company]):
            return
        for partner in game.companies.values():
            if partner.started and not self.why_not_with(game, partner):
                yield from (Merge(partner.id, into) for into in free_majors(game))

    def why_not_with(self, game: Game, partner: Company) -> str:
        company = game.companies[self.company]
        if partner is company or not partner.started:
            return "The partner must be another company that is in play."
        if is_minor(partner) != is_minor(company):
            return "A major merges only with a major, and a minor only with a minor."
        if partner.id in self.failed:
            return f"Nobody would preside over a merger with {partner.id}. It can be tried again in the next turn."
        if reason := why_not_merge(game, partner):
            return reason
        if not any(map(reach_within_borders(game, company).leads_to, game.board.bases(partner.id))):
            return f"{company.id} reaches no base of {partner.id} without crossing a border."
        return ""

    def check(self, game: Game, player: int, move: Merge) -> None:
        if reason := why_not_merge(game, game.companies[self.company]):
            raise IllegalMove(reason)
        if reason := self.why_not_with(game, game.company(move.partner)):
            raise IllegalMove(reason)
        check_free(game, move.into)

    def consent(self, game: Game, move: Merge) -> int | None:
        return game.shares.runs(game.companies[move.partner])

    def apply(self, game: Game, player: int, move: Merge) -> None:
        before = game.save()
        game.finish(self)
        game.push(Merger(self.company, move.partner, move.into, player, before), SettleTrains())

    def leave(self, game: Game, forced: bool) -> None:
        """Not merging is no news."""


def why_not_merge(game: Game, company: Company) -> str:
    if not has_finished_a_turn(game, company):
        return f"{company.id} cannot merge until it has finished a turn."
    if is_frozen(game, company):
        return f"{company.id} is frozen, so nobody can agree to a merger for it."
    if is_bound(game, company):
        return f"{company.id} is a historical company, and cannot merge before phase 4."
    return ""


def check_free(game: Game, name: str) -> None:
    if name not in (free := free_majors(game)):
        raise IllegalMove(f"The new major must be an ordinary one that is not in play: {', '.join(free) or 'none is'}.")


def new_cells(game: Game, first: Company, second: Company) -> list[At]:
    """Where the new major may start, the lower price first."""
    prices = [game.market.price(first), game.market.price(second)]
    if is_minor(first):
        return [_best_cell_below(game, sum(prices) / 2)]
    high = {game.market.price(each): each.cell for each in (second, first) if each.cell}
    cells = [cell for price, cell in sorted(high.items()) if price > HIGH_PRICE]
    return cells or [_best_cell_below(game, min(sum(prices), HIGH_PRICE))]


def _best_cell_below(game: Game, figure: float) -> At:
    cells = game.edition.cells
    below = [at for at, cell in cells.items() if cell.price < figure]
    cheapest = min(cells, key=lambda at: cells[at].price)
    return max(below, key=lambda at: (at[1], -at[0]), default=cheapest)


class Merger(Task):
    """It runs twice: to begin the merger, and to end it once the shares have been exchanged."""

    first: str
    second: str
    into: str
    decider: int
    before: bytes = b""  # the position to go back to, if nobody presides; one that the rules force stands anyhow
    stakes: list[Stake] | None = None
    old_per_new: int = 2

    def run(self, game: Game) -> None:
        if self.stakes is not None:
            self.end(game)
            return
        game.push(self)
        ask(game, NewPrice(self.first, self.decider), self.decider)

    def cells(self, game: Game) -> dict[int, At]:
        cells = new_cells(game, game.companies[self.first], game.companies[self.second])
        return {game.edition.cells[cell].price: cell for cell in cells}

    def begin(self, game: Game, price: int) -> None:
        old = [game.companies[self.first], game.companies[self.second]]
        self.stakes = call_in_shares(game, old, self.decider)
        self.old_per_new = 1 if is_minor(old[0]) else 2
        new = form(game, self.into, self.cells(game)[price])
        game.emit(Merged(self.first, self.second, self.into, price))
        for company in old:
            absorb(game, new, company)
            take_stations(game, new, game.board.stations_of(company.id))
            new.unplaced += company.unplaced
        for company in old:
            retire(game, company)
        game.push(ExchangePairs(), ExchangeOddShares())

    def end(self, game: Game) -> None:
        new, shares = game.companies[self.into], shares_of(game)
        if self.before and is_frozen(game, new):
            game.go_back(self.before)
            game.find(ProposeMerger).failed.append(self.second)
            game.emit(MergerFailed(self.first, self.second, self.into))
            return
        if new.president is None:
            shares.transfer(new, "treasury", "pool", max(PRESIDENTS - new.pool, 0))
        new.floated = True
        shares.tell_of_freezing()
        if self.before:
            game.push(Ask(self.decider), ThinStations(self.into))


class NewPrice(Pick):
    name = "new price"
    takes = (ChoosePrice,)

    def prices(self, game: Game) -> list[int]:
        return list(game.find(Merger).cells(game))

    def duty(self, game: Game, player: int) -> str:
        return f"The new major's price must first be chosen: {' or '.join(map(game.money, self.prices(game)))}."

    def answers(self, game: Game) -> list[Move]:
        return [ChoosePrice(price) for price in self.prices(game)]

    def settle(self, game: Game, answer: ChoosePrice) -> None:
        game.find(Merger).begin(game, answer.price)


# The shares

Taking = Literal["presidency", "share", "cash"]


class Take(Move):
    """What a holder takes for old shares."""

    what: Taking


def stakes(game: Game) -> list[Stake]:
    return game.find(Merger).stakes or []


class ExchangePairs(ExchangeShares):
    done: int = 0

    def holders(self, game: Game) -> Sequence[Place]:
        return [stake.holder for stake in stakes(game)]

    def exchange_for(self, game: Game, turn: int) -> None:
        merger, stake = game.find(Merger), stakes(game)[turn]
        if merger.old_per_new == 2 and stake.count in (2, 3) and isinstance(stake.holder, int):
            ask(game, TradeUp(stake.holder, stake.holder, turn), merger.decider)
        else:
            exchange_pairs(game, stake)


def exchange_pairs(game: Game, stake: Stake) -> None:
    """What cannot be had, because the shares have run out, the bank pays for."""
    merger, shares = game.find(Merger), shares_of(game)
    new = game.companies[merger.into]
    due, stake.count = divmod(stake.count, merger.old_per_new)
    left = shares.singles(new, "treasury")
    if left and stake.holder != "pool":
        left = new.treasury  # with one single to give for it, the president's certificate can be had too
    served = min(due, left)
    paid = 0 if stake.holder == "pool" else (served - due) * game.market.price(new)
    if due:
        settle_exchange(game, stake.holder, due * merger.old_per_new, served, paid)


def settle_exchange(game: Game, holder: Place, given: int, count: int, paid: int) -> None:
    new = game.companies[game.find(Merger).into]
    received = {new.id: game.shares.percent(new, count)} if count else {}
    game.emit(SharesExchanged(holder, given, received, paid))
    if paid > 0:
        game.pay(game.holder(holder), new, paid)
    elif paid < 0:
        game.pay(game.bank, game.holder(holder), -paid)
    deal(game, new, holder, count)


class ExchangeOddShares(ExchangePairs):
    def exchange_for(self, game: Game, turn: int) -> None:
        merger, stake = game.find(Merger), stakes(game)[turn]
        if not stake.count:
            return
        if stake.player is not None:
            ask(game, TradeUp(stake.holder, stake.player, turn), merger.decider)
        elif stake.holder != "pool":
            settle_exchange(game, stake.holder, 1, 0, -(game.market.price(game.companies[merger.into]) // 2))


class TradeUp(Pick):
    """A holder may pay to make more of a few old shares."""

    name = "exchange"
    takes = (Take,)

    turn: int  # in the order of holders

    def terms(self, game: Game) -> dict[Taking, int]:
        """What is open to them, and what each costs. The last is what they get unasked."""
        new, holder = game.companies[game.find(Merger).into], game.holder(self.holder)
        price, count = game.market.price(new), stakes(game)[self.turn].count
        terms: dict[Taking, int] = {}
        if new.president is None and isinstance(self.holder, int):
            terms["presidency"] = price * (2 * PRESIDENTS - count) // 2
        if count > 1:
            terms["share"] = 0
        else:
            if shares_of(game).singles(new, "treasury"):
                terms["share"] = price // 2
            terms["cash"] = -(price // 2)
        return {what: cost for what, cost in terms.items() if cost <= holder.cash}

    def duty(self, game: Game, player: int) -> str:
        offers = ", or ".join(f"the {what}" for what in self.terms(game))
        return f"{game.name(self.holder)} must first say what they take for their old shares: {offers}."

    def answers(self, game: Game) -> list[Move]:
        return [Take(what) for what in self.terms(game)]

    def settle(self, game: Game, answer: Take) -> None:
        what = answer.what
        stake, cost = stakes(game)[self.turn], self.terms(game)[what]
        if what == "share" and stake.count > 1:
            exchange_pairs(game, stake)
            return
        given, stake.count = stake.count, 0
        settle_exchange(game, self.holder, given, {"presidency": PRESIDENTS, "share": 1, "cash": 0}[what], cost)
