"""`turntable init`: a few questions, and the settings file is written."""

import asyncio
import os
import sys
from email.utils import parseaddr
from typing import Any

import tomli_w
import typer
from platformdirs import user_data_path
from pydantic import ValidationError

from bot.channels.channel import TryLater
from bot.cli.hosting import doctor
from bot.cli.providers import Provider, provider_of
from config.mail import MailSettings
from config.settings import checked_settings, load_settings, settings_path


def init() -> None:
    path = settings_path()
    if path.exists() and not typer.confirm(f"{path} exists. Replace it?"):
        raise typer.Exit(1)
    usual = os.environ.get("TURNTABLE_DB") or str(user_data_path("turntable") / "turntable.db")
    database = typer.prompt("Where shall the games be kept? The disk must survive a restart", usual)
    settings: dict[str, Any] = {"db": os.path.abspath(os.path.expanduser(database))}
    if typer.confirm("Play in Discord?", True):
        print("At https://discord.com/developers/applications make an application, and copy the token on its Bot page.")
        settings["discord"] = {"token": _secret("The bot's token")}
    if typer.confirm("Play by mail?", True):
        settings["mail"] = _ask_about_mail()
    hosts = typer.prompt("Who may start games? Give mail addresses and Discord user ids, or * for anyone", "*")
    settings["hosts"] = hosts.replace(",", " ").split()
    checked_settings(settings)  # before an older file is replaced
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    path.chmod(0o600)
    path.write_text(tomli_w.dumps(settings), encoding="utf-8")
    print(f"\nWrote {path}.")
    _print_invitation_link()
    print("\nChecking. When all is well, `turntable serve` runs the bot.")
    doctor(expect_serve=False)


def _secret(question: str, default: str | None = None) -> str:
    return str(typer.prompt(question, default, show_default=False, hide_input=sys.stdin.isatty())).strip()


def _ask_for_address() -> str:
    the_rest = dict.fromkeys(("password", "imap_host", "smtp_host"), "asked later")
    while True:
        _, address = parseaddr(typer.prompt("The bot's own mail address, which nobody else uses"))
        try:
            return MailSettings.model_validate(the_rest | {"address": address}).address
        except ValidationError:
            print("It should look like games@example.org, with at most 40 letters before the @.")


def _ask_about_mail() -> dict[str, Any]:
    address = _ask_for_address()
    provider = provider_of(address)
    if provider.advice:
        print(provider.advice)
    return {
        "address": address,
        "user": typer.prompt("Its login name", address),
        **_ask_for_login(provider),
        "imap_host": typer.prompt("IMAP server", provider.imap_host),
        "imap_port": typer.prompt("IMAP port", 993),
        "smtp_host": typer.prompt("SMTP server", provider.smtp_host),
        "smtp_port": typer.prompt("SMTP port", 587),
        **provider.settings,
    }


def _ask_for_login(provider: Provider) -> dict[str, Any]:
    if not provider.oauth:
        return {"password": _secret("Its password (an app password, at most providers)")}
    oauth = provider.oauth | {"client_id": typer.prompt("The application's client id").strip()}
    if secret := _secret("Its client secret, if it has one", ""):
        oauth["client_secret"] = secret
    oauth["refresh_token"] = _secret("The refresh token")
    return {"oauth": oauth}


def _print_invitation_link() -> None:
    if discord := load_settings().discord:
        from bot.channels.discord import invitation_link

        try:
            print(f"Add the bot to your Discord server with this link:\n{asyncio.run(invitation_link(discord))}")
        except TryLater as error:
            print(f"Discord gave no invitation link: {error}")
