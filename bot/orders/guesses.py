"""Rough guesses at what a player wants. They are only ever offered, never played."""

from collections import defaultdict

from msgspec.structs import asdict

from bot.orders.language import language_of
from engine.board.faces import Face, face_of
from engine.choices import Amounts, Choice, Form, example_of, kind_of
from engine.game import Game
from engine.moves import BuyPrivate, BuyShare, BuyTrain, Exchange, LayTile, Move, Par, Pass, SellShares

_SUBJECTS = {"company", "private", "lot", "hex", "minor"}


def nearest_move(game: Game, player: int, wanted: Move) -> Move | None:
    """The legal move most like an illegal one. It is about the same company, lot or hex, and never buys for sells."""
    fields, moves = asdict(wanted), []
    for choice in game.choices(player):
        if isinstance(choice, Amounts):
            said = fields.get(choice.field, choice.low) // choice.step * choice.step
            moves.append(choice.at(min(max(said, choice.low), choice.high)))
        elif not isinstance(choice, Form):
            moves.append(choice)

    def is_alike(move: Move) -> bool:
        if type(move) is not type(wanted) and (not subject_of(move) or SellShares in (type(move), type(wanted))):
            return False
        if isinstance(move, BuyTrain) and isinstance(wanted, BuyTrain):
            sellers = {move.source, wanted.source}
            same_sort = game.depot.hauls(move.train) == game.depot.hauls(wanted.train)
            return same_sort and (len(sellers) == 1 or sellers == {"bank", "pool"})
        return subject_of(move) == subject_of(wanted)

    def distance(move: Move) -> tuple[bool, int, int]:
        pairs = [(value, fields[name]) for name, value in asdict(move).items() if name in fields]
        apart = sum(abs(a - b) for a, b in pairs if isinstance(a, int) and isinstance(b, int))
        return type(move) is not type(wanted), sum(a != b for a, b in pairs if not isinstance(a, int)), apart

    return min(filter(is_alike, moves), key=distance, default=None)


def subject_of(move: Move) -> str:
    return next((getattr(move, name) for name in move.__struct_fields__ if name in _SUBJECTS), "")


def sensible_moves(game: Game, player: int) -> list[Move]:
    """One legal move of each kind but Pass, such as a player might well make. The step's own come first."""
    picks = (max(choices, key=lambda choice: appeal(game, player, choice)) for choices in by_kind(game, player))
    moves = [typical(game, choice) for choice in picks if kind_of(choice) is not Pass]
    return sorted(moves, key=lambda move: (hurts(game, move), isinstance(move, SellShares | Exchange)))


def by_kind(game: Game, player: int) -> list[list[Choice]]:
    kinds: dict[type[Move], list[Choice]] = defaultdict(list)
    for choice in game.choices(player):
        kinds[kind_of(choice)].append(choice)
    return list(kinds.values())


def typical(game: Game, choice: Choice) -> Move:
    """A company pays all that it may for a private. Any other amount starts at the least."""
    if isinstance(choice, Amounts) and isinstance(choice.move, BuyPrivate):
        face = game.edition.privates[choice.move.private].price
        return choice.at(choice.high if game.state.operating else min(max(face, choice.low), choice.high))
    return example_of(choice)


def hurts(game: Game, move: Move) -> bool:
    return type(move) in language_of(game).hurtful


def appeal(game: Game, player: int, choice: Choice) -> tuple[float, ...]:
    """A rough guess at which of one kind of move a player wants."""
    held = game.players[player].shares
    match choice.move if isinstance(choice, Amounts) else choice:
        case BuyShare(name, source):
            company = game.companies[name]
            return (
                company.president == player and not company.floated,
                company.revenue,
                -game.shares.price(company, source),
            )
        case SellShares(name, count):
            return game.companies[name].president != player, -count, held.get(name, 0)
        case Par(_, price):
            return (price if 6 * price <= game.players[player].cash else -price,)
        case BuyTrain(train, source, price) as move:
            return source in ("bank", "pool"), not move.with_cash, game.depot.hauls(train), -move.warranties, -price
        case BuyPrivate(private):
            return game.state.privates[private].owner == player, game.edition.privates[private].price
        case LayTile(hex, tile, rotation, using):
            return not using, _worth_of_lay(game, hex, tile, rotation)
    return ()


def _worth_of_lay(game: Game, hex: str, tile: str, rotation: int) -> float:
    """What its stops gain, and a little for each stop that it newly points at, less the cost."""
    old, new, phase = game.board.face(hex), face_of(game.edition.tiles[tile], rotation), game.state.phase
    before, after = (sum(game.edition.value(stop, phase) for stop in face.stops.values()) for face in (old, new))
    beyond = [(edge, game.edition.grid.adjacent[hex][edge]) for edge in new.exits - old.exits]
    leads = sum(_worth_of_lead((edge + 3) % 6, game.board.face(other)) for edge, other in beyond if other)
    return after - before + leads - game.track.cost(hex, new) / 8


def _worth_of_lead(edge: int, face: Face) -> int:
    if edge in face.exits:
        return 25 if face.stops else 10
    return 5 if face.stops else 0
