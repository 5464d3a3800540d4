"""The stock round."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import Passed
from engine.game.step import Kinds, PlayerStep, Task
from engine.moves import BuyPrivate, BuyShare, Move, Par, SellShares
from engine.state import Company

if TYPE_CHECKING:
    from engine.game import Game


class StockRound(Task):
    kind = "trading"

    next: int
    passes: int = 0
    sold: list[tuple[int, str]] = []  # who has sold what in this round
    bought: list[tuple[int, str]] = []  # an entry for each share

    def run(self, game: Game) -> None:
        if self.passes >= len(game.clockwise(self.next)):
            self.close(game)
            return
        player, self.next = self.next, game.left_of(self.next)
        game.state.turn += 1
        game.push(self.turn(player), self)

    def turn(self, player: int) -> StockTurn:
        return StockTurn(player)

    def close(self, game: Game) -> None:
        if game.rules.sold_out_rises:
            for company in game.market.in_order(game.companies.values()):
                if company.cell and self.is_sold_out(company):
                    self.rise(game, company)

    def rise(self, game: Game, company: Company) -> None:
        """For being sold out."""
        game.market.move(company, "up")

    def is_sold_out(self, company: Company) -> bool:
        return company.floated and not company.ipo + company.treasury + company.pool


class StockTurn(PlayerStep):
    name = "stock turn"
    kind = "trading"
    takes: ClassVar[Kinds] = (SellShares, BuyShare, Par, BuyPrivate)

    sold: list[str] = []
    bought: list[str] = []  # a company or a private for each purchase
    sold_first: bool = False
    from_pool_only: bool = True

    def duty(self, game: Game, player: int) -> str | None:
        """A player who is over a limit must sell down, as far as that can be done."""
        holder, shares = game.players[player], game.shares
        held, limit = shares.certificates(holder), shares.limit_for(holder)
        if held > limit:
            if self.can_sell_down(game):
                return f"{holder.name} holds {held} certificates, and must first sell down to the limit of {limit}."
            return None
        return self.holding_duty(game)

    def holding_duty(self, game: Game) -> str | None:
        holder, shares = game.players[self.player], game.shares
        for name, count in holder.shares.items():
            company = game.companies[name]
            if count > (cap := shares.holding_limit(company)) and self.can_sell(game, name):
                held, most = shares.percent(company, count), shares.percent(company, cap)
                return f"{holder.name} holds {held}% of {name}, and must first sell down to {most}%."
        return None

    def can_sell_down(self, game: Game) -> bool:
        return any(self.can_sell(game, name) for name in game.players[self.player].shares)

    def can_sell(self, game: Game, company: str) -> bool:
        sales = game.shares.sales(game.players[self.player])
        return any(self.allows(game, self.player, sale) for sale in sales if sale.company == company)

    def waits(self, game: Game) -> bool:
        asked = game.players[self.player].always_ask
        choices = self.choices(game, self.player)
        return any(asked or not isinstance(choice, Amounts) for choice in choices) or game.held_open(self)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        holder = game.players[player]
        if not (self.bought and game.rules.sell_buy_order == "sell_buy"):
            yield from game.shares.sales(holder)
        if self.bought and game.rules.certificates_per_turn == "one":
            return
        for company in game.companies.values():
            if company.started:
                yield from game.shares.purchases(company)
            elif not company.minor and not self.bought:
                size = game.shares.president_shares(company)
                for price in sorted(game.shares.pars(company)):
                    if game.shares.amount(company, size, price) > holder.cash:
                        break
                    yield Par(company.id, price)
        for private in game.state.privates:
            yield Amounts(BuyPrivate(private, 0), "price", 1, holder.cash)

    def check(self, game: Game, player: int, move: Move) -> None:
        match move:
            case SellShares(company, count):
                self.check_may_sell(game, game.company(company), count)
                game.shares.check_selling(game.players[player], move)
            case BuyShare(company):
                if not self.buys_again(game, move):
                    self.check_may_buy(game)
                self.check_not_sold(game, company)
                game.shares.check_buying(game.players[player], move)
                self.check_limits(game)
            case Par(company, price):
                self.check_may_buy(game)
                game.shares.check_start(game.players[player], game.company(company), price)
                self.check_limits(game)
            case BuyPrivate():
                self.check_may_buy(game)
                self.check_trade(game, move)
                self.check_limits(game)

    def check_may_sell(self, game: Game, company: Company, count: int) -> None:
        rules = game.rules
        self.check_round_has_sales(game)
        if self.bought and rules.sell_buy_order == "sell_buy":
            raise IllegalMove("You cannot sell after buying.", "sell_buy_order")
        if self.bought and self.sold_first and rules.sell_buy_order == "sell_buy_or_buy_sell":
            raise IllegalMove("You may sell before or after buying, but not both.", "sell_buy_order")
        if company.id in self.sold and rules.one_sale_per_turn:
            raise IllegalMove(f"You have already sold {company.id} in this turn.", "one_sale_per_turn")
        if company.id in self.bought and rules.sell_just_bought == "no":
            raise IllegalMove(f"You cannot sell {company.id} in the turn in which you bought it.", "sell_just_bought")
        if rules.sell_just_bought == "other_certificates_only":
            locked = game.find(StockRound).bought.count((self.player, company.id))
            if locked and count > game.players[self.player].shares.get(company.id, 0) - locked:
                percent = game.shares.percent(company, locked)
                reason = f"The {percent}% of {company.id} that you bought in this round cannot be sold in it."
                raise IllegalMove(reason, "sell_just_bought")

    def check_round_has_sales(self, game: Game) -> None:
        if game.state.round.number == 1 and game.rules.sell_in_first_round == "no":
            raise IllegalMove("Nothing may be sold in the first stock round.", "sell_in_first_round")

    def check_may_buy(self, game: Game) -> None:
        if self.bought:
            raise IllegalMove("You have made this turn's one purchase.", "certificates_per_turn")

    def check_not_sold(self, game: Game, company: str) -> None:
        if (self.player, company) in game.find(StockRound).sold:
            raise IllegalMove(f"You have sold {company} in this round, and so cannot buy it until the next.")

    def check_limits(self, game: Game) -> None:
        if duty := self.duty(game, self.player):
            raise IllegalMove(duty)

    def buys_again(self, game: Game, move: BuyShare) -> bool:
        """Several shares of one company in the cheapest zone count as one purchase, and may follow a private."""
        if any(name != move.company and name not in game.edition.privates for name in self.bought):
            return False
        if game.rules.certificates_per_turn != "many_in_cheapest_zone":
            return False
        if not game.market.has(game.company(move.company), "several"):
            return False
        return game.rules.several_from_ipo or (self.from_pool_only and move.source == "pool")

    def check_trade(self, game: Game, move: BuyPrivate) -> None:
        if not game.rules.privates_between_players:
            raise IllegalMove("Players do not trade privates in this game.", "privates_between_players")
        if game.state.round.number < (first := game.rules.privates_traded_from_round):
            raise IllegalMove(f"Players may trade privates from stock round {first} on.")
        if game.privates.seller(move.private) == self.player:
            raise IllegalMove(f"{move.private} is yours already.")
        if move.price < 1:
            raise IllegalMove(f"The price of a private must be at least {game.money(1)}.")
        buyer = game.players[self.player]
        game.afford(buyer, move.price, f"{move.private} at that price")
        if reason := game.shares.why_no_room(buyer):
            raise IllegalMove(reason)

    def consent(self, game: Game, move: Move) -> int | None:
        return game.privates.seller(move.private) if isinstance(move, BuyPrivate) else None

    def apply(self, game: Game, player: int, move: Move) -> None:
        holder = game.players[player]
        match move:
            case SellShares(company):
                self.note_sale(game, company)
                game.shares.make_sale(holder, move)
            case BuyShare(company, source, size):
                self.note_purchase(game, company, size)
                if source != "pool":
                    self.from_pool_only = False
                game.shares.make_purchase(holder, move)
            case Par(company, price):
                self.note_purchase(game, company, game.shares.president_shares(game.companies[company]))
                game.shares.start(holder, game.companies[company], price)
            case BuyPrivate(private, price):
                self.note_purchase(game, private, 0)
                game.privates.buy(player, private, price)

    def note_sale(self, game: Game, company: str) -> None:
        if not self.bought:
            self.sold_first = True
        self.sold.append(company)
        game.find(StockRound).sold.append((self.player, company))
        if game.rules.stock_round_end == "no_trade":
            game.state.priority = game.left_of(self.player)

    def note_purchase(self, game: Game, name: str, shares: int = 1) -> None:
        self.bought.append(name)
        game.find(StockRound).bought += [(self.player, name)] * shares
        game.state.priority = game.left_of(self.player)

    def leave(self, game: Game, forced: bool) -> None:
        round = game.find(StockRound)
        acted = self.bought or (self.sold and game.rules.stock_round_end == "no_trade")
        round.passes = 0 if acted else round.passes + 1
        if not (self.bought or self.sold):
            game.emit(Passed(self.player, forced))
