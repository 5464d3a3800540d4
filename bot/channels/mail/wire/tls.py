"""Encryption is never optional. The only question is whether it starts with the connection or with STARTTLS."""

import asyncio
import ssl
from functools import cache
from pathlib import Path

from config.mail import Security

IMPLICIT_BY_CUSTOM = {993: True, 465: True, 143: False, 587: False, 25: False}


class Refused(Exception):
    """The server answered, but will not serve us. The text says what to fix and holds no secret."""


class LoginRefused(Refused):
    pass


class Server:
    def __init__(self, protocol: str, host: str, port: int, security: Security, ca_file: Path | None) -> None:
        self.protocol, self.host, self.port = protocol, host, port
        self._ca_file = ca_file
        self._stated = IMPLICIT_BY_CUSTOM.get(port) if security == "auto" else security == "tls"
        self._found: bool | None = None

    def __str__(self) -> str:
        return f"{self.protocol.upper()} server {self.host}:{self.port}"

    async def context(self) -> ssl.SSLContext:
        return await asyncio.to_thread(trusting, self._ca_file)

    async def implicit(self) -> bool:
        """On an unusual port, try a handshake. Either answer leads to checked TLS, so a forged one gains nothing."""
        if self._stated is not None:
            return self._stated
        if self._found is None:
            context = await self.context()
            try:
                _, writer = await asyncio.open_connection(self.host, self.port, ssl=context)
            except ssl.SSLCertVerificationError:
                raise
            except ssl.SSLError:  # it greeted us in the clear
                self._found = False
            else:
                writer.transport.abort()
                self._found = True
        return self._found

    def explain(self, error: BaseException) -> str:
        """What went wrong, and which setting to look at."""
        name = f"mail.{self.protocol}"
        cause: BaseException | None = error
        while cause and not isinstance(cause, ssl.SSLCertVerificationError):
            cause = cause.__cause__
        if cause:
            why = getattr(cause, "verify_message", "")
            return f"The certificate of the {self} is not trusted ({why}). Check {name}_host, or set mail.ca_file."
        if isinstance(error, Refused):
            return f"The {self} cannot be used: {error}"
        why = "no answer in time" if isinstance(error, TimeoutError) else str(error) or type(error).__name__
        return f"The {self} cannot be reached ({why}). Check {name}_host, {name}_port and {name}_security."


@cache
def trusting(ca_file: Path | None) -> ssl.SSLContext:
    """The system's authorities, and the operator's own."""
    context = ssl.create_default_context()
    if ca_file:
        try:
            context.load_verify_locations(ca_file)
        except OSError:
            raise Refused("mail.ca_file is not a file of PEM certificates.") from None
    return context
