"""The operator's tools, as they are typed."""

import json
import logging
import os
import shutil
import sqlite3
import stat
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.messages import Address, Notice
from bot.service.lock import only_server
from bot.store.backup import back_up_dated, backups, dated_name, made_at
from bot.store.database import open_database
from bot.store.health import Health
from bot.store.records import Parcel
from bot.store.store import Store
from bot.store.upkeep import Upkeep
from bot.version import VERSION

DAY = 86400
# Nothing that these tests run asks the mail servers.
MAIL = '[mail]\naddress = "games@example.org"\npassword = "unused"\nimap_host = "localhost"\nsmtp_host = "localhost"\n'
DATABASE, FOLDER = Path("games.db"), Path("backups")


@pytest.fixture(autouse=True)
def own_log(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)


@pytest.fixture
def game(turntable):
    turntable("new", "1830", "--player", "Ann", "--player", "Bob", "--player", "Cy")
    turntable("say", 1, "--as", "Ann", "buy SV")


def lose_database():
    for path in Path().glob("games.db*"):
        path.unlink()


def damage(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'messages_by_sender'")
    with open(path, "r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    "command", ["verify", "show 1", "export 1", "games", "status", "backup", "inbox 1 --as Ann", "person show 1"]
)
def test_reading_makes_no_database(turntable, command):
    ran = turntable(*command.split(), status=1)
    assert "There is no database at" in ran.out + ran.err
    assert [path.name for path in Path().iterdir()] == ["settings.toml"]


@pytest.mark.slow
@pytest.mark.parametrize("state", ["missing", "emptied", "made anew"])
def test_a_lost_database_is_not_taken_for_a_new_one(turntable, game, state):
    copy = turntable("backup").out.strip()
    lose_database()
    if state == "emptied":
        DATABASE.touch()
    elif state == "made anew":
        open_database(DATABASE).close()
    assert f"turntable restore {copy}" in turntable("doctor", status=1).out
    Path("settings.toml").write_text(MAIL)
    for command in "serve", "backup", "new 1830 --player A --player B":
        assert f"turntable restore {copy}" in turntable(*command.split(), status=1).err
    assert DATABASE.exists() == (state != "missing")
    turntable("restore", copy)
    assert "Bob" in turntable("games").out


def test_damage_is_found_at_the_start(turntable, game):
    damage(DATABASE)
    assert "is damaged" in turntable("doctor", status=1).out
    Path("settings.toml").write_text(MAIL)
    assert all("is damaged" in turntable(command, status=1).err for command in ("serve", "verify"))


def test_restore_keeps_the_present_database_and_tells_the_table(turntable, game):
    turntable("say", 1, "--as", "Cy", "auto pass")
    turntable("backup", "copy.db")
    then, copy = turntable("show", 1, "--json").out, Path("copy.db").read_bytes()
    turntable("say", 1, "--as", "Bob", "buy CS")
    turntable("new", "1830", "--player", "Dee", "--player", "Eve")
    later = turntable("show", 1, "--json").out
    assert "Game 2 is only in that file" in turntable("restore", "copy.db").out
    assert (turntable("show", 1, "--json").out, Path("copy.db").read_bytes()) == (then, copy)
    (kept,) = Path().glob("games-*-replaced.db")
    assert turntable("show", 1, "--json", db=kept).out == later
    told = {name: json.loads(turntable("inbox", 1, "--as", name, "--json").out)[-1] for name in ("Ann", "Bob", "Cy")}
    assert all("restored from a backup" in each["text"] and "“buy SV” by Ann" in each["text"] for each in told.values())
    assert (told["Bob"]["kind"], "has stopped" in told["Cy"]["text"]) == ("turn", True)
    turntable("say", 1, "--as", "Bob", "buy CS")
    assert json.loads(turntable("games", "--json").out)[0]["awaited"] == ["Cy"]
    assert stat.S_IMODE(DATABASE.stat().st_mode) == 0o600
    turntable("verify")


@pytest.mark.slow
def test_restore_refuses_a_bad_copy_and_a_running_serve(turntable, game):
    turntable("backup", "good.db")
    shutil.copy("good.db", "damaged.db")
    damage("damaged.db")
    Path("cut.db").write_bytes(Path("good.db").read_bytes()[:20_000])
    Path("empty.db").touch()
    Path("letter.db").write_text("Dear all, " * 200)
    turntable("say", 1, "--as", "Bob", "buy CS")
    before = turntable("show", 1, "--json").out
    for name in "damaged.db", "cut.db", "empty.db", "letter.db", "absent.db":
        assert name in turntable("restore", name, status=1).err
    with only_server(DATABASE):
        assert "Stop it first" in turntable("restore", "good.db", status=1).err
    assert (turntable("show", 1, "--json").out, list(Path().glob("*replaced*"))) == (before, [])


def test_only_the_schedule_rotates_and_only_its_own(turntable, game):
    Path("settings.toml").write_text("[backup]\nkeep = 1")
    Path("mine").mkdir()
    own = [Path("mine", dated_name(DATABASE, day * DAY)) for day in range(3)]
    for path in own:
        path.touch()
    made = [Path(turntable("backup", *to).out.strip()) for to in (["mine"], ["new/"], [])]
    assert [path.parent.name for path in made] == ["mine", "new", "backups"]
    now = time.time()
    future = back_up_dated(DATABASE, FOLDER, 1, now + 400 * DAY)
    assert made_at(backups(DATABASE, FOLDER), now) == {}
    _, latest = (back_up_dated(DATABASE, FOLDER, 1, at) for at in (now - DAY, now))
    assert backups(DATABASE, FOLDER) == [latest, future]
    assert all(path.exists() for path in own + made)


@contextmanager
def unable_to_write(folder):
    for path in folder.iterdir():
        path.chmod(0o444)
    folder.chmod(0o555)
    root = os.geteuid() == 0
    if root:  # whom no mode stops
        os.seteuid(65534)
    try:
        with pytest.raises(PermissionError):
            (folder / "probe").touch()
        yield
    finally:
        if root:
            os.seteuid(0)
        folder.chmod(0o755)


@pytest.mark.parametrize("files", [[""], ["", "-wal"], ["", "-wal", "-shm"]])
def test_a_read_only_disk_can_be_read(turntable, game, monkeypatch, files):
    commands = ["show 1", "export 1", "verify", "games"]
    with closing(open_database(DATABASE)) as db, TemporaryDirectory() as public:
        turntable("say", 1, "--as", "Bob", "buy CS")
        if len(files) == 1:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        expected = [turntable(*command.split()).out for command in commands]
        os.chmod(public, 0o777)
        (disk := Path(public, "disk")).mkdir()
        for ending in files:
            shutil.copy(f"games.db{ending}", disk)
        monkeypatch.setenv("TURNTABLE_CONFIG", str(shutil.copy("settings.toml", disk)))
        with unable_to_write(disk):
            assert [turntable(*command.split(), db=disk / "games.db").out for command in commands] == expected
            turntable("backup", f"{public}/copy.db", db=disk / "games.db")
        assert turntable("export", 1, db=f"{public}/copy.db").out == expected[1]


def test_a_database_of_the_first_release_is_read_without_being_converted(turntable):
    shutil.copy(Path(__file__).parents[2] / "example.db", DATABASE)
    before = DATABASE.read_bytes()
    assert json.loads(turntable("games", "--json").out) and "Person 1" in turntable("person", "show", 1).out
    assert DATABASE.read_bytes() == before


def troubles(turntable, status):
    found = json.loads(turntable("status", "--json", status=status).out)
    assert found["ok"] == (status == 0)
    return {check["topic"]: check["text"] for check in found["checks"] if not check["ok"]}


def test_status_and_doctor_say_what_needs_a_person(turntable, game):
    now, ann = time.time(), Address("mail", "ann@example.org")
    Path("settings.toml").write_text(MAIL)
    with closing(open_database(DATABASE)) as db, only_server(DATABASE):
        Upkeep(db).note("started", now)
        Health(db).failed("mail", "reading", "a brief outage")
        assert troubles(turntable, 0) == {}
        back_up_dated(DATABASE, FOLDER, 7, now - 365 * DAY)
        Health(db, lambda: now - 3600).failed("mail", "sending", "550 account suspended")
        outbox = Store(db).outbox
        outbox.add(Parcel(Notice("n", ann, "turn", "Your turn", [], game=1)), now - 3600)
        outbox.postpone(outbox.last_number(), now + 60, "550 account suspended")
        Upkeep(db).note("pulse", now - 3600)
        found = troubles(turntable, 1)
    assert set(found) == {"serve", "mail sending", "mail outbox", "backup"}
    assert "1 hour ago for game 1: 550 account suspended" in found["mail outbox"]
    assert "365 days ago" in found["backup"] and "last wrote 1 hour ago" in found["serve"]
    Path("settings.toml").write_text("")
    printed = turntable("doctor", status=1).out
    assert all(f"FIX {topic}" in printed for topic in ("Serve: not running", "Backups", "Outbox"))


def test_status_before_the_first_serve(turntable, game):
    Path("settings.toml").write_text(MAIL)
    printed = turntable("status", status=1).out
    assert "Serve: not running. Start" in printed and "Mail: nothing read yet" in printed


def test_help_cuts_no_sentence_short(turntable):
    listed = turntable("--help").out.partition("Commands:")[2]
    assert "..." not in listed and "the outbox and the timers." in " ".join(listed.split())


def test_games_and_version(turntable, game):
    assert turntable("--version").out == f"Turntable {VERSION}\n"
    (line,) = json.loads(turntable("games", "--json").out)
    assert (line["title"], line["awaited"], line["waiting_seconds"] < 60) == ("1830", ["Bob"], True)
    assert line["round"] in turntable("games").out
    before = turntable("inbox", 1, "--as", "Bob").out.count("turn ===")
    turntable("resend")
    assert turntable("inbox", 1, "--as", "Bob").out.count("turn ===") == before + 1


def test_init_takes_a_named_address_and_asks_again_for_a_wrong_one(turntable):
    Path("settings.toml").write_text("workers = 1")
    typed = ["y", "", "n", "y", "games at example", "Games <Games@example.org>", "", "secret"]
    ran = turntable("init", stdin="\n".join([*typed, "localhost", "0", "localhost", "0", "*", ""]), status=1)
    assert "It should look like" in ran.out and "[games@example.org]" in ran.out and "imap_port" in ran.err
    assert Path("settings.toml").read_text() == "workers = 1"


def test_wrong_settings_are_explained(turntable):
    for line, advice in ('log_level = "loud"', "debug, info, warning or error"), ('operator = "Ann"', "mail address"):
        Path("settings.toml").write_text(line)
        assert advice in turntable("games", status=1).err


def test_the_limit_of_an_import_is_the_setting(turntable):
    turntable("new", "1830", "--player", "Ann", "--player", "Bob")
    Path("big.json").write_text(turntable("export", 1, "--format", "18xx.games").out + " " * 6_000_000)
    assert turntable("import", "big.json").out == "2\n"
    Path("settings.toml").write_text("[limits]\nimport_megabytes = 2")
    assert "over 2 MB" in turntable("import", "big.json", status=1).err


def test_a_person_is_found_by_name_or_number(turntable, game):
    number = json.loads(turntable("person", "show", "ann", "--json").out)["number"]
    turntable("say", 1, "--as", "Ann", "note dump the PRR")
    assert "dump the PRR" not in turntable("person", "show", number).out
    assert "dump the PRR" in turntable("person", "export", f"person {number}").out
    assert "I know nobody" in turntable("person", "erase", "An", status=1).err
    assert "Banned person" in turntable("person", "ban", "Spam <Spam@Example.org>").out
    assert "spam@example.org, ban" in turntable("status", status=1).out
    turntable("person", "unban", "spam@example.org")
    assert "not banned" in turntable("person", "unban", "spam@example.org", status=1).err
    turntable("person", "erase", "Bob")
    assert "Played" in turntable("say", 1, "--as", "Anonymous", "buy CS").out
