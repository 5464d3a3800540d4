import re
from pathlib import Path

import pytest

import config
from config.files import decode_text
from config.settings import BadSettings, load_settings, setting_names

EXAMPLE = Path(config.__file__).with_name("turntable.example.toml")
MAIL = '[mail]\naddress = "games@example.org"\npassword = "hunter2"\nimap_host = "imap"\nsmtp_host = "smtp"\n'
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text, encoding="utf-8"):
        (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
        monkeypatch.setenv("TURNTABLE_CONFIG", str(tmp_path / "settings.toml"))
        return load_settings()

    return load


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, newline):
    text = "Zoë: bid £15\nAnn: pass\n"
    assert decode_text(text.replace("\n", newline).encode(encoding)) == text


@pytest.mark.parametrize(("name", "encoding"), [("Поезда по пятницам", "cp1251"), ("鉄道クラブ", "shift_jis")])
def test_settings_saved_in_another_alphabet(load, name, encoding):
    assert load(f'{MAIL}name = "{name}"\n', encoding).mail.name == name


def test_a_stray_byte_is_refused_by_name(load):
    damaged = f'{MAIL}name = "Zoë"\n# it'.encode() + b"\x92s mine\n"
    with pytest.raises(BadSettings, match=r"settings.toml is damaged.*UTF-8"):
        load(damaged.decode("latin-1"), "latin-1")


def test_settings_saved_by_notepad(load):
    assert load(MAIL.replace("\n", "\r\n"), "utf-16").mail.address == "games@example.org"


def test_the_environment_overrides_the_file(load, monkeypatch):
    monkeypatch.setenv("TURNTABLE_MAIL__PASSWORD", "123456")
    monkeypatch.setenv("TURNTABLE_DB", "/data/games.db")
    monkeypatch.setenv("TURNTABLE_HOSTS", "Ann@example.org, 42")
    monkeypatch.setenv("TURNTABLE_DISCORD_TOKEN", "sesame")
    settings = load('db = "other.db"\n' + MAIL)
    assert settings.mail.password.get_secret_value() == "123456"
    assert settings.discord.token.get_secret_value() == "sesame"
    assert settings.mail.imap_host == "imap"
    assert settings.db == Path("/data/games.db")
    assert settings.hosts == ["ann@example.org", "42"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (MAIL.replace('imap_host = "imap"\n', ""), "mail.imap_host is missing"),
        (MAIL.replace("imap_host", "imap_hots"), "Did you mean mail.imap_host?"),
        (MAIL + 'imap_port = "hunter2"', "mail.imap_port is wrong"),
        (MAIL + "oops", "line 6|end of document"),
        ("[discord]\napi_url = 'https://example.org'", "discord.token is missing"),
        ("_env_file = 'x'", "_env_file is unknown"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(load, text, complaint):
    with pytest.raises(BadSettings, match=complaint) as caught:
        load(text)
    assert "\n" not in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_a_named_file_must_exist(monkeypatch, tmp_path):
    monkeypatch.setenv("TURNTABLE_CONFIG", str(tmp_path / "absent.toml"))
    with pytest.raises(BadSettings, match="absent"):
        load_settings()


def test_the_example_loads_and_shows_every_setting(load):
    assert load(EXAMPLE.read_text()).mail is None
    shown, section = set(), ""
    for heading, name in re.findall(r"^(?:# )?(?:\[([\w.]+)\]|(\w+) = .*)$", EXAMPLE.read_text(), re.MULTILINE):
        section = f"{heading}." if heading else section
        shown |= {section + name} if name else set()
    assert shown == set(setting_names())


def test_every_path_may_begin_at_home(load, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ca.pem").touch()
    settings = load(f'db = "~/games.db"\nbackup.folder = "~/copies"\n{MAIL}ca_file = "~/ca.pem"\n')
    assert {settings.db.parent, settings.backup_folder.parent, settings.mail.ca_file.parent} == {tmp_path}
