"""What a move would do, found by making it on a copy of the game."""

from engine.game import Game
from engine.moves import Move, Pass
from renderers.text.document import Bullets, Document
from renderers.text.figures import company_facts, player_facts
from renderers.text.wording import capital, lower, stake


def after(game: Game, player: int, move: Move) -> Game:
    """The position straight after a legal move, as if all had agreed to it. Its `events` are the move's own."""
    trial = game.copy()
    agenda = trial.agenda
    planned = list(agenda)
    if isinstance(move, Pass):
        agenda.pop().leave(trial, forced=False)
    else:
        trial.judge(player, move).apply(trial, player, move)
    while agenda and not trial.over and all(agenda[-1] is not step for step in planned):
        if agenda[-1].waits(trial):
            break
        agenda.pop().leave(trial, forced=True)
    return trial


def consequences(game: Game, player: int, move: Move) -> Document:
    """Every figure that the move changes, as it is and as it would be."""
    trial = after(game, player, move)
    if any(event.reveals for event in trial.events):
        return []
    old, new = _figures(game), _figures(trial)
    items = []
    for owner, facts in old.items():
        name = game.name(owner) if isinstance(owner, int) else capital(game.name(owner))
        if owner not in new:
            items.append(f"{name} closes.")
        elif changes := _changes(facts, new[owner]):
            items.append(f"{name}: {'; '.join(changes)}.")
    return [Bullets(tuple(items))] if items else []


def _changes(old: dict[str, str], new: dict[str, str]) -> list[str]:
    return [
        f"{lower(label)} {old.get(label) or 'none'} → {new.get(label) or 'none'}"
        for label in old | new
        if old.get(label, "") != new.get(label, "")
    ]


def _figures(game: Game) -> dict[int | str, dict[str, str]]:
    found: dict[int | str, dict[str, str]] = {}
    for player in game.players:
        facts = player_facts(game, player) | {"Shares": "", "Certificates": ""}
        for name, held in player.shares.items():
            facts[name] = stake(game, game.companies[name], held)
        found[player.id] = facts
    return found | {company.id: company_facts(game, company) for company in game.companies.values()}
