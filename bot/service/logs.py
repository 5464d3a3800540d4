"""The log: on standard error, and without secrets."""

import errno
import logging
import math
import re
import sqlite3
from collections.abc import Iterator

from pydantic import BaseModel, SecretStr

from config.settings import Settings

# At their lower levels these libraries log passwords, tokens and whole messages.
_TALKATIVE = ("aioimaplib", "aiosmtplib", "aiohttp", "asyncio", "discord", "PIL")
_REPLY_TOKEN = r"(?<=\+)[a-z0-9._-]{12,}(?=@)"
_INTERACTION_TOKEN = r"(?<=\d/)[\w.-]{60,}"
_PAGE_KEY = r"(?<=\d-)[0-9a-f]{32}"
QUIET_ABOUT_DISK = 3600  # seconds


class _Discreet(logging.Formatter):
    """Blots out any secret that an error message happens to quote."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        known = map(re.escape, sorted(secrets, key=len, reverse=True))
        self._secret = re.compile("|".join([*known, _REPLY_TOKEN, _INTERACTION_TOKEN, _PAGE_KEY]), re.IGNORECASE)

    def format(self, record: logging.LogRecord) -> str:
        return self._secret.sub("***", super().format(record))


class _OnceAboutTheDisk(logging.Filter):
    """Every duty fails on a full disk, and keeps trying. One line an hour says it all."""

    _said = -math.inf

    def filter(self, record: logging.LogRecord) -> bool:
        errors = [*(record.args or ()), *(record.exc_info or ())]
        fault = next(filter(_is_disk_fault, errors), None)
        if fault is None:
            return True
        if record.created < self._said + QUIET_ABOUT_DISK:
            return False
        self._said = record.created
        record.msg = "The disk is full or failing (%s). Nothing is lost: messages wait until it can be written to."
        record.args, record.exc_info, record.exc_text = (fault,), None, None
        record.levelno, record.levelname = logging.ERROR, "ERROR"
        return True


def _is_disk_fault(error: object) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(list(_secrets(settings))))
    handler.addFilter(_OnceAboutTheDisk())
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)


def _secrets(model: BaseModel) -> Iterator[str]:
    for _, value in model:
        if isinstance(value, BaseModel):
            yield from _secrets(value)
        elif isinstance(value, SecretStr) and len(value) > 3:
            yield value.get_secret_value()
