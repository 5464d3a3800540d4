"""The secret to log in with: a password, or an OAuth2 access token that is refreshed as it runs out."""

import asyncio
import re
import time
from hashlib import sha256

import aiohttp
import msgspec

from bot.channels.mail.wire.tls import LoginRefused, Refused, trusting
from bot.store.mail import MailStore
from config.mail import MailSettings, OAuthSettings

MARGIN = 120  # seconds before its end at which a token is no longer used


class _Grant(msgspec.Struct):
    access_token: str = ""
    expires_in: float = 3600
    refresh_token: str | None = None
    error: str = ""


class Login:
    def __init__(self, settings: MailSettings, store: MailStore) -> None:
        self._settings, self._store = settings, store
        self._lock = asyncio.Lock()
        self._token = ""
        self._good_until = 0.0

    async def secret(self) -> str:
        if not self._settings.oauth:
            return self._settings.password.get_secret_value() if self._settings.password else ""
        async with self._lock:
            if time.time() >= self._good_until:
                await self._refresh(self._settings.oauth)
            return self._token

    def refused(self, said: str = "") -> Refused:
        """Note that a server turned the secret down, and say what to fix."""
        self._good_until = 0
        quote = f" (“{said}”)" if said else ""
        if self._settings.oauth:
            return Refused(f"it refused the OAuth token{quote}. Check mail.user and the scopes that were granted.")
        return LoginRefused(
            f"it refused the login{quote}. Check mail.user and mail.password; it may want an app password."
        )

    async def _refresh(self, oauth: OAuthSettings) -> None:
        # Some providers hand out a new refresh token each time, and let the old one lapse.
        configured = sha256(oauth.refresh_token.get_secret_value().encode()).hexdigest()
        form = {
            "grant_type": "refresh_token",
            "refresh_token": self._store.refresh_token(configured) or oauth.refresh_token.get_secret_value(),
            "client_id": oauth.client_id,
            "client_secret": oauth.client_secret.get_secret_value() if oauth.client_secret else "",
            "scope": oauth.scope,
        }
        grant = await self._ask(oauth.token_url, {name: value for name, value in form.items() if value})
        if not grant.access_token:
            why = grant.error if re.fullmatch(r"[a-z_]{1,40}", grant.error) else "no token"
            raise LoginRefused(f"the OAuth provider said {why}. Check mail.oauth, and get a new refresh_token.")
        if grant.refresh_token:
            self._store.save_refresh_token(configured, grant.refresh_token)
        self._token, self._good_until = grant.access_token, time.time() + grant.expires_in - MARGIN

    async def _ask(self, url: str, form: dict[str, str]) -> _Grant:
        context = await asyncio.to_thread(trusting, self._settings.ca_file)
        try:
            async with (
                aiohttp.ClientSession() as session,
                session.post(url, data=form, ssl=context, allow_redirects=False) as response,
            ):
                if response.status >= 500 or response.status == 429:
                    raise Refused(f"the OAuth provider is out of service ({response.status}).")
                return msgspec.json.decode(await response.read(), type=_Grant, strict=False)
        except (aiohttp.ClientError, msgspec.DecodeError) as error:
            raise Refused(f"mail.oauth.token_url gave no token ({type(error).__name__}).") from None
