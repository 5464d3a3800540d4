"""Raising money for a train that must be bought or a debt that must be paid, and failing to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import PlayerBankrupt
from engine.game.step import Judge
from engine.moves import Bankrupt, SellShares
from engine.rounds.operating import OperatingRound
from engine.state import Company, Player, Purse

if TYPE_CHECKING:
    from engine.game import Game


class RaisesCash(Judge):
    """The part of a step in which a president sells shares to find money for a company, or goes bankrupt."""

    __slots__ = ()
    company: str

    def shortfall(self, game: Game, player: int) -> int:
        """What is missing, even with all their cash."""
        raise NotImplementedError

    def already_sold(self) -> Sequence[str]:
        """The companies that count as sold, where each may be sold only once."""
        return ()

    def ways_to_raise(self, game: Game, player: int) -> Iterator[Choice]:
        yield from game.shares.sales(game.players[player])
        yield Bankrupt()

    def check_raising(self, game: Game, player: int, move: SellShares | Bankrupt) -> None:
        holder, company, shortfall = game.players[player], game.companies[self.company], self.shortfall(game, player)
        if isinstance(move, Bankrupt):
            check_bankrupt(game, holder, company, shortfall, self.already_sold())
            return
        check_sale(game, holder, company, move, self.already_sold())
        self.check_need(game, player, move, shortfall)
        check_cover(game, holder, company, move, shortfall, self.already_sold())

    def check_need(self, game: Game, player: int, sale: SellShares, shortfall: int) -> None:
        check_need(game, sale, shortfall)


def check_sale(game: Game, player: Player, buyer: Company, sale: SellShares, sold: Sequence[str]) -> None:
    """A sale by the president of the company that needs the money, who has already sold `sold`."""
    company = game.company(sale.company)
    game.shares.check_selling(player, sale)
    if company.id in sold and game.rules.one_sale_per_turn:
        raise IllegalMove(f"You have already sold {company.id} in this emergency.", "one_sale_per_turn")
    keep = max(game.shares.president_shares(company), game.shares.largest_other_holding(player, company))
    if player.shares[company.id] - sale.count >= keep:
        return
    percent = game.shares.percent(company, keep)
    if company is buyer:
        raise IllegalMove(f"You must stay president of {company.id} while you raise its money, so keep {percent}%.")
    if company.president == player.id and game.rules.forced_sales_keep_presidencies:
        raise IllegalMove(f"No sale to pay for a train may change a president, so keep {percent}% of {company.id}.")


def check_cover(
    game: Game, player: Player, buyer: Company, sale: SellShares, shortfall: int, sold: Sequence[str]
) -> None:
    """Where each company is sold only once, too small a block would be a way to go bankrupt at will."""
    if not (game.rules.forced_sales_must_cover and game.rules.one_sale_per_turn):
        return
    largest = largest_sales(game, player, buyer, sold)
    most = {each.company: game.shares.proceeds(game.companies[each.company], each.count) for each in largest}
    with_this = most | {sale.company: game.shares.proceeds(game.companies[sale.company], sale.count)}
    if sum(with_this.values()) < shortfall <= sum(most.values()):
        missing = game.money(shortfall)
        raise IllegalMove(f"{sale.company} can be sold only once, and with so few you could not raise {missing}.")


def smallest_certificate(sale: SellShares) -> int:
    return 1 if sale.count > sum(sale.large) else sale.large[0]


def least_part(game: Game, sale: SellShares) -> int:
    """What the smallest certificate of a sale fetches."""
    company = game.companies[sale.company]
    return game.shares.amount(company, smallest_certificate(sale), game.shares.sale_price(company))


def check_need(game: Game, sale: SellShares, shortfall: int) -> None:
    if shortfall <= 0:
        raise IllegalMove("There is enough money already, so nothing may be sold.")
    if game.shares.proceeds(game.companies[sale.company], sale.count - smallest_certificate(sale)) >= shortfall:
        raise IllegalMove(f"Only {game.money(shortfall)} is missing, and fewer {sale.company} shares would raise it.")


def sell(game: Game, player: Player, sale: SellShares) -> None:
    game.shares.make_sale(player, sale)
    game.find(OperatingRound).reorder(game)


def largest_sales(game: Game, player: Player, buyer: Company, sold: Sequence[str]) -> list[SellShares]:
    """The largest legal sale of each holding, in price order."""
    sales = []
    largest_first = list(game.shares.sales(player))[::-1]
    for company in game.market.in_order(game.companies[name] for name in player.shares):
        for sale in (sale for sale in largest_first if sale.company == company.id):
            try:
                check_sale(game, player, buyer, sale, sold)
            except IllegalMove:
                continue
            sales.append(sale)
            break
    return sales


def most_raised(game: Game, player: Player, buyer: Company, sold: Sequence[str]) -> int:
    """What the largest sales come to."""
    sales = largest_sales(game, player, buyer, sold)
    return sum(game.shares.proceeds(game.companies[sale.company], sale.count) for sale in sales)


def check_bankrupt(game: Game, player: Player, buyer: Company, shortfall: int, sold: Sequence[str]) -> None:
    raised = most_raised(game, player, buyer, sold)
    if shortfall <= 0:
        raise IllegalMove(f"{player.name} is not bankrupt: there is enough money.")
    if raised >= shortfall:
        missing = game.money(shortfall)
        raise IllegalMove(f"{player.name} is not bankrupt: {missing} is missing, and sales raise {game.money(raised)}.")


def go_bankrupt(game: Game, player: Player, buyer: Company, sold: Sequence[str]) -> None:
    if game.rules.bankruptcy == "ends_game":
        sell_up(game, player, buyer, sold, cash_to=game.bank)
        game.end("bankrupt")
        return
    sell_up(game, player, buyer, sold, cash_to=buyer)
    _leave_the_game(game, player)
    play_on_without(game, player.id)


def sell_up(game: Game, player: Player, buyer: Company, sold: Sequence[str], cash_to: Purse) -> None:
    """How every bankruptcy begins: they sell what they can, and forfeit their cash."""
    for sale in largest_sales(game, player, buyer, sold):
        sell(game, player, sale)
    forfeited = player.cash
    player.bankrupt = True
    game.pay(player, cash_to, forfeited)
    game.emit(PlayerBankrupt(player.id, forfeited))


def play_on_without(game: Game, player: int) -> None:
    """They have left the game, which goes on if it has two players and a company."""
    if game.state.priority == player:
        game.state.priority = game.left_of(player)
    if len(game.clockwise(player)) == 1 or not game.companies:
        game.end("bankrupt")


def _leave_the_game(game: Game, player: Player) -> None:
    for private in game.privates.of(player.id):
        game.privates.close(private.id)
    game.shares.forfeit(player)
    run = [company for company in game.companies.values() if company.president == player.id]
    for company in sorted(run, key=lambda company: company.minor):  # the minors' trains reach the pool last
        if not company.minor:
            game.shares.settle_presidency(company)
        if company.minor or company.president is None:
            game.shares.close(company)
