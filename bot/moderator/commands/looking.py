"""Looking at a game. None of it changes anything."""

import re
from collections.abc import Callable
from itertools import islice
from typing import cast

from bot import orders
from bot.messages import File
from bot.moderator import history
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.notices import exports, parts, sketches
from bot.moderator.registry import ANY_STAGE, STARTED, F, command
from bot.moderator.table import lobby
from engine.game import Game
from engine.moved import keep_old_names
from renderers.text import runs, sheet, supply
from renderers.text.bbcode import bbcode
from renderers.text.document import Bullets, Orders
from renderers.text.markdown import markdown
from renderers.text.news import entry_line, lines
from renderers.text.reports import final_scores, report
from renderers.text.turn import choices

keep_old_names(__name__, show_map="bot.moderator.commands.maps:show_map", tiles="bot.moderator.commands.maps:tiles")

LOG_LENGTH, LONGEST_LOG = 20, 200


def looking(pattern: str, *examples: str, stages: tuple[str, ...] = STARTED) -> Callable[[F], F]:
    pattern = rf"(?:(?:show|send|see)(?: me)? )?(?:the )?(?:{pattern})"
    return command(pattern, "Looking", *examples, who="onlooker", stages=stages, looks=True)


def _view(case: Case) -> Game:
    return case.game.view(case.viewer)


def name_of(case: Case, kind: str, text: str) -> str:
    if (name := orders.name_of(case.game, kind, text)) is None:
        raise Refusal(f"I know no {kind} “{text[:60]}” in {case.table.title}.")
    return name


@looking(
    r"status|position|who(?:se|'?s) (?:turn|go|move)(?: is it)?(?: now)?|who(?:'?s| is) (?:next|up)"
    r"|who(?: has|'s got) (?:the )?priority(?: deal)?",
    "status",
    stages=ANY_STAGE,
)
def status(case: Case) -> None:
    """Where the game stands, and who is awaited."""
    table = case.table
    if table.stage == "forming":
        case.reply(f"{lobby.described(case)}, hosted by {table.host_name}.", lobby.roster(case))
        return
    if table.paused:
        case.reply("The game is paused.")
    case.reply(*sheet.status(_view(case)))
    case.reply(*final_scores(_view(case)) if case.game.over else ())
    for seat in table.seats:
        if not seat.computer and (seat.vacant or not seat.address):
            case.reply(f"Seat {seat.player + 1} ({seat.name}) needs a player: `claim seat {seat.player + 1}`.")
    case.reply(*(f"Proposal {proposal.number} is open: {proposal.text}" for proposal in table.proposals))


PLACE = (
    r"(?: (?:of |at |for |around )?(?!please|thanks|and |then )"
    r"(?P<place>[^,;?!]+?)(?=[,;?!]|\.?$| please| and | then ))?"
)


@looking(r"(?:stock )?market|prices", "market")
def market(case: Case) -> None:
    """The stock market."""
    game = case.game
    priced = sorted(((game.market.price(c), c.id) for c in game.companies.values() if c.cell), reverse=True)
    case.reply(", ".join(f"{name} {game.money(price)}" for price, name in priced) or "No company has a price yet.")
    case.answer.sketches.append(sketches.market(case))


@looking(  # later in a line, `my cash` is about paying for a train
    r"(?:spread)?sheet|holdings|(?:^|(?<=show )|(?<=me ))my (?:cash|money|shares|holdings)|what do i (?:own|hold)"
    r"|how (?:much (?:cash|money)|many (?:shares|cert(?:ificate)?s)) (?:do i have|have i(?: got)?)(?: left)?",
    "sheet",
)
def show_sheet(case: Case) -> None:
    """Players against companies: cash, shares, trains and treasuries."""
    case.reply(*sheet.sheet(_view(case)))
    case.answer.sketches.append(sketches.sheet(case))


@looking(
    r"trains(?: left)?|(?:what|which|how many) trains are (?:left|available|(?:for|on) sale)"
    r"|how much (?:is|does) (?:an?|the) (?:next train|\w{1,3}[- ]?train|\dt|diesel)(?: cost)?",
    "trains",
)
def trains(case: Case) -> None:
    """The trains that are left, their prices, and what rusts when."""
    case.reply(*supply.trains(_view(case)))


@looking("(?:routes|best run)" + PLACE.replace("place", "company"), "routes", "routes PRR")
def routes(case: Case, company: str = "") -> None:
    """A company's best run, drawn, with the value of each stop."""
    if not case.table.advice:
        raise Refusal("The host has switched advice off in this game, so I do not show the best run.")
    view = _view(case)
    name = company_for_routes(case, company)
    best = view.routes.best(view.companies[name])
    case.reply(*runs.routes(view, view.companies[name], best))
    if best.routes:
        case.answer.sketches.append(sketches.run(case, name, best.routes))


def company_for_routes(case: Case, named: str) -> str:
    """The one named, or else the one whose turn it is."""
    if named:
        return name_of(case, "company", named)
    if case.game.state.operating:
        return case.game.state.operating
    running = [company.id for company in case.game.companies.values() if company.trains]
    if not running:
        raise Refusal("No company has a train yet.")
    raise Refusal("No company is operating, so name one:", Orders(tuple(f"routes {name}" for name in running)))


@looking(r"(?:log|history)(?: (?:last )?(?P<length>\d{1,6}))?", "log", "log 50")
def log(case: Case, length: str = "") -> None:
    """The latest entries of the history, numbered, with those that were taken back."""
    last, viewer, view = case.table.position, case.viewer, _view(case)
    numbers = range(max(last - min(int(length or LOG_LENGTH), LONGEST_LOG), 0) + 1, last + 1)
    standing = {entry.number for entry in islice(history.line_of_play(case), len(numbers))}
    items = []
    for entry in (case.draft.entry(case.table.id, number) for number in numbers):
        events = history.events_of(case, [entry])
        if entry.kind == "moves":
            told = entry_line(view, events, viewer, entry.player)
        else:
            told = " ".join([entry.text, *lines(view, events, viewer)]).strip()
        if entry.kind in ("moves", "ruling") and entry.number not in standing:
            told = f"(taken back) {told}"
        items.append(f"[{entry.number}] {told}")
    case.reply(Bullets(tuple(items)))


@command(
    r"(?:what are )?(?:my )?(?:choices|options|moves)"
    r"|what (?:can|should|shall|do|must) i do(?: now| here| next)?|what now",
    "Looking",
    "choices",
    who="mover",
    looks=True,
)
def show_choices(case: Case) -> None:
    """What you can do now, with orders to copy."""
    seat = case.mover
    view = _view(case) if seat is case.own_seat else case.game.view(None)
    case.reply(*choices(view, seat.player, orders.examples(view, seat.player)))
    case.answer.buttons += orders.buttons(view, seat.player)


@command(r"(?:resend|(?:my )?(?:turn )?notice)", "Looking", "resend", who="mover", looks=True)
def resend(case: Case) -> None:
    """Your turn notice again, with its pictures."""
    case.answer.join(parts.present_position(case))


@looking(r"report(?: (?:as |in )?(?P<markup>markdown|md|bb ?code))?", "report markdown", "report bbcode")
def show_report(case: Case, markup: str = "") -> None:
    """A post that is ready to paste into a forum, with its pictures."""
    recent = history.events_of(case, reversed(history.since(case, 0, len(case.table.seats))))
    document = report(case.game.view(None), case.label, [event for event in recent if event.audience is None])
    if markup:
        forum = markup.lower().startswith("bb")
        post = bbcode(document) if forum else markdown(document)
        case.reply("The post is below and attached. Upload the pictures with it.", Orders(tuple(post.split("\n"))))
        case.answer.files.append(File(f"report.{'txt' if forum else 'md'}", post.encode()))
    else:
        case.reply(*document)
    case.answer.sketches.append(sketches.turn(case))


@looking(r"export(?: (?:as )?(?P<format>orders|json|csv|18xx(?:\.games)?))?", "export", "export json")
def export(case: Case, format: str = "") -> None:
    """The game as a transcript of orders, and the sheet as CSV. Other formats are `json` and `18xx.games`."""
    formats = [re.sub(r"^18xx$", "18xx.games", format.lower())] if format else ["orders", "csv"]
    files = [exports.as_file(case, cast(exports.Format, name)) for name in formats]
    case.answer.files += files
    case.reply(f"Attached: {' and '.join(file.name for file in files)}.")
    if not case.game.over and "orders" in formats:
        case.reply("Until the end, the transcript leaves out the seed and whatever is still sealed.")
