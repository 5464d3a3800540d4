"""The opening auction of the small companies and the mountain railways."""

from collections.abc import Iterable

from engine.choices import Amounts, Choice
from engine.errors import IllegalMove
from engine.events import BidMade, DroppedOut, Passed
from engine.game import Game
from engine.game.step import CompanyStep, PlayerStep, Task
from engine.moves import Bid, PlaceStation
from engine.rounds.auction import RAISE
from engine.state import Station
from engine.titles.t1837.parts import Figures, SmallCompanyBought


def unsold(game: Game) -> dict[str, int]:
    """Each item, with its lowest bid."""
    small = Figures.of(game).small
    items = {c.id: small[c.id].price for c in game.companies.values() if c.minor and c.president is None}
    attached = {each.railway for each in small.values()}
    for railway in game.privates.unsold():
        if railway not in attached:
            items[railway] = game.edition.privates[railway].price
    return items


def sell(game: Game, player: int, item: str, price: int) -> None:
    if item in game.state.privates:
        game.privates.buy(player, item, price)
        return
    company, small = game.companies[item], Figures.of(game).small[item]
    company.president, company.floated = player, True
    game.pay(game.players[player], game.bank, price)
    game.pay(game.bank, company, small.capital)
    if small.railway in game.state.privates:
        game.state.privates[small.railway].owner = player
    game.emit(SmallCompanyBought(player, item, price, small.capital))
    if not (small.other_home and game.state.round.kind == "Auction"):
        settle_at(game, game.stations.waiting_homes(item)[0])


def settle_at(game: Game, home: Station) -> None:
    game.shares.release_homes(home.company)
    game.stations.place(game.companies[home.company], home.spot, home=True)


class OpeningAuction(Task):
    kind = "auction"

    next: int
    passes: int = 0
    winner: int | None = None  # of the last item

    def run(self, game: Game) -> None:
        items = unsold(game)
        if items and self.passes < len(game.players):
            game.state.turn += 1
            game.push(OpenBidding(self.next), self)
            self.next = game.left_of(self.next)
        elif self.winner is not None:
            players = game.clockwise(game.left_of(self.winner))
            able = (player for player in players if any(game.players[player].cash >= price for price in items.values()))
            game.state.priority = next(able, self.winner)


class BiddingStep(PlayerStep):
    kind = "auction"
    takes = (Bid,)

    def least_bids(self, game: Game) -> dict[str, int]:
        raise NotImplementedError

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        cash = game.players[player].cash
        return [Amounts(Bid(item, 0), "amount", least, cash) for item, least in self.least_bids(game).items()]

    def check(self, game: Game, player: int, move: Bid) -> None:
        items = self.least_bids(game)
        if move.lot not in items:
            raise IllegalMove(f"{move.lot} is not up for auction. You can bid on {', '.join(items)}.")
        if move.amount < (least := items[move.lot]):
            raise IllegalMove(
                f"A bid on {move.lot} must be at least {game.money(least)}, not {game.money(move.amount)}."
            )
        game.afford(game.players[player], move.amount, "that bid")


class OpenBidding(BiddingStep):
    name = "auction"

    def least_bids(self, game: Game) -> dict[str, int]:
        return unsold(game)

    def apply(self, game: Game, player: int, move: Bid) -> None:
        game.finish(self)
        game.push(Lot(move.lot, move.amount, player, game.clockwise(player)[1:]))
        game.emit(BidMade(player, move.lot, move.amount))

    def leave(self, game: Game, forced: bool) -> None:
        game.find(OpeningAuction).passes += 1
        game.emit(Passed(self.player, forced))


class Lot(Task):
    item: str
    price: int
    leader: int
    rivals: list[int]

    def run(self, game: Game) -> None:
        if self.rivals:
            game.state.turn += 1
            game.push(RaiseBid(self.rivals.pop(0)), self)
            return
        auction = game.find(OpeningAuction)
        auction.next, auction.passes, auction.winner = game.left_of(self.leader), 0, self.leader
        sell(game, self.leader, self.item, self.price)


class RaiseBid(BiddingStep):
    name = "auction"

    def least_bids(self, game: Game) -> dict[str, int]:
        lot = game.find(Lot)
        return {lot.item: lot.price + RAISE}

    def apply(self, game: Game, player: int, move: Bid) -> None:
        game.finish(self)
        lot = game.find(Lot)
        lot.rivals.append(lot.leader)
        lot.leader, lot.price = player, move.amount
        game.emit(BidMade(player, move.lot, move.amount))

    def leave(self, game: Game, forced: bool) -> None:
        game.emit(DroppedOut(self.player, game.find(Lot).item, forced))


class ChooseHome(CompanyStep):
    """A minor that has two homes takes one of them."""

    name = "home station"
    takes = (PlaceStation,)
    interrupts = True

    def duty(self, game: Game, player: int) -> str:
        homes = game.stations.waiting_homes(self.company)
        cities = (f"{game.edition.grid.hexes[home.hex].name} ({home.hex})" for home in homes)
        return f"{self.company} must first choose its home: {' or '.join(cities)}."

    def candidates(self, game: Game, player: int) -> Iterable[Choice]:
        return [PlaceStation(*home.spot) for home in game.stations.waiting_homes(self.company)]

    def check(self, game: Game, player: int, move: PlaceStation) -> None:
        if move not in self.candidates(game, player):
            raise IllegalMove(self.duty(game, player))

    def apply(self, game: Game, player: int, move: PlaceStation) -> None:
        game.finish(self)
        settle_at(game, Station(self.company, move.hex, move.city))
