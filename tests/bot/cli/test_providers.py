import tomllib

import pytest
import typer
from typer.testing import CliRunner

from bot.cli import interview


def mail_settings(tmp_path, monkeypatch, *typed):
    """What `init` prints and writes, with every suggestion accepted."""
    monkeypatch.setenv("TURNTABLE_CONFIG", str(tmp_path / "settings.toml"))
    monkeypatch.setattr(interview, "doctor", lambda **_: None)  # it would call the real provider
    (app := typer.Typer()).command()(interview.init)
    result = CliRunner().invoke(app, input="\n".join(["", "n", "y", *typed]) + "\n" * 9)
    assert result.exit_code == 0, result.output
    return result.output, tomllib.loads((tmp_path / "settings.toml").read_text())["mail"]


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        ("icloud.com", {"imap_host": "imap.mail.me.com", "smtp_host": "smtp.mail.me.com"}),
        ("yahoo.co.uk", {"imap_host": "imap.mail.yahoo.com", "plus_addresses": False}),
        ("gmail.com", {"imap_host": "imap.gmail.com", "daily_quota": 450}),
        ("live.example", {"imap_host": "imap.live.example", "password": "sesame"}),
    ],
)
def test_init_knows_the_large_providers(tmp_path, monkeypatch, domain, expected):
    printed, mail = mail_settings(tmp_path, monkeypatch, f"games@{domain}", "", "sesame")
    assert expected.items() <= mail.items()
    assert ("in Sent" in printed) == (domain == "gmail.com")


def test_init_asks_microsoft_s_users_for_oauth_and_no_password(tmp_path, monkeypatch):
    _, mail = mail_settings(tmp_path, monkeypatch, "games@hotmail.de", "", "app", "", "refresh")
    assert (mail["imap_host"], "password" in mail) == ("outlook.office365.com", False)
    assert mail["oauth"].keys() == {"token_url", "scope", "client_id", "refresh_token"}
