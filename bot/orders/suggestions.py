"""Orders to offer a player: examples, buttons and completions. Each is legal in its position."""

from collections.abc import Iterator

from bot.messages import Button
from bot.orders.guesses import appeal, by_kind, hurts, typical
from bot.orders.language import spell
from bot.orders.playing import play
from bot.orders.reading.orders import written
from bot.orders.reading.tokens import words_of
from bot.orders.refusals import Refusal
from bot.orders.turns import is_auction, is_awaited, later_steps, step_for
from engine.choices import Amounts, Choice, Form, kind_of
from engine.game import Game
from engine.game.step import Step
from engine.moves import BuyPrivate, BuyTrain, Dividend, Exchange, LayTile, Move, Pass, Run, SellShares
from engine.rounds.running import PayDividend

MOST_EXAMPLES = 4
MOST_IN_A_MENU = 25
_MOST_BUTTONS_OF_A_KIND = 3
_LONGEST_COMPLETION = 100


def examples(game: Game, player: int) -> list[str]:
    """A whole turn where one can be guessed, the likeliest move of each kind, and a way to do nothing."""
    groups = [group for group in by_kind(game, player) if kind_of(group[0]) is not Pass]
    found = _whole_turn(game, player, groups)
    for group in sorted(groups, key=lambda group: _rarity(group[0])):
        best = max(group, key=lambda choice: appeal(game, player, choice))
        if _rarity(best) < 2 or not found:
            found += [_order(game, choice) for choice in (group if len(group) <= 3 and _is_plain(best) else [best])]
    return list(dict.fromkeys(found))[:MOST_EXAMPLES] + [button.order for button in _endings(game, player)]


def _whole_turn(game: Game, player: int, groups: list[list[Choice]]) -> list[str]:
    if not game.state.operating or not is_awaited(game, player) or game.step.interrupts:
        return []
    steps, company = [game.step, *later_steps(game)], game.companies[game.state.operating]

    def likeliest(kind: type[Move]) -> str:
        if (step := step_for(kind, steps)) is None:
            return ""
        offered = (choice for group in groups for choice in group) if step is game.step else step.choices(game, player)
        choices = [choice for choice in offered if type(choice) is kind and _is_common(game, choice)]
        return _order(game, max(choices, key=lambda choice: appeal(game, player, choice))) if choices else ""

    lay, run = likeliest(LayTile), "run, pay" if _may_pay(game, steps) else "run"
    if step_for(Run, steps) and game.routes.can_run(company):
        return [written([lay, run])]
    if not lay or not (then := run if company.trains else likeliest(BuyTrain)):
        return []
    try:
        played = play(game, player, lay if company.trains else written([lay, then]), advice=False)
    except Refusal:  # the tile leaves too little for the train
        return []
    # The tile may give it its first route.
    return [written([lay, then])] * ("run" in played.left if company.trains else not played.rest)


def _may_pay(game: Game, steps: list[Step]) -> bool:
    """Whether the company, once it has earned something, will be allowed to pay it out."""
    step = step_for(Dividend, steps)
    if not isinstance(step, PayDividend):
        return False
    earning = game.copy()
    earning.companies[step.company].revenue = 10
    return "pay" in step.kinds(earning)


def _rarity(choice: Choice) -> int:
    if kind_of(choice) is Exchange or (isinstance(choice, Amounts) and kind_of(choice) is BuyPrivate):
        return 2
    return kind_of(choice) is SellShares


def buttons(game: Game, player: int) -> list[Button]:
    found: list[Button] = []
    for group in by_kind(game, player):
        group = [choice for choice in group if _is_common(game, choice)]
        group.sort(key=lambda choice: appeal(game, player, choice), reverse=True)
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


def _endings(game: Game, player: int) -> list[Button]:
    if not is_awaited(game, player) or game.step.duty(game, player):
        return []
    step = game.step
    if not game.state.operating or step.interrupts or is_auction(step):
        order = "done" if getattr(step, "bought", None) or getattr(step, "sold", None) else spell(game, Pass())
        return [Button(order[0].upper() + order[1:], order)]
    company = game.companies[game.state.operating]
    later = (other for other in game.agenda[:-1] if other.acts_for() == company.id and other.takes)
    if any(other.duty(game, player) for other in later):
        return [Button(f"Skip {step.name}", "pass")]
    return [Button("End turn", "done")]


def _order(game: Game, choice: Choice) -> str:
    """A run is left to be worked out when it is played."""
    return "run best" if isinstance(choice, Form) and choice.kind is Run else spell(game, typical(game, choice))


def _is_plain(choice: Choice) -> bool:
    """Such as a dividend, where each of the few choices is worth showing."""
    return isinstance(choice, Move) and len(choice.__struct_fields__) < 2


def _is_common(game: Game, choice: Choice) -> bool:
    """Not a price to be haggled over, nor what must be typed because it hurts."""
    if isinstance(choice, Form):
        return choice.kind is Run
    if isinstance(choice, Amounts):
        return kind_of(choice) not in (BuyPrivate, BuyTrain)
    return not (isinstance(choice, Pass) or hurts(game, choice) or getattr(choice, "with_cash", False))
