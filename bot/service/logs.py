"""The log: on standard error, and without secrets."""

import logging
import re
from collections.abc import Iterator

from pydantic import BaseModel, SecretStr

from config.settings import Settings

# At their lower levels these libraries log passwords, tokens and whole messages.
_TALKATIVE = ("aioimaplib", "aiosmtplib", "aiohttp", "asyncio", "discord", "PIL")
_REPLY_TOKEN = r"(?<=\+)[a-z0-9._-]{12,}(?=@)"
_INTERACTION_TOKEN = r"(?<=\d/)[\w.-]{60,}"


class _Discreet(logging.Formatter):
    """Blots out any secret that an error message happens to quote."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        known = map(re.escape, sorted(secrets, key=len, reverse=True))
        self._secret = re.compile("|".join([*known, _REPLY_TOKEN, _INTERACTION_TOKEN]), re.IGNORECASE)

    def format(self, record: logging.LogRecord) -> str:
        return self._secret.sub("***", super().format(record))


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(list(_secrets(settings))))
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)


def _secrets(model: BaseModel) -> Iterator[str]:
    for _, value in model:
        if isinstance(value, BaseModel):
            yield from _secrets(value)
        elif isinstance(value, SecretStr) and len(value) > 3:
            yield value.get_secret_value()
