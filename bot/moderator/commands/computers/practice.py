"""A game against computers, in which each kind of decision is explained the first time that it comes."""

from bot.messages import Mention
from bot.moderator.case import OPERATOR, Case
from bot.moderator.commands.computers.lessons import lessons_for
from bot.moderator.incoming.mentions import at_terminal
from bot.moderator.letter import Refusal
from bot.moderator.registry import command, on_settled
from bot.moderator.table import computers, lobby
from bot.store.records import Kept, Plan
from engine.box import catalogue

PRACTICE = Kept("practice", bool)  # on a table
TAUGHT = Kept("taught", list[str])  # on a seat: the lessons that it has had
PLAYERS = 3  # so that one's turn comes round soon
UNNAMED = "Player"


@command(
    r"(?:(?:start|play|new) (?:a )?)?(?:practi[cs]e|tutorial)(?: game)?(?: (?:of )?(?P<title>\d\d[\w-]*))?"
    r"(?P<easy>,? easy)?|teach me(?: to play)?|play (?:against )?(?:the |a )?computers?",
    "Starting",
    "practice",
    "practice 1830 easy",
    who="anyone",
    unverified=True,
)
def practice(case: Case, title: str = "", easy: str = "") -> None:
    """Start a game against computers at once. Each kind of decision is explained when it first comes, and `hint`
    says what the computer would do. With `easy`, they move almost by chance."""
    title = catalogue.find(title or case.settings.practice_title)
    _check_may_practise(case)
    table = lobby.open_table(case, title, "Practice", Plan())
    you = Mention(UNNAMED, at_terminal(UNNAMED)) if case.sender == OPERATOR else Mention(case.name, case.sender)
    table.host, table.host_name = you.address, lobby.add_seat(case, you, joined=True).name
    players = min(lobby.box_of(case).starting_cash, key=lambda count: abs(count - PLAYERS))
    lobby.add_computers(case, [computers.level_of(easy)] * (players - 1))
    PRACTICE.set(table, True)
    computers.HINTS.set(table, True)
    case.reply(
        f"This is a practice game of {title}. The richest player at the end wins, counting cash and shares. "
        "`hint` says what the computer would do and why, `undo` takes a move back, and `end game` stops."
    )
    lobby.start(case, table.seats)


def _check_may_practise(case: Case) -> None:
    if not case.message.verified:
        case.ask_to_confirm("A mail in your name asks for a practice game. If it was not yours, ignore this.")
    running = [each for each in case.tables_of(case.person.addresses, "playing") if PRACTICE.get(each.table)]
    if case.message.sender.channel != "terminal" and len(running) >= case.settings.limits.games_forming:
        raise Refusal(
            f"You have {len(running)} practice games going. Play on with `game {running[-1].table.id}: resend`, "
            f"or first send `game {running[0].table.id}: end game`."
        )


@on_settled
def teach(case: Case) -> None:
    if not PRACTICE.get(case.table) or case.table.paused:
        return
    for seat in case.table.awaited:
        taught = TAUGHT.get(seat)
        lessons = lessons_for(case.game, seat.player) if seat.mover else {}
        if seat.mover and (new := [name for name in lessons if name not in taught]):
            case.announce(*(f"{name}: {lessons[name]}" for name in new), to=[seat.mover])
            TAUGHT.set(seat, taught + new)
