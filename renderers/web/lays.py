"""The lays that are legal now, each ready to be shown in place."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from engine.assist.trials import Trial, try_lays
from engine.game import Game
from engine.moves import Move
from renderers.geometry.scene import Scene
from renderers.text.track import facing
from renderers.text.wording import capital, place, tile_name
from renderers.web import hexes, overlays
from renderers.web.templating import part

SECONDS = 4.0  # for all their runs

Slots = dict[str, Markup]
Spell = Callable[[Game, Move], str]


class Lay(NamedTuple):
    number: int
    picture: Markup
    tile: str
    facing: str
    cost: str
    revenue: str
    gain: str


class Lays(NamedTuple):
    present: Slots  # what the latest moment has besides
    tried: list[Slots]  # for each lay, what is shown instead while it is tried


def lays_of(view: Game, chips: dict[str, Markup], spell: Spell, advice: bool) -> Lays:
    """Without `advice`, nothing is said of what a lay would earn, and their order does not betray it."""
    trials = try_lays(view, SECONDS if advice else None)
    if not trials:
        return Lays({}, [])
    trials.sort(key=lambda trial: (-trial.gain, trial.cost))
    by_hex: dict[str, list[Lay]] = {}
    tried = []
    for index, trial in enumerate(trials):
        hex = trial.lay.hex
        plot = Scene(trial.after).plot(hex)
        under, over = hexes.under(plot), hexes.over(plot)
        lay = _described(trial, index, under + Markup("\n") + over)
        by_hex.setdefault(hex, []).append(lay)
        trains = _trains(trial)
        slots = {f"under:{hex}": under, f"over:{hex}": over, "run": overlays.run(trial.after, trains)}
        slots["run-key"] = part("run_key")(trains, chips)
        slots["tried"] = part("tried")(lay, spell(trial.before, trial.lay))
        tried.append(slots | {"outlines": overlays.outlines(view, [hex], "changed"), "sites": Markup()})
    builder = capital(view.name(view.state.operating or view.decisions[0].player))
    present = {f"lays:{hex}": part("lays")(builder, lays) for hex, lays in by_hex.items()}
    present["sites"] = overlays.outlines(view, by_hex, "open")
    present["due"] = part("due")(builder, len(by_hex))
    present["build"] = part("sites")(builder, [(hex, place(view, hex), lays) for hex, lays in by_hex.items()])
    return Lays(present, tried)


def _described(trial: Trial, index: int, picture: Markup) -> Lay:
    game, best = trial.before, trial.best
    revenue = ""
    if best and best.routes:
        revenue = game.money(best.revenue) if best.proven else f"at least {game.money(best.revenue)}"
    cost = game.money(trial.cost) if trial.cost else ""
    gain = f"+{trial.gain}" if trial.gain > 0 else ""
    tile = tile_name(game, trial.lay.tile)
    if trial.lay.using:
        tile += f" by {trial.lay.using}"
    return Lay(index, picture, tile, facing(game, trial.lay), cost, revenue, gain)


def _trains(trial: Trial) -> list[overlays.Train]:
    game, company = trial.after, trial.after.state.operating
    if not (trial.best and company):
        return []
    accounts = game.routes.itemise(game.companies[company], trial.best.routes) if trial.best.routes else []
    return overlays.trains_of(game, company, [a.route for a in accounts], [a.revenue for a in accounts])
