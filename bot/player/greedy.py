"""The easy level: it picks by chance, with a taste for the moves that get a game along."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

from engine.choices import Amounts, Choice, example_of, kind_of
from engine.game import Game
from engine.moves import (
    Accept,
    Bankrupt,
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Dividend,
    LayTile,
    Move,
    Par,
    Pass,
    SellShares,
)

Weights = Mapping[type[Move], float]

MOST_TRAINS = 4  # where no limit stops it, chance would hoard diesels by the dozen

# How likely each kind of move is beside the others on offer. Any other kind weighs 3.
WEIGHTS: Weights = {
    Pass: 0.5,
    SellShares: 0.01,
    BuyShare: 30,
    Par: 1,
    LayTile: 50,
    BuyTrain: 9,
    BuyPrivate: 1,
    Accept: 9,
    Bankrupt: 0.01,
}


def choose(game: Game, player: int, chance: Random) -> Move:
    choices, may_pass = pick_kind(game, player, chance, WEIGHTS)
    return pick_move(sensible(game, choices, may_pass), chance)


def pick_kind(game: Game, player: int, chance: Random, weights: Weights) -> tuple[list[Choice], bool]:
    """The choices of one kind, and whether the player may pass instead."""
    by_kind: dict[type[Move], list[Choice]] = defaultdict(list)
    for choice in game.choices(player):
        by_kind[kind_of(choice)].append(choice)
    company = game.companies.get(game.step.acts_for() or "")
    if company and len(company.trains) >= MOST_TRAINS and Pass in by_kind:
        by_kind = {kind: choices for kind, choices in by_kind.items() if not hasattr(kind, "train")}
    assert by_kind, f"{game.step} waits for a player who has no move"
    (kind,) = chance.choices(list(by_kind), [weights.get(kind, 3) for kind in by_kind])
    return by_kind[kind], Pass in by_kind


def pick_move(choices: list[Choice], chance: Random, boldness: float = 0) -> Move:
    """An amount is near the least, but for the chance of `boldness`."""
    choice = chance.choice(choices)
    if not isinstance(choice, Amounts):
        return example_of(choice)
    steps = (choice.high - choice.low) // choice.step
    boldly = boldness and chance.random() < boldness
    return choice.at(choice.low + choice.step * chance.randint(0, steps if boldly else min(steps, 3)))


def sensible(game: Game, choices: list[Choice], may_pass: bool) -> list[Choice]:
    """Those of one kind that move the game along, or else a pass."""
    if found := _useful(game, choices):
        return found
    return [Pass()] if may_pass else choices


def _useful(game: Game, choices: list[Choice]) -> list[Choice]:
    kind = kind_of(choices[0])
    if kind is BuyTrain:
        new: list[Choice] = [choice for choice in choices if isinstance(choice, BuyTrain) and choice.source == "bank"]
        return new or ([] if game.companies[game.step.acts_for() or ""].trains else choices)
    if kind is BuyShare:
        unsold = {choice: _unsold(game, choice) for choice in choices if isinstance(choice, BuyShare)}
        return [choice for choice in unsold if unsold[choice] == min(unsold.values())]
    if kind is Par:
        return [] if any(map(game.shares.is_yet_to_float, game.companies.values())) else choices
    if kind is Dividend:
        wanted = Dividend("withhold" if game.state.turn % 3 == 0 else "pay")
        return [choice for choice in choices if choice == wanted]
    if kind is LayTile:
        return [lay for lay in choices if isinstance(lay, LayTile) and game.edition.tiles[lay.tile].stops] or choices
    return choices


def _unsold(game: Game, purchase: BuyShare) -> tuple[bool, int]:
    company = game.companies[purchase.company]
    return company.floated, company.ipo + company.treasury
