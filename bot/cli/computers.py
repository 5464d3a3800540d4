"""`selfplay`, which needs neither settings nor a database."""

import sys

from bot import orders
from bot.cli.console import print_json
from bot.player.selfplay import against_greedy, is_finished, new_game, play_out
from engine.box import catalogue
from engine.box.reading import read_components

USUAL_TABLE = 4


def selfplay(
    title: str, players: int | None, seed: int, greedy: bool, options: list[str], tell: bool, as_json: bool
) -> None:
    title = catalogue.find(title)
    if players is None:
        counts = read_components(catalogue.components_text(title)).starting_cash
        players = min(counts, key=lambda count: abs(count - USUAL_TABLE))
    game, moves = new_game(title, players, seed, options), 0
    for seat, advice in play_out(game, seed, against_greedy(players) if greedy else None):
        moves += 1
        if tell:
            who, order = game.step.acts_for() or game.name(seat), orders.spell(game, advice.move)
            print(f"{game.state.round.label}, {who}: {order}. {advice.reason}", file=sys.stderr if as_json else None)
    result = game.state.result
    reason = result.reason if result else "unfinished"
    worth = result.scores if result else {player.id: game.shares.worth(player) for player in game.players}
    if as_json:
        outcome = {"finished": is_finished(game), "reason": reason, "moves": moves, "phase": game.state.phase}
        print_json(outcome | {"net_worth": {str(seat + 1): amount for seat, amount in worth.items()}})
    else:
        print(f"{title} stopped after {moves:,} moves, in phase {game.state.phase}: {reason.replace('_', ' ')}.")
        for seat in sorted(worth, key=lambda seat: -worth[seat]):
            print(f"  {game.name(seat)}: {game.money(worth[seat])}")
