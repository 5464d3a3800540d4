"""Taking over a game from 18xx.games or Rails, and claiming its seats."""

from msgspec.structs import replace

from bot import orders
from bot.exchange.importer import Imported, import_game
from bot.messages import Address
from bot.moderator import history
from bot.moderator.case import OPERATOR, Case, clean_name
from bot.moderator.incoming.mentions import at_terminal, unique_name
from bot.moderator.letter import Refusal
from bot.moderator.registry import command
from bot.moderator.table import lobby
from bot.moderator.table.proposals import carried, propose
from bot.moderator.table.seats import hand_over
from bot.store.records import Plan, Proposal, Seat
from engine.events import Event
from engine.game import Game
from engine.game.rulings import Ruling
from engine.moves import Move
from renderers.text.document import Bullets
from renderers.text.sheet import status


@command(
    r'import(?: (?:this|the) game)?(?: "(?P<name>[^"]*)")?(?:,? until (?P<until>\d{1,12}))?',
    "Starting",
    "import",
    'import "Friday" until 120',
    who="anyone",
    unverified=True,
)
def take_over(case: Case, name: str = "", until: str = "") -> None:
    """Take over a game from 18xx.games: attach its JSON export. You are its host, and players claim their seats. A
    game of Rails must first be rewritten as a log of moves."""
    files, limit = case.message.files, case.settings.limits.import_megabytes
    likely = (file for file in files if file.name.lower().endswith((".json", ".jsonl")))
    file = next(likely, files[0] if files else None)
    if file is None:
        raise Refusal("Attach the game's JSON file, which 18xx.games offers under Tools, to the same message.")
    if len(file.data) > limit * 2**20:
        raise Refusal(f"That file is over {limit} MB, the most that I import.")
    lobby.check_may_host(case)
    imported = import_game(file.data, int(until) if until else None, limit * 2**20)
    setup = imported.setup
    table = lobby.open_table(
        case, setup.title, name or "Imported game", Plan(list(setup.options), dict(setup.house_rules))
    )
    for player in setup.players:
        seat_name = unique_name(table, clean_name(player))
        table.seats.append(Seat(seat_name, at_terminal(seat_name) if case.sender.channel == "terminal" else None))
    if case.sender == OPERATOR:
        table.host, table.host_name = at_terminal(table.seats[0].name), table.seats[0].name
    _enter_history(case, imported)
    case.sitting.began = table.position  # none of it is news
    case.sitting.prompted += table.awaited
    letter = case.announce(f"{case.name} has imported {lobby.described(case)}.", *status(case.game.view(None)), to=())
    letter.sketches.append(case.sketch("turn"))
    if case.sender.channel != "terminal" and not case.game.over:
        letter.add(
            f"Each player now sends me `game {table.id}: claim seat` and their number, and the host confirms it.",
            Bullets(tuple(seat.name for seat in table.seats), numbered=True),
        )


def _enter_history(case: Case, imported: Imported) -> None:
    """One entry for each turn, as if it had been played here."""
    game = Game.start(replace(imported.setup, players=tuple(seat.name for seat in case.table.seats)))
    history.begin(case, game)
    game = game.copy()
    moves: list[Move] = []
    events: list[Event] = []
    spelt: list[str] = []
    for (player, move), (following, next_move) in zip(
        imported.moves, [*imported.moves[1:], (None, None)], strict=False
    ):
        if isinstance(move, Ruling):
            history.rule(case, move, player=player)
            game = case.game.copy()
            continue
        turn = game.state.turn
        spelt.append(orders.spell(game, move))
        moves.append(move)
        events += game.play(player, move)
        if following != player or game.state.turn != turn or isinstance(next_move, Ruling):
            entry = history.record(case, player, game.copy(), moves, events, ", ".join(spelt))
            case.table.seats[player].moved = entry.number
            moves, events, spelt = [], [], []


@command(
    r"""(?:claim|take) seat #?(?P<number>\d{1,2})(?: as (?P<name>"[^"]+"|[^,;]+?(?=[,;]|[.!]*$)))?""",
    "Starting",
    "claim seat 2",
    who="visitor",
    unverified=True,
)
def claim(case: Case, number: str, name: str = "") -> None:
    """Take a seat that has no player, after an import or when somebody has left. The host confirms it."""
    table = case.table
    if not case.message.verified:
        case.ask_to_confirm(f"A mail in your name claims a seat in game {table.id}. If it was not yours, ignore this.")
    if not 1 <= int(number) <= len(table.seats):
        raise Refusal(f"The seats of game {table.id} are 1 to {len(table.seats)}.")
    seat = table.seats[int(number) - 1]
    _check_free(case, seat, case.sender)
    name, place = clean_name(name.strip('"')) if name else case.name, case.message.place
    text = f"{name} claims seat {number} ({seat.name})."
    where = place.id if place else ""
    propose(case, "claim", text, [table.host], lapses=False, seat=str(seat.player), name=name, place=where)


def _check_free(case: Case, seat: Seat, claimant: Address) -> None:
    if seat.address and seat.address.channel != "terminal" and not seat.vacant:
        raise Refusal(f"Seat {seat.player + 1} is {seat.name}'s.")
    addresses = case.draft.person(claimant).addresses
    if other := next((other for other in case.table.seats if other.address in addresses and other is not seat), None):
        raise Refusal(f"One person holds one seat, and that one has seat {other.player + 1} already.")


@carried("claim")
def _seat_claimant(case: Case, proposal: Proposal) -> None:
    seat = case.table.seats[int(proposal.data["seat"])]
    _check_free(case, seat, proposal.by)
    if proposal.data["place"]:
        place = Address(proposal.by.channel, proposal.data["place"], public=True)
        case.table.place = case.table.place or place
        if case.table.place == place:
            case.table.regulars.append(proposal.by)
    hand_over(case, seat, proposal.by, proposal.data["name"])
