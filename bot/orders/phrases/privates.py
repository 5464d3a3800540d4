"""Bidding, and buying and exchanging privates."""

from collections.abc import Iterable

from bot.orders.phrases.shares import BUY, FROM, SHARE, WANT
from bot.orders.refusals import Mendable
from bot.orders.words import Meant, Speaker, Words
from engine.choices import Amounts
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Bid, BuyPrivate, Exchange, Move, Source

WORDS = Words()


@WORDS.phrase(
    Bid,
    "bid|offer|raise [to | is] [<amount:number>] [[on|for] <lot>]",
    "(my bid [is | :] | (put [in] | place|make) bid [of]) <amount:number> [on|for <lot>]",
    "<amount:number> bid [on|for <lot>] | bid <amount:number> - <lot>",
    "(bid|raise [bid] | my bid [is | :]) [on|for] <lot> [at|for|to | @ | : | ,] <amount:number>",
    "(raise bid to | go [up] [to] | open [bidding] with|at | put me down for) <amount:number> [on|for <lot>]",
    "<lot> [at|for|to | @ | : | -] <amount:number>",
    "<amount:number> on|for <lot>",
)
def bid(seat: Speaker, lot: str = "", amount: int | None = None) -> Iterable[Meant]:
    if lot and amount is not None:
        if seat.allows(purchase := BuyPrivate(lot, amount)):
            raise Mendable(f"{lot} is on sale at that price: it is bought, not bid on.", spell_buy(seat.game, purchase))
        return [Bid(lot, amount)]
    open_lots: list[Amounts] = [bids for bids in seat.choices(Bid) if lot in ("", bids.move.lot)]
    if amount is not None and not open_lots:  # for the reason
        open_lots = [c for c in seat.game.step.candidates(seat.game, seat.player) if isinstance(c, Amounts)]
    if amount is not None:
        return [bids.at(amount) for bids in open_lots]
    if lot and not open_lots:
        return [Bid(lot, 0)]  # for the reason
    return open_lots


@WORDS.phrase(Bid, "(bid|raise) (min|minimum|least) [on|for <lot>]", "min|minimum bid|raise [on|for <lot>]")
def least_bid(seat: Speaker, lot: str = "") -> Iterable[Move]:
    return [bids.at(bids.low) for bids in seat.choices(Bid) if lot in ("", bids.move.lot)]


@WORDS.phrase(Bid, "(raise|up) [it | bid | <lot>] by <by:number>", "+ <by:number>")
def raise_by(seat: Speaker, by: int, lot: str = "") -> Iterable[Move]:
    least = next((spell_bid(seat.game, move) for move in least_bid(seat, lot) if isinstance(move, Bid)), "")
    raise Mendable(f"Name the whole amount of your bid, not the {seat.game.money(by)} that it adds.", least)


WORDS.skip(
    Bid,
    "no [more|further] bid|raise | no more",
    "[im | i am] out",
    "fold",
    "[its] all yours [<player>]",
    "not bidding | done bidding | not for me",
    "(you | <player>) can have it | let it go|drop|fall [further|more]",
    "pass [on] [this] (auction|bidding)",
)
WORDS.skip(BuyPrivate, "no|skip private [purchase]", "buy no private", "private : none|no")
WORDS.hints(Bid, "bid put down max maximum highest lowest opening")
WORDS.hints(BuyPrivate, "get grab have mine acquire pick max maximum min minimum")
WORDS.label(Bid, "bid", "bid")
WORDS.label(BuyPrivate, "buy", "private")


@WORDS.spelling(Bid)
def spell_bid(game: Game, move: Bid) -> str:
    return f"bid {move.amount} on {game.name(move.lot) if move.lot in game.companies else move.lot}"


@WORDS.phrase(
    BuyPrivate,
    f"({BUY} [in] | {WANT}) ([private] <private> | it | private | (cheapest|next|first) [one|private])"
    " {from <player> | from me|myself | [at|for | @] <price:number>}",
    "offer <player> <price:number> for <private>",
    "offer <price:number> to <player> for <private>",
)
def buy(seat: Speaker, private: str = "", player: int | None = None, price: int | None = None) -> Iterable[Meant]:
    game = seat.game
    if private and player is not None and (owner := game.privates.named(private).owner) != player:
        whose = "nobody" if owner is None else game.name(owner)
        raise IllegalMove(f"{private} belongs to {whose}, not to {game.name(player)}.")
    if private and price is not None:
        return [BuyPrivate(private, price)]
    offers = {getattr(choice, "move", choice).private: choice for choice in seat.choices(BuyPrivate)}
    if not private:
        return offers.values() if price is None else [BuyPrivate(name, price) for name in offers]
    if private in offers:
        return [offers[private]]
    card = game.edition.privates[private]
    return [BuyPrivate(private, card.company_price[0] if seat.company and card.company_price else card.price)]


@WORDS.phrase(BuyPrivate, f"{BUY} [in] <private> (at|for) (max|maximum) [price]")
def buy_dearly(seat: Speaker, private: str) -> Iterable[Meant]:
    prices = seat.game.edition.privates[private].company_price
    return buy(seat, private, price=prices[1] if prices and seat.company else None)


@WORDS.phrase(BuyPrivate, f"{BUY} [in] <private> (at|for) (face|list|printed|asking|cost|par) [value|price]")
def buy_at_face_value(seat: Speaker, private: str) -> Iterable[Meant]:
    return buy(seat, private, price=seat.game.edition.privates[private].price)


WORDS.shorthand("sell <private> to <company> (at|for) <price:number>", "{company}: buy {private} for {price}")


@WORDS.spelling(BuyPrivate)
def spell_buy(game: Game, move: BuyPrivate) -> str:
    private = game.state.privates.get(move.private)
    if private and private.owner is None:
        return f"buy {move.private}"
    return f"buy {move.private} for {move.price}"


@WORDS.phrase(
    Exchange,
    f"(exchange|swap|convert | trade [in]) <private>"
    f" [(for|into|to) [<shares>] [{SHARE}] [of] [<company>] [{SHARE}]] [{FROM}]",
    anytime=True,
)
def exchange(
    seat: Speaker, private: str, shares: int = 1, company: str = "", source: Source | None = None, bank: bool = False
) -> Iterable[Move]:
    if shares != 1:
        raise IllegalMove(f"{private} is exchanged for one share.")
    powers = (power for power in seat.game.title.powers if Exchange in power.takes)
    offered = (move for power in powers for move in power.candidates(seat.game, seat.player))
    exchanges = [move for move in offered if isinstance(move, Exchange) and source in (None, move.source)]
    return list(dict.fromkeys(Exchange(private, company or move.company, move.source) for move in exchanges))


@WORDS.spelling(Exchange)
def spell_exchange(game: Game, move: Exchange) -> str:
    words = f"exchange {move.private} for {move.company}"
    return words if move.source == "reserved" else f"{words} from {move.source}"
