"""The `[mail]` settings: the bot's mailbox and how to reach it."""

import re
from os.path import expanduser
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, FilePath, SecretStr, field_validator, model_validator

Security = Literal["auto", "tls", "starttls"]
STRANGER_QUOTA = 40  # a tenth of what free providers allow


class OAuthSettings(BaseModel):
    """In place of a password, where the provider wants OAuth2."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    token_url: str
    client_id: str
    client_secret: SecretStr | None = None
    refresh_token: SecretStr
    scope: str = ""

    @field_validator("token_url")
    @classmethod
    def _encrypted(cls, url: str) -> str:
        if urlsplit(url).scheme != "https":
            raise ValueError("must start with https://")
        return url


class MailSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, coerce_numbers_to_str=True)

    address: str
    name: str = Field("Turntable", min_length=1, max_length=60)
    user: str = ""  # the address, if left out
    password: SecretStr | None = None
    oauth: OAuthSettings | None = None
    imap_host: str = Field(min_length=1)
    imap_port: int = Field(993, ge=1, le=65535)
    imap_security: Security = "auto"
    smtp_host: str = Field(min_length=1)
    smtp_port: int = Field(587, ge=1, le=65535)
    smtp_security: Security = "auto"
    ca_file: FilePath | None = None
    folder: str = Field("INBOX", pattern=r"^[ -~]+$")
    junk_folder: str = Field("auto", pattern=r"^[ -~]*$")  # read only for mail with a secret; empty for none
    plus_addresses: bool = True  # false where the provider does not deliver name+anything@
    authserv_id: str = ""  # the name under which the provider writes Authentication-Results
    poll_seconds: float = Field(30, gt=0, le=1500)
    timeout_seconds: float = Field(30, gt=0)
    daily_quota: int | None = Field(None, ge=1)  # mails in any 24 hours
    stranger_quota: int | None = Field(None, ge=1)  # of those, answers to people who have never replied

    @property
    def answers_to_strangers(self) -> int:
        """In any 24 hours."""
        if self.stranger_quota:
            return self.stranger_quota
        return max(self.daily_quota // 10, 1) if self.daily_quota else STRANGER_QUOTA

    @field_validator("address")
    @classmethod
    def _one_address(cls, address: str) -> str:
        address = address.strip().lower()
        if not re.fullmatch(r"[a-z0-9._+=-]{1,40}@[a-z0-9.-]+", address):
            raise ValueError("must be a bare address such as games@example.org, with at most 40 letters before the @")
        return address

    @field_validator("ca_file", mode="before")
    @classmethod
    def _from_home_unless_blank(cls, path: object) -> object:
        return (expanduser(path) if isinstance(path, str) else path) or None

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        if not self.password and not self.oauth:
            raise ValueError("set mail.password, or mail.oauth")
        self.user = self.user or self.address
        return self
