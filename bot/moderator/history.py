"""Adding to a game's history, and reading it back. Nothing in it is ever changed or judged again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

import msgspec

from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import on_entry, on_undo
from bot.store.records import Entry, as_text
from engine.events import Event
from engine.game import Game
from engine.game.offers import Offer
from engine.game.rulings import AlwaysAsk, Rename, Ruling
from engine.moves import Move

LASTING = (AlwaysAsk, Rename)  # they are about people, and hold through an undo


def begin(case: Case, game: Game) -> None:
    """Start play from this position, with the table's seats as its players."""
    for player, seat in enumerate(case.table.seats):
        seat.player = player
    setup = msgspec.structs.replace(game.setup, components="")
    case.draft.add_setup(case.table.id, as_text(setup), game.setup.components)
    _add(case, Entry(1, 0, "start", case.now, 1, events=as_text(game.events)), game)


def record(
    case: Case,
    player: int,
    game: Game,
    moves: Sequence[Move],
    events: Sequence[Event],
    text: str,
    automatic: bool = False,
) -> Entry:
    """Enter a player's moves, `text` in canonical form, which led from `case.game` to `game`."""
    entry = _next(case)
    entry.kind, entry.player, entry.text, entry.automatic = "moves", player, text, automatic
    entry.moves, entry.events = as_text(moves), as_text(events)
    entry.reveals = any(event.reveals for event in events)
    entry.sealed = any(move.sealed for move in moves)
    return _add(case, entry, game)


def rule(case: Case, ruling: Ruling, text: str = "", player: int = 0) -> Entry:
    """Change the position from outside the rules. `text` tells everyone who did, and why."""
    game = case.game.copy()
    events = game.play(player, ruling)
    entry = _next(case)
    entry.kind, entry.player, entry.text = "ruling", player, text
    entry.moves, entry.events = as_text([ruling]), as_text(events)
    if text:
        case.announce(text)
    return _add(case, entry, game)


def note(case: Case, text: str) -> Entry:
    """Log something for everyone that leaves the position as it is."""
    entry = _next(case)
    entry.text, entry.state_at = text, latest(case).state_at
    case.announce(text)
    return _add(case, entry, None)


def go_back(case: Case, position: int, text: str) -> Entry:
    """Return to the position after an earlier entry of the line of play."""
    check_way_back(case, position)
    undone = since(case, position)
    entry = _next(case)
    entry.kind, entry.text, entry.parent = "undo", text, position
    entry.state_at = case.draft.entry(case.table.id, position).state_at
    case.sitting.game = None
    case.table.rewound = entry.number
    case.announce(text)
    _add(case, entry, None)
    for lasting in reversed(undone):
        if lasting.kind == "ruling" and isinstance(ruling := moves_of(case, lasting)[0], LASTING):
            rule(case, ruling, player=lasting.player or 0)
    on_undo.run(case, undone)
    return entry


def check_way_back(case: Case, position: int) -> None:
    if any(entry.reveals for entry in since(case, position)):
        raise Refusal("That cannot be undone: a card has been drawn or a bid revealed since.")
    if case.game.over:
        then = case.game_at(position)
        if then.view(None).save() != then.save() or any(entry.reveals or entry.sealed for entry in line_of_play(case)):
            raise Refusal("This game cannot be reopened: its hidden cards and bids were made public when it ended.")


def _next(case: Case) -> Entry:
    number = case.table.position + 1
    return Entry(number, case.table.position, "note", case.now, number)


def _add(case: Case, entry: Entry, game: Game | None) -> Entry:
    table = case.table
    case.draft.add_entry(table.id, entry, game.save() if game else None)
    case.sitting.game = game or case.sitting.game
    table.position = entry.number
    if entry.kind != "note":
        table.stage = "over" if case.game.over else "playing"
        _follow_the_turn(case, entry)
    # A computer moves at once, and would leave nobody the time to answer a proposal.
    by_a_person = entry.kind == "moves" and not table.seats[entry.player or 0].computer
    if by_a_person or table.rewound == entry.number:
        for proposal in [proposal for proposal in table.proposals if proposal.lapses]:
            table.proposals.remove(proposal)
            case.announce(f"Proposal {proposal.number} has lapsed, as the position has changed.", to=[proposal.by])
    on_entry.run(case, entry)
    return entry


def _follow_the_turn(case: Case, entry: Entry) -> None:
    game, turns = case.game, {}
    for player, company, step in game.decisions:
        turns[player] = f"{game.state.turn}/{company or ''}/{step.number if isinstance(step, Offer) else ''}"
    for seat in case.table.seats:
        if seat.turn != (turn := turns.get(seat.player, "")):
            # A sealed bid can be replaced until the last is in, so the notice that asked for it stays good.
            replaceable = entry.sealed and not entry.reveals and not turn
            seat.turn, seat.since = turn, seat.since if replaceable else entry.number


def latest(case: Case) -> Entry:
    return case.draft.entry(case.table.id, case.table.position)


def line_of_play(case: Case, position: int | None = None) -> Iterator[Entry]:
    """The entries that stand, the latest first: what was taken back is left out."""
    number = case.table.position if position is None else position
    while number:
        yield (entry := case.draft.entry(case.table.id, number))
        number = entry.parent


def since(case: Case, position: int, most: int | None = None) -> list[Entry]:
    """The entries that stand and came after a position, the latest first."""
    return list(islice(takewhile(lambda entry: entry.number > position, line_of_play(case)), most))


def events_of(case: Case, entries: Iterable[Entry]) -> list[Event]:
    return [event for entry in entries if entry.events for event in case.game.codec.events(entry.events)]


def moves_of(case: Case, entry: Entry) -> list[Move]:
    return case.game.codec.moves(entry.moves) if entry.moves else []
