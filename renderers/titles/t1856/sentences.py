"""What happens only in 1856."""

from engine.game import Game
from engine.titles.t1856.building import Connected
from engine.titles.t1856.cgr import CGRFormed, JoinedCGR
from engine.titles.t1856.markers import MarkerGained, PortPlaced
from engine.titles.t1856.shares import PaidIntoEscrow
from renderers.text.terms import trains_named
from renderers.text.wording import listed, place, sentence, side_effect


@sentence.register
def _(event: PaidIntoEscrow, game: Game) -> str:
    return f"The bank holds that {game.money(event.amount)} in escrow for {event.company}."


@side_effect.register
def _(event: PaidIntoEscrow, game: Game) -> str:
    return "the IPO money goes into escrow"


@sentence.register
def _(event: Connected, game: Game) -> str:
    escrow = f", which freed {game.money(event.escrow)} from escrow" if event.escrow else ""
    return f"Track now joins {event.company} to its destination{escrow}."


@sentence.register
def _(event: PortPlaced, game: Game) -> str:
    return f"{event.company} put its port on {place(game, event.hex)}."


@sentence.register
def _(event: MarkerGained, game: Game) -> str:
    if not event.price:
        return f"{event.company} got a {event.kind} marker with it."
    seller = event.seller or "the bank"
    return f"{event.company} bought a {event.kind} marker from {seller} for {game.money(event.price)}."


@sentence.register
def _(event: JoinedCGR, game: Game) -> str:
    if event.forced:
        return f"{event.company} could not repay its loans, and went into the CGR."
    return f"{event.company} went into the CGR rather than repay its loans."


@sentence.register
def _(event: CGRFormed, game: Game) -> str:
    owned = f"{game.money(event.cash)} and {trains_named(event.trains, game) or 'no train'}"
    holders = [f"{game.name(player)} {count * event.unit}%" for player, count in event.shares.items()]
    if event.pool:
        holders.append(f"the pool {event.pool * event.unit}%")
    half = ", and must buy the other half of that certificate in the next stock round" if event.half_president else ""
    return (
        f"The CGR formed from {listed(event.merged)} at {game.money(event.price)} a share, with {owned}. "
        f"Two old shares made one: {listed(holders)}. {game.name(event.president)} is its president{half}."
    )
