"""`autopass`, and `pass unless`."""

from typing import Literal

from bot.moderator.letter import Refusal
from bot.moderator.standing import alarms, rounds
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.conditions import Condition
from bot.moderator.standing.happenings import Happening, read_warnings
from bot.moderator.standing.order import AUCTION, STOCK, Alarm, Order, Play, Stop
from engine.events import Event, RoundEnded
from engine.game import Game
from engine.game.step import PASS
from renderers.text.terms import lot_name

# "coming" is from an operating round to the end of the next stock round, with any auction on the way.
Span = Literal["lot", "round", "coming", "stock round"]


class Autopass(Order):
    rank = 9
    idle = True

    span: Span
    lot: str = ""

    def text(self, game: Game) -> str:
        return "autopass in the stock round" if self.span == "stock round" else "autopass"

    def meaning(self, game: Game) -> str:
        if self.span == "lot":
            span = f"until {lot_name(game, self.lot)} is sold"
        elif self.span == "round":
            span = f"for the rest of {self.round}"
        elif self.span == "coming":
            span = "from the end of the operating rounds to the end of the next stock round"
        else:
            span = f"in {'this' if game.state.round.kind == 'SR' else 'the next'} stock round"
        return f"I will pass for you {span}, whenever no other order of yours applies."

    def alarms(self, game: Game) -> list[Alarm]:
        return [
            alarms.sale("somebody else sells a company that you hold"),
            alarms.threat("a presidency of yours is threatened: a rival could take it with one more turn, or has"),
            alarms.START,
            *alarms.nationalising(game),
            *(alarms.stalled_auction(game) if self.lot else ()),
        ]

    def hitches(self, game: Game) -> list[str]:
        usual = ["you may not pass", "another order of yours for these turns stops"]
        if self._may_meet_a_lot(game):
            return ["you are asked to bid on a lot that has been put up", *usual]
        return usual

    def _may_meet_a_lot(self, game: Game) -> bool:
        before_stock = self.span == "coming" or (self.span == "round" and game.state.round.kind != "SR")
        return before_stock and bool(rounds.still_to_sell(game.title, game))

    def answer(self, game: Game, player: int) -> Play | None:
        if not (rounds.is_trading_turn(game) or (rounds.is_auction_turn(game) and self.span != "stock round")):
            return None
        self.look_first(game, player)
        if objection := rounds.objection_to_passing(game.title, game, player):
            raise Stop(objection)
        return Play.of(game, player, PASS)

    def look_first(self, game: Game, player: int) -> None:
        if (lot := rounds.present_lot(game)) and lot.name != self.lot:
            raise Stop(f"{lot_name(game, lot.name)} is up for auction")

    def lapses_at(self, event: Event) -> bool:
        return isinstance(event, RoundEnded) if self.span in ("lot", "round") else rounds.ends_stock_round(event)

    def is_done(self, game: Game, player: int) -> bool:
        lot = rounds.present_lot(game)
        return self.span == "lot" and (lot is None or lot.name != self.lot)

    def replaces(self, earlier: Order) -> bool:
        """A pass for the auction in hand can stand beside one for the stock round that follows."""
        if not isinstance(earlier, Autopass):
            return False
        spans = {self.span, earlier.span}
        in_auction = not (self.round.startswith("SR") or "coming" in spans)
        return not (in_auction and "stock round" in spans and len(spans) > 1)

    def stands_in_for(self, other: Order, game: Game) -> bool:
        if other.subject.startswith(AUCTION):
            return self.span != "stock round"
        return other.subject == STOCK and self.span != "lot"


class PassUnless(Autopass):
    happenings: tuple[Happening, ...] = ()
    conditions: tuple[Condition, ...] = ()

    def text(self, game: Game) -> str:
        warnings: list[Happening | Condition] = [*self.happenings, *self.conditions]
        return "pass unless " + " or ".join(each.text(game) for each in warnings)

    def alarms(self, game: Game) -> list[Alarm]:
        own = (Alarm(happening.text(game), happening.seen) for happening in self.happenings)
        return [*own, *(alarms.stalled_auction(game) if self.lot else ())]

    def hitches(self, game: Game) -> list[str]:
        return [*(f"on your turn {each.text(game)}" for each in self.conditions), *super().hitches(game)]

    def _may_meet_a_lot(self, game: Game) -> bool:
        return False

    def look_first(self, game: Game, player: int) -> None:
        if met := next((each for each in self.conditions if each.holds(game)), None):
            raise Stop(met.text(game))


def _span(game: Game, player: int, stock_round: bool = False) -> tuple[Span, str]:
    if objection := rounds.objection_to_passing(game.title, game, player):
        raise Refusal(f"I will not pass for you while {objection}.")
    if stock_round:
        return "stock round", ""
    if lot := rounds.present_lot(game):
        return "lot", lot.name
    if game.state.round.kind == "Auction":
        raise Refusal("In an auction that covers the present lot only, and none is up. Name one: `pass on …`.")
    return "round" if rounds.round_has_passes(game) else "coming", ""


@standing_order(
    r"(?:auto[- ]?pass(?: on| me)?|keep passing|pass(?= (?:for )?(?:the )?(?:rest|remainder) | (?:until|till) the end))"
    r"(?: (?:for |in )?(?:(?:the )?(?:rest|remainder) of |(?:until|till) the end of )?(?:the |this )?"
    r"(?:round|(?P<stock_round>(?:next )?(?:stock round|sr))))?",
    "autopass",
    "autopass in the stock round",
)
def autopass(game: Game, player: int, stock_round: str = "") -> list[Order]:
    """Pass for the rest of this round, or for the present lot of an auction. It stops when a company that you hold
    is sold, your presidency is threatened, or a company is started."""
    if "next" in stock_round.lower() and game.state.round.kind == "SR":
        raise Refusal("Orders for the next stock round can be given once this one is over.")
    span, lot = _span(game, player, bool(stock_round))
    return [Autopass(span, lot)]


@standing_order(
    r"(?:auto[- ]?)?pass,? (?:unless|(?:until|till)(?! the end)) (?P<warnings>[^;?]+?)(?=[.!]*$|;|[.!] |,? then )",
    "pass unless someone sells B&O",
)
def pass_unless(game: Game, player: int, warnings: str) -> list[Order]:
    """Pass as `autopass` does, but stop only for what you name."""
    span, lot = _span(game, player)
    return [PassUnless(span, lot, *read_warnings(game, player, warnings))]
