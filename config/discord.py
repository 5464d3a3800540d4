"""The `[discord]` settings."""

from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, field_validator


class DiscordSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    token: SecretStr = Field(description="The bot's token, from the Bot page of Discord's developer portal.")
    api_url: str = Field(default="https://discord.com/api/v10", description="Change it only for a proxy or a test.")
    gateway_url: str = Field(default="wss://gateway.discord.gg/", description="Change it only for a proxy or a test.")

    @field_validator("token")
    @classmethod
    def _one_word(cls, token: SecretStr) -> SecretStr:
        word = token.get_secret_value().strip().removeprefix("Bot ")
        if len(word.split()) != 1 or not word.isascii():
            raise ValueError("must be the bot's token, copied whole from Discord's developer portal")
        return SecretStr(word)

    @field_validator("api_url")
    @classmethod
    def _api(cls, url: str) -> str:
        url = _with_scheme(url, "https", "http").rstrip("/")
        return url if urlsplit(url).path else f"{url}/api/v10"

    @field_validator("gateway_url")
    @classmethod
    def _gateway(cls, url: str) -> str:
        return _with_scheme(url, "wss", "ws")


def _with_scheme(url: str, *schemes: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in schemes or not parts.hostname:
        raise ValueError(f"must be an address that starts with {schemes[0]}://")
    return url.strip()
