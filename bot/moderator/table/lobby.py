"""Opening a table, seating people at it, and starting its game."""

import secrets
from fnmatch import fnmatchcase

from bot.messages import Mention
from bot.moderator import history
from bot.moderator.case import OPERATOR, Case, clean_name
from bot.moderator.incoming.mentions import count_invitation, unique_name
from bot.moderator.letter import Letter, Refusal
from bot.moderator.notices.addressing import send
from bot.moderator.notices.talk import NO_PRIVATE_TALK
from bot.moderator.table import computers
from bot.spellings import folded
from bot.store.records import Level, Plan, Seat, Table
from engine.box import catalogue
from engine.box.reading import read_components
from engine.components import Components
from engine.game import Game
from renderers.text.document import Aside, Orders
from renderers.text.reports import announcement
from renderers.text.wording import listed

MOST_SEATS = 20  # with those who are only invited


def open_table(case: Case, title: str, name: str, plan: Plan) -> Table:
    """A new table with the sender as its host, which the case is then about."""
    check_may_host(case)
    case.game_id = None
    number, message = case.draft.next_game(), case.message
    if name:
        name = clean_name(name)
    elif case.sender == OPERATOR:
        name = "Local game"
    else:
        name = f"{title} with {case.name}"
    table = Table(number, name[:80], title, message.sender, case.name, case.now, plan, place=message.place)
    case.draft.add_table(table)
    case.open(number)
    if message.verified:
        case.person.contact(message.sender).blocked = ""
    return table


def check_may_host(case: Case) -> None:
    if case.message.sender.channel == "terminal":
        return
    hosts, limit = case.settings.hosts, case.settings.limits.games_forming
    if not any(_is_named(address.id, host) for address in case.person.addresses for host in hosts):
        raise Refusal("The operator of this bot decides who may start games, and has not named you. You can join any.")
    if "*" not in hosts and not case.message.verified:
        if case.message.files:
            raise Refusal(
                "To show that this address is yours, send that again, with the file, as a reply to this mail."
            )
        case.ask_to_confirm("A mail in your name asks to start a game. If it was not yours, ignore this.")
    forming = (case.draft.table(game) for game in case.draft.store.games_of(case.person.addresses, "forming"))
    if sum(1 for table in forming if table and case.is_sender(table.host)) >= limit:
        raise Refusal(f"You host {limit} games that have not started. `start` or `cancel game` one first.")


def _is_named(id: str, host: str) -> bool:
    return fnmatchcase(id, host) or folded(id) == folded(host)


def components_text(case: Case) -> str:
    plan = case.table.plan
    return case.draft.components(plan.components) if plan.components else catalogue.components_text(case.table.title)


def box_of(case: Case) -> Components:
    return read_components(components_text(case))


def set_up(case: Case, names: list[str], seed: int) -> Game:
    plan = case.table.plan
    return Game.new(case.table.title, names, seed, plan.options, plan.house_rules, components_text(case))


def described(case: Case) -> str:
    """`#3 Friday, a game of 1830 with bank 9000`"""
    plan = case.table.plan
    rules = [*plan.options, *(f"{key} {value}" for key, value in plan.house_rules.items())]
    if not case.table.advice:
        rules.append("no advice on runs")
    if NO_PRIVATE_TALK.get(case.table):
        rules.append("no private talk")
    if computers.HINTS.get(case.table):
        rules.append("hints")
    game = f"{case.label}, a game of {case.table.title}"
    return f"{game} with {listed(rules).replace('_', '-')}" if rules else game


def roster(case: Case) -> str:
    seats, counts = case.table.seats, box_of(case).starting_cash
    joined, invited = [seat.name for seat in seats if seat.joined], [seat.name for seat in seats if not seat.joined]
    said = [f"Playing: {listed(joined) or 'nobody yet'}."]
    if invited:
        said.append(f"Invited: {listed(invited)}.")
    return " ".join([*said, f"It takes {min(counts)} to {max(counts)} players."])


def add_seat(case: Case, who: Mention, joined: bool) -> Seat:
    if len(case.table.seats) >= MOST_SEATS:
        raise Refusal(f"A table lists {MOST_SEATS} people at most. The host can `uninvite` somebody.")
    case.table.seats.append(seat := Seat(unique_name(case.table, who.name), who.address, joined=joined))
    return seat


def add_computers(case: Case, levels: list[Level]) -> list[Seat]:
    return computers.add(case.table, levels, max(box_of(case).starting_cash))


def invite(case: Case, who: Mention) -> None:
    addresses = case.draft.person(who.address, who.name).addresses
    if seat := next((seat for seat in case.table.seats if seat.address in addresses), None):
        case.reply(f"{seat.name} is {'in the game' if seat.joined else 'invited'} already.")
        return
    count_invitation(case)
    seat = add_seat(case, who, joined=False)
    mentioned = case.message.place == case.table.place and who.address in (m.address for m in case.message.mentions)
    if case.table.place and (mentioned or who.address in case.table.regulars):
        case.announce(f"{seat.name}, you are invited: send `join` or `decline`.", to=()).ping.append(who.address)
        return
    letter = Letter().add(
        f"{case.name} invites you to {described(case)}. It is played slowly: you get a notice with the map when it "
        "is your turn, and answer it in your own words. To take part or not, reply with one of these:",
        Orders(("join", "join as YOUR NAME", "decline")),
        Aside("If you do not answer, you will hear no more. Reply `stop` never to be written to again."),
    )
    if not send(case, who.address, "invitation", letter, f"{case.name} invites you to {case.label}"):
        case.reply(f"I may not write to {seat.name} unasked. Tell them to write to me: `join game {case.table.id}`.")


def start(case: Case, seats: list[Seat]) -> None:
    """Begin play with these seats, in this order."""
    table = case.table
    if seats and all(seat.computer for seat in seats):
        raise Refusal("Computers do not play on alone, so at least one person must have a seat.")
    seed = secrets.randbelow(2**31) if table.plan.seed is None else table.plan.seed
    game = set_up(case, [seat.name for seat in seats], seed)
    table.seats = seats
    history.begin(case, game)
    case.announce(*announcement(game.view(None), case.label))
