"""Where a turn stands, and when a typed message ends it."""

from itertools import takewhile

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import Step
from engine.moves import Bid, Move
from engine.state import Company


def is_awaited(game: Game, player: int) -> bool:
    return not game.over and player in game.step.actors(game)


def may_pass(game: Game, player: int) -> bool:
    return is_awaited(game, player) and game.step.duty(game, player) is None


def is_auction(step: Step) -> bool:
    return Bid in step.takes or "auction" in step.name


def turn_name(step: Step) -> str:
    """As in "your stock turn" and "your Elephant step"."""
    return step.name if step.name.endswith("turn") else f"{step.name} step"


def later_steps(game: Game) -> list[Step]:
    """Those of this turn that come after the present one."""
    beneath = reversed(game.agenda[:-1])
    return list(takewhile(lambda step: step.acts_for() is not None or bool(step.actors(game)), beneath))


def step_for(kind: type[Move], steps: list[Step]) -> Step | None:
    return next((step for step in steps if issubclass(kind, step.takes)), None)


def can_take_next_train(game: Game, company: Company) -> bool:
    """Whether it has the room and the money for the bank's next train."""
    for card in game.depot.on_sale():
        for form in card.forms if game.depot.hauls(card.name) and card.price <= company.cash else ():
            try:
                game.depot.check_room(company, form.name)
            except IllegalMove:
                continue
            return True
    return False
