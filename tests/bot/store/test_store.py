import sqlite3

import pytest

from bot.messages import Address, Notice
from bot.store.backup import back_up_dated, backups
from bot.store.database import BadDatabase, open_database
from bot.store.draft import Draft
from bot.store.records import Kept, Parcel, Plan, Seat, Table, Timer
from bot.store.store import MovedOn, Store

ANN = Address("mail", "ann@example.org")
BOB = Address("discord", "42")


@pytest.fixture
def store(tmp_path):
    store = Store(open_database(tmp_path / "games.db"))
    draft = Draft(store, 0)
    draft.add_table(Table(draft.next_game(), "Friday", "1830", ANN, "Ann", 0, Plan(), [Seat("Bob", BOB)]))
    store.commit(draft.changes())
    yield store
    store.db.close()


def renaming(store, name, message=None):
    draft = Draft(store, 0)
    draft.table(1).name = name
    draft.add_parcel(Parcel(Notice(name, ANN, "report", name, [], game=1)))
    changes = draft.changes()
    changes.message = message and (message, ANN)
    return changes


def sent(store):
    return [parcel.notice.id for parcel in store.outbox.addressed_to([ANN], 1)]


def test_a_judgement_of_an_old_position_is_not_committed(store):
    first, second = renaming(store, "first"), renaming(store, "second")
    store.commit(first)
    with pytest.raises(MovedOn):
        store.commit(second)
    assert (store.table(1)[0].name, sent(store)) == ("first", ["first"])


def test_a_message_is_committed_once(store):
    store.commit(renaming(store, "first", "m1"))
    with pytest.raises(MovedOn):
        store.commit(renaming(store, "second", "m1"))


def test_two_new_games_cannot_take_one_number(store):
    drafts = [Draft(store, 0), Draft(store, 0)]
    for draft in drafts:
        draft.add_table(Table(draft.next_game(), "", "1830", ANN, "Ann", 0, Plan()))
    store.commit(drafts[0].changes())
    with pytest.raises(MovedOn):
        store.commit(drafts[1].changes())


def test_a_full_disk_stores_nothing_and_the_message_can_come_again(store):
    changes = renaming(store, "x" * 100_000, "m1")
    store.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        store.commit(changes)
    assert (store.handled("m1"), store.table(1)[0].name, sent(store)) == (False, "Friday", [])
    store.db.execute("PRAGMA max_page_count = 100000")
    store.commit(changes)
    assert store.handled("m1")


def test_games_are_found_by_who_is_in_them(store):
    assert store.games_of([BOB], "forming") == [1]
    assert store.games_of([BOB], "playing") == []
    draft = Draft(store, 0)
    draft.table(1).seats.clear()
    store.commit(draft.changes())
    assert store.games_of([BOB], "forming") == []


def test_merged_people_share_what_is_kept(store):
    zone = Kept("zone", str)
    draft = Draft(store, 0)
    zone.set(draft.person(ANN), "Europe/Berlin")
    draft.merge(draft.person(ANN), draft.person(BOB))
    store.commit(draft.changes())
    assert zone.get(Draft(store, 0).person(BOB)) == "Europe/Berlin"


def test_a_timer_that_was_moved_meanwhile_does_not_fire(store):
    for due in (10, 20):
        draft = Draft(store, 0)
        draft.set_timer(Timer("remind", 1, "0", due))
        store.commit(draft.changes())
    assert store.timers_due(15) == []
    late = Draft(store, 15).changes()
    late.fired = Timer("remind", 1, "0", 10)
    with pytest.raises(MovedOn):
        store.commit(late)


def test_a_newer_database_is_refused_untouched(store, tmp_path):
    store.db["_sqlite_migrations"].insert({"migration_set": "turntable", "name": "from_the_future"})
    store.db.close()
    before = (tmp_path / "games.db").read_bytes()
    with pytest.raises(BadDatabase, match="newer Turntable"):
        open_database(tmp_path / "games.db")
    assert (tmp_path / "games.db").read_bytes() == before


def test_other_files_are_refused_untouched(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, " * 100)
    other = sqlite3.connect(tmp_path / "other.db")
    other.execute("CREATE TABLE recipes (name)")
    other.close()
    for name in ("notes.txt", "other.db"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(BadDatabase, match=name):
            open_database(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_only_the_latest_backups_are_kept(store, tmp_path):
    made = [back_up_dated(tmp_path / "games.db", tmp_path / "copies", 2, day * 86400) for day in range(3)]
    assert backups(tmp_path / "games.db", tmp_path / "copies") == made[1:]
    assert Store(open_database(made[-1])).table(1)[0].name == "Friday"
