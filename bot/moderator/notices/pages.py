"""A stored game as a page for a browser. Its past is read as it was stored, and never played again."""

from collections import OrderedDict
from hashlib import blake2b

from bot import orders
from bot.messages import File
from bot.moderator import history
from bot.moderator.case import Case, setup_of
from bot.store.draft import Draft
from bot.store.records import Entry, as_text
from bot.store.store import Store
from config.settings import Settings
from engine.game import Game
from renderers.web import Chronicle, Moment, Page, publish

REMEMBERED = 16  # games, of a few megabytes each

# By a digest of all that they were made from, so that an undo or an erasure is never missed.
_chronicles: OrderedDict[bytes, Chronicle] = OrderedDict()


def as_file(case: Case) -> File:
    page = publish(_chronicle(case), case.label, orders.spell, case.table.advice)
    return File(f"game-{case.table.id}.html", page.html.encode())


def live(store: Store, settings: Settings, game: int) -> Page:
    """The same, but it asks its server now and then whether there is a newer edition."""
    case = Case(Draft(store, 0), settings)
    case.open(game)
    return publish(_chronicle(case), case.label, orders.spell, case.table.advice, edition(history.latest(case)))


def edition(latest: Entry) -> str:
    """It changes when the position does."""
    return str(latest.state_at)


def _chronicle(case: Case) -> Chronicle:
    """Go on from the one that was made for an earlier position, if there is one."""
    setup, game = setup_of(case.draft, case.table.id), case.table.id
    # A note, such as of who is away from home, is for the table and not for whoever the page is passed to.
    entries = [entry for entry in history.line_of_play(case) if entry.kind != "note"][::-1]
    states = [case.draft.state(game, entry.number) for entry in entries]
    digest, digests = blake2b(as_text(case.draft.setup(game)).encode()), []
    for entry, state in zip(entries, states, strict=True):
        digest.update(as_text(entry).encode() + state)
        digests.append(digest.digest())

    def moment(at: int) -> Moment:
        return _moment(case, entries[at], Game.load(setup, states[at]))

    known = max((at for at, each in enumerate(digests) if each in _chronicles), default=0)
    chronicle = _chronicles.pop(digests[known], None) or Chronicle(moment(0))
    for at in range(known + 1, len(entries)):
        chronicle.add(moment(at))
    _chronicles[digests[-1]] = chronicle
    if len(_chronicles) > REMEMBERED:
        _chronicles.popitem(last=False)
    return chronicle


def _moment(case: Case, entry: Entry, game: Game) -> Moment:
    """The text of a move is left behind, as it may be a sealed bid."""
    events = history.events_of(case, [entry])
    if entry.kind == "moves":
        return Moment(entry.number, game, events, entry.player)
    return Moment(entry.number, game, events, note="The game began." if entry.kind == "start" else entry.text)
