"""Settings from a TOML file, overridden by the environment: `mail.imap_host` is TURNTABLE_MAIL__IMAP_HOST."""

import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from platformdirs import user_config_path, user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from config.discord import DiscordSettings
from config.files import NotText, decode_text
from config.mail import MailSettings
from config.web import WebSettings


class BadSettings(Exception):
    """One line that names the setting and what is wrong with it."""


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid")

    message_length: int = Field(default=8000, ge=100)  # characters
    messages_per_minute: int = Field(default=120, ge=1)  # from one person
    import_megabytes: int = Field(default=10, ge=1)
    games_forming: int = Field(default=20, ge=1)  # that one host has not started yet
    invitations_per_day: int = Field(default=50, ge=1)  # by one host


class BackupSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    folder: Path | None = None  # `backups` beside the database, if left out
    every_hours: float = Field(default=24, ge=0)  # 0 for never
    keep: int = Field(default=7, ge=1)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TURNTABLE_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        enable_decoding=False,
        extra="forbid",
        hide_input_in_errors=True,
    )

    db: Path = Field(default_factory=lambda: user_data_path("turntable") / "turntable.db")
    hosts: list[str] = ["*"]  # who may start games: mail addresses and Discord ids, with * for anything
    practice_title: str = "18AL"  # which was designed to teach the family
    workers: int = Field(default=2, ge=1, le=64)
    log_level: str = "info"
    operator: list[str] = []  # mail addresses and Discord ids; the first that works is told of trouble
    patience_minutes: float = Field(default=15, ge=0)  # until an outage or a late notice counts as trouble
    keep_notices_days: float = Field(default=90, ge=61)  # a deadline of 60 days looks up its warning
    limits: Limits = Limits()
    backup: BackupSettings = BackupSettings()
    discord: DiscordSettings | None = None
    mail: MailSettings | None = None
    web: WebSettings | None = None

    @field_validator("hosts", "operator", mode="before")
    @classmethod
    def _listed(cls, hosts: Any) -> Any:
        if isinstance(hosts, str | int):
            hosts = str(hosts).replace(",", " ").split()
        return [str(host).strip("[]\"' ").lower() for host in hosts] if isinstance(hosts, list) else hosts

    @field_validator("operator")
    @classmethod
    def _reachable(cls, operator: list[str]) -> list[str]:
        if not all(re.fullmatch(r"\d+|[^\s@<>*]+@[^\s@<>*]+", who) for who in operator):
            raise ValueError("give a bare mail address, a Discord user id (a long number), or a list of them")
        return operator

    @field_validator("log_level")
    @classmethod
    def _known_level(cls, level: str) -> str:
        if level.lower() not in ("debug", "info", "warning", "error"):
            raise ValueError("it must be debug, info, warning or error")
        return level

    @field_validator("db")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @property
    def backup_folder(self) -> Path:
        return (self.backup.folder or self.db.parent / "backups").expanduser()


def settings_path() -> Path:
    named = os.environ.get("TURNTABLE_CONFIG")
    return Path(named).expanduser() if named else user_config_path("turntable") / "turntable.toml"


def load_settings() -> Settings:
    return checked_settings(_with_loose_variables(_read(settings_path())))


def checked_settings(found: dict[str, Any]) -> Settings:
    try:
        return Settings(**found)
    except ValidationError as error:
        raise BadSettings(_explain(error.errors())) from None
    except SettingsError as error:
        raise BadSettings(f"Settings: {error}") from None


def _read(path: Path) -> dict[str, Any]:
    if not path.exists() and not os.environ.get("TURNTABLE_CONFIG"):
        return {}
    try:
        text = decode_text(path.read_bytes(), f"The settings file {path}")
        found = tomllib.loads(text.replace("\u00a0", " "))  # as pasted from a web page
    except NotText as error:
        raise BadSettings(str(error)) from None
    except OSError as error:
        raise BadSettings(f"Cannot read the settings file {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadSettings(f"{path} is not valid TOML: {error}.") from None
    if hidden := [key for key in found if key.startswith("_")]:
        raise BadSettings(f"Setting {hidden[0]} is unknown.")
    # A heading with every line under it commented out sets nothing.
    return {key: value for key, value in found.items() if value != {}}


def _with_loose_variables(found: dict[str, Any]) -> dict[str, Any]:
    """TURNTABLE_DISCORD_TOKEN, with one underscore for the dot, can mean only one thing."""
    for name in setting_names():
        *tables, key = name.split(".")
        if tables and (value := os.environ.get("TURNTABLE_" + name.upper().replace(".", "_"))):
            table = found
            for part in tables:
                if not isinstance(table := table.setdefault(part, {}), dict):
                    raise BadSettings(f"Setting {part} is wrong: it must be a table, as in [{part}].")
            table[key] = value
    return found


def setting_names(model: type[BaseModel] = Settings, prefix: str = "") -> list[str]:
    """Every setting, as `mail.imap_host`."""
    names = []
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        table = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)
        names += setting_names(table, f"{prefix}{name}.") if table else [prefix + name]
    return names


def _explain(errors: list[ErrorDetails]) -> str:
    # A misspelt name also leaves the right one missing, and is the better clue.
    error = min(errors, key=lambda error: error["type"] != "extra_forbidden")
    name = ".".join(map(str, error["loc"]))
    if error["type"] == "missing":
        missing = [".".join(map(str, other["loc"])) for other in errors if other["type"] == "missing"]
        variable = "TURNTABLE_" + name.upper().replace(".", "__")
        also = f" Also missing: {', '.join(missing[1:])}." if missing[1:] else ""
        return f"Setting {name} is missing: put it in {settings_path()} or set {variable}.{also}"
    if error["type"] == "extra_forbidden":
        close = get_close_matches(name, setting_names(), n=1)
        return f"Setting {name} is unknown." + (f" Did you mean {close[0]}?" if close else "")
    return f"Setting {name} is wrong: {error['msg'].removeprefix('Value error, ')}."
