"""Small questions about a game: one company, the privates, the operating order, the bank, and who leads."""

import re
from contextlib import suppress
from dataclasses import replace

from bot import orders
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.commands.looking import looking, name_of
from bot.moderator.incoming import asking, questions
from bot.moderator.incoming.access import admit
from bot.moderator.incoming.moves import readings_of
from bot.moderator.letter import Refusal
from bot.moderator.notices import sketches
from bot.moderator.registry import STARTED
from engine.game import Game
from engine.moves import SellShares
from renderers.text import lookups

_ASKING = re.compile(
    r"(?:(?:show(?: me)?|tell me about|about|charter|company|how is|how'?s) )?(?P<name>.{1,60}?)"
    r"(?:(?:'s)? charter| doing)?(?: ?\?)?",
    re.IGNORECASE,
)


@looking(r"(?:info(?: on| about)?|charter (?:of|for)) (?P<name>[^,;?!]{1,60}?)", "info PRR")
def charter(case: Case, name: str) -> None:
    """A company's charter: its holders, trains and stations, and its prices and dividends by round. The name alone
    will do."""
    _show_charter(case, name_of(case, "company", name))


def _show_charter(case: Case, company: str) -> None:
    viewer = case.viewer
    events = history.events_of(case, reversed(list(history.line_of_play(case))))
    known = [event for event in events if event.audience in (None, viewer)]
    case.reply(*lookups.charter(case.game.view(viewer), company, known))


def answer_lone_name(case: Case, lines: list[str]) -> bool:
    """Show the charter, if the message only names a company and does not answer what the game is asking."""
    probe = replace(case)
    try:
        admit(probe, "onlooker", STARTED)
    except Refusal:
        return False
    if not case.message.verified or not (naming := _line_naming_company(probe.game, lines)):
        return False
    line, company, is_bare = naming
    if any(other not in ("", line) and orders.kind_of(other, probe.game) != "talk" for other in lines):
        return False
    if is_bare and _answers(probe, line):
        return False
    case.game_id = probe.game_id
    _show_charter(case, company)
    if is_bare:
        _ask_if_move(case, line)
    return True


def _line_naming_company(game: Game, lines: list[str]) -> tuple[str, str, bool] | None:
    """The first that is neither talk nor an order, with its company, and whether it is the bare name."""
    for asked in filter(None, map(_ASKING.fullmatch, lines)):
        company = orders.name_of(game, "company", asked["name"])
        if company and orders.kind_of(asked[0], game) == "doubtful":
            return asked[0], company, asked["name"] == asked[0]
    return None


def _answers(case: Case, text: str) -> bool:
    with suppress(Refusal):
        return bool(orders.bare_answer(case.game, case.mover.player, text))
    return False


def _ask_if_move(case: Case, name: str) -> None:
    """In the sender's own turn, a name may also be a purchase."""
    questions.forget_proposal(case)
    with suppress(Refusal):
        found = [] if case.table.paused else readings_of(case, name)
        if len(found) == 1 and not isinstance(found[0].played.moves[0], SellShares):
            asked = asking.ask(case, Refusal("Nothing was played."), found)
            case.answer.join(asked.letter)
            questions.remember(case, asked.question or questions.NOTHING)


@looking(r"privates|private companies|who (?:has|owns) (?:the|which) privates", "privates")
def privates(case: Case) -> None:
    """The private companies: who owns each, what it pays and what it does."""
    case.reply(*lookups.privates(case.game.view(case.viewer)))


@looking(
    r"(?:what(?:'?s| is) the )?(?:(?:operating|or|running|company) order|order of operations?)"
    r"|(?:who|which company) (?:operates|runs) (?:next|first)",
    "operating order",
)
def operating_order(case: Case) -> None:
    """Who is still to operate in this round, and the order of the next as things stand."""
    case.reply(*lookups.operating_order(case.game.view(case.viewer)))


@looking(  # later in a line, `bank` is where something is bought
    r"(?:^|(?<=show )|(?<=me )|(?<=the ))bank(?: pool| balance| cash)?"
    r"|how much (?:money |cash )?(?:is (?:left )?in the bank|does the bank have(?: left)?)",
    "bank",
)
def bank(case: Case) -> None:
    """What the bank has left: its cash, the shares in the pool, and the next trains."""
    case.reply(*lookups.bank(case.game.view(case.viewer)))


@looking(
    r"who(?:'?s| is) (?:winning|leading|ahead|in the lead)|who leads|am i winning|standings|scores?|net worths?",
    "who is winning?",
)
def leader(case: Case) -> None:
    """What each player would score if the game ended now, with a chart of it by round."""
    case.reply(*lookups.leader(case.game.view(case.viewer)))
    case.answer.sketches.append(sketches.worth(case))


@looking(
    r"(?:(?:net )?worth |(?:share )?price )?(?:charts?|graphs?)(?: of (?:net )?worth(?: and prices)?| of prices)?"
    r"|price history",
    "chart",
)
def chart(case: Case) -> None:
    """Charts of each player's net worth and each company's share price, round by round."""
    case.reply("Net worth and share prices, round by round.")
    case.answer.sketches += [sketches.worth(case), sketches.prices(case)]
