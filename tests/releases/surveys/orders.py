"""Orders, typed in the release's stored positions: the manual's examples, and each kind of move that was played."""

import re

import msgspec

from bot import orders
from bot.moderator import history
from bot.orders.language import language_of
from engine import titles
from engine.game import Game


def survey(release, subjects):
    found = {}
    for title in titles.names():
        found[f"words of {title}"] = sorted(language_of(new_game(title)).vocabulary)
    for subject in subjects or examples(release):
        try:
            if typed := re.fullmatch(r"game (\d+) at (\d+), player (\d+): (.*)", subject):
                game, position, player = map(int, typed.groups()[:3])
                found[subject] = played(release.club.moderator.look(game).game_at(position), player, typed[4])
            elif typed := re.fullmatch(r"in (\S+): (.*)", subject):
                found[subject] = meanings(new_game(typed[1]), typed[2])
        except Exception:
            assert subjects, subject
    return found


def new_game(title):
    return Game.new(title, ["Ann", "Bob", "Cy"])


def played(game, player, text):
    done = orders.play(game, player, text, typed=False)
    return [f"plays {msgspec.json.encode(done.moves).decode()}", f"is spelt {done.text}"]


def meanings(game, text):
    senses = [(number, sense) for number, order in enumerate(orders.read(game, text).orders) for sense in order.senses]
    return [f"order {number} may be {sense.phrase.kind.__name__}" for number, sense in senses]


def examples(release):
    """The games are those of make_games.py, of which the last have the manual's positions."""
    from tests.bot.orders.test_reference import POSITIONS, quoted, rows

    club = release.club
    for game in range(1, len(titles.names()) + 1):
        case, seen = club.moderator.look(game), set()
        for entry in history.line_of_play(case):
            kinds = {type(move) for move in history.moves_of(case, entry)}
            if kinds - seen and entry.text:
                seen |= kinds
                yield f"game {game} at {entry.parent}, player {entry.player}: {entry.text}"
    for game, heading in enumerate(POSITIONS, club.store.last_game() - len(POSITIONS) + 1):
        case = club.moderator.look(game)
        where = f"game {game} at {case.table.position}, player {case.game.decisions[0].player}"
        yield from (f"{where}: {text}" for row in rows(heading) for text in quoted(row))
    for row in rows("Each title's own words"):
        yield from (f"in {row.split()[1]}: {text}" for text in quoted(row))
