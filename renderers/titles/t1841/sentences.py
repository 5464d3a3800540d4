"""What happens in 1841, in words."""

from engine.game import Game
from engine.state import Place
from engine.titles.t1841.auction import BidsOpened, BidsSealed, SeatsChanged
from engine.titles.t1841.emergency import Contributed, Ruined
from engine.titles.t1841.forming import OfferDeclined, SharesExchanged
from engine.titles.t1841.merging import Merge, Merged, MergerFailed
from engine.titles.t1841.secession import OffersGoOn, Seceded, StayedWhole
from engine.titles.t1841.shares import Froze, Thawed
from engine.titles.t1841.stations import StationsBought
from engine.titles.t1841.stock import BuyFromPlayer, ConcessionReturned, SharesTraded
from engine.titles.t1841.track import OffBoardReached
from engine.titles.t1841.transforming import Transformed
from renderers.text.wording import capital, count, listed, place, proposal, sentence


def holder_name(game: Game, holder: Place) -> str:
    return "the pool" if holder == "pool" else game.name(holder)


@sentence.register
def _(event: BidsSealed, game: Game) -> str:
    return f"{game.name(event.player)} sent sealed bids."


@sentence.register
def _(event: BidsOpened, game: Game) -> str:
    tenders = (
        f"{game.name(player)} {listed(f'{game.money(amount)} for {lot}' for lot, amount in bids) or 'nothing'}"
        for player, bids in event.bids.items()
    )
    return f"The bids were opened: {'; '.join(tenders)}."


@sentence.register
def _(event: SeatsChanged, game: Game) -> str:
    return f"The order of play is now {', '.join(map(game.name, event.seats))}."


@sentence.register
def _(event: ConcessionReturned, game: Game) -> str:
    return f"{game.name(event.player)}'s concession {event.private} went back to the bank."


@sentence.register
def _(event: SharesTraded, game: Game) -> str:
    bought = f"{event.percent}% of {event.company} from {game.name(event.seller)}"
    return f"{game.name(event.player)} bought {bought} for {game.money(event.price)}."


@proposal.register
def _(move: BuyFromPlayer, game: Game, company: str | None, by: int) -> str:
    bought = f"{count(move.count, 'share')} of {move.company} from {game.name(move.seller)}"
    return f"{game.name(by)} buys {bought} for {game.money(move.price)}"


@sentence.register
def _(event: StationsBought, game: Game) -> str:
    in_all = f", which makes {event.in_all}" if event.in_all != event.count else ""
    return f"{event.company} bought {count(event.count, 'station')} for {game.money(event.cost)}{in_all}."


@sentence.register
def _(event: OffBoardReached, game: Game) -> str:
    left = f"{event.left} to go" if event.left else "the last of them"
    return f"{event.company} reached the off-board area at {place(game, event.hex)} ({left})."


@sentence.register
def _(event: Froze, game: Game) -> str:
    return f"{event.company} is frozen: no player controls it."


@sentence.register
def _(event: Thawed, game: Game) -> str:
    return f"{event.company} is no longer frozen."


@sentence.register
def _(event: Contributed, game: Game) -> str:
    return f"{game.name(event.holder)} gave {event.company} {game.money(event.amount)}."


@sentence.register
def _(event: Ruined, game: Game) -> str:
    return f"{game.name(event.player)} went bankrupt, and {event.company} got their last {game.money(event.forfeited)}."


@proposal.register
def _(move: Merge, game: Game, company: str | None, by: int) -> str:
    return f"{company} and {move.partner} merge into {move.into}"


@sentence.register
def _(event: Merged, game: Game) -> str:
    return f"{event.company} and {event.partner} merged into {event.into}, at {game.money(event.price)}."


@sentence.register
def _(event: MergerFailed, game: Game) -> str:
    merger = f"the merger of {event.company} and {event.partner}"
    return f"No player would control {event.into}, so {merger} is taken back, with all that followed from it."


@sentence.register
def _(event: SharesExchanged, game: Game) -> str:
    given = [count(event.given, "old share")]
    got = [f"{percent}% of {name}" for name, percent in event.received.items()]
    if event.paid:
        (given if event.paid > 0 else got).append(game.money(abs(event.paid)))
    return f"{capital(holder_name(game, event.holder))} gave {listed(given)} for {listed(got) or 'nothing'}."


@sentence.register
def _(event: Transformed, game: Game) -> str:
    return f"{event.company} became the major {event.into}, share for share."


@sentence.register
def _(event: OfferDeclined, game: Game) -> str:
    return f"{game.name(event.holder)} declined a share of {event.company}."


@sentence.register
def _(event: Seceded, game: Game) -> str:
    return f"{event.company} split into {event.successors[0]}, in Veneto, and {event.successors[1]}."


@sentence.register
def _(event: StayedWhole, game: Game) -> str:
    return f"Track joins Milano to Venezia, so {event.company} stays whole."


@sentence.register
def _(event: OffersGoOn, game: Game) -> str:
    return f"{event.company} offered its shares again." if event.again else f"{event.company} ended its offers."
