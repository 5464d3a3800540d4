"""`help`, made from the commands' own descriptions, and the rules."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.moderator.case import Case
from bot.moderator.commands import move_help
from bot.moderator.commands.move_help import Topic
from bot.moderator.incoming.access import admit
from bot.moderator.letter import Refusal
from bot.moderator.registry import ANY_STAGE, GROUPS, Command, command, commands
from bot.moderator.standing.commands import GROUP
from bot.moderator.table import lobby
from engine.box import catalogue
from engine.errors import TurntableError
from engine.game import Game
from renderers import rules
from renderers.text.document import Bullets, Heading, Orders
from renderers.text.wording import listed, word

_TOPIC = r"(?: (?:on |with |for |about )?(?!please)(?P<words>[^;?!]+?)(?=[;?!]|\.?$|,? please))?"


def described() -> list[tuple[Command, tuple[str, ...]]]:
    """Each command once, with all its examples, in the order of the groups."""
    found: dict[object, tuple[Command, tuple[str, ...]]] = {}
    for entry in sorted(commands(), key=lambda entry: GROUPS.index(entry.group)):
        first, examples = found.get(entry.run, (entry, ()))
        found[entry.run] = (first, examples + entry.examples)
    return [(entry, examples) for entry, examples in found.values() if examples]


def _described_for(game: Game | None) -> list[tuple[Command, tuple[str, ...]]]:
    """Those that are of use in this game, with its names."""
    if game is None:
        return described()
    own = f"bot.titles.{catalogue.module_name(game.setup.title)}."
    found = []
    for entry, examples in described():
        home = entry.run.__module__
        if home.startswith(own) or not home.startswith("bot.titles."):
            found.append((entry, move_help.renamed(examples, game)))
    return [(entry, examples) for entry, examples in found if examples]


def _verbs(examples: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(example.split()[0].rstrip(":,").lower() for example in examples))


def _head(example: str) -> str:
    """An example without its names and figures, or whole if it is short."""
    words = re.match(r"[a-z ]*", example)
    return example if len(example) <= 28 or not words or not words[0] else f"{words[0].strip()} …"


@command("(?:help|commands)(?! house)" + _TOPIC, "Rules", "help", "help lay", who="anyone", looks=True, unverified=True)
def show_help(case: Case, words: str = "") -> None:
    """What you can send, or more about one move or command."""
    game = _game(case)
    if words:
        _help_on(case, game, words.lower())
        return
    heads = [(entry.group, _head(examples[0])) for entry, examples in _described_for(game)]
    by_group = {group: [head for its, head in heads if its == group] for group in GROUPS}
    case.reply(
        "I moderate slow games of 18xx. When it is your turn, answer my notice in your own words, a whole turn at "
        "once if you like. A message is played whole or not at all, and `undo` takes it back.",
        Orders(move_help.first_examples(game)),
        Heading("Moves"),
        f"`choices` lists yours. For more on one, send `help` and its name: {', '.join(move_help.topics(game))}.",
        Heading("Commands"),
        Bullets(tuple(f"{group}: {', '.join(dict.fromkeys(heads))}" for group, heads in by_group.items() if heads)),
        "`help new` or `help looking` says more about a command or a group. To begin, send `new 1830` or `titles`.",
    )


def _help_on(case: Case, game: Game | None, topic: str) -> None:
    verb, moves = topic.split()[0], move_help.topics(game)
    found = _about(word(game, verb) if game else verb, moves)
    for entry, examples in _described_for(game):
        if verb in _verbs(examples) or topic in (entry.group.lower(), entry.group.lower().removeprefix("the ")):
            found.append((entry.help, examples))
    if not found and game is None:
        found = _about_any_title(verb)
    for text, examples in found:
        case.reply(text, Orders(examples))
    if not found:
        _define(case, game, topic, [*moves])


def _about(verb: str, moves: dict[str, Topic]) -> list[Topic]:
    """The topic of that name, or else those with an example that begins so."""
    named = [topic for name, topic in moves.items() if verb in (name.lower(), f"{name}s")]
    return named or [topic for topic in moves.values() if verb in _verbs(topic[1])]


def _about_any_title(verb: str) -> list[Topic]:
    titles: dict[Topic, list[str]] = {}
    for title, moves in move_help.elsewhere().items():
        for topic in _about(verb, moves):
            titles.setdefault(topic, []).append(title)
    return [(f"In {listed(names)}: {text}", examples) for (text, examples), names in titles.items()]


def _define(case: Case, game: Game | None, topic: str, moves: list[str]) -> None:
    verb = topic.split()[0]
    try:
        case.reply(*rules.define(topic, game))
    except TurntableError:
        if not (found := _about(verb, move_help.MOVES) or _about_any_title(verb)):
            close = _closest(verb, moves)
            hint = f"Did you mean `help {close}`?" if close else "`help` lists what there is."
            raise Refusal(f"I have no help on “{topic[:60]}”. {hint}") from None
        case.reply("This game has no such move.")
        for text, examples in found:
            case.reply(text, Orders(examples))


def _closest(said: str, others: list[str]) -> str | None:
    known = others + [verb for _, examples in described() for verb in _verbs(examples)]
    close = process.extractOne(said, known, scorer=OSA.distance, score_cutoff=1 if len(said) < 6 else 2)
    return close[0] if close and len(said) > 2 else None


def nothing_understood(case: Case) -> NoReturn:
    """The message had neither a command nor a move."""
    text = case.message.text
    if not text:
        raise Refusal("I found nothing newly written in that message. Put your orders above the quoted text.")
    for first, *rest in (line.strip("!/.?").lower().split() for line in text.split("\n") if line.strip("!/.? ")):
        if len(rest) < 3 and (close := _closest(first, [])):
            # Standing orders begin with the verbs of moves, and a move is far more likely to have been meant.
            fitting = (examples for entry, examples in described() if entry.group != GROUP or not rest)
            if usage := tuple(e for examples in fitting for e in examples if _verbs((e,)) == [close]):
                raise Refusal(f"I did not understand “{' '.join([first, *rest])[:80]}”. Did you mean:", Orders(usage))
    if "?" in text:
        raise Refusal(
            "I cannot answer that, and nothing was played. `status`, `sheet` and `trains` show the game, `choices` "
            "your moves, and `rules` or `what is` and a word explain it. To ask the table, begin with `say`."
        )
    raise Refusal(
        "I found no order in that, so nothing was played. `choices` lists your moves and `help` the commands. "
        "To pass talk on to the table, begin it with `say`."
    )


def _game(case: Case) -> Game | None:
    """The game that a question about the rules is asked in, if there is just one."""
    probe = replace(case)
    with suppress(TurntableError):
        admit(probe, "onlooker", ANY_STAGE)
        if not case.message.verified:
            return None
        if probe.table.position:
            return probe.game.view(None)
        seats = range(max(len(probe.table.seats), min(lobby.box_of(probe).starting_cash)))
        return lobby.set_up(probe, [f"Player {seat + 1}" for seat in seats], seed=0)
    return None


@command(
    r"rules(?: (?P<words>[^;?!]+?)(?=[;?!]|\.?$|,? please))?",
    "Rules",
    "rules",
    "rules 1862 18EU",
    "rules 1830 1856 selling",
    "rules phases 1837",
    who="anyone",
    looks=True,
    unverified=True,
)
def show_rules(case: Case, words: str = "") -> None:
    """This game's rules, another title's, or how titles differ, whole or on one topic."""
    case.reply(*rules.answer(words, _game(case)))


@command(
    r"(?:what(?: is|'s| are| does)|define) (?P<words>[\w&' -]{1,40}?)(?: mean)?(?=[?!.]*$)",
    "Rules",
    "what is rust",
    who="anyone",
    looks=True,
    unverified=True,
)
def define(case: Case, words: str) -> None:
    """What a word of the game means."""
    case.reply(*rules.define(words, _game(case)))
