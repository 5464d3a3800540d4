"""The few messages that a notice offers. Each is legal, and harmless unless the rules leave no other way."""

from collections.abc import Iterator

from bot.orders.guesses import appeal, by_kind, typical
from bot.orders.language import spell
from bot.orders.reading.orders import written
from bot.orders.sensible import foreseeable, must_be_named, regrets
from bot.orders.turns import is_auction, is_awaited
from bot.orders.whole_turns import guessed
from engine.choices import Choice, Form, kind_of
from engine.events import Floated, PhaseBegan, PresidentChanged
from engine.game import Game
from engine.moves import BuyShare, BuyTrain, Move, Pass, Run, SellShares
from engine.rounds.emergency import RaisesCash
from engine.rounds.raising import covers, forced_purchase
from engine.rounds.trains import BuyTrains
from renderers.text.consequences import after
from renderers.text.document import Suggestion

MOST_EXAMPLES = 4  # besides a way to do nothing
FEW = 3  # of one kind
TRIED = 24  # of one kind, the likeliest


def suggested(game: Game, player: int) -> list[Suggestion]:
    """A company's whole turn, or else the likeliest move of each kind and a way to do nothing."""
    if turns := guessed(game, player).suggestions:
        return list(turns)
    if not is_awaited(game, player):
        return []
    groups = [group for group in by_kind(game, player) if issubclass(kind_of(group[0]), game.step.takes)]
    ranked = [_ranked(game, player, group) for group in groups]
    found = [_suggestion(game, player, move) for moves in ranked for move in _safe(moves)]
    if game.step.duty(game, player):
        return found[:MOST_EXAMPLES] or _emergency(game, player) or _least_bad(game, player, ranked)
    ending = Suggestion(idle_order(game, player))
    if isinstance(game.step, BuyTrains) and game.companies[game.step.company].trains:
        return [ending, *found[:MOST_EXAMPLES]]
    return [*found[:MOST_EXAMPLES], ending]


def examples(game: Game, player: int) -> list[str]:
    """Return what `suggested` does for a `player` in the `game`, without the notes."""
    return [suggestion.order for suggestion in suggested(game, player)]


def idle_order(game: Game, player: int) -> str:
    """How an awaited player who has no duty does nothing more."""
    step = game.step
    if not game.state.operating or step.interrupts or is_auction(step):
        has_dealt = getattr(step, "bought", None) or getattr(step, "sold", None)
        return "done" if has_dealt else spell(game, Pass())
    later = (other for other in game.agenda[:-1] if other.acts_for() == game.state.operating and other.takes)
    return "pass" if any(other.duty(game, player) for other in later) else "done"


Ranked = list[tuple[int, Move]]  # moves of one kind with their regrets, the best first


def _ranked(game: Game, player: int, group: list[Choice]) -> Ranked:
    if isinstance(group[0], Form) and group[0].kind is Run:
        return [(0, Run(()))]  # it is worked out when it is played
    likely = sorted(group, key=lambda choice: appeal(game, player, choice), reverse=True)[:TRIED]
    moves = [typical(game, choice) for choice in likely]
    if len(moves) <= FEW and game.step.duty(game, player) and _is_answer(moves[0]):
        return [(0, move) for move in moves if not must_be_named(game, move)] or [(1, move) for move in moves]
    return sorted(((regrets(game, player, move), move) for move in moves), key=lambda pair: pair[0])


def _is_answer(move: Move) -> bool:
    """Such as a dividend or `accept`, where the question has few answers and each is worth showing."""
    return len(move.__struct_fields__) < 2


def _safe(ranked: Ranked) -> Iterator[Move]:
    safe = [move for against, move in ranked if not against]
    if safe and isinstance(safe[0], BuyShare):
        best: dict[str, Move] = {}
        for move in safe:
            best.setdefault(getattr(move, "company", ""), move)
        yield from list(best.values())[:FEW]
    elif safe and len(ranked) <= FEW and _is_answer(safe[0]):
        yield from safe
    else:
        yield from safe[:1]


def _emergency(game: Game, player: int) -> list[Suggestion]:
    """The sales are one message and the purchase another, since only the second must be typed."""
    if not isinstance(game.step, RaisesCash):
        return []
    ways = covers(game, player) if game.step.shortfall(game, player) > 0 else []  # a dearer train may allow a sale
    found = [
        Suggestion(
            written(spell(game, sale) for sale in way.sales), f"raises {game.money(way.raised)}, which is enough"
        )
        for way in ways[:FEW]
        if len(way.given_up) == len(ways[0].given_up)
    ]
    if ways and ways[0].given_up:
        found = [Suggestion(each.order, f"{each.note}, but gives up a company", typed=True) for each in found]
    if purchase := forced_purchase(game, player):
        found.append(_suggestion(game, player, purchase))
    return found


def _least_bad(game: Game, player: int, ranked: list[Ranked]) -> list[Suggestion]:
    """Something must be done. Another company's train is never among it: its price is for the two to agree."""
    moves = [pair for group in ranked for pair in group if getattr(pair[1], "source", "") not in game.companies]
    best: dict[type[Move], Move] = {}
    for _, move in sorted(moves, key=lambda pair: pair[0]):
        best.setdefault(type(move), move)
    return [_suggestion(game, player, move) for move in best.values()][:MOST_EXAMPLES]


def _suggestion(game: Game, player: int, move: Move) -> Suggestion:
    if isinstance(move, Run):
        return Suggestion("run best")
    notes = list(_effects(game, player, move)) if foreseeable(move) else []
    if typed := must_be_named(game, move):
        notes.append("this must be typed")
    return Suggestion(spell(game, move), "; ".join(notes), typed)


def _effects(game: Game, player: int, move: Move) -> Iterator[str]:
    trial = after(game, player, move)
    if any(event.reveals for event in trial.events):
        return
    gain = trial.players[player].cash - game.players[player].cash
    if isinstance(move, BuyTrain) and not move.with_cash:
        yield f"costs {game.money(move.price)}"
    elif gain < 0:
        yield f"costs you {game.money(-gain)}"
    elif gain > 0 and isinstance(move, SellShares):
        yield f"brings you {game.money(gain)}"
    for event in trial.events:
        if isinstance(event, Floated) and event.company == getattr(move, "company", ""):
            yield "floats it"
        elif isinstance(event, PhaseBegan):
            yield f"starts phase {event.phase}"
        elif isinstance(event, PresidentChanged) and event.former == player:
            yield f"gives up {event.company}"
    if isinstance(move, BuyShare) and game.companies[move.company].operated:
        yield f"it last ran for {game.money(game.companies[move.company].revenue)}"
