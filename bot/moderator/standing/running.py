"""`always run best and pay`."""

from bot.moderator.letter import Refusal
from bot.moderator.standing import alarms, rounds
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Alarm, Order, Play, Stop
from bot.moderator.standing.words import LEADING_NAME, companies_of, company_of
from bot.orders.scribe import Scribe
from bot.orders.turns import is_awaited
from engine.choices import example_of
from engine.events import Event, TrainBought, TrainDiscarded, TrainsRan, TrainsRusted
from engine.game import Game
from engine.game.step import PASS
from engine.moves import Dividend
from engine.rounds.running import PayDividend, RunTrains
from renderers.text.document import Orders

MINORS = "minors"
_DOES = {"pay": " and pay out", "half": " and pay half", "withhold": " and withhold", "": ""}


class AlwaysRun(Order):
    company: str  # or MINORS, for all that the owner has
    dividend: str = ""

    def text(self, game: Game) -> str:
        if self.company == MINORS:
            return "minors: always run"
        text = f"{game.name(self.company)}: always run best"
        return f"{text} and {self.dividend}" if self.dividend else text

    def meaning(self, game: Game) -> str:
        whose = "your minors" if self.company == MINORS else game.name(self.company)
        return f"In every turn of {whose} I will run the best routes{_DOES[self.dividend]}, and lay and buy nothing."

    def covered(self, game: Game, player: int) -> list[str]:
        if self.company != MINORS:
            return [self.company]
        return [name for name in companies_of(game, player) if game.companies[name].minor]

    def alarms(self, game: Game) -> list[Alarm]:
        lost = Alarm(f"{'one of them' if self.company == MINORS else 'it'} loses a train", self._lost_train)
        if self.company == MINORS or game.edition.charters[self.company].minor:
            return [alarms.NEW_PHASE, lost]
        return [alarms.NEW_PHASE, lost, Alarm("it has a new president, or merges", self._changed_hands)]

    def _lost_train(self, game: Game, player: int, event: Event) -> str | None:
        match event:
            case TrainsRusted(company=name) | TrainDiscarded(company=name) | TrainBought(source=name):
                return f"{game.name(name)} has lost a train" if name in self.covered(game, player) else None
        return None

    def _changed_hands(self, game: Game, player: int, event: Event) -> str | None:
        if self.company in rounds.merged_companies(event):
            return f"{self.company} has merged"
        return alarms.president_changed(event, [self.company])

    def hitches(self, game: Game) -> list[str]:
        return [
            "the best run earns less than the last",
            "the rules demand something else, such as a train, or forbid that dividend",
            "your `next` order for the same turn stops",
        ]

    def answer(self, game: Game, player: int) -> Play | None:
        name = game.state.operating
        if name is None or name not in self.covered(game, player) or not _is_routine(game, player, name):
            return None
        scribe = Scribe(after := game.copy(), player)
        while not scribe.turn_is_over and _is_routine(after, player, name):
            if isinstance(after.step, RunTrains):
                scribe.play(example_of(next(after.step.choices(after, player))))
            elif isinstance(after.step, PayDividend):
                scribe.play(Dividend(self.dividend))
            else:
                scribe.play(after.step.in_passing(after) or PASS)
        last = game.companies[name].revenue
        if name in after.companies and (revenue := _revenue(scribe, name)) < last:
            raise Stop(f"{game.name(name)}'s best run earns {game.money(revenue)}, down from {game.money(last)}")
        return Play.written_by(scribe)

    def is_done(self, game: Game, player: int) -> bool:
        if self.company == MINORS:
            return not self.covered(game, player) and not rounds.still_to_sell(game.title, game)
        return self.company not in companies_of(game, player)

    @property
    def subject(self) -> str:
        return self.company

    def stands_in_for(self, other: Order, game: Game) -> bool:
        charter = game.edition.charters.get(other.subject)
        return other.subject == self.company or (self.company == MINORS and charter is not None and charter.minor)


def _is_routine(game: Game, player: int, company: str) -> bool:
    return is_awaited(game, player) and game.step.acts_for() == company and not game.step.interrupts


def _revenue(scribe: Scribe, company: str) -> int:
    """The company may be on to its next turn by now, where a forced step could have wiped the figure."""
    ran = (event.revenue for event in scribe.events if isinstance(event, TrainsRan) and event.company == company)
    return next(ran, scribe.game.companies[company].revenue)


@standing_order(
    rf"(?:(?P<name>{LEADING_NAME}) ?: ?|(?P<bare>minors|[a-z&]{{2,5}}|(?:minor |m|[a-z]{{2}})\d{{1,2}}) |(?<!\bI ))"
    r"always (?:run(?: (?:the |its |their )?(?:best|max)(?: routes?)?)?"
    r"(?:(?:,|,? and| &|,? then)? (?=pay|half|with|ret))?|(?=pay|half|withhold|retain))"
    r"(?P<dividend>pay half|half(?: pay)?|pay(?: ?out| dividends?| in full)?|withhold|retain)?",
    "NYC: always run best and pay",
    "minors: always run",
    "all: always run best and withhold",
)
def always_run(game: Game, player: int, name: str = "", bare: str = "", dividend: str = "") -> list[Order]:
    """Run the best routes in every turn of that company, and lay and buy nothing. It stops at a new phase, a lost
    train, a fall in revenue or a new president."""
    kind = dividend and _dividend_in(dividend.lower())
    names = _named(game, player, name or bare)
    majors = [each for each in names if each != MINORS and not game.companies[each].minor]
    if majors and not kind:
        fix = Orders(tuple(f"{each}: always run best and pay" for each in majors))
        raise Refusal("Say what is to become of the revenue: the dividend is never assumed. You could send:", fix)
    if kind == "half" and majors and not game.rules.half_dividend:
        raise Refusal("In this game a company can only pay or withhold, so nothing was kept.")
    if kind == "withhold" and not majors:
        raise Refusal("A minor always splits its revenue with its owner, so nothing was kept.")
    return [AlwaysRun(each, kind if each in majors else "") for each in names]


def _dividend_in(words: str) -> str:
    if "half" in words:
        return "half"
    return "pay" if "pay" in words else "withhold"


def _named(game: Game, player: int, name: str) -> list[str]:
    mine, words = companies_of(game, player), [word for word in name.lower().split() if word not in ("my", "the")]
    if words in ([MINORS], ["all", MINORS]):
        if not any(company.minor and company.president in (player, None) for company in game.companies.values()):
            raise Refusal("You have no minors, so nothing was kept.")
        return [MINORS]
    if group := rounds.companies_called(game.title, game, " ".join(words)):
        if not (owned := [each for each in group if each in mine]):
            raise Refusal("You run none of those companies, so nothing was kept.")
        return owned
    if words and words not in (["all"], ["all", "companies"], ["companies"]):
        return [company_of(game, player, name)]
    if not mine:
        raise Refusal("You run no company, so nothing was kept.")
    if words:
        return list(dict.fromkeys(MINORS if game.companies[each].minor else each for each in mine))
    if len(mine) > 1:
        raise Refusal(f"Say which company, as in `{game.name(mine[0])}: always run best and pay`, or `all: …`.")
    return mine
