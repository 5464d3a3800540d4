"""`next:` and `next PRR:`: the moves of one turn, given beforehand."""

import re

from bot import orders
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.incoming.splitting import Call, cut
from bot.moderator.letter import Refusal
from bot.moderator.notices import parts
from bot.moderator.registry import command, commands
from bot.moderator.standing import alarms, rounds
from bot.moderator.standing.commands import GROUP, take
from bot.moderator.standing.happenings import Happening
from bot.moderator.standing.order import AUCTION, STOCK, Alarm, Order, Play, Stop
from bot.moderator.standing.plans import Plan, read_plan
from bot.moderator.standing.words import LEADING_NAME, companies_of, company_of
from bot.orders.language import language_of
from bot.orders.reading.orders import Order as Said
from bot.orders.turns import is_awaited
from engine.events import Event, PresidentChanged
from engine.game import Game
from engine.moves import BuyTrain, Dividend, Issue, LayTile, Move, PlaceStation, Redeem, Run, SellShares
from engine.rounds.stock import StockTurn
from renderers.text.document import Orders
from renderers.text.terms import lot_name
from renderers.text.wording import listed

_COMPANY_MOVES = (LayTile, PlaceStation, Run, Dividend, BuyTrain, Issue, Redeem)
_OWN_CASH = re.compile(r"\b(?:my|own|president'?s?|personal) (?:own )?(?:cash|money)\b", re.IGNORECASE)


class NextTurn(Order):
    rank = 0
    once = True

    turns: str  # STOCK, AUCTION or a company
    plan: Plan
    names: tuple[str, ...] = ()  # the companies that it speaks of
    after: int = -1  # a turn that its owner had begun when giving it
    lot: str = ""  # that was up then
    prices: dict[str, int] = {}  # of the companies that it sells, as they stood then
    happened: list[tuple[Happening, int]] = []  # of those that its plan depends on, each with its position

    @property
    def subject(self) -> str:
        return self.turns

    @property
    def is_for_company(self) -> bool:
        return self.turns not in (STOCK, AUCTION)

    def text(self, game: Game) -> str:
        return f"next{f' {game.name(self.turns)}' if self.is_for_company else ''}: {self.plan.text(game)}"

    def meaning(self, game: Game) -> str:
        if self.is_for_company:
            ending = "end the turn if it has run, unless the last order is `wait`"
            return f"I will play this in {game.name(self.turns)}'s next turn, and then {ending}."
        if self.turns == AUCTION:
            return "I will play this in your next turn before the stock round."
        return "I will play this in your next stock turn, and then end the turn, unless the last order is `wait`."

    def alarms(self, game: Game) -> list[Alarm]:
        if self.turns == AUCTION:
            return [Alarm("the stock round begins first", _stock_round_began)]
        whose = game.name(self.turns) if self.is_for_company else "a company that you hold or that it names"
        return [alarms.NEW_PHASE, Alarm(f"the presidency of {whose} changes", self._new_president)]

    def _new_president(self, game: Game, player: int, event: Event) -> str | None:
        if self.is_for_company:
            gone = self.turns not in companies_of(game, player)
            return alarms.president_changed(event, [self.turns]) or (
                f"you no longer run {game.name(self.turns)}" if gone else None
            )
        started = isinstance(event, PresidentChanged) and event.former is None
        return None if started else alarms.president_changed(event, [*self.names, *game.players[player].shares])

    def hitches(self, game: Game) -> list[str]:
        found = []
        if self.lot:
            found.append(f"{lot_name(game, self.lot)} has been sold")
        if self.plan.branches and self.plan.branches[-1].is_conditional and not self.plan.first:
            found.append("none of its conditions holds")
        found += (f"it would sell {name} below {game.money(price)}" for name, price in self.prices.items())
        return [
            *found,
            "any of it is illegal or unclear by then",
            "a move that was made before you gave it is taken back",
        ]

    def notice(self, game: Game, player: int, event: Event, position: int) -> None:
        for happening in self.plan.happenings:
            if happening not in dict(self.happened) and happening.seen(game, player, event):
                self.happened.append((happening, position))

    def forget_after(self, position: int) -> None:
        self.happened = [(happening, at) for happening, at in self.happened if at <= position]

    def answer(self, game: Game, player: int) -> Play | None:
        if not self._is_due(game, player):
            return None
        if self.lot and self.lot not in rounds.still_to_sell(game.title, game):
            raise Stop(f"{lot_name(game, self.lot)} has been sold")
        try:
            play = _played(game, player, self._chosen(game, player))
        except orders.Ambiguous as error:
            raise Stop(f"several legal moves fit “{error.order}”") from None
        except orders.Refusal as error:
            raise Stop(f"“{error.order}” cannot be played. {error}") from None
        self._check_prices(game, play)
        return play

    def _is_due(self, game: Game, player: int) -> bool:
        step = game.step
        if game.state.turn == self.after or step.interrupts:
            return False
        if self.is_for_company:
            return game.state.operating == self.turns == step.acts_for()
        if self.turns == STOCK:
            return isinstance(step, StockTurn)
        first = _first_kinds(orders.read(game, self.plan.parts[0]).orders)
        fits = any(issubclass(kind, step.takes) for kind in first) if first else not step.duty(game, player)
        return fits and game.state.round.kind not in ("SR", "OR")

    def _chosen(self, game: Game, player: int) -> str:
        if not (moves := self.plan.chosen(game, player, dict(self.happened))):
            raise Stop("none of its conditions holds")
        return moves

    def _check_prices(self, game: Game, play: Play) -> None:
        for name in (move.company for move in play.moves if isinstance(move, SellShares)):
            now, then = game.market.price(game.companies[name]), self.prices.get(name, 0)
            if now < then:
                raise Stop(f"the price of {name} has fallen from {game.money(then)} to {game.money(now)}")


def _stock_round_began(game: Game, player: int, event: Event) -> str | None:
    return "the stock round has begun" if rounds.begins_stock_round(event) else None


def _played(game: Game, player: int, text: str) -> Play:
    said = orders.read(game, text).orders
    played, waits = _played_warily(game, player, text), said[-1].role == "wait"
    whole_turn = isinstance(game.step, StockTurn) or any(kind in (Run, Dividend) for kind in _kinds(said))
    if played.left and whole_turn and not waits and is_awaited(played.game, player):
        try:
            ending = orders.play(played.game, player, "done", advice=False)
        except orders.Refusal:  # the rules demand more, and that is for the owner to choose
            pass
        else:
            moves, events = played.moves + ending.moves, played.events + ending.events
            return Play(ending.game, moves, events, f"{played.text}, {ending.text}".lstrip(", "), played.rest)
    if not played.moves:
        raise Stop("there was nothing in it to play")
    return Play(played.game, played.moves, played.events, played.text, played.rest, waits)


def _played_warily(game: Game, player: int, text: str) -> orders.Played:
    """A run that turns out to have no route is not worth waking its owner for, unless a station would give one."""
    try:
        return orders.play(game, player, text, advice=False, wary=True)
    except orders.Illegal as error:
        if "no run" not in error.fix.split(", ") or error.fix == text:
            raise
        return orders.play(game, player, error.fix, advice=False, wary=True)


def _kinds(said: list[Said]) -> list[type[Move]]:
    return [sense.phrase.kind for order in said if order.role in ("move", "skip") for sense in order.senses]


def _first_kinds(said: list[Said]) -> list[type[Move]]:
    """What the first move may be. A pass is of no kind."""
    return next(filter(None, (_kinds([order]) for order in said)), [])


@command(
    rf"next(?: stock turn| (?!(?:turn|time|round|up|game)\b)(?P<name>{LEADING_NAME})(?: turn)?)? ?:"
    r"(?:\s*(?P<text>.+))?",
    GROUP,
    "next: sell 1 PRR, buy NYC",
    "next PRR: lay 9 H14, run, pay",
    "next: if NYC is in the pool buy one, else pass",
    "next: if Bob sells PRR, sell 2 NYNH, else buy NYC",
    extent="message",
    secret=True,
)
def next_turn(case: Case, name: str = "", text: str = "") -> None:
    """The moves of your next stock turn, or of that company's next turn. They are played if still legal, unless the
    phase or the presidency has changed, or the price of a share that they sell has fallen."""
    game, seat = case.game, case.seat
    ours = [each for each in commands() if each.group == GROUP]
    segments = cut(text, ours, lambda _: True, lambda words: orders.kind_of(words, game) == "orders")
    lines = [part for part in segments if isinstance(part, str) and part and not part.startswith(">")]
    lines = lines[: lines.index("--")] if "--" in lines else lines
    talk = [line for line in lines[1:] if orders.kind_of(line, game) == "talk"]
    if not (lines := [line for line in lines if line not in talk]):
        raise Refusal("Put the moves of one turn after `next:`, as in `next: sell 1 PRR, buy NYC`.")
    try:
        order = _read(game, seat.player, name, read_plan(game, seat.player, lines))
    except orders.Refusal as error:
        refusal = Refusal(f"“{error.order[:200]}”: {error}", "Nothing was kept.")
        if error.fix and error.order == text:
            label = f"next {name}".strip()
            refusal.letter.add("You could send:", Orders((f"{label}: {error.fix}",)))
        raise refusal from None
    if seat.turn and (seat.moved > seat.since or order.plan.happenings):
        order.after = game.state.turn
    _catch_up(case, order)
    take(case, [order])
    if order.plan.happenings:
        already = [happening.text(game) for happening, _ in order.happened]
        case.reply(f"Since the notice that you answered, this has happened: {listed(already)}." if already else "")
        case.reply("What others do counts until that turn comes.")
    for call in (part for part in segments if isinstance(part, Call)):
        call.command.run(case, **call.arguments)
    if talk:
        case.reply(parts.ignored(talk))


def _catch_up(case: Case, order: NextTurn) -> None:
    """A mail may have crossed with the very move that it has in mind."""
    if order.plan.happenings and case.message.seen is not None:
        for entry in reversed(history.since(case, max(case.message.seen, case.seat.moved))):
            for event in history.events_of(case, [entry]):
                if event.audience is None:
                    order.notice(case.game, case.seat.player, event, entry.number)


def _read(game: Game, player: int, name: str, plan: Plan) -> NextTurn:
    said = [order for part in plan.parts for order in orders.read(game, part).orders]
    if not name and said[0].role == "company":
        name = said[0].text.rstrip(": ")
    company = company_of(game, player, name) if name else ""
    for order in said:
        kinds = _kinds([order])
        if _OWN_CASH.search(order.text) or (kinds and language_of(game).hurtful.issuperset(kinds)):
            raise Refusal(f"A standing order never does “{order.text}”: send it in your turn. Nothing was kept.")
        elsewhere = order.role == "company" and all(sense.arguments["who"] != company for sense in order.senses)
        if elsewhere or order.role == "next turn":
            raise Refusal("A `next` order is for one turn. Give each company its own line: `next PRR: …`.")
    spoken = {value for order in said for sense in order.senses for value in map(str, sense.arguments.values())}
    turns = company or _turns_for(game, player, plan, said)
    lot = rounds.present_lot(game) if turns == AUCTION and not _kinds(said) else None
    names = tuple(sorted(spoken & set(game.companies)))
    return NextTurn(turns, plan, names, lot=lot.name if lot else "", prices=_selling_prices(game, plan, said))


def _selling_prices(game: Game, plan: Plan, said: list[Said]) -> dict[str, int]:
    """A player who has set a condition on a price has said at what price they would sell.

    So has one who sells because another does.
    """
    priced = {each.name for branch in plan.branches for each in branch.conditions if each.kind == "price"}
    priced |= {happening.what for happening in plan.happenings if happening.verb == "sells"}
    senses = (sense for order in said if not (order.limit and order.limit.figure) for sense in order.senses)
    sold = (sense.arguments.get("company") for sense in senses if sense.phrase.kind is SellShares)
    companies = (game.companies[name] for name in sold if name in game.companies and name not in priced)
    return {company.id: game.market.price(company) for company in companies if company.started}


def are_for_company(said: list[Said]) -> bool:
    """Whether one of the orders can only be a company's."""
    each = [kinds for order in said if (kinds := _kinds([order]))]
    return any(all(issubclass(kind, _COMPANY_MOVES) for kind in kinds) for kinds in each)


def _turns_for(game: Game, player: int, plan: Plan, said: list[Said]) -> str:
    """A move sent out of turn is offered `next:` in every kind of round, so the moves tell which turn is meant."""
    if are_for_company(said):
        mine = companies_of(game, player)
        if len(mine) == 1:
            return mine[0]
        forms = Orders(tuple(f"next {game.name(company)}: {plan.text(game)}" for company in mine))
        raise Refusal(*("Say which company that is for:", forms) if mine else ("You run no company.",))
    first = _first_kinds(said)
    if first and all(kind.before_stock_round for kind in first):
        return AUCTION
    if game.state.round.kind in ("SR", "OR"):
        return STOCK
    return AUCTION if not first or any(issubclass(kind, game.step.takes) for kind in first) else STOCK
