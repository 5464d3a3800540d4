"""Orders to offer a player: examples, buttons and completions. Each is legal in its position."""

from collections.abc import Iterator

from bot.messages import Button
from bot.orders.guesses import appeal, by_kind, typical
from bot.orders.language import spell
from bot.orders.offered import MOST_EXAMPLES, examples, idle_order
from bot.orders.reading.tokens import words_of
from bot.orders.sensible import must_be_named
from bot.orders.turns import is_auction, is_awaited
from bot.orders.whole_turns import advised
from engine.choices import Amounts, Choice, Form, kind_of
from engine.game import Game
from engine.moves import BuyPrivate, BuyTrain, Pass, Run
from renderers.text.wording import capital

__all__ = ["MOST_EXAMPLES", "MOST_IN_A_MENU", "buttons", "choices_text", "complete", "examples"]

MOST_IN_A_MENU = 25
_MOST_BUTTONS_OF_A_KIND = 3
_LONGEST_COMPLETION = 100


def buttons(game: Game, player: int) -> list[Button]:
    """Returns the buttons for the common moves of a `player` in the `game`.

    First the whole turns that build nothing, since the best lay is known only as the notice leaves.
    """
    found = [_button(turn.order) for turn in advised(game, player, []).suggestions]
    for group in by_kind(game, player):
        group = [choice for choice in group if _is_common(game, choice)]
        group.sort(key=lambda choice: appeal(game, player, choice), reverse=True)
        orders = list(dict.fromkeys(_order(game, choice) for choice in group[:MOST_IN_A_MENU]))
        menu = f"{orders[0].split()[0].capitalize()}…" if len(orders) > _MOST_BUTTONS_OF_A_KIND else ""
        found += (_button(order, menu) for order in orders)
    unique = {button.order: button for button in found + _endings(game, player)}
    return list(unique.values())


def _button(order: str, menu: str = "") -> Button:
    return Button(capital(order), order, menu)


def choices_text(game: Game, player: int) -> list[str]:
    """Return the legal moves of a `player` in the `game`, as lines of orders."""

    def told(choice: Choice) -> str:
        if isinstance(choice, Amounts) and choice.low < choice.high:
            return f"{spell(game, choice.at(choice.low))} (up to {choice.high})"
        return _order(game, choice)

    return [told(choice) for choice in game.choices(player)]


def complete(game: Game, player: int, typed: str) -> list[str]:
    """Return the legal orders of a `player` in the `game` that have a word beginning with each word `typed` so far."""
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


def _endings(game: Game, player: int) -> list[Button]:
    if not is_awaited(game, player) or game.step.duty(game, player):
        return []
    order = idle_order(game, player)
    if not game.state.operating or game.step.interrupts or is_auction(game.step):
        return [_button(order)]
    return [Button("End turn" if order == "done" else f"Skip {game.step.name}", order)]


def _order(game: Game, choice: Choice) -> str:
    """A run is left to be worked out when it is played."""
    return "run best" if isinstance(choice, Form) and choice.kind is Run else spell(game, typical(game, choice))


def _is_common(game: Game, choice: Choice) -> bool:
    """Not a price to be haggled over, nor what must be typed because it hurts."""
    if isinstance(choice, Form):
        return choice.kind is Run
    if isinstance(choice, Amounts):
        return kind_of(choice) not in (BuyPrivate, BuyTrain)
    return not (isinstance(choice, Pass) or must_be_named(game, choice))
