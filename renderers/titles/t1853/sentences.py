from engine.game import Game
from engine.titles.t1853.building import SubsidyPaid
from engine.titles.t1853.contracts import BondRepaid, ContractRevealed, ContractSealed, Seated, cities_by_hex
from engine.titles.t1853.dealing import CardDrawn, CardPutUp, Drew
from engine.titles.t1853.operating import DebtChanged
from engine.titles.t1853.port import BuilderHired, BuilderPaid, HomeReached
from engine.titles.t1853.shares import CompanyOnSale
from engine.titles.t1853.stock import ElephantKept, ElephantSold, ExtraRoundCalled, SellElephant
from renderers.text.wording import listed, place, proposal, sentence


@sentence.register
def _(event: ContractSealed, game: Game) -> str:
    return f"{game.name(event.player)} sent a sealed contract bid."


@sentence.register
def _(event: ContractRevealed, game: Game) -> str:
    cities = listed(f"{cities_by_hex(game)[hex].name} ({company})" for hex, company in event.cities)
    return f"{game.name(event.player)} bid a bond of {game.money(event.bond)} to join {cities}."


@sentence.register
def _(event: Seated, game: Game) -> str:
    first, *others = map(game.name, event.seats)
    return f"The seats are {first}, who has the Elephant, then {listed(others)}."


@sentence.register
def _(event: BondRepaid, game: Game) -> str:
    return f"{game.name(event.player)}'s cities are joined, and the bond of {game.money(event.bond)} was repaid."


@sentence.register
def _(event: CompanyOnSale, game: Game) -> str:
    return f"{event.company} came on sale."


@sentence.register
def _(event: Drew, game: Game) -> str:
    return f"{game.name(event.player)} drew a card."


@sentence.register
def _(event: CardDrawn, game: Game) -> str:
    return f"The card was {event.company}."


@sentence.register
def _(event: CardPutUp, game: Game) -> str:
    why = ", being unable to buy it" if event.forced else ""
    return f"{game.name(event.player)} put up {event.company} among the available shares{why}."


@sentence.register
def _(event: ElephantKept, game: Game) -> str:
    return f"{game.name(event.player)} kept the Elephant."


@sentence.register
def _(event: ElephantSold, game: Game) -> str:
    return f"{game.name(event.seller)} sold the Elephant to {game.name(event.buyer)} for {game.money(event.price)}."


@proposal.register
def _(move: SellElephant, game: Game, company: str | None, by: int) -> str:
    return f"{game.name(by)} sells the Elephant to {game.name(move.buyer)} for {game.money(move.price)}"


@sentence.register
def _(event: ExtraRoundCalled, game: Game) -> str:
    return f"{game.name(event.player)} called {'an' if event.called else 'no'} extra operating round."


@sentence.register
def _(event: SubsidyPaid, game: Game) -> str:
    return f"{event.company} got {game.money(event.amount)} for the frontier post at {place(game, event.hex)}."


@sentence.register
def _(event: DebtChanged, game: Game) -> str:
    if event.change > 0:
        return f"{event.company} owes {game.money(event.debt)} for that train."
    left = f"still owes {game.money(event.debt)}" if event.debt else "is clear of debt"
    return f"{event.company} repaid {game.money(-event.change)}, and {left}."


@sentence.register
def _(event: BuilderHired, game: Game) -> str:
    if event.builder is None:
        return f"{event.company} dismissed its builder."
    return f"{event.company} hired {event.builder} to build to {place(game, event.hex)}."


@sentence.register
def _(event: BuilderPaid, game: Game) -> str:
    terrain = f", and {game.money(event.terrain)} for the terrain" if event.terrain else ""
    return f"{event.company} paid {event.builder} {game.money(event.fee)} for that tile{terrain}."


@sentence.register
def _(event: HomeReached, game: Game) -> str:
    return f"Track has reached {place(game, event.hex)}."
