"""What happens only in 1870."""

from engine.game import Game
from engine.titles.t1870.connections import Connected, DestinationPlaced
from engine.titles.t1870.markers import CattlePlaced, PortPlaced
from engine.titles.t1870.protection import PriceProtected, ProtectionDeclined
from engine.titles.t1870.stock import RedeemShare, Reissued, ShareRedeemed
from renderers.text.wording import count, place, proposal, sentence


@sentence.register
def _(event: PriceProtected, game: Game) -> str:
    bought = f"buying {count(event.count, 'share')} for {game.money(event.cost)}"
    return f"{game.name(event.player)} protected {event.company}, {bought}."


@sentence.register
def _(event: ProtectionDeclined, game: Game) -> str:
    return f"{game.name(event.player)} did not protect {event.company}."


@sentence.register
def _(event: ShareRedeemed, game: Game) -> str:
    source = "the pool" if event.holder is None else game.name(event.holder)
    return f"{game.name(event.player)} had {event.company} redeem a share from {source} for {game.money(event.price)}."


@proposal.register
def _(move: RedeemShare, game: Game, company: str | None, by: int) -> str:
    source = "the pool" if move.holder is None else game.name(move.holder)
    return f"{move.company} redeems a share from {source}, at its price"


@sentence.register
def _(event: Reissued, game: Game) -> str:
    shares = f"{count(event.count, 'share')} at a par of {game.money(event.par)}"
    return f"{game.name(event.player)} had {event.company} reissue {shares}."


@sentence.register
def _(event: CattlePlaced, game: Game) -> str:
    return f"{event.company} put its cattle on {place(game, event.hex)}."


@sentence.register
def _(event: PortPlaced, game: Game) -> str:
    if event.was_open:
        return f"{event.company} closed its port at {place(game, event.hex)}."
    return f"{event.company} put {'a closed' if event.closed else 'an open'} port on {place(game, event.hex)}."


@sentence.register
def _(event: Connected, game: Game) -> str:
    return f"{event.company} connected to its destination."


@sentence.register
def _(event: DestinationPlaced, game: Game) -> str:
    return f"{event.company} put its destination station on {place(game, event.hex) if event.hex else 'its charter'}."
