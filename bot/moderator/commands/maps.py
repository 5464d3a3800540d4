"""Looking at the map and the tiles."""

import re

from bot import orders
from bot.moderator.case import Case
from bot.moderator.commands.looking import PLACE, looking, name_of
from bot.moderator.letter import Refusal
from bot.moderator.notices import numbers, sketches
from bot.moderator.notices.counsel import way_buttons
from engine.assist.plans import Plan, may_build
from engine.game import Game
from engine.moves import LayTile
from renderers.geometry.frames import REGIONS
from renderers.text import supply
from renderers.text.advice import Advice, advise, numbered_plans
from renderers.text.wording import listed

_REGIONS = {name.replace("-", ""): name for name in REGIONS} | {"center": "centre", "middle": "centre"}
_POINTS = {"".join(part[0] for part in name.split("-")): name for name in REGIONS if name != "centre"}


@looking("(?:map|board)" + PLACE, "map", "map E19", "map PRR", "map north")
def show_map(case: Case, place: str = "") -> None:
    """The whole map, or a close-up of a hex, a place, a company or a part such as the north-east."""
    game, letters = case.game, re.sub(r"^the |[^a-z0-9]", "", place.lower())
    hex, company = orders.name_of(game, "hex", place), orders.name_of(game, "company", place)
    if not place:
        said, sketch = "The map.", sketches.whole_map(case)
    elif letters in _REGIONS:
        said, sketch = f"The {_REGIONS[letters]} of the map.", sketches.region(case, _REGIONS[letters])
    elif company in game.companies and (not hex or place == company):
        said, sketch = f"The map around {game.name(company)}.", sketches.company(case, company)
    elif hex:
        said, sketch = f"The map around {hex}.", sketches.close_up(case, [hex])
    elif letters in _POINTS:
        said, sketch = f"The {_POINTS[letters]} of the map.", sketches.region(case, _POINTS[letters])
    else:
        raise Refusal(
            f"I know no hex “{place[:60]}” in {case.table.title}, nor a company in play by that name. "
            f"The parts of the map are {listed(REGIONS)}."
        )
    case.reply(said)
    case.answer.sketches.append(sketch)


@looking("tiles" + PLACE, "tiles", "tiles E19")
def tiles(case: Case, place: str = "") -> None:
    """The tiles that are left, or those that fit a hex. In your turn each is drawn in place, with a number to send."""
    view = case.game.view(None)
    if not place or place.lower() == "left":
        case.reply(*supply.tiles(view))
        case.answer.sketches.append(sketches.tiles(case))
        return
    hex = name_of(case, "hex", place)
    advice = advise(view, hex=hex) if case.table.advice else None
    if may_build(view) and _show_ways(case, view, hex, advice):
        return
    case.reply(*supply.tiles_at(view, hex, advice))
    if fitting := supply.fitting_lays(view, hex)[: orders.SHOWN_OF_A_HEX]:
        case.answer.sketches.append(sketches.plans_at(case, hex, [Plan((lay,), 0) for lay in fitting], []))
    case.answer.sketches.append(sketches.close_up(case, [hex]))


def _show_ways(case: Case, view: Game, hex: str, advice: Advice | None) -> bool:
    """To the player who is to build, if they may build there."""
    seat = next((seat for seat in case.table.awaited if case.is_sender(seat.mover)), None)
    if seat is None or view.step.interrupts:
        return False
    shown = numbers.pictured(case.person, case.table.id, case.table.position)
    given = shown.orders | dict.fromkeys(numbers.asked_numbers(case, case.person), "")
    if not (ways := orders.ways_at(view, seat.player, hex, advice.plans if advice else (), given)):
        return False
    shown.orders |= {way.number: way.order for way in ways}
    drawn = [move for way in ways for move in way.plan.moves if isinstance(move, LayTile)]
    words = numbered_plans(view, [(way.number, way.plan) for way in ways], advice)
    case.reply(*supply.ways_at(view, hex, drawn, words))
    case.answer.sketches.append(sketches.plans_at(case, hex, [way.plan for way in ways], [way.number for way in ways]))
    if case.sender.channel == "discord":
        case.answer.buttons += way_buttons(ways)
    return True
