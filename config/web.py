"""The `[web]` settings."""

import re
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

LOOPBACK, PORT = "127.0.0.1", 8018
_LISTEN = re.compile(
    r"(?:http://)?(?P<host>\[[\da-fA-F:.]+\]|[\w.-]*[a-zA-Z.][\w.-]*)??(?::?(?<![\w.])(?P<port>\d+))?/?"
)


class WebSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    listen: str = Field(default=f"{LOOPBACK}:{PORT}", description="Where the pages are served: HOST:PORT, or a port.")
    url: str = Field(default="", description="What a link begins with, as players reach it.")

    @field_validator("listen", mode="before")
    @classmethod
    def _host_and_port(cls, listen: Any) -> str:
        found = _LISTEN.fullmatch(str(listen).strip()) if type(listen) in (str, int) else None
        if not found or not 0 < int(found["port"] or PORT) < 2**16:
            raise ValueError(f"it must be a port, or an address and a port, such as {LOOPBACK}:{PORT}")
        return f"{found['host'] or LOOPBACK}:{int(found['port'] or PORT)}"

    @field_validator("url")
    @classmethod
    def _plain_address(cls, url: str) -> str:
        url = url.strip().rstrip("/")
        if url and not re.fullmatch(r"https?://(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?(/[\w.~-]+)*", url, re.IGNORECASE):
            raise ValueError("it must be an address such as https://games.example.org, with at most a path after it")
        return url

    @model_validator(mode="after")
    def _reachable(self) -> Self:
        if not self.url and self.host in ("0.0.0.0", "::"):
            raise ValueError(f"with listen = {self.listen}, web.url must say by what address players reach it")
        self.url = self.url or f"http://{self.listen}"
        return self

    @property
    def host(self) -> str:
        return self.listen.rpartition(":")[0].strip("[]")

    @property
    def port(self) -> int:
        return int(self.listen.rpartition(":")[2])

    @property
    def path(self) -> str:
        return urlsplit(self.url).path
