"""Buying a train with the shareholders' help: each pays a call on every share, or sells it."""

from collections.abc import Iterator

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyStep, PlayerStep
from engine.moves import Bankrupt, BuyTrain, Move, SellShares
from engine.rounds import emergency
from engine.rounds.trains import BuyTrains, demand_discards
from engine.titles.t1876v2.stock import PanicSell, check_named, named


class BuyWithHelp(Move):
    train: str
    source: str
    price: int

    @property
    def purchase(self) -> BuyTrain:
        return BuyTrain(self.train, self.source, self.price, with_cash=True)


class Contribute(Move):
    """Pay the call on every share kept or, as the president, all that is still missing."""


class HelpCalled(Event):
    company: str
    train: str
    price: int
    shortfall: int
    call: int  # on each share


class Contributed(Event):
    player: int
    company: str
    amount: int


def sales(game: Game, player: int) -> Iterator[SellShares]:
    for sale in game.shares.sales(game.players[player]):
        if game.companies[sale.company].started:
            yield named(game, sale)


def _with_help(move: Move) -> Move:
    if isinstance(move, BuyTrain) and move.with_cash:
        return BuyWithHelp(move.train, move.source, move.price)
    return move


class AssistedTrains(BuyTrains):
    takes = (BuyTrain, BuyWithHelp)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        company = game.companies[self.company]
        yield from map(_with_help, self.bank_offers(game, company))
        for offer in self.company_offers(game, player, company):
            yield Amounts(_with_help(offer.move), offer.field, offer.low, offer.high)

    def most_help(self, game: Game, player: int) -> int:
        return game.edition.box.bank

    def check(self, game: Game, player: int, move: BuyTrain | BuyWithHelp) -> None:
        if isinstance(move, BuyTrain) and move.with_cash:
            raise IllegalMove(
                f"Here every shareholder helps, not the president alone. Say: buy {move.train} with help."
            )
        self.check_purchase(game, player, move.purchase if isinstance(move, BuyWithHelp) else move)

    def check_help(self, game: Game, player: int, move: BuyTrain) -> None:
        company = game.companies[self.company]
        if self.must_buy(game):
            if company.cash >= (game.depot.cheapest() or 0):
                raise IllegalMove(f"{company.id} can pay for the bank's cheapest train, so it may not have help.")
            self.check_forced(game, move)
        elif move.source != "bank":
            raise IllegalMove("A company that has a train may have help only towards a new one from the bank.")
        else:
            game.afford(game.players[player], move.price - company.cash, "the whole shortfall, which must be in hand,")

    def consent(self, game: Game, move: Move) -> int | None:
        return super().consent(game, move.purchase if isinstance(move, BuyWithHelp) else move)

    def apply(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, BuyWithHelp):
            return super().apply(game, player, move)
        game.finish(self)
        shortfall = move.price - game.companies[self.company].cash
        call = shortfall // game.shares.total(game.companies[self.company])
        game.emit(HelpCalled(self.company, move.train, move.price, shortfall, call))
        calls = [AnswerCall(other, self.company, call) for other in game.clockwise(player)[1:] if call]
        game.push(*calls, CompletePurchase(self.company, move.train, move.source, move.price, player))


class AnswerCall(PlayerStep):
    name = "call for help"
    takes = (Contribute, SellShares, PanicSell)
    interrupts = True

    company: str
    call: int

    def owed(self, game: Game) -> int:
        return self.call * game.players[self.player].shares.get(self.company, 0)

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must contribute {game.money(self.call)} for each {self.company} share, or sell it."

    def waits(self, game: Game) -> bool:
        return self.owed(game) > 0

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield Contribute()
        yield from sales(game, player)

    def check(self, game: Game, player: int, move: Move) -> None:
        holder = game.players[player]
        if isinstance(move, SellShares):
            game.shares.check_selling(holder, move)
            if move.company != self.company:
                emergency.check_need(game, move, self.owed(game) - holder.cash)
            check_named(game, move)
        else:
            held = game.shares.held_percent(holder, game.companies[self.company])
            game.afford(holder, self.owed(game), f"the call on {held}% of {self.company}")

    def apply(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, SellShares):
            emergency.sell(game, game.players[player], move)
            return
        game.finish(self)
        game.pay(game.players[player], game.companies[self.company], self.owed(game))
        game.emit(Contributed(player, self.company, self.owed(game)))


class CompletePurchase(CompanyStep, emergency.RaisesCash):
    """The president pays all that is still missing. The one who called for help has agreed to that already."""

    name = "president's part"
    takes = (Contribute, SellShares, PanicSell, Bankrupt)
    interrupts = True

    train: str
    source: str
    price: int
    caller: int

    def missing(self, game: Game) -> int:
        return max(0, self.price - game.companies[self.company].cash)

    def shortfall(self, game: Game, player: int) -> int:
        return self.missing(game) - game.players[player].cash

    def duty(self, game: Game, player: int) -> str:
        return f"{game.name(player)} must pay the {game.money(self.missing(game))} missing for the {self.train}-train."

    def waits(self, game: Game) -> bool:
        (president,) = self.actors(game)
        return self.missing(game) > (game.players[president].cash if president == self.caller else 0)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from (Contribute(), Bankrupt(), *sales(game, player))

    def check(self, game: Game, player: int, move: Move) -> None:
        holder, company = game.players[player], game.companies[self.company]
        shortfall = self.shortfall(game, player)
        if isinstance(move, SellShares):
            emergency.check_sale(game, holder, company, move, ())
            emergency.check_need(game, move, shortfall)
            check_named(game, move)
        elif isinstance(move, Bankrupt):
            emergency.check_bankrupt(game, holder, company, shortfall, ())
        else:
            game.afford(holder, self.missing(game), "what is missing")

    def apply(self, game: Game, player: int, move: Move) -> None:
        if isinstance(move, SellShares):
            emergency.sell(game, game.players[player], move)
        elif isinstance(move, Bankrupt):
            emergency.go_bankrupt(game, game.players[player], game.companies[self.company], ())
            if self.source not in ("bank", "pool"):
                self.turn_to_bank(game)
        else:
            self.caller = player

    def turn_to_bank(self, game: Game) -> None:
        offers = [(card.price, card.name, "bank") for card in game.depot.on_sale()]
        offers += [(game.depot.card(train.name).price, train.name, "pool") for train in game.state.train_pool]
        self.price, self.train, self.source = min(offers)

    def leave(self, game: Game, forced: bool) -> None:
        company, missing = game.companies[self.company], self.missing(game)
        game.pay(game.players[self.actors(game)[0]], company, missing)
        game.depot.buy(company, BuyTrain(self.train, self.source, self.price), missing)
        demand_discards(game)
