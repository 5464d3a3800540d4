"""The store as one judgement sees it: what it reads may be changed freely, and nothing is written."""

from hashlib import sha256

import msgspec

from bot.messages import Address
from bot.store.records import Contact, Entry, Parcel, Person, Table, Timer, key_of
from bot.store.store import Changes, Store


class Draft:
    def __init__(self, store: Store, now: float) -> None:
        self.store = store
        self.now = now
        self._changes = Changes(now)
        self._tables: dict[int, Table] = {}
        self._people: dict[str, Person] = {}
        self._as_read: dict[int | str, bytes] = {}
        self._entries: dict[tuple[int, int], Entry] = {}
        self._states: dict[tuple[int, int], bytes] = {}

    def table(self, game: int) -> Table | None:
        if game not in self._tables and (found := self.store.table(game)):
            self._tables[game], self._changes.versions["games", game] = found
            self._as_read[game] = msgspec.json.encode(found[0])
        return self._tables.get(game)

    def next_game(self) -> int:
        return max([self.store.last_game(), *self._tables]) + 1

    def add_table(self, table: Table) -> None:
        self._tables[table.id] = table
        self._changes.versions["games", table.id] = 0

    def person(self, address: Address, name: str = "") -> Person:
        """Whose address this is. One that is new is a new person."""
        for person in self._people.values():
            if address in person.addresses:
                return person
        blank = Person(key_of(address), name, [Contact(address, confirmed=address.channel != "mail")])
        person, version = self.store.person(address) or (blank, 0)
        self._people[person.id] = person
        self._changes.versions["people", person.id] = version
        if version:  # somebody new is stored as they are, so that the operator can find them
            self._as_read[person.id] = msgspec.json.encode(person)
        return person

    def merge(self, person: Person, other: Person) -> None:
        """Make two people one, with the preferences of the first."""
        if other is not person:
            person.contacts, other.contacts = person.contacts + other.contacts, []

    def split(self, person: Person, address: Address) -> None:
        """Make one of a person's addresses a person of its own, with the same preferences."""
        alone = [person.contact(address)]
        rest = [contact for contact in person.contacts if contact.address != address]
        other = msgspec.json.decode(msgspec.json.encode(person), type=Person)
        # A record stays with the address that it is named for.
        person.contacts, other.contacts = (alone, rest) if key_of(address) == person.id else (rest, alone)
        other.id = key_of(other.addresses[0])
        self._people[other.id] = other
        self._changes.versions["people", other.id] = self.store.version_of_person(other.id)

    def erase(self, person: Person) -> None:
        """They must have left every table. This comes last, and so reaches what else this judgement writes."""
        self._changes.erased.append(person)

    def add_components(self, text: str) -> str:
        digest = sha256(text.encode()).hexdigest()
        self._changes.components[digest] = text
        return digest

    def components(self, digest: str) -> str:
        return self._changes.components.get(digest) or self.store.components(digest)

    def add_setup(self, game: int, setup: str, components: str) -> None:
        self._changes.setups.append((game, setup, self.add_components(components)))

    def setup(self, game: int) -> tuple[str, str]:
        """A game's set-up without its components, and their digest."""
        return next((row[1:] for row in self._changes.setups if row[0] == game), None) or self.store.setup(game)

    def add_entry(self, game: int, entry: Entry, state: bytes | None) -> None:
        self._changes.entries.append((game, entry, state))
        self._entries[game, entry.number] = entry
        if state:
            self._states[game, entry.number] = state

    def entry(self, game: int, number: int) -> Entry:
        if (game, number) not in self._entries:
            self._entries[game, number] = self.store.entry(game, number)
        return self._entries[game, number]

    def state(self, game: int, number: int) -> bytes:
        """The position after an entry."""
        stored_at = self.entry(game, number).state_at
        return self._states.get((game, stored_at)) or self.store.state(game, stored_at)

    def timer(self, game: int, kind: str, key: str = "") -> Timer | None:
        if (game, kind, key) in self._changes.timers:
            return self._changes.timers[game, kind, key]
        return self.store.timer(game, kind, key)

    def set_timer(self, timer: Timer) -> None:
        self._changes.timers[timer.game, timer.kind, timer.key] = timer

    def cancel_timer(self, game: int, kind: str, key: str = "") -> None:
        self._changes.timers[game, kind, key] = None

    def add_parcel(self, parcel: Parcel) -> None:
        if parcel.notice.to.public or not self.person(parcel.notice.to).banned:
            self._changes.parcels.append(parcel)

    def changes(self) -> Changes:
        def changed(record: Table | Person) -> bool:
            return msgspec.json.encode(record) != self._as_read.get(record.id)

        self._changes.tables = list(filter(changed, self._tables.values()))
        self._changes.people = list(filter(changed, self._people.values()))
        return self._changes
