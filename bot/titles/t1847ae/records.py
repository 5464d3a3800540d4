"""How the site records the draft, investors and nationalising, and where it asks more readily than we do."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.exchange import asking
from bot.exchange.ledger import Certificates
from bot.exchange.reader import Reader
from bot.exchange.record import Action, Record, RecordedRoute
from bot.exchange.site import Site
from bot.exchange.writer import Writer
from engine.events import Event, ShareGiven
from engine.game import Game
from engine.game.step import Step
from engine.mechanics.nationalising import Nationalise, Nationalised
from engine.moves import BuyPrivate, BuyShare, BuyTrain, Move, PlaceStation, Route, SellShares, Sizes
from engine.rounds.stock import StockRound
from engine.state import Company, Place, Train
from engine.titles.t1847ae.draft import DraftTurn
from engine.titles.t1847ae.operating import WEIDENTHAL, BuyOneOfEach
from engine.titles.t1847ae.parts import WORKS
from engine.titles.t1847ae.stock import StockTurn1847

UNASKED = "weidenthal_unasked"


class Numbers(Certificates):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.undrafted = {"K": ["L_1"], "H": ["L_2"], "W": ["L_3"], "PLP": ["L_4", "L_5"]}

    def numbering(self, company: Company) -> dict[int, int]:
        """The reserved ones come first. Where a 20% is sold straight after the president's, it is number 2."""
        sizes = list(super().numbering(company).values())
        reserved = len(self.game.edition.charters[company.id].reserved)
        numbers = [*range(reserved + 1, len(sizes) + 1), *range(reserved, 0, -1)]
        if sizes[:1] == [2]:
            numbers[:2] = 2, 1
        return dict(zip(numbers, sizes, strict=True))

    def bundle(self, company: str, holder: Place, count: int, large: Sizes = ()) -> list[str]:
        """With an ordinary 20% in hand the president's certificate goes whole, so a single is kept instead."""
        found = super().bundle(company, holder, count, large)
        singles = self.pile(company, holder)
        if sum(map(self.size, found)) > count and singles and self.pile(company, holder, 2):
            found.remove(f"{company}_{singles[-1]}")
        return found

    def president_of(self, company: Company) -> Place:
        return "ipo" if company.president is None and company.id != WORKS else super().president_of(company)

    def watch(self, event: Event) -> None:
        if isinstance(event, Nationalised):
            self.move(event.company, event.owner, event.player, 1, event.percent // 10)
        elif isinstance(event, ShareGiven) and event.reason in self.undrafted:
            self.expect([self.undrafted[event.reason].pop(0)], "ipo")
        super().watch(event)


class Site1847(Site):
    certificates_kind = Numbers

    def asks(self, step: Step, waits: bool) -> bool:
        if isinstance(step, StockTurn1847):
            return step.offers(self.game, step.player) or seems_able_to_buy(self.game, step)
        if isinstance(step, BuyOneOfEach) and not waits:
            return self.asks_for_trains(step)
        return super().asks(step, waits)

    def asks_for_trains(self, step: BuyOneOfEach) -> bool:
        game, move = self.game, self.move
        company = game.companies[step.company]
        if isinstance(move, BuyTrain) and move.source in ("bank", "pool") and step.kinds:
            cards = game.depot.on_sale() + [game.depot.card(train.name) for train in game.state.train_pool]
            cards.sort(key=lambda card: card.price)
            offered = [card for card in cards if card.price <= company.cash] or cards[:1]
            has_had_all = all(card.name in step.kinds for card in offered)
            others = any(other.trains for other in game.companies.values() if other is not company)
            if has_had_all and (game.depot.trade_opens() or not others):
                return False
        return asking.could_buy_train(game, company)


def seems_able_to_buy(game: Game, turn: StockTurn1847) -> bool:
    """It overlooks that a single may lie behind a 20%, and that nobody may have one to nationalise."""
    player = game.players[turn.player]
    if turn.bought or game.shares.certificates(player) >= game.shares.limit_for(player):
        return False
    sold = [name for seller, name in game.find(StockRound).sold if seller == player.id]
    for company in game.companies.values():
        if company.id in sold or not company.started or company.id == WORKS:
            continue
        if game.shares.register(company).singles("ipo") > 0 and game.shares.cost(company, "ipo") <= player.cash:
            return True
        if turn.may_nationalise(game, company) and turn.price(game, company, 1) <= player.cash:
            return True
    return False


class Reader1847(Site1847, Reader):
    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        owner = None
        for action in actions:
            if (action.type, action.company, action.entity_type) == ("buy_company", "W", "corporation"):
                owner = action.entity
            elif action.type == "place_token" and action.entity in ("W", owner):
                return record.options if action.entity == "W" else [*record.options, UNASKED]
        return record.options

    def is_on_sale(self, lot: str) -> bool:
        return isinstance(self.game.step, DraftTurn)

    def share_move(self, action: Action) -> Move:
        move, holder = super().share_move(action), self.certificates.holder(action.shares[0])
        if isinstance(move, BuyShare) and isinstance(holder, int):
            self.certificates.expect(action.shares, holder)
            return Nationalise(move.company, holder, move.size)
        return move

    def route(self, route: RecordedRoute) -> Route:
        """Only its `nodes` say whether it takes the city or the town, where the two lie side by side."""
        found, path = super().route(route), []
        for hex, stop in found.path:
            is_either = stop and route.nodes and set(self.game.board.face(hex).stops) == {"c0", "t0"}
            taken = "t0" if f"{hex}-1" in route.nodes else "c0"
            path.append((hex, taken if is_either else stop))
        return Route(found.train, tuple(path))


class Writer1847(Site1847, Writer):
    title_there = "1847 AE"
    usual_there = (UNASKED,)

    def spell(self, player: int, move: Move) -> list[Action]:
        game = self.game
        match move:
            case BuyPrivate(private, price) if isinstance(game.step, DraftTurn):
                return [replace(self.by(player, "bid"), company=private, price=price)]
            case Nationalise(company, owner, size):
                shares = self.certificates.first(company, owner, size=size)
                return [replace(self.by(player, "buy_shares"), shares=shares, percent=10 * size)]
            case BuyShare(company) if company == WORKS:
                return [replace(self.by(player, "buy_shares"), shares=[f"{WORKS}_0"], percent=100)]
            case SellShares():
                (sale,) = super().spell(player, move)
                self.certificates.expect(sale.shares, player)  # which need not be those held longest
                return [sale]
            case PlaceStation(using="") if WEIDENTHAL.is_ready(game) and UNASKED not in game.setup.options:
                self.refuse("it would use up W for that station, and charge half")
        return super().spell(player, move)

    def route(self, route: Route, unused: list[Train]) -> RecordedRoute:
        stops = ((hex, list(self.game.board.face(hex).stops).index(stop)) for hex, stop in route.path if stop)
        return replace(super().route(route, unused), nodes=[f"{hex}-{number}" for hex, number in stops])


READER, WRITER = Reader1847, Writer1847
