"""The stock round, in which players also buy concessions and, by an option, one another's shares."""

from collections.abc import Iterator
from typing import ClassVar

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import Event, PrivatePaid
from engine.game import Game
from engine.game.step import Kinds
from engine.moves import BuyPrivate, BuyShare, Move, Par
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company, Holder, Player
from engine.titles.t1841.parts import PRESIDENTS, is_bound, is_frozen
from engine.titles.t1841.shares import FOUNDERS_PERCENT, shares_of
from engine.titles.t1841.stations import plan_founding


class BuyFromPlayer(Move):
    company: str
    count: int  # of shares
    seller: int
    price: int  # for them all


class SharesTraded(Event):
    player: int
    company: str
    percent: int
    seller: int
    price: int


class ConcessionReturned(Event):
    private: str
    player: int


def return_concession(game: Game, name: str) -> None:
    private = game.state.privates[name]
    assert isinstance(private.owner, int)
    game.emit(ConcessionReturned(name, private.owner))
    private.owner = None


def is_founders_purchase(game: Game, founder: Holder, founded: str, move: BuyShare) -> bool:
    if move != BuyShare(founded, "treasury"):
        return False
    return game.shares.held_percent(founder, game.companies[founded]) < FOUNDERS_PERCENT


class StockRound1841(StockRound):
    def turn(self, player: int) -> StockTurn:
        return StockTurn1841(player)

    def close(self, game: Game) -> None:
        for company in game.market.in_order(company for company in game.companies.values() if company.started):
            if company.pool:
                game.market.move(company, "down", 2 if is_frozen(game, company) else 1)
            elif not company.treasury and not is_frozen(game, company):
                game.market.move(company, "up")
        for private in game.state.privates.values():
            if private.owner is None:
                continue
            if income := game.privates.income(private.id):
                game.emit(PrivatePaid(private.id, private.owner, income))
                game.pay(game.bank, game.holder(private.owner), income)
            elif not game.companies[private.id].started:
                return_concession(game, private.id)


class StockTurn1841(StockTurn):
    takes: ClassVar[Kinds] = (*StockTurn.takes, BuyFromPlayer)

    founded: str = ""

    def duty(self, game: Game, player: int) -> str | None:
        return None if self.bought else super().duty(game, player)

    def holding_duty(self, game: Game) -> str | None:
        holder, shares = game.players[self.player], shares_of(game)
        for company in shares.over_the_limit(self.player, holder.shares):
            if self.can_sell(game, company.id):
                held, most = shares.controlled(holder, company), shares.holding_limit(company)
                controls = f"{holder.name} controls {shares.percent(company, held)}% of {company.id}"
                return f"{controls}, and must first sell down to {shares.percent(company, most)}%."
        return None

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        if self.founded:
            yield BuyShare(self.founded, "treasury")
        if self.bought:
            return
        yield from (choice for choice in super().candidates(game, player) if not isinstance(choice, Amounts))
        cash = game.players[player].cash
        for private in game.state.privates.values():
            if private.owner is None:
                yield BuyPrivate(private.id, game.edition.privates[private.id].price)
            else:
                yield Amounts(BuyPrivate(private.id, 0), "price", 1, cash)
        for seller in game.players if game.rules.privates_between_players else ():
            for name, held in seller.shares.items():
                for count in range(1, held + 1):
                    yield Amounts(BuyFromPlayer(name, count, seller.id, 0), "price", 1, cash)

    def buys_again(self, game: Game, move: BuyShare) -> bool:
        return is_founders_purchase(game, game.players[self.player], self.founded, move)

    def check(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, BuyFromPlayer):
            self.check_may_buy(game)
            self.check_bargain(game, move.seller, move.price)
            self.check_shares_traded(game, move)
            self.check_limits(game)
        else:
            super().check(game, player, move)

    def check_bargain(self, game: Game, seller: int, price: int) -> None:
        if not game.rules.privates_between_players:
            raise IllegalMove("Players do not trade with one another in this game.", "privates_between_players")
        if seller == self.player or seller not in game.state.seats:
            raise IllegalMove("The seller must be another player.")
        if price < 1:
            raise IllegalMove(f"The price must be at least {game.money(1)}.")
        game.afford(game.players[self.player], price, "that")

    def check_shares_traded(self, game: Game, move: BuyFromPlayer) -> None:
        company, seller, buyer = game.company(move.company), game.players[move.seller], game.players[self.player]
        shares, held = shares_of(game), seller.shares.get(move.company, 0)
        if not 1 <= move.count <= held:
            raise IllegalMove(f"{seller.name} holds {shares.percent(company, held)}% of {company.id}.")
        self.check_not_sold(game, company.id)
        certificates = move.count
        if company.president == seller.id and held - move.count < PRESIDENTS:
            if is_bound(game, company):
                shares.check_keeps_presidency(seller, company, move.count)
            if move.count < PRESIDENTS:
                raise IllegalMove(f"The president's certificate of {company.id} cannot be split.")
            certificates -= PRESIDENTS - 1
        shares.check_holding(buyer, company, move.count)
        if shares.certificates(buyer) + certificates > (limit := shares.limit_for(buyer)):
            raise IllegalMove(f"That would take {buyer.name} over the limit of {limit} certificates.")

    def check_trade(self, game: Game, move: BuyPrivate) -> None:
        buyer, owner = game.players[self.player], game.privates.named(move.private).owner
        cost = move.price
        if isinstance(owner, int):
            self.check_bargain(game, owner, move.price)
        elif game.state.round.number == 1:
            raise IllegalMove("The bank sells concessions from the second stock round on.")
        elif move.price != (price := game.edition.privates[move.private].price):
            raise IllegalMove(f"The bank sells a concession for {game.money(price)}, not {game.money(move.price)}.")
        if company := presidency_with(game, move.private):
            game.shares.check_holding(buyer, company, PRESIDENTS)
            game.shares.check_room(buyer, company)
            if owner is None:
                cost += game.shares.cost(company, "pool", PRESIDENTS)
        game.afford(buyer, cost, f"the concession {move.private}, with all that goes with it,")

    def consent(self, game: Game, move: Move) -> int | None:
        if isinstance(move, BuyFromPlayer):
            return move.seller
        owner = game.state.privates[move.private].owner if isinstance(move, BuyPrivate) else None
        return owner if isinstance(owner, int) else None

    def apply(self, game: Game, player: int, move: Move) -> None:
        buyer = game.players[player]
        if isinstance(move, BuyFromPlayer):
            self.note_purchase(game, move.company, move.count)
            _trade_shares(game, buyer, move)
            return
        company = presidency_with(game, move.private) if isinstance(move, BuyPrivate) else None
        super().apply(game, player, move)
        if isinstance(move, Par):
            self.founded = move.company
            plan_founding(game, game.companies[move.company])
        if company:
            _take_presidency(game, buyer, company)


def presidency_with(game: Game, concession: str) -> Company | None:
    """The company whose president's certificate goes with it: from its owner, or from the pool if the bank has it."""
    company = game.companies.get(concession)
    if company and company.started and company.president == game.state.privates[concession].owner:
        return company
    return None


def _take_presidency(game: Game, buyer: Player, company: Company) -> None:
    shares = shares_of(game)
    if company.president is None:
        shares.buy(buyer, company, "pool", PRESIDENTS)
    else:
        shares.transfer(company, company.president, buyer.id, PRESIDENTS)
    shares.appoint(company, buyer)
    shares.settle(company)


def _trade_shares(game: Game, buyer: Player, move: BuyFromPlayer) -> None:
    company, seller, shares = game.companies[move.company], game.players[move.seller], shares_of(game)
    game.pay(buyer, seller, move.price)
    shares.transfer(company, seller.id, buyer.id, move.count)
    game.emit(SharesTraded(buyer.id, company.id, shares.percent(company, move.count), seller.id, move.price))
    if company.president == seller.id and seller.shares.get(company.id, 0) < PRESIDENTS:
        shares.appoint(company, buyer)
    shares.settle(company)
