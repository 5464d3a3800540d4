"""One message or timer while it is being judged: who it is from, its game, and what will be said about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import msgspec

from bot.messages import Address, Button, Message, tidy
from bot.moderator.letter import Letter, Refusal
from bot.store.draft import Draft
from bot.store.records import Person, Question, Seat, Sketch, SketchKind, Table
from config.settings import Settings
from engine.box.edition import Setup
from engine.game import Game
from renderers.text.document import Block
from renderers.text.turn import headline, titled

# Whoever runs the command line without naming a player: the host of every game, and a player in none.
OPERATOR = Address("terminal", "")


@dataclass
class Sitting:
    """What this judgement has come to at one table."""

    table: Table
    began: int  # the position before it
    game: Game | None = None
    announcements: list[tuple[Letter, set[Address] | None]] = field(default_factory=list)
    letters: dict[Address, Letter] = field(default_factory=dict)  # private ones
    prompted: list[Seat] = field(default_factory=list)
    concerned: list[Seat] = field(default_factory=list)  # they hear what happened, though it is not their turn


@dataclass
class Case:
    """What a command is given: the message, its sender and table, and the letters being written."""

    draft: Draft
    settings: Settings
    incoming: Message | None = None  # None for a timer
    confirmed: bool = False  # the message is one that its sender was asked to `confirm`
    answer: Letter = field(default_factory=Letter)
    sittings: dict[int, Sitting] = field(default_factory=dict)
    game_id: int | None = None
    written: str = ""  # the message as it came, if a number in it has been replaced by its orders

    @property
    def now(self) -> float:
        return self.draft.now

    # The game

    def open(self, game: int) -> None:
        """Make this the game that the case is about."""
        if game not in self.sittings:
            if (table := self.draft.table(game)) is None:
                raise Refusal(f"There is no game {game}.")
            self.sittings[game] = Sitting(table, table.position)
        self.game_id = game

    def at(self, game: int) -> "Case":
        """The same case, seen from another table."""
        other = replace(self)
        other.open(game)
        return other

    def tables_of(self, addresses: Iterable[Address], *stages: str) -> list["Case"]:
        """The case as seen from each table that these people or places have to do with."""
        return [self.at(game) for game in self.draft.store.games_of(addresses, *stages)]

    @property
    def has_table(self) -> bool:
        return self.game_id is not None

    @property
    def sitting(self) -> Sitting:
        assert self.game_id is not None
        return self.sittings[self.game_id]

    @property
    def table(self) -> Table:
        return self.sitting.table

    @property
    def game(self) -> Game:
        """The present position. To change it, play on a copy and hand that to `history.record`."""
        if self.sitting.game is None:
            self.sitting.game = self.game_at(self.table.position)
        return self.sitting.game

    def game_at(self, position: int) -> Game:
        return Game.load(setup_of(self.draft, self.table.id), self.draft.state(self.table.id, position))

    @property
    def label(self) -> str:
        return f"#{self.table.id} {self.table.name}"

    @property
    def subject(self) -> str:
        """The game, the round and who acts."""
        if not self.has_table:
            return "Turntable"
        if not self.table.position:
            return f"{titled(self.label, self.table.title)}: {self.table.stage}"
        subject = headline(self.game, self.label)
        return f"{subject} (paused)" if self.table.paused else subject

    def sketch(self, kind: SketchKind, about: str = "", instead: Game | None = None) -> Sketch:
        """Of the present position, or of one that has only been tried."""
        return Sketch(kind, self.table.id, self.table.position, about, instead.save() if instead else b"")

    # The sender

    @property
    def message(self) -> Message:
        assert self.incoming is not None
        return self.incoming

    @property
    def sender(self) -> Address:
        """Whom the message speaks for: at the terminal, that is whoever holds the seat that it names."""
        seat = self._named_seat()
        return seat.address if seat and seat.address else self.message.sender

    def _named_seat(self) -> Seat | None:
        sender = self.message.sender
        if sender.channel != "terminal" or not self.has_table:
            return None
        return next((seat for seat in self.table.seats if seat.name.casefold() == sender.id), None)

    @property
    def person(self) -> Person:
        return self.draft.person(self.sender, self.message.name)

    def is_sender(self, address: Address | None) -> bool:
        if self.sender == OPERATOR and self.has_table:
            return address == self.table.host
        return address in self.person.addresses

    @property
    def is_host(self) -> bool:
        return self.is_sender(self.table.host)

    @property
    def own_seat(self) -> Seat | None:
        mine = self.person.addresses
        return self._named_seat() or next((seat for seat in self.table.seats if seat.address in mine), None)

    @property
    def seat(self) -> Seat:
        if (seat := self.own_seat) is None:
            raise Refusal(f"You have no seat in {self.label}.")
        return seat

    @property
    def mover(self) -> Seat:
        """The seat that the sender's moves are for: their own, unless only one that they deputise for is awaited."""
        seats = [seat for seat in self.table.seats if self.is_sender(seat.deputy)]
        if self.own_seat or not seats:
            seats.insert(0, self.seat)
        return next((seat for seat in seats if seat.turn), seats[0])

    @property
    def viewer(self) -> int | None:
        """The player whose secrets the reply may show: nobody's, if others can read it."""
        seat = self.own_seat
        return seat.player if seat and seat.player >= 0 and (self.message.private or self.answer.private) else None

    @property
    def name(self) -> str:
        """What the table calls the sender."""
        if self.has_table and self.own_seat:
            return self.seat.name
        if self.sender == OPERATOR:
            return "The operator"
        return self.table.host_name if self.has_table and self.is_host else clean_name(self.message.name)

    def seat_named(self, name: str) -> Seat:
        """The seat that a name, the start of one or a mention stands for."""
        seats, plain = self.table.seats, name.strip('"').casefold()
        mentioned = [m.address for m in self.message.mentions if m.name.casefold() == plain.removeprefix("@")]
        for found in (
            [seat for seat in seats if seat.address in mentioned],
            [seat for seat in seats if seat.name.casefold() == plain],
            [seat for seat in seats if seat.address and seat.address.id == plain and self.is_host],
            [seat for seat in seats if plain and seat.name.casefold().startswith(plain.removeprefix("@"))],
        ):
            if len(found) == 1:
                return found[0]
        raise Refusal(f"Who is “{name[:80]}”? The players are {', '.join(seat.name for seat in seats)}.")

    # What will be said

    def reply(self, *blocks: Block | str) -> None:
        self.answer.add(*blocks)

    def announce(self, *blocks: Block | str, to: Iterable[Address] | None = None) -> Letter:
        """Tell the game's Discord thread, and everyone who does not read that, or only those named."""
        letter = Letter().add(*blocks)
        self.sitting.announcements.append((letter, None if to is None else set(to)))
        return letter

    def tell(self, address: Address, *blocks: Block | str) -> Letter:
        """Tell one person in private, in the same notice as whatever else they are told now."""
        return self.sitting.letters.setdefault(address, Letter(private=True)).add(*blocks)

    def prompt(self, seat: Seat) -> None:
        """Send an awaited seat its turn notice again."""
        self.sitting.prompted.append(seat)

    def ask_to_confirm(self, warning: str) -> None:
        """Refuse the message, until its sender answers `confirm`."""
        if not self.confirmed and self.sender != OPERATOR:
            refusal = Refusal(warning, "Send `confirm` to go ahead.", question=Question(confirm=self.message.text))
            refusal.letter.buttons.append(Button("Confirm", "confirm"))
            raise refusal


LONGEST_NAME = 80


def clean_name(name: str) -> str:
    """One short line that can stand in quotes. A mail address is cut, as addresses are never shown."""
    name = " ".join("".join(filter(str.isprintable, " ".join(tidy(name).split()))).replace('"', "'").split())
    before, _, after = name.partition("@")
    return (before if before and "." in after else name)[:LONGEST_NAME].strip() or "Player"


_components: dict[str, str] = {}  # one string for each text, so that the engine's caches find it at once


def setup_of(draft: Draft, game: int) -> Setup:
    setup, digest = draft.setup(game)
    if digest not in _components:
        _components[digest] = draft.components(digest)
    return msgspec.structs.replace(msgspec.json.decode(setup, type=Setup), components=_components[digest])
