"""Whole games by a player who knows only `choices()`. benchmarks/random_games.py plays many more."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from engine.board.faces import face_of
from engine.box import catalogue
from engine.box.reading import read_components
from engine.box.setup import make_setup
from engine.choices import Amounts, Form
from engine.errors import BadSetup, IllegalMove
from engine.game import Game
from engine.moves import LayTile, Run
from engine.summary import summary
from tests.players import NAMES, assert_conserved, assert_survives_storage, play_out
from tests.titles import QUICK, every_title


def tables():
    """Every title at every number of players, and with each of its options. `make test` has two tables of each."""
    for title in catalogue.names():
        if title == "1862":  # it needs a player of its own, which is with its other tests
            continue
        box = read_components(catalogue.components_text(title))
        counts = list(box.starting_cash)
        usual = min(counts, key=lambda count: abs(count - 4))
        for players in counts:
            marks = [pytest.mark.slow if players == usual else pytest.mark.records]
            yield pytest.param(title, players, (), marks=[] if title in QUICK else marks)
        if options := options_that_agree(title, usual, box.options):
            yield pytest.param(title, usual, options, marks=pytest.mark.slow)


def options_that_agree(title, players, options):
    chosen = []
    for option in options:
        with suppress(BadSetup):
            make_setup(title, NAMES[:players], 0, [*chosen, option.id], {}, None)
            chosen.append(option.id)
    return chosen


SCORED_BY_HAND = ("1851", "1830", "18EU", "18AL", "18GA", "1853", "1876v2", "1876v2-30", "1876-30", "1876-35")


def counted_up(game):
    """Each player's score, as somebody would work it out from the final position."""
    position, figures = summary(game), game.edition.box.figures
    prices = {name: company["price"] for name, company in position["companies"].items()}  # of those that have started
    for seat, player in enumerate(position["players"].values()):
        shares = sum(prices.get(name, 0) * percent // 10 for name, percent in player["shares"].items())
        privates = sum(game.edition.privates[name].price for name in player["privates"])
        bond = player.get("bond", 0) * figures.get("unredeemed_bond_percent", 0) // 100
        seat_debt = getattr(game.state.own, "seat_debts", {}).get(seat, 0)
        yield player["cash"] + shares + privates + bond - seat_debt


@pytest.mark.slow
@pytest.mark.parametrize(("title", "players", "options"), list(tables()))
def test_a_game_ends_with_everything_conserved(title, players, options):
    game = Game.new(title, NAMES[:players], players, options)
    for number, _ in enumerate(play_out(game, seed=players, greedy=players % 2)):
        assert_conserved(game)
        if title == "1830" or number % 5 == 0:
            assert_survives_storage(game)
    if title in SCORED_BY_HAND:  # the other titles' own tests and records have their scores
        assert game.state.result.scores == dict(enumerate(counted_up(game)))
    assert game.decisions == [] and game.choices(0) == []


def is_offered(game, move, choices):
    if isinstance(move, LayTile):
        looks = [face_of(game.edition.tiles[move.tile], turn).look for turn in range(6)]
        return any(replace(move, rotation=turn) in choices for turn in range(6) if looks[turn] == looks[move.rotation])
    for choice in choices:
        if isinstance(choice, Amounts) and type(choice.move) is type(move):
            amount = getattr(move, choice.field)
            if choice.at(amount) == move and amount in range(choice.low, choice.high + 1, choice.step):
                return True
        elif choice == move or (isinstance(choice, Form) and isinstance(move, choice.kind)):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("title", every_title())
def test_what_is_offered_is_accepted_and_nothing_else_is(title):
    """Moves from other moments of the game are tried in each position, by each player."""
    game = Game.new(title, NAMES[:4], 3)
    chance, seen, verdicts = random.Random(1), [], Counter()
    for number, (_, played) in enumerate(play_out(game, seed=3, greedy=True)):
        if not isinstance(played, Run) and not played.sealed:
            seen.append(played)
        if number > 500 or game.over:
            break
        if number % 7 or not seen or game.step.name == "offer":  # any move by its maker withdraws an offer
            continue
        before = game.save()
        for player in {game.decisions[0].player, chance.randrange(4)}:
            choices = game.choices(player)
            for move in chance.choices(seen, k=12) + seen[-3:]:
                try:
                    game.copy().play(player, move) if is_offered(game, move, choices) else game.play(player, move)
                except IllegalMove:
                    assert not is_offered(game, move, choices), move
                    verdicts["refused"] += 1
                else:
                    assert is_offered(Game.load(game.setup, before), move, choices), move
                    verdicts["accepted"] += 1
                assert game.save() == before
    assert verdicts["refused"] > 100 and verdicts["accepted"] > 10


def test_moves_and_events_survive_storage():
    game = Game.new("1830", NAMES[:3])
    for _, move in play_out(game, seed=5, greedy=True):
        assert game.codec.moves(game.codec.encode([move])) == [move]
        assert game.codec.events(game.codec.encode(game.events)) == game.events
