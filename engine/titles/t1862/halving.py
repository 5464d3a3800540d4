"""Two old shares make one new one: the heart of both a merger and a refinancing.

Holders take their turns, since each leaves shares in the pool for the next. Meanwhile a company's `president` only
says who has the president's certificate. A holder is a player, or None for the treasury.
"""

from collections.abc import Iterable
from typing import Literal

from engine.choices import Choice
from engine.events import PresidentChanged
from engine.game import Game
from engine.game.step import PlayerStep
from engine.mechanics.mergers import ExchangeShares
from engine.moves import Move
from engine.state import Company, Player
from engine.titles.t1862.events import HoldingHalved, OptionSettled
from engine.titles.t1862.moves import KeepOption, SellOption

POOL: Literal["pool"] = "pool"
Holder = int | None
Place = Holder | Literal["pool"]


def held(game: Game, place: Place, company: Company) -> int:
    if place is None:
        return company.treasury
    return company.pool if place == POOL else game.players[place].shares.get(company.id, 0)


def has_certificate(place: Place, company: Company) -> bool:
    return place == (POOL if company.president is None else company.president)


def ordinary(game: Game, place: Place, company: Company) -> int:
    count = held(game, place, company)
    if has_certificate(place, company):
        count -= game.shares.president_shares(company)
    return count


def move_shares(game: Game, company: Company, giver: Place, taker: Place, count: int) -> None:
    """By way of the pool."""
    for place, change in ((giver, -count), (taker, count)):
        if place is None:
            company.treasury += change
            company.pool -= change
        elif place != POOL:
            game.shares.hand(game.players[place], company, "pool", change)


def move_certificate(game: Game, company: Company, giver: Place, taker: Place) -> None:
    move_shares(game, company, giver, taker, game.shares.president_shares(company))
    company.president = taker if isinstance(taker, int) else None


def purse(game: Game, holder: Holder, company: Company) -> Player | Company:
    return company if holder is None else game.players[holder]


class Halving(ExchangeShares):
    company: str  # whose shares the new ones are
    absorbed: str | None  # the other company of a merger
    price: int
    players: list[int]  # in order, from the president of the company whose turn it is
    former: int | None  # the president of `company` beforehand
    done: int = 0

    def conclude(self, game: Game) -> None:
        """What follows once the shares and the presidency are settled."""

    def companies(self, game: Game) -> list[Company]:
        return [game.companies[name] for name in (self.company, self.absorbed) if name]

    def begin(self, game: Game) -> None:
        for company in self.companies(game):
            company.ipo, company.pool = 0, company.pool + company.ipo
        game.push(self)

    def holders(self, game: Game) -> list[Holder]:
        return [*self.players, None]

    def exchange_for(self, game: Game, turn: int) -> None:
        holder, *later = self.holders(game)[turn:]
        self.halve(game, holder, later)

    def finish(self, game: Game) -> None:
        self.choose_president(game)
        self.conclude(game)

    def halve(self, game: Game, holder: Holder, later: list[Holder]) -> None:
        company, companies = game.companies[self.company], self.companies(game)
        total = sum(held(game, holder, each) for each in companies)
        if not total:
            return
        size = game.shares.president_shares(company)
        presided = next((each for each in companies if has_certificate(holder, each)), None)
        at_first = ordinary(game, holder, company)
        stuck = presided and total < 2 * size and not self.make_change(game, holder, presided)
        with_change = ordinary(game, holder, company)
        if presided and stuck:
            returned = with_change
            option, (kept, compensation) = size, self.keep_certificate(game, holder, later, presided, total)
        else:
            self.return_half(game, holder, total // 2)
            returned = with_change - ordinary(game, holder, company)
            option, (kept, compensation) = total % 2, self.exchange(game, holder, later, total % 2 == 1)
        owner, option = purse(game, holder, company), option * kept
        game.pay(game.bank, owner, compensation)
        after = held(game, holder, company) - option
        change = with_change - at_first
        game.emit(HoldingHalved(owner.id, company.id, total, after, bool(option), compensation, change, returned))
        if option:
            halves = total if option == size else 1  # how many halves of a new share the holder has paid for
            cost, value = self.price * (2 * option - halves) // 2, self.price * halves // 2
            game.push(
                OptionShare(self.players[0] if holder is None else holder, company.id, holder, option, cost, value)
            )

    def make_change(self, game: Game, holder: Holder, presided: Company) -> bool:
        """Swap the president's certificate for ordinary shares, if the pool has enough."""
        wanted = game.shares.president_shares(presided)
        if sum(ordinary(game, POOL, company) for company in self.companies(game)) < wanted:
            return False
        move_certificate(game, presided, holder, POOL)
        for company in self.companies(game):
            move_shares(game, company, POOL, holder, count := min(wanted, ordinary(game, POOL, company)))
            wanted -= count
        return True

    def return_half(self, game: Game, holder: Holder, due: int) -> None:
        for company in reversed(self.companies(game)):
            if company.id == self.absorbed and has_certificate(holder, company):
                move_certificate(game, company, holder, POOL)
                due -= game.shares.president_shares(company)
            move_shares(game, company, holder, POOL, count := min(due, ordinary(game, holder, company)))
            due -= count

    def exchange(self, game: Game, holder: Holder, later: list[Holder], odd: bool) -> tuple[bool, int]:
        """Swap the absorbed company's shares, the option last. Says if an option is left, and what the bank owes."""
        if self.absorbed is None:
            return True, 0
        company, absorbed = self.companies(game)
        places: list[Place] = [POOL, *later]
        while held(game, holder, absorbed) and (givers := [p for p in places if ordinary(game, p, company)]):
            move_shares(game, company, givers[0], holder, 1)
            move_shares(game, absorbed, holder, givers[0], 1)
        left = held(game, holder, absorbed)
        move_shares(game, absorbed, holder, POOL, left)
        return not left, (left - odd) * self.price + odd * (self.price // 2) if left else 0

    def keep_certificate(
        self, game: Game, holder: Holder, later: list[Holder], presided: Company, total: int
    ) -> tuple[bool, int]:
        """With no change to be had, the certificate itself is the option. The answer is as for `exchange`."""
        company = game.companies[self.company]
        for each in self.companies(game):
            move_shares(game, each, holder, POOL, ordinary(game, holder, each))
        if presided is company:
            return True, 0
        places: list[Place] = [POOL, *later]
        givers = [place for place in places if has_certificate(place, company)]
        move_certificate(game, presided, holder, givers[0] if givers else POOL)
        if not givers:
            return False, self.price * total // 2
        move_certificate(game, company, givers[0], holder)
        return True, 0

    def choose_president(self, game: Game) -> None:
        """A tie goes to the earlier holder, even against the former president."""
        company = game.companies[self.company]
        largest = max(self.players, key=lambda player: held(game, player, company))
        company.president = largest if held(game, largest, company) >= game.shares.president_shares(company) else None
        if company.president != self.former:
            game.emit(PresidentChanged(company.id, company.president, self.former))


class OptionShare(PlayerStep):
    """Part of a certificate is left over. Its holder pays for the rest, or sells the part."""

    name = "option share"
    takes = (KeepOption, SellOption)
    interrupts = True

    company: str
    holder: int | None  # None for the treasury
    shares: int  # more than one for a president's certificate
    cost: int  # of keeping it
    value: int  # of selling it

    def duty(self, game: Game, player: int) -> str:
        cost, value = game.money(self.cost), game.money(self.value)
        percent = game.shares.percent(game.companies[self.company], self.shares)
        return f"The option on {percent}% of {self.company} must be kept for {cost} or sold for {value}."

    def waits(self, game: Game) -> bool:
        return purse(game, self.holder, game.companies[self.company]).cash >= self.cost

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return KeepOption(), SellOption()

    def check(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, KeepOption):
            game.afford(purse(game, self.holder, game.companies[self.company]), self.cost, "keeping the option")

    def apply(self, game: Game, player: int, move: Move) -> None:
        game.finish(self)
        if isinstance(move, SellOption):
            self.leave(game, forced=False)
            return
        owner = purse(game, self.holder, game.companies[self.company])
        game.pay(owner, game.bank, self.cost)
        game.emit(OptionSettled(owner.id, self.company, True, self.cost))

    def leave(self, game: Game, forced: bool) -> None:
        company = game.companies[self.company]
        if self.shares > 1:
            move_certificate(game, company, self.holder, POOL)
        else:
            move_shares(game, company, self.holder, POOL, 1)
        owner = purse(game, self.holder, company)
        game.pay(game.bank, owner, self.value)
        game.emit(OptionSettled(owner.id, self.company, False, self.value, forced))
