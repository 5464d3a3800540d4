"""Finding people: by the number that stands for them in the log, and by the names that they have played under."""

import zlib
from collections.abc import Iterator

import msgspec
from sqlite_utils import Database, Migrations

from bot.messages import Address, Mention
from bot.store.records import Contact, Person, Table, as_text, key_of

migrations = Migrations("people")


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE person_numbers (number INTEGER PRIMARY KEY AUTOINCREMENT, person TEXT NOT NULL UNIQUE);
        -- Every game that an address has had a part in, and under which names, so that erasing finds them all.
        CREATE TABLE aliases (
            address TEXT NOT NULL, game INTEGER NOT NULL, name TEXT NOT NULL, PRIMARY KEY (address, game, name)
        ) WITHOUT ROWID;
        INSERT INTO aliases SELECT DISTINCT destination, game, '' FROM notices WHERE game IS NOT NULL;
    """)
    for (record,) in db.execute("SELECT record FROM games").fetchall():
        People(db).note_names(msgspec.json.decode(record, type=Table))
    _add_unrecorded_people(db)
    _add_names_of_replaced_players(db)
    db.execute("INSERT INTO person_numbers (person) SELECT id FROM people ORDER BY rowid")


def _add_unrecorded_people(db: Database) -> None:
    """The first release kept no record of somebody who had only the default preferences."""
    sql = """SELECT address FROM aliases UNION SELECT sender FROM messages UNION SELECT destination FROM notices
        EXCEPT SELECT address FROM addresses"""
    for (key,) in db.execute(sql).fetchall():
        channel, _, id = key.partition(":")
        if not id.startswith("#"):
            person = Person(key, "", [Contact(Address(channel, id), confirmed=channel != "mail")])
            db.execute("INSERT INTO people VALUES (?, 1, ?)", [key, as_text(person)])
            db.execute("INSERT INTO addresses VALUES (?, ?)", [key, key])


def _add_names_of_replaced_players(db: Database) -> None:
    """All that ties one to their former name is the notice that they were sent as the seat changed hands."""
    sql = """SELECT game, destination, parcel, json_extract(record, '$.events') FROM history JOIN notices USING (game)
        WHERE instr(record, 'Renamed') AND at = json_extract(record, '$.at')"""
    for game, address, parcel, events in db.execute(sql).fetchall():
        if b"Your seat in" in zlib.decompress(parcel):
            names = [event["old"] for event in msgspec.json.decode(events or "[]") if event["type"] == "Renamed"]
            db.conn.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)", [(address, game, n) for n in names])


class People:
    def __init__(self, db: Database) -> None:
        self._db = db

    def number(self, address: Address) -> int | None:
        sql = "SELECT number FROM addresses JOIN person_numbers USING (person) WHERE address = ?"
        rows = self._db.execute(sql, [key_of(address)]).fetchall()
        return int(rows[0][0]) if rows else None

    def label(self, address: Address) -> str:
        """What the log calls them."""
        if address.public:
            return "a table"
        number = self.number(address)
        return "a stranger" if number is None else f"person {number}"

    def everyone(self) -> dict[int, Person]:
        """By number. Somebody who was linked to another has no address left, and is not listed."""
        return self._where("true")

    def barred(self) -> dict[int, Person]:
        """Those who are banned, or have an address that is blocked."""
        return self._where("""json_extract(record, '$.banned') OR record GLOB '*"blocked":"[^"]*'""")

    def _where(self, condition: str) -> dict[int, Person]:
        sql = f"SELECT number, record FROM person_numbers JOIN people ON id = person WHERE {condition} ORDER BY number"
        people = {number: msgspec.json.decode(record, type=Person) for number, record in self._db.execute(sql)}
        return {number: person for number, person in people.items() if person.contacts}

    def names(self, person: Person) -> dict[int, set[str]]:
        """For each game that they have ever had a part in, what they were called there."""
        found: dict[int, set[str]] = {}
        for address in person.addresses:
            for game, name in self._db.execute("SELECT game, name FROM aliases WHERE address = ?", [key_of(address)]):
                found.setdefault(game, set()).update(filter(None, [name]))
        return found

    def wrote_at(self, person: Person) -> list[float]:
        sql = "SELECT at FROM messages WHERE sender IN (SELECT address FROM addresses WHERE person = ?) ORDER BY at"
        return [at for (at,) in self._db.execute(sql, [person.id])]

    def written_to(self, person: Person) -> list[tuple[float, int | None]]:
        """When, and about which game."""
        sql = "SELECT at, game FROM notices WHERE destination IN (SELECT address FROM addresses WHERE person = ?)"
        return sorted(self._db.execute(sql, [person.id]).fetchall(), key=lambda row: row[0])

    def has_notices_waiting(self, address: Address) -> bool:
        return bool(self._db.execute("SELECT 1 FROM outbox WHERE destination = ?", [key_of(address)]).fetchall())

    def note_person(self, person: Person) -> None:
        unknown = "NOT EXISTS (SELECT 1 FROM person_numbers WHERE person = :id)"  # an ignored row would use up a number
        self._db.conn.execute(f"INSERT INTO person_numbers (person) SELECT :id WHERE {unknown}", {"id": person.id})

    def note_names(self, table: Table) -> None:
        rows = {(key_of(address), table.id, name) for address, name in _named(table)}
        self._db.conn.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)", rows)


def _named(table: Table) -> Iterator[tuple[Address, str]]:
    yield table.host, table.host_name
    for address in table.addresses:
        yield address, ""
    for seat in table.seats:
        if seat.address:
            yield seat.address, seat.name
    for proposal in table.proposals:
        yield proposal.by, proposal.data.get("name", "")
        if "who" in proposal.data:
            who = msgspec.json.decode(proposal.data["who"], type=Mention)
            yield who.address, who.name
