"""1830 with certificates of several sizes, and companies that trade shares."""

from engine.box import catalogue
from engine.game import Game
from engine.game.codec import codec_for
from engine.game.step import CompanyStep
from engine.moves import BuyShare, SellShares
from tests.players import NAMES
from tests.positions import player

CHARTERS = {
    "NYC": "certificates = [20, 10, 10, 10, 10, 10, 10, 20]",
    "CPR": "certificates = [20, 20, 10, 10, 10, 10, 20]",
    "C&O": "certificates = [10, 10, 10, 10, 10, 10, 10, 10, 5, 5], reserved = [5, 5], price_percent = 10",
    "ERIE": "certificates = [40, 20, 20, 20]",
    "B&M": "certificates = [30, 20, 20, 10, 10, 10]",
}
COMPONENTS = catalogue.components_text("1830")
for name, keys in CHARTERS.items():
    COMPONENTS = COMPONENTS.replace(f'{{ id = "{name}", name', f'{{ id = "{name}", {keys}, name')


class CompanyTrades(CompanyStep):
    name = "shares"
    takes = (BuyShare, SellShares)

    def trader(self, game, player):
        return game.companies[self.company]

    def candidates(self, game, player):
        yield from game.shares.sales(self.trader(game, player))
        for company in game.companies.values():
            yield from game.shares.purchases(company)

    def check(self, game, player, move):
        check = game.shares.check_buying if isinstance(move, BuyShare) else game.shares.check_selling
        check(self.trader(game, player), move)

    def apply(self, game, player, move):
        make = game.shares.make_purchase if isinstance(move, BuyShare) else game.shares.make_sale
        make(self.trader(game, player), move)


codec_for.cache_clear()  # one made by an earlier test does not know this step


def new_game(seed=1):
    return Game.new("1830", NAMES[:4], seed, components=COMPONENTS)


def table():
    """Its opening is behind it, and no private is open."""
    game = new_game()
    game.state.agenda.clear()
    game.state.privates.clear()
    return game


def deal(game, name, price, **holdings):
    """`deal(game, "NYC", 100, Ann=[20, 10], pool=[20])` deals by per cent. The first is the president's."""
    company = game.companies[name]
    company.par, company.floated, company.operated = price, True, True
    game.market.place(company, game.market.par_cell(price))
    for who, percents in holdings.items():
        place = player(game, who).id if who in NAMES else who
        sizes = [percent // company.unit for percent in percents]
        ordinary = sizes if company.president is not None else sizes[1:]
        game.shares.transfer(company, "ipo", place, sum(sizes), tuple(size for size in ordinary if size > 1))
        company.president = place if company.president is None else company.president
    return company


def held(game, name, who):
    """The per cent of each certificate there, the president's first."""
    company, place = game.companies[name], NAMES.index(who) if who in NAMES else who
    register = game.shares.register(company)
    assert register.singles(place) >= 0
    sizes = [register.president_shares] if company.president == place else []
    sizes += [*reversed(game.shares.large(company, place)), *[1] * register.singles(place)]
    return [game.shares.percent(company, size) for size in sizes]
