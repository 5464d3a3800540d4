"""Orders to offer a player: examples, buttons and completions. Each is legal in its position."""

from collections import defaultdict
from collections.abc import Iterator

from bot.messages import Button
from bot.orders.language import language_of, spell
from bot.orders.reading.tokens import words_of
from bot.orders.turns import is_auction, is_awaited
from engine.board.faces import face_of
from engine.choices import Amounts, Choice, Form, example_of, kind_of
from engine.game import Game
from engine.moves import BuyPrivate, BuyShare, BuyTrain, Exchange, LayTile, Move, Par, Pass, Run, SellShares

MOST_EXAMPLES = 4
MOST_IN_A_MENU = 25
_MOST_BUTTONS_OF_A_KIND = 3
_LONGEST_COMPLETION = 100


def sensible_moves(game: Game, player: int) -> list[Move]:
    """One legal move of each kind but Pass, such as a player might well make. The step's own come first."""
    picks = (max(choices, key=lambda choice: _appeal(game, player, choice)) for choices in _by_kind(game, player))
    moves = [_typical(game, choice) for choice in picks if kind_of(choice) is not Pass]
    return sorted(moves, key=lambda move: isinstance(move, SellShares | Exchange) or _hurts(game, move))


def examples(game: Game, player: int) -> list[str]:
    found = []
    choices = [choices for choices in _by_kind(game, player) if kind_of(choices[0]) is not Pass]
    for group in sorted(choices, key=lambda group: _is_aside(game, group[0])):
        best = max(group, key=lambda choice: _appeal(game, player, choice))
        found += [_order(game, choice) for choice in (group if len(group) <= 3 and _is_plain(best) else [best])]
    return found[:MOST_EXAMPLES] + [button.order for button in _endings(game, player)][:1]


def buttons(game: Game, player: int) -> list[Button]:
    found = []
    for group in _by_kind(game, player):
        group = [choice for choice in group if _is_common(game, choice)]
        group.sort(key=lambda choice: _appeal(game, player, choice), reverse=True)
        orders = list(dict.fromkeys(_order(game, choice) for choice in group[:MOST_IN_A_MENU]))
        menu = f"{orders[0].split()[0].capitalize()}…" if len(orders) > _MOST_BUTTONS_OF_A_KIND else ""
        found += (Button(order[0].upper() + order[1:], order, menu) for order in orders)
    return found + _endings(game, player)


def choices_text(game: Game, player: int) -> list[str]:
    def told(choice: Choice) -> str:
        if isinstance(choice, Amounts) and choice.low < choice.high:
            return f"{spell(game, choice.at(choice.low))} (up to {choice.high})"
        return _order(game, choice)

    return [told(choice) for choice in game.choices(player)]


def complete(game: Game, player: int, typed: str) -> list[str]:
    """Legal orders that have a word beginning with each word typed so far."""
    said = words_of(typed[:_LONGEST_COMPLETION])
    found = []
    for order in dict.fromkeys([*examples(game, player), *_all_orders(game, player, said)]):
        words = (*words_of(order), *(word.replace("&", "").lower() for word in order.split()))
        if len(order) <= _LONGEST_COMPLETION and all(any(w.startswith(part) for w in words) for part in said):
            found.append(order)
    return sorted(found, key=lambda order: words_of(order)[: len(said)] != said)[:MOST_IN_A_MENU]


def _all_orders(game: Game, player: int, said: tuple[str, ...]) -> Iterator[str]:
    amounts = [int(word) for word in said if word.isdecimal()]
    for choice in game.choices(player):
        if isinstance(choice, Amounts):
            legal = range(choice.low, choice.high + 1, choice.step)
            yield from (spell(game, choice.at(amount)) for amount in amounts if amount in legal)
        yield _order(game, choice)
    yield from (button.order for button in _endings(game, player))


def _by_kind(game: Game, player: int) -> list[list[Choice]]:
    kinds: dict[type[Move], list[Choice]] = defaultdict(list)
    for choice in game.choices(player):
        kinds[kind_of(choice)].append(choice)
    return list(kinds.values())


def _endings(game: Game, player: int) -> list[Button]:
    if not is_awaited(game, player) or game.step.duty(game, player):
        return []
    step = game.step
    if not game.state.operating or step.interrupts or is_auction(step):
        return [
            Button("Done", "done")
            if getattr(step, "bought", None) or getattr(step, "sold", None)
            else Button("Pass", "pass")
        ]
    company = game.companies[game.state.operating]
    later = (other for other in game.state.agenda[:-1] if other.acts_for() == company.id and other.takes)
    if any(other.duty(game, player) for other in later):
        return [Button(f"Skip {step.name}", "pass")]
    return [Button("End turn", "done")]


def _order(game: Game, choice: Choice) -> str:
    """A run is left to be worked out when it is played."""
    return "run best" if isinstance(choice, Form) and choice.kind is Run else spell(game, _typical(game, choice))


def _typical(game: Game, choice: Choice) -> Move:
    """A company pays all that it may for a private. Any other amount starts at the least."""
    if isinstance(choice, Amounts) and isinstance(choice.move, BuyPrivate):
        face = game.edition.privates[choice.move.private].price
        return choice.at(choice.high if game.state.operating else min(max(face, choice.low), choice.high))
    return example_of(choice)


def _hurts(game: Game, move: Move) -> bool:
    return any(phrase.hurts and phrase.kind is type(move) for phrase in language_of(game).phrases)


def _is_plain(choice: Choice) -> bool:
    """Such as a dividend, where each of the few choices is worth showing."""
    return isinstance(choice, Move) and len(choice.__struct_fields__) < 2


def _is_aside(game: Game, choice: Choice) -> bool:
    return kind_of(choice) is Exchange or (isinstance(choice, Amounts) and kind_of(choice) is BuyPrivate)


def _is_common(game: Game, choice: Choice) -> bool:
    """Not a price to be haggled over, nor what must be typed because it hurts."""
    if isinstance(choice, Form):
        return choice.kind is Run
    if isinstance(choice, Amounts):
        return is_auction(game.step) and kind_of(choice) is not BuyPrivate
    return not (isinstance(choice, Pass) or _hurts(game, choice) or getattr(choice, "with_cash", False))


def _appeal(game: Game, player: int, choice: Choice) -> tuple[float, ...]:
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
    faces = [((edge + 3) % 6, game.board.face(other)) for edge, other in beyond if other]
    leads = sum(5 * bool(face.stops) + 10 * (edge in face.exits) * (1 + bool(face.stops)) for edge, face in faces)
    return after - before + leads - game.track.cost(hex, new) / 8
