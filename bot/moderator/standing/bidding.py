"""Orders for auctions: bidding up to a limit, waiting for a falling price, and declining."""

import re

from bot.moderator.letter import Refusal
from bot.moderator.standing import alarms, rounds
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import AUCTION, Alarm, Order, Play, Stop
from bot.moderator.standing.words import MONEY, NAME, OR_LESS, UP_TO, amount, lot_in
from engine.choices import Amounts
from engine.events import BidMade, Event
from engine.game import Game
from engine.game.step import PASS
from engine.moves import Bid
from engine.rounds.auction import AuctionTurn
from renderers.text.terms import lot_name


class LotOrder(Order):
    lot: str

    def name(self, game: Game) -> str:
        return lot_name(game, self.lot)

    def present(self, game: Game) -> rounds.Lot | None:
        """Its lot, if that is what the awaited player is asked about."""
        lot = rounds.present_lot(game)
        return lot if lot and lot.name == self.lot and rounds.is_auction_turn(game) else None

    def lapses_at(self, event: Event) -> bool:
        return rounds.begins_stock_round(event)

    def is_done(self, game: Game, player: int) -> bool:
        return self.lot not in rounds.still_to_sell(game.title, game)

    @property
    def subject(self) -> str:
        return f"{AUCTION} for {self.lot}"

    def replaces(self, earlier: Order) -> bool:
        """Bidding and waiting for the price to fall go together."""
        return earlier.subject == self.subject and {type(self), type(earlier)} != {BidUpTo, TakeAt}


class BidUpTo(LotOrder):
    rank = 1

    limit: int
    first: int | None = None  # the bid to make when somebody else has put the lot up without one

    def text(self, game: Game) -> str:
        return f"bid on {self.name(game)}{'' if self.first is None else f' from {self.first}'} up to {self.limit}"

    def meaning(self, game: Game) -> str:
        first = "never make the first bid"
        if self.first is not None:
            first = f"bid {game.money(self.first)} if it is put up without a bid"
        return (
            f"Once somebody has bid on {self.name(game)}, I will raise for you by the least step up to "
            f"{game.money(self.limit)}, and then pass. I {first}, and never raise your own."
        )

    def hitches(self, game: Game) -> list[str]:
        return ["you cannot make a bid that is within the limit"]

    def answer(self, game: Game, player: int) -> Play | None:
        lot = next((lot for lot in rounds.lots(game) if lot.name == self.lot), None)
        if lot is None or lot.leader == player or not rounds.is_auction_turn(game):
            return None
        bids = (choice for choice in game.step.candidates(game, player) if isinstance(choice, Amounts))
        least = next((each.low for each in bids if each.move == Bid(self.lot, 0)), None)
        if least is None or (lot.leader is None and (self.first is None or lot.offer or not self.present(game))):
            return None
        bid = least if lot.leader is not None else max(least, self.first or 0)
        if bid <= self.limit:
            return Play.of(game, player, Bid(self.lot, bid))
        # A turn that is for any lot is not given up for the sake of one.
        return None if isinstance(game.step, AuctionTurn) else Play.of(game, player, PASS)


class TakeAt(LotOrder):
    rank = 2
    idle = True

    limit: int

    def text(self, game: Game) -> str:
        return f"take {self.name(game)} at {self.limit} or less"

    def meaning(self, game: Game) -> str:
        return f"I will decline {self.name(game)} for you until it is offered at {game.money(self.limit)} or less."

    def alarms(self, game: Game) -> list[Alarm]:
        return [Alarm("somebody bids on it", self._bid), *alarms.stalled_auction(game)]

    def _bid(self, game: Game, player: int, event: Event) -> str | None:
        if isinstance(event, BidMade) and event.lot == self.lot:
            return f"{game.name(event.player)} bid {game.money(event.amount)} on {self.name(game)}"
        return None

    def hitches(self, game: Game) -> list[str]:
        return ["you cannot pay the price"]

    def answer(self, game: Game, player: int) -> Play | None:
        if (lot := self.present(game)) is None:
            return None
        if lot.leader is not None:
            raise Stop(f"{game.name(lot.leader)} has bid on {self.name(game)}")
        return Play.of(game, player, lot.offer if lot.offer and lot.price <= self.limit else PASS)


class PassOn(LotOrder):
    rank = 2
    idle = True

    def text(self, game: Game) -> str:
        return f"pass on {self.name(game)}"

    def meaning(self, game: Game) -> str:
        return f"I will pass for you while {self.name(game)} is the lot on sale, whatever its price and whoever bids."

    def alarms(self, game: Game) -> list[Alarm]:
        return alarms.stalled_auction(game)

    def answer(self, game: Game, player: int) -> Play | None:
        return Play.of(game, player, PASS) if self.present(game) else None


class PassOnAll(Order):
    rank = 8
    idle = True

    def text(self, game: Game) -> str:
        return "pass on all lots"

    def meaning(self, game: Game) -> str:
        return "I will pass for you in every auction until the next stock round, whenever no other order applies."

    def alarms(self, game: Game) -> list[Alarm]:
        return alarms.stalled_auction(game)

    def hitches(self, game: Game) -> list[str]:
        return ["another order of yours for an auction stops"]

    def answer(self, game: Game, player: int) -> Play | None:
        return Play.of(game, player, PASS) if rounds.is_auction_turn(game) else None

    def lapses_at(self, event: Event) -> bool:
        return rounds.begins_stock_round(event)

    def is_done(self, game: Game, player: int) -> bool:
        return not rounds.still_to_sell(game.title, game)

    def stands_in_for(self, other: Order, game: Game) -> bool:
        return other.subject.startswith(AUCTION)


@standing_order(
    rf"(?:(?:auto[- ]?)?bid |(?=(?:up ?to|max(?:imum)?(?: of)?) {MONEY}))"
    rf"(?:(?:on |for )?(?!up |max|\d+,)(?P<name>{NAME})(?: from (?P<first>{MONEY}))?,? {UP_TO} (?P<limit>{MONEY})"
    rf"|{UP_TO} (?P<limit_first>{MONEY})(?: (?:on|for) (?P<name_last>{NAME}))?)(?:,? (?:and )?then pass(?! \w))?",
    "bid on CA up to 200",
    "bid on minor 7 up to 135",
    "bid on minor 7 from 100 up to 135",
)
def bid_up_to(game: Game, player: int, first: str = "", **said: str) -> list[Order]:
    """Once somebody has bid on that lot, raise by the least step up to the limit, and then pass. With `from`, also
    make the first bid when another player puts the lot up without one."""
    lot = _lot(game, said.get("name") or said.get("name_last", ""))
    order = BidUpTo(lot, amount(said.get("limit") or said["limit_first"]), amount(first) if first else None)
    if (order.first or 0) > order.limit:
        raise Refusal("That first bid is above the limit, so nothing was kept.")
    return [order]


@standing_order(
    rf"(?:take|buy) (?P<name>(?!shares? ){NAME}) (?:(?:at|for) (?P<limit>{MONEY}) {OR_LESS}"
    rf"|(?:if|when|once) it (?:falls|drops|gets) to (?P<price>{MONEY})(?: {OR_LESS})?)",
    "take minor 9 at 70 or less",
)
def take_at(game: Game, player: int, name: str, limit: str = "", price: str = "") -> list[Order]:
    """Decline a lot until its price has fallen that far, and then buy it. It stops if anyone bids."""
    lot = _lot(game, name)
    if any(each.name == lot and each.leader is not None for each in rounds.lots(game)):
        shown = lot_name(game, lot)
        raise Refusal(f"There is a bid on {shown}, so its price will not fall. You could `bid on {shown} up to …`.")
    if lot in game.companies and not game.companies[lot].minor and lot not in game.edition.privates:
        raise Refusal(f"The price of {lot} does not fall. You could `bid on {lot} up to …`.")
    return [TakeAt(lot, amount(limit or price))]


@standing_order(
    r"(?:auto[- ]?)?pass on (?:(?:all|every|any)(?: the)?(?: other| remaining)?"
    r" (?:lot|minor|charter|private|auction)s?|everything(?: else)?)",
    "pass on all lots",
)
def pass_on_all(game: Game, player: int) -> list[Order]:
    """Stay out of every auction until the next stock round, except where another order of yours applies."""
    if not rounds.still_to_sell(game.title, game):
        raise Refusal("Nothing is left to be auctioned in this game.")
    return [PassOnAll()]


@standing_order(
    r"(?:auto[- ]?)?pass on (?:minors (?P<minors>\d{1,2}(?:(?:, ?|,? and )\d{1,2}){0,20})"
    rf"|(?!(?:th(?:at|is|ese|ose)|it|my|all|every\w*|any)\b)(?P<name>{NAME}))",
    "pass on minor 9",
)
def pass_on(game: Game, player: int, name: str = "", minors: str = "") -> list[Order]:
    """Decline that lot throughout."""
    names = [name] if name else [f"minor {number}" for number in re.findall(r"\d+", minors)]
    return [PassOn(lot_in(game, each)) for each in names]


def _lot(game: Game, name: str) -> str:
    if name.lower() not in ("", "it", "this", "this one"):
        return lot_in(game, name)
    if (lot := rounds.present_lot(game)) is None or isinstance(game.step, AuctionTurn):
        raise Refusal("Say which lot you mean, as in `bid on … up to 200`.")
    return lot.name
