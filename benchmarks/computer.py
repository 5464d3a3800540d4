"""The computer player: python -m benchmarks.computer [finishes|earns|wins|agrees] [TITLE...] [--games N]

finishes  A table of computers at every number of players. Each game must reach one of the rules' own endings.
earns     A table of computers plays with the players and options of each real game that broke the bank, in turn.
          The median worth of its winners is set beside that of the real ones.
wins      One computer against three greedy players, or as near to three as the title takes, in each seat in turn.
agrees    How often it picks the lay, the dividend and the purchase that a real player did.

The player was tuned on seeds below 2000, and none of those is used here. Times are CPU time.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median

from bot.exchange.importer import import_game
from bot.player import Level, decide
from bot.player.selfplay import against_greedy, is_finished, new_game, play_out
from engine.box import catalogue
from engine.box.reading import read_components
from engine.game import Game
from engine.moves import BuyShare, BuyTrain, Dividend, LayTile, Move
from tests.players import assert_conserved
from tests.shared import SHARED

FIRST_SEED = 2000
COMPARED: dict[type[Move], str] = {LayTile: "lay", Dividend: "dividend", BuyShare: "share", BuyTrain: "train"}
ONE_IN = 3  # of a record's decisions is put to the computer


def player_counts(title: str) -> list[int]:
    return list(read_components(catalogue.components_text(title)).starting_cash)


def real_records(title: str) -> list[Path]:
    """Those that people played."""
    if not catalogue.listing(title).on_18xx_games:
        return []
    return sorted(path for path in SHARED.glob(f"records/{title}/*.json") if not path.name.startswith("gen-"))


def play(title: str, seed: int, levels: list[Level], times: list[float], options: Sequence[str] = ()) -> Game:
    """Adds to `times` what each decision of the normal level took. An illegal move raises."""
    game, began = new_game(title, len(levels), seed, options), time.process_time()
    for seat, _ in play_out(game, seed, levels):
        if levels[seat] == "normal":
            times.append(time.process_time() - began)
        began = time.process_time()
    assert_conserved(game)
    return game


def worths(game: Game) -> list[int]:
    return [game.shares.worth(player) for player in game.players]


def pace(times: list[float]) -> str:
    return f"a decision takes a median of {median(times) * 1000:.0f} ms, and at most {max(times):.2f} s"


def has_permanent_trains(game: Game) -> bool:
    """A train that can be had from the start and never rusts, such as a Pullman, does not count."""
    starters = {phase.starts_on for phase in game.edition.box.phases[1:]}
    lasting = (card for card in game.edition.box.trains if not (card.rusts_on or card.obsolete_on))
    return any(card.name in starters and game.depot.has_sold(card.name) for card in lasting)


def finishes(title: str, games: int) -> bool:
    times: list[float] = []
    all_finished = True
    for players, number in product(player_counts(title), range(games)):
        game = play(title, FIRST_SEED + 10 * number + players, ["normal"] * players, times)
        all_finished &= is_finished(game)
        ending = game.state.result.reason if game.state.result else "NO END"
        trains = "permanent trains" if has_permanent_trains(game) else "no permanent train"
        print(f"{title}, {players} players: {ending} in phase {game.state.phase}, {trains}", flush=True)
    print(f"{title}: {pace(times)}", flush=True)
    return all_finished


def earns(title: str, games: int) -> bool:
    imported = (import_game(path.read_bytes()).game for path in real_records(title))
    real = [game for game in imported if game.state.result and game.state.result.reason == "bank"]
    ours = [
        play(title, FIRST_SEED + number, ["normal"] * len(model.players), [], model.setup.options)
        for number, model in enumerate(islice(cycle(real), games))
    ]
    if real:
        winner, real_winner = (median(max(worths(game)) for game in some) for some in (ours, real))
        print(f"{title}: {winner:.0f}, {winner / real_winner:.0%} of the median in {len(real)} real games", flush=True)
    return all(map(is_finished, ours))


def wins(title: str, games: int) -> bool:
    players = min(player_counts(title), key=lambda count: abs(count - 4))
    times: list[float] = []
    won, lost, all_finished = 0, [], True
    for number in range(games):
        seat = number % players
        game = play(title, FIRST_SEED + number, against_greedy(players, seat), times)
        all_finished &= is_finished(game)
        others = worths(game)
        if others.pop(seat) > max(others):
            won += 1
        else:
            lost.append(FIRST_SEED + number)
    print(f"{title}, {players} players: wins {won} of {games}, losing on seeds {lost}; {pace(times)}", flush=True)
    return all_finished


def agrees(title: str, games: int) -> bool:
    asked, same = Counter[str](), Counter[str]()
    for path in real_records(title)[:games]:
        imported = import_game(path.read_bytes())
        game = Game.start(imported.setup)
        for number, (seat, move) in enumerate(imported.moves):
            kind = COMPARED.get(type(move))
            if kind and number % ONE_IN == 0 and game.decisions[0].player == seat:
                asked[kind] += 1
                same[kind] += is_same(decide(game.view(seat), seat, FIRST_SEED).move, move)
            game.play(seat, move)
    if asked:
        shares = (f"{kind} {same[kind]} of {asked[kind]}" for kind in COMPARED.values())
        print(f"{title}: {', '.join(shares)}", flush=True)
    return True


def is_same(ours: Move, theirs: Move) -> bool:
    """A purchase is the same whatever its price, and a share whichever pile it comes from."""
    if isinstance(ours, BuyShare) and isinstance(theirs, BuyShare):
        return ours.company == theirs.company
    if isinstance(ours, BuyTrain) and isinstance(theirs, BuyTrain):
        return (ours.train, ours.source) == (theirs.train, theirs.source)
    return ours == theirs


# With the games that each takes.
MEASURES = {"finishes": (finishes, 1), "earns": (earns, 5), "wins": (wins, 20), "agrees": (agrees, 3)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", nargs="?", choices=MEASURES)
    parser.add_argument("titles", nargs="*", type=catalogue.find)
    parser.add_argument("--games", type=int)
    asked = parser.parse_args()
    measures = [MEASURES[asked.measure]] if asked.measure else MEASURES.values()
    titles = asked.titles or catalogue.names()
    passed = [measure(title, asked.games or games) for measure, games in measures for title in titles]
    if not all(passed):
        sys.exit("A game did not reach one of the rules' own endings.")


if __name__ == "__main__":
    main()
