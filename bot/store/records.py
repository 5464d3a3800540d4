"""What is stored about people and games. Fields may be added, with a default; none may be renamed."""

from typing import ClassVar, Generic, Literal, Protocol, TypeVar

import msgspec
from msgspec import Struct

from bot.messages import Address, File, Notice

T = TypeVar("T")
Level = Literal["normal", "easy"]  # of a computer player
STOOD_IN_FOR = " (computer)"  # follows a person's name in the game while a computer moves for them


def key_of(address: Address) -> str:
    return f"{address.channel}:{'#' if address.public else ''}{address.id}"


def as_text(value: object) -> str:
    """As JSON, which is how all of this is stored."""
    return msgspec.json.encode(value).decode()


class Contact(Struct):
    """One way to reach a person."""

    address: Address
    confirmed: bool = False  # a message has come that only its owner could have sent
    invited: bool = False  # it has had the one invitation that an unconfirmed address gets
    answered: list[float] = []  # when it was last answered while unconfirmed
    blocked: Literal["", "stop", "bounce"] = ""


class Question(Struct):
    """What the bot has asked: a number picks one of `options`, and `confirm` sends `confirm`."""

    options: dict[int, str] = {}
    confirm: str = ""
    position: int | None = None
    typed: bool = False  # the answer counts as a typed message, which may end a turn
    proposed: bool = False  # its options are readings of a message: `yes` takes a lone one, and a move makes it lapse


class Pictured(Struct):
    """The ways to build that a player has been shown under numbers, in one position."""

    position: int
    program: int = 0  # a checksum of the code that numbered a turn notice's, which are worked out again when needed
    advised: bool = False
    orders: dict[int, str] = {}  # those that were asked for


class Person(Struct):
    id: str
    name: str
    contacts: list[Contact]
    follows: Literal["own turn", "every turn", "digest"] = "own turn"
    questions: dict[int, Question] = {}  # by game; 0 is outside any
    invitations: list[float] = []  # when they last invited somebody
    kept: dict[str, str] = {}
    banned: bool = False  # by the operator: neither heard nor written to
    pictured: dict[int, Pictured] = {}  # by game

    @property
    def addresses(self) -> list[Address]:
        return [contact.address for contact in self.contacts]

    def contact(self, address: Address) -> Contact:
        return next(contact for contact in self.contacts if contact.address == address)


class Seat(Struct, eq=False):
    name: str
    address: Address | None  # None until somebody claims a seat of an imported game
    player: int = -1  # the engine's number, and the place in `Table.seats`, once the game has started
    joined: bool = True  # false while only invited
    vacant: bool = False  # held for a replacement
    deputy: Address | None = None  # who moves for this seat, and is told of its turns
    turn: str = ""  # names the decision that it is awaited for, and is empty while it is not awaited
    since: int = 0  # the position at which `turn` last changed: a move that answers an earlier one is outdated
    moved: int = 0  # the position of its last own move, from which its next notice tells the story
    held: list[str] = []  # sentences for its next notice
    unplayed: str = ""  # the rest of a message that was played in part, for its next turn notice
    kept: dict[str, str] = {}  # secret, and dropped when the seat changes hands
    computer: Level | None = None  # it makes the seat's moves

    @property
    def mover(self) -> Address | None:
        """Who moves for it, if a person does."""
        if self.computer:
            return None
        return self.deputy or (None if self.vacant else self.address)


class Plan(Struct):
    """What `new` asked for."""

    options: list[str] = []
    house_rules: dict[str, str] = {}
    seed: int | None = None
    components: str = ""  # the digest of the operator's own components


class Proposal(Struct, eq=False):
    """Something that happens once enough players have accepted it."""

    number: int
    kind: str
    by: Address
    text: str  # "Ann asks to take back ..."
    waiting: list[Address]  # who has yet to answer
    needed: int  # how many more must accept
    data: dict[str, str] = {}
    position: int = 0  # when it was made
    lapses: bool = True  # with the next move


class Said(Struct):
    sender: Address
    text: str
    at: float


class Table(Struct, eq=False):
    """A game with its people, from `new` on. The positions are in its history."""

    id: int
    name: str
    title: str
    host: Address
    host_name: str
    created: float
    plan: Plan
    seats: list[Seat] = []
    guests: list[Address] = []  # others who may write about this game, such as an invited replacement
    stage: Literal["forming", "playing", "over", "cancelled"] = "forming"
    paused: bool = False
    advice: bool = True
    place: Address | None = None  # the Discord channel where it began
    regulars: list[Address] = []  # who has written or been mentioned there; anyone else is told in private
    report_to: Address | None = None  # a mailing list or forum
    position: int = 0  # the number of the last entry of its history
    rewound: int = 0  # the position of the last undo or correction
    proposals: list[Proposal] = []
    proposed: int = 0
    last_said: Said | None = None
    kept: dict[str, str] = {}
    open: bool = False  # its host has asked for it to be listed

    @property
    def addresses(self) -> set[Address]:
        seated = (address for seat in self.seats for address in (seat.address, seat.deputy) if address)
        return {self.host, *self.guests, *seated}

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.turn]


class Entry(Struct):
    """One line of a game's history, which only grows."""

    number: int
    parent: int  # the entry that it follows in play; an undo points at the one that it goes back to
    kind: Literal["start", "moves", "ruling", "undo", "note"]
    at: float
    state_at: int  # the entry under which the position after it is stored
    player: int | None = None
    text: str = ""  # the moves as canonical orders, or else a sentence for everyone
    moves: str = ""  # or the ruling, in the engine's encoding
    events: str = ""
    automatic: bool = False  # a pass that no person made, or a computer's move: it never stands in the way of an undo
    reveals: bool = False  # it showed something hidden, so it cannot be undone
    sealed: bool = False  # its text is for its player alone, until a later entry reveals it
    kept: dict[str, str] = {}


class Timer(Struct, frozen=True):
    kind: str
    game: int  # 0 for none
    key: str
    due: float
    data: str = ""


SketchKind = Literal[
    "advice",
    "all",
    "close-up",
    "company",
    "export",
    "hex",
    "lays",
    "map",
    "market",
    "page",
    "preview",
    "prices",
    "region",
    "run",
    "sheet",
    "tiles",
    "turn",
    "ways",
    "worth",
]


class Sketch(Struct, frozen=True):
    """Pictures that are drawn when their notice is sent, so that judging never waits. They show no secret."""

    kind: SketchKind
    game: int
    position: int
    about: str = ""  # a hex, a company, or whatever else its kind needs
    state: bytes = b""  # a position that is not in the history


class Parcel(Struct, frozen=True):
    """A notice with all that goes with it."""

    notice: Notice
    sketches: tuple[Sketch, ...] = ()
    files: tuple[File, ...] = ()


class _Keeper(Protocol):
    kept: dict[str, str]


class Kept(Generic[T]):
    """Typed data that one feature keeps on a person, seat, table or entry, under a name of its own."""

    kinds: ClassVar[dict[str, type]] = {}  # by name

    def __init__(self, name: str, kind: type[T]) -> None:
        assert name not in self.kinds, f"two features would overwrite each other's {name}"
        self.kinds[name] = kind
        self._name = name
        self._kind = kind

    def get(self, owner: _Keeper) -> T:
        """A copy of what was set, or else the empty value of its type."""
        stored = owner.kept.get(self._name)
        return self._kind() if stored is None else msgspec.json.decode(stored, type=self._kind)

    def set(self, owner: _Keeper, value: T) -> None:
        owner.kept[self._name] = as_text(value)

    def drop(self, owner: _Keeper) -> None:
        owner.kept.pop(self._name, None)
