"""Repeating a purchase of shares."""

from bot.moderator.letter import Refusal
from bot.moderator.standing import alarms, rounds
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import STOCK, Alarm, Order, Play, Stop
from bot.moderator.standing.passing import Autopass
from bot.moderator.standing.words import MONEY, NAME, OR_LESS, SOURCE, amount, company_in, source_in
from bot.orders.scribe import Scribe
from engine.events import Event
from engine.game import Game
from engine.game.shares import PLACES, SOURCES
from engine.game.step import PASS
from engine.moves import BuyShare, Source
from engine.rounds.stock import StockTurn


class BuyUntil(Order):
    company: str
    shares: int = 0  # to be held; 0 is until it floats
    source: Source | None = None
    price: int | None = None  # the most for one share
    unit: int = 10  # the per cent that a share was when this was given

    @property
    def percent(self) -> int:
        return self.shares * self.unit

    def text(self, game: Game) -> str:
        goal = f"up to {self.percent}%" if self.shares else "until it floats"
        price = "" if self.price is None else f" at {self.price} or less"
        return f"buy {self.company}{f' from {self.source}' if self.source else ''} {goal}{price}"

    def meaning(self, game: Game) -> str:
        usual = "wherever it is cheapest" if self.shares else "its unsold shares"
        source = PLACES[self.source] if self.source else usual
        round = "this" if game.state.round.kind == "SR" else "the next"
        goal = f"you hold {self.percent}%" if self.shares else "it floats"
        return f"In {round} stock round I will buy you one {self.company} a turn, from {source}, until {goal}."

    def alarms(self, game: Game) -> list[Alarm]:
        return [
            alarms.sale(f"somebody else sells {self.company} or a company that you hold", self.company),
            alarms.threat("you lose a presidency, or one in another company is threatened", self.company),
            alarms.NEW_PHASE,
            *alarms.nationalising(game),
        ]

    def hitches(self, game: Game) -> list[str]:
        hitches = []
        company = game.companies.get(self.company)
        if company and not company.started:
            hitches.append(f"{self.company} has not been started by your turn")
        if self.price is not None:
            hitches.append(f"a share costs more than {game.money(self.price)}")
        if company and company.large and self.shares:
            hitches.append(f"the certificate on sale would take you past {self.percent}%")
        return [*hitches, "you cannot buy one", "another purchase of yours stops, or your `next` order"]

    def answer(self, game: Game, player: int) -> Play | None:
        if not isinstance(game.step, StockTurn) or game.step.bought:
            return None
        company = game.company(self.company)
        wanted = [self.source] if self.source else [each for each in SOURCES if self.shares or each != "pool"]
        stocked = [source for source in wanted if game.shares.on_sale(company, source)]
        source = min(stocked or wanted, key=lambda source: game.shares.price(company, source))
        if self.price is not None and (price := game.shares.price(company, source)) > self.price and stocked:
            raise Stop(f"a share of {self.company} costs {game.money(price)}")
        size = min(game.shares.sizes_on_sale(company, source), default=1)
        after = game.shares.held_percent(game.players[player], company) + game.shares.percent(company, size)
        if self.shares and after > self.percent:
            raise Stop(f"the certificate of {self.company} that is on sale would take you to {after}%")
        scribe = Scribe(game.copy(), player)
        scribe.play(BuyShare(self.company, source, size))
        while scribe.can_close:
            scribe.play(PASS)
        return Play.written_by(scribe)

    def lapses_at(self, event: Event) -> bool:
        return rounds.ends_stock_round(event)

    def is_done(self, game: Game, player: int) -> bool:
        company = game.companies.get(self.company)
        if company is None:
            return False
        if self.shares:
            return game.shares.held_percent(game.players[player], company) >= self.percent
        return company.floated

    @property
    def subject(self) -> str:
        return STOCK

    def replaces(self, earlier: Order) -> bool:
        """One message may hold a shopping list that comes back to a company."""
        return isinstance(earlier, BuyUntil) and earlier.company == self.company and earlier.message != self.message


def _terms(number: int) -> str:
    return rf"(?: from (?P<source{number}>{SOURCE}))?(?: (?:at|for) (?P<price{number}>{MONEY})(?: {OR_LESS})?)?"


_HOLDING = r"\d{1,3} ?(?:%|percent)|\d{1,2} shares?"


@standing_order(
    r"(?:buy|keep buying|auto[- ]?buy) "
    rf"(?:up ?to (?P<goal_first>\d{{1,3}} ?%) (?:of |in )?|shares (?:of|in) )?(?P<name>{NAME})(?: shares?)?{_terms(1)}"
    r"(?(goal_first)| (?:(?:until|till|til|to) (?:it(?: is|'s| has)? )?float(?:s|ed)?"
    rf"|(?:up ?to|to|(?:until|till)(?: i (?:have|hold|own))?) (?P<goal>{_HOLDING})))"
    rf"{_terms(2)}(?P<then_pass>(?:,|,? and|,? and then|,? then) pass(?! on| unless| until| in))?",
    "buy PRR until it floats, then pass",
    "buy NYC up to 50%",
    "buy NYC from pool up to 30% at 80 or less",
)
def buy_until(game: Game, player: int, name: str, then_pass: str = "", **said: str) -> list[Order]:
    """Buy one share a turn. Several such orders are carried out one after another."""
    company = game.companies[company_in(game, name)]
    source, price = (said.get(f"{term}1") or said.get(f"{term}2") for term in ("source", "price"))
    goal = said.get("goal") or said.get("goal_first", "")
    shares, odd = divmod(amount(goal or "0"), 1 if "share" in goal.lower() else company.unit)
    if goal and (odd or not 1 <= shares <= game.shares.total(company)):
        raise Refusal(f"A holding is {company.unit}%, {2 * company.unit}% and so on up to 100%, so nothing was kept.")
    if company.minor:
        raise Refusal(f"There are no shares in {game.name(company.id)}, so nothing was kept.")
    order = BuyUntil(company.id, shares, source_in(source) if source else None, amount(price) if price else None)
    order.unit = company.unit
    if order.is_done(game, player):
        held = game.shares.held_percent(game.players[player], company)
        raise Refusal(f"You already hold {held}% of {company.id}." if shares else f"{company.id} has already floated.")
    return [order, Autopass("stock round")] if then_pass else [order]
