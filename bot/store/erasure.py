"""Erasing a person who has left their tables: the one case in which what is stored is rewritten."""

import re
import zlib
from collections.abc import Iterator
from itertools import count
from typing import Any

import msgspec
from sqlite_utils import Database

from bot.messages import Address
from bot.store.people import People
from bot.store.records import Entry, Person, Table, as_text, key_of
from bot.store.redaction import Redaction
from bot.store.upkeep import Upkeep

PLACEHOLDER = "Anonymous"


def erase(db: Database, person: Person, now: float) -> None:
    """Call this within a transaction, and `Upkeep.sweep` after it."""
    _Erasure(db, person).run()
    Upkeep(db).note("erased", now)


def as_public(person: Person) -> list[Address]:
    """A host may have had a game's public reports sent to their own mailbox."""
    return [Address("mail", address.id, public=True) for address in person.addresses if address.channel == "mail"]


class _Erasure:
    def __init__(self, db: Database, person: Person) -> None:
        self.db, self.person = db, person
        self.keys = as_text([key_of(address) for address in (*person.addresses, *as_public(person))])

    def sql(self, sql: str, **values: Any) -> list[Any]:
        """`THEIRS` stands for the list of their addresses."""
        sql = sql.replace("THEIRS", "(SELECT value FROM json_each(:keys))")
        return self.db.conn.execute(sql, {"keys": self.keys, "id": self.person.id, **values}).fetchall()

    def run(self) -> None:
        games = People(self.db).names(self.person)
        for (game,) in self.sql("SELECT DISTINCT game FROM notices WHERE destination IN THEIRS AND game NOT NULL"):
            games.setdefault(game, set())
        self.drop_their_notices()
        for game, aliases in games.items():
            for (record,) in self.sql("SELECT record FROM games WHERE id = :game", game=game):
                self.redact_game(msgspec.json.decode(record, type=Table), aliases)
        self.redact_the_rest()
        self.drop_their_records()
        self.drop_from_channels()

    def drop_their_notices(self) -> None:
        """A number is never used twice, so the rows stay. An answer to them in a channel may quote their words."""
        answers = """destination LIKE 'discord:#%' AND delivered NOT NULL
            AND at IN (SELECT at FROM messages WHERE sender IN THEIRS)"""
        blank = "UPDATE notices SET destination = '', game = NULL, parcel = x''"
        for number, packed in self.sql(f"SELECT id, parcel FROM notices WHERE {answers}"):
            if _unpacked(packed)["notice"]["kind"] == "reply":
                self.sql(f"{blank} WHERE id = :number", number=number)
        self.sql("DELETE FROM outbox WHERE destination IN THEIRS")
        self.sql(f"{blank} WHERE destination IN THEIRS")

    def redact_game(self, table: Table, aliases: set[str]) -> None:
        setups = self.sql(
            "SELECT setup, text FROM setups JOIN components ON digest = components WHERE game = :game", game=table.id
        )
        setup, components = setups[0] if setups else ('{"players": []}', "")
        setup = msgspec.json.decode(setup)
        names, others = self.names_at(table, aliases, setup["players"])
        everywhere = Redaction(self.person.addresses, names, others)
        # A player may be called NYC or Erie. Moves and standing orders must keep that word.
        plain = {name: new for name, new in names.items() if not re.search(rf"\b{re.escape(name)}\b", components)}
        in_orders = Redaction(self.person.addresses, plain, others)
        setup["players"] = [everywhere.name(name) for name in setup["players"]]
        self.sql("UPDATE setups SET setup = :setup WHERE game = :game", setup=as_text(setup), game=table.id)
        self.redact_table(table, everywhere, in_orders)
        self.redact_history(table.id, everywhere, in_orders)
        # A digest belongs to no one game.
        theirs = "(SELECT address FROM aliases WHERE game = :game)"
        self.redact_notices(everywhere, f"game = :game OR game IS NULL AND destination IN {theirs}", game=table.id)
        self.redact_mails(everywhere, f"game = :game OR game IS NULL AND 'mail:' || address IN {theirs}", game=table.id)
        self.redact_buttons(table.id, in_orders)
        self.redact_people(in_orders, f"id IN (SELECT person FROM addresses WHERE address IN {theirs})", game=table.id)
        for name, placeholder in names.items():
            sql = "UPDATE OR REPLACE aliases SET name = :new WHERE game = :game AND name = :old"
            self.sql(sql, new=placeholder, game=table.id, old=name)

    def names_at(self, table: Table, aliases: set[str], first_names: list[str]) -> tuple[dict[str, str], set[str]]:
        """A placeholder for each name that they have had in a game, and the names that are other people's."""
        sql = "SELECT name, address FROM aliases WHERE game = :game AND address NOT IN THEIRS AND name != ''"
        known = self.sql(sql, game=table.id)
        others = {name for name, address in known if not address.startswith("terminal:")}
        seated = {seat.name for seat in table.seats if seat.address or seat.name not in aliases}
        theirs = [seat.name for seat in table.seats if seat.name in aliases - seated] + sorted(aliases)
        # A seat of an imported game began under its player's name on the site.
        theirs += [first_names[s.player] for s in table.seats if first_names and s.name in aliases - seated]
        theirs.append(self.person.name)
        theirs = [name for name in theirs if name and name not in seated and (name in aliases or name not in others)]
        taken = {*first_names, *seated, *(name for name, _ in known), *theirs}
        names = dict(zip(dict.fromkeys(theirs), _placeholders(taken), strict=False))
        return names, (seated | others) - set(names)

    def redact_table(self, table: Table, everywhere: Redaction, in_orders: Redaction) -> None:
        table.name = everywhere.text(table.name)
        table.host_name = everywhere.name(table.host_name)
        table.kept = in_orders.kept(table.kept)
        table.last_said = None
        for seat in table.seats:
            seat.name = everywhere.name(seat.name)
            seat.held = everywhere.document(seat.held)
            seat.unplayed = in_orders.text(seat.unplayed)
            seat.kept = in_orders.kept(seat.kept)
        for proposal in table.proposals:
            proposal.text = everywhere.text(proposal.text)
            if "done" in proposal.data:
                proposal.data["done"] = everywhere.text(proposal.data["done"])
        sql = "UPDATE games SET record = :record, version = version + 1 WHERE id = :game"
        self.sql(sql, record=as_text(table), game=table.id)

    def redact_history(self, game: int, everywhere: Redaction, in_orders: Redaction) -> None:
        for record, state in self.sql("SELECT record, state FROM history WHERE game = :game", game=game):
            entry = msgspec.json.decode(record, type=Entry)
            entry.text = (in_orders if entry.kind == "moves" else everywhere).text(entry.text)
            entry.moves = everywhere.renamings(entry.moves)
            entry.events = everywhere.renamings(entry.events)
            entry.kept = in_orders.kept(entry.kept)
            if state:
                state = zlib.compress(everywhere.state(zlib.decompress(state)), 1)
            sql = "UPDATE history SET record = :record, state = :state WHERE game = :game AND number = :number"
            self.sql(sql, record=as_text(entry), state=state, game=game, number=entry.number)

    def redact_notices(self, redaction: Redaction, where: str, **values: Any) -> None:
        for number, packed in self.sql(f"SELECT id, parcel FROM notices WHERE ({where}) AND parcel != x''", **values):
            parcel = _unpacked(packed)
            notice = parcel["notice"]
            for field in notice.keys() - {"id", "to", "kind", "reply_via", "fallback"}:
                notice[field] = redaction.document(notice[field])
            for sketch in parcel["sketches"]:
                sketch["state"] = sketch["state"] and redaction.state(sketch["state"])
            for file in parcel["files"]:
                file |= {"name": redaction.text(file["name"]), "data": redaction.file(file["data"])}
            packed = zlib.compress(msgspec.msgpack.encode(parcel), 1)
            self.sql("UPDATE notices SET parcel = :packed WHERE id = :number", packed=packed, number=number)

    def redact_mails(self, redaction: Redaction, where: str, **values: Any) -> None:
        for row, name, text in self.sql(f"SELECT rowid, game_name, text FROM mail_sent WHERE {where}", **values):
            sql = "UPDATE mail_sent SET game_name = :name, text = :text WHERE rowid = :row"
            self.sql(sql, name=redaction.text(name), text=redaction.text(text), row=row)

    def redact_buttons(self, game: int, redaction: Redaction) -> None:
        for key, orders in self.sql("SELECT key, orders FROM discord_notices WHERE game = :game", game=game):
            orders = as_text(redaction.document(msgspec.json.decode(orders)))
            self.sql("UPDATE discord_notices SET orders = :orders WHERE key = :key", orders=orders, key=key)

    def redact_people(self, redaction: Redaction, where: str, **values: Any) -> None:
        """A question that others were asked may repeat their message, in which they named this person."""
        for (record,) in self.sql(f"SELECT record FROM people WHERE {where}", **values):
            other = msgspec.json.decode(record, type=Person)
            other.kept = Redaction(self.person.addresses, {}).kept(other.kept)
            asked = {game: as_text(question) for game, question in other.questions.items()}
            for game in (game for game, text in asked.items() if redaction.text(text) != text):
                del other.questions[game]
            if as_text(other) != record:
                sql = "UPDATE people SET record = :record, version = version + 1 WHERE id = :other"
                self.sql(sql, record=as_text(other), other=other.id)

    def redact_the_rest(self) -> None:
        """Outside their games a name may be anybody's, but an address is theirs."""
        redaction = Redaction(self.person.addresses, {})
        self.redact_notices(redaction, "game IS NULL")
        self.redact_mails(redaction, "game IS NULL AND text != ''")
        self.redact_people(redaction, "true")
        for table, column in ("outbox", "error"), ("channel_health", "words"):
            for (words,) in self.sql(f"SELECT DISTINCT {column} FROM {table}"):
                sql = f"UPDATE {table} SET {column} = :new WHERE {column} = :old"
                self.sql(sql, new=redaction.text(words), old=words)
        for game, kind, key, data in self.sql("SELECT game, kind, key, data FROM timers"):
            if key == self.person.id or redaction.has_address(f"{key} {data}"):
                sql = "DELETE FROM timers WHERE game = :game AND kind = :kind AND key = :key"
                self.sql(sql, game=game, kind=kind, key=key)

    def drop_their_records(self) -> None:
        self.sql("UPDATE messages SET sender = '' WHERE sender IN THEIRS")  # the ids stay, so none is played again
        self.sql("DELETE FROM people WHERE id = :id OR id IN THEIRS")
        self.sql("DELETE FROM person_numbers WHERE person = :id OR person IN THEIRS")
        for table in "addresses", "members", "aliases":
            self.sql(f"DELETE FROM {table} WHERE address IN THEIRS")

    def drop_from_channels(self) -> None:
        for address in self.person.addresses:
            if address.channel == "discord":
                self.drop_from_discord(address.id)
            # Whichever tables a channel has, a row that names an address is about its owner.
            for table in self.db.tables:
                for column in {"address", "person"} & set(table.columns_dict):
                    if table.name.startswith(f"{address.channel}_"):
                        self.sql(f"DELETE FROM {table.name} WHERE {column} = :who", who=address.id)

    def drop_from_discord(self, user: str) -> None:
        self.sql(
            "DELETE FROM discord_cursors WHERE channel IN (SELECT channel FROM discord_directs WHERE person = :who)",
            who=user,
        )
        self.sql("DELETE FROM discord_interactions WHERE instr(CAST(letter AS TEXT), :who)", who=as_text(user))
        rest = "SELECT json_group_array(value) FROM json_each(pressers) WHERE value != :who"
        self.sql(
            f"UPDATE discord_notices SET pressers = ({rest}) WHERE instr(pressers, :quoted)",
            who=user,
            quoted=as_text(user),
        )


def _unpacked(packed: bytes) -> Any:
    return msgspec.msgpack.decode(zlib.decompress(packed))


def _placeholders(taken: set[str]) -> Iterator[str]:
    folded = {name.casefold() for name in taken}
    for number in count(1):
        name = PLACEHOLDER if number == 1 else f"{PLACEHOLDER} {number}"
        if name.casefold() not in folded:
            yield name
