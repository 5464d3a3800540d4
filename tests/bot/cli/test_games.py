import json
import shutil
import sqlite3
import subprocess
import sys
from email import message_from_bytes, policy
from pathlib import Path

import pytest

from tests.shared import shared

OPENING = """new 1830 "Friday" with bank 9000, seed 7, players Ann, Zoë, Cy
Ann: buy SV

# The rest go at their prices.
zoë : buy CS
Cy: buy DH
Ann: buy MH
Zoë: buy CA
Cy: buy BO, par B&O at 100
Ann: par PRR 67
"""
AWKWARD = ["@everyone", "<b>x</b>", "=1+1", 'Al: "the, Ace"', "O’Neil and Co", "W" * 80]


def position(turntable, game=1, **where):
    return json.loads(turntable("show", game, "--json", **where).out)


def test_inbox_saves_each_notice_as_a_mail(turntable, tmp_path):
    turntable("new", "1830", "--player", "Ann", "--player", "Bob")
    turntable("inbox", 1, "--as", "Ann", "--out", tmp_path / "mail")
    mail = message_from_bytes(max((tmp_path / "mail").glob("*.eml")).read_bytes(), policy=policy.default)
    assert mail["Subject"].endswith("] Your turn: Auction")
    assert "body=buy%20SV" in mail.get_body(("html",)).get_content()
    assert "map.png" in [part.get_filename() for part in mail.walk()]


def test_new_say_inbox_and_show(turntable):
    assert turntable("new", "1830", "--player", "Ann", "--player", "Bob", "--option", "optional-6-train").out == "1\n"
    assert "Played: buy SV" in turntable("say", 1, "--as", "ann", "buy SV").out
    assert "not your turn" in turntable("say", 1, "--as", "Ann", "-", stdin="pass\r\n".encode("utf-16"), status=1).out
    assert "The players are Ann, Bob" in turntable("say", 1, "--as", "Eve", "pass", status=1).out
    assert "“-2 PRR”" in turntable("say", 1, "--as", "Bob", "-2 PRR", status=1).out
    notices = json.loads(turntable("inbox", 1, "--as", "Bob", "--json").out)
    assert [notice["kind"] for notice in notices] == ["report", "turn", "reply"]
    assert position(turntable)["waiting_on"] == ["Bob"]


@pytest.mark.parametrize(
    ("arguments", "status", "why"),
    [
        (["new", "1999", "--player", "Ann"], 1, "The titles are"),
        (["new", "1830", "--player", "Ann"], 1, "2 to 6 players"),
        (["new", "1830", "--player", "Ann", "--player", "ann"], 1, "same name"),
        (["new", "1830", "--player", "A", "--player", "B", "--option", "x"], 1, "no option 'x'"),
        (["new", "1830"], 2, "--player"),
        (["show", "9"], 1, "no game 9"),
        (["show", "9" * 30], 1, "no game"),
        (["show", "one"], 2, "GAME"),
        (["export", "1", "--format", "pdf"], 2, "pdf"),
        (["import", "absent.json"], 1, "absent.json"),
        (["import", "settings.toml"], 1, "export"),
        (["serve"], 1, "discord.token"),
        (["backup"], 1, "no database"),
    ],
)
def test_refusals_and_wrong_usage(turntable, arguments, status, why):
    ran = turntable(*arguments, status=status)
    assert (why in ran.err, ran.out) == (True, "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_transcript_reads_the_same_however_it_was_saved(turntable, encoding):
    turntable("play", stdin=OPENING.replace("\n", "\r\n").encode(encoding))
    players = position(turntable)["players"]
    assert [(player["name"], player["cash"]) for player in players.values()] == [
        ("Ann", 536),
        ("Zoë", 600),
        ("Cy", 510),
    ]


def test_an_accent_is_the_same_as_one_letter_or_two(turntable):
    turntable("play", stdin=OPENING.replace("Zoë", "Zoe\u0308"))
    turntable("say", 1, "--as", "Zoe\u0308", "buy PRR")
    assert position(turntable)["waiting_on"] == ["Cy"]


def test_play_stops_at_the_first_refusal(turntable):
    ran = turntable("play", stdin=OPENING.replace("Cy: buy DH", "Cy: buy CA"), status=1)
    assert "line 6" in ran.err
    assert position(turntable)["waiting_on"] == ["Cy"]


def test_the_transcript_leaves_out_what_was_undone_and_keeps_rulings(turntable):
    turntable("play", stdin=OPENING + "Ann: undo\nAnn: par NYC 90\ncorrect Cy cash +5 because: why not\nend game\n")
    transcript = turntable("export", 1, "--format", "orders").out
    turntable("play", stdin=transcript, db="other.db")
    assert "PRR" not in transcript
    assert position(turntable, db="other.db") == position(turntable)
    assert position(turntable)["result"]["reason"] == "manually_ended"


def test_awkward_names_survive_the_transcript(turntable):
    turntable("new", "1830", *(word for name in AWKWARD for word in ("--player", name)))
    for name, lot in zip(AWKWARD[:5], ["SV", "CS", "DH", "MH", "CA"], strict=True):
        turntable("say", 1, "--as", name, f"buy {lot}")
    turntable("play", stdin=turntable("export", 1).out, db="other.db")
    assert position(turntable, db="other.db") == position(turntable)


def test_only_the_operator_sees_the_seed_before_the_end(turntable):
    turntable("new", "1862", "--player", "Ann", "--player", "Bob", "--seed", 46925)
    assert "seed 46925" in turntable("export", 1).out
    for order in ("export", "export json", "status", "log", "rules", "report markdown"):
        assert "46925" not in turntable("say", 1, "--as", "Ann", order).out
    turntable("say", 1, "--as", "Ann", "export 18xx.games", status=1)


def test_our_own_site_export_is_imported_to_the_same_position(turntable, tmp_path):
    turntable("play", stdin=OPENING.replace(" with bank 9000", ""))
    (tmp_path / "site.json").write_text(turntable("export", 1, "--format", "18xx.games").out, encoding="utf-16")
    assert turntable("import", "site.json").out == "2\n"
    assert position(turntable, 2) == position(turntable, 1)
    assert json.loads(turntable("replay", "site.json", "--json").out.splitlines()[-1])["kind"] == "result"


@pytest.mark.slow
def test_an_imported_game_is_looked_at_and_played_on(turntable, tmp_path):
    turntable("import", shared("records/1830/29133.json"), "--until", 200)
    best = json.loads(turntable("routes", 1, "b&o", "--json").out)
    assert (best["total"], best["proven"], best["routes"][0]["train"]) == (100, True, "3")
    for order in ("sheet", "trains", "tiles", "tiles H18", "market", "map Albany", "routes PRR", "choices", "try done"):
        turntable("say", 1, "--as", "Player 2", order, "--out", "said")
    drawn = {path.name for path in (tmp_path / "said").iterdir()}
    assert drawn == {"sheet.png", "tiles.png", "lays.png", "close-up.png", "market.png", "run.png"}
    turntable("say", 1, "--as", "Player 2", "done")
    turntable("verify")


def test_a_game_keeps_its_own_components(turntable, tmp_path):
    box = turntable("title", "export", "1830").out
    (tmp_path / "mine.toml").write_text(box.replace("bank = 12000", "bank = 11000"), encoding="utf-16")
    turntable("title", "check", "mine.toml")
    turntable("new", "1830", "--player", "Ann", "--player", "Bob", "--components", "mine.toml")
    transcript = turntable("export", 1).out
    assert "--components" in turntable("play", stdin=transcript, status=1).out
    turntable("play", "--components", "mine.toml", stdin=transcript)
    (tmp_path / "mine.toml").write_text(box.replace("bank = 12000", 'bank = "lots"'))
    assert "bank" in turntable("title", "check", "mine.toml", status=1).err
    assert position(turntable, 1)["bank"] == position(turntable, 2)["bank"] == 11000 - 2400


def test_a_backup_is_restored_and_played_on(turntable, tmp_path):
    turntable("play", stdin=OPENING)
    before, copy = position(turntable), turntable("backup").out.strip()
    turntable("say", 1, "--as", "Zoë", "buy PRR")
    shutil.copy(copy, tmp_path / "restored.db")
    assert position(turntable, db="restored.db") == before
    turntable("verify", db="restored.db")
    turntable("say", 1, "--as", "Zoë", "buy PRR", db="restored.db")
    assert position(turntable, db="restored.db") == position(turntable)
    turntable("backup", "games.db", status=1)


def test_verify_reports_drift_and_the_game_plays_on(turntable, tmp_path):
    turntable("play", stdin=OPENING)
    with sqlite3.connect(tmp_path / "games.db") as db:
        db.execute("UPDATE history SET record = replace(record, ':67}', ':71}') WHERE number = 8")
    assert "Game 1: entry 8 now leads to another position" in turntable("verify", status=1).out
    turntable("say", 1, "--as", "Zoë", "buy PRR")


@pytest.mark.slow
def test_the_demo_plays_the_worked_example(turntable, tmp_path):
    ran = turntable("demo", "--out", "demo")
    assert "from £68 to £74" in " ".join(ran.out.split())
    assert (tmp_path / "demo" / "map.png").read_bytes().startswith(b"\x89PNG")
    mail = message_from_bytes((tmp_path / "demo" / "notice-1.eml").read_bytes())
    assert {"text/plain", "text/html", "image/png"} <= {part.get_content_type() for part in mail.walk()}
    assert not (tmp_path / "games.db").exists()


@pytest.mark.slow
def test_show_loads_no_other_title_and_no_move_language(turntable):
    turntable("new", "1830", "--player", "Ann", "--player", "Bob", "--player", "Cy")
    script = "import sys, bot.cli.games as games; games.show(1, False); print(*sys.modules)"
    folder = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True).split()
    assert {name.split(".")[2] for name in loaded if ".titles." in name} == {"t1830"}
    assert not {"bot.orders", "PIL", "charset_normalizer"} & set(loaded)


def test_help_loads_no_large_library():
    script = "import sys, bot.cli.app; print(*sys.modules)"
    loaded = set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())
    assert "typer" in loaded
    assert not loaded & {"discord", "aioimaplib", "aiosmtplib", "PIL", "pydantic", "sqlite_utils", "msgspec", "rich"}
