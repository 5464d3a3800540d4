"""The bot's own addresses: `games@example.org`, and `games+SECRET@example.org` for each seat."""

import base64
import re
import secrets

SECRET = re.compile(r"\b[a-z2-7]{16}\b", re.IGNORECASE)


def new_secret() -> str:
    """80 random bits, in letters that survive any change of case."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def as_message_id(secret: str, own: str) -> str:
    return f"<{secret}@{own.partition('@')[2]}>"


def with_tag(own: str, tag: str) -> str:
    return own.replace("@", f"+{tag}@")


def tag_of(address: str, own: str) -> str | None:
    """What follows the plus in one of our addresses: empty for the bare one, and None for somebody else's."""
    if address == own:
        return ""
    name, _, domain = own.partition("@")
    if address.startswith(f"{name}+") and address.endswith(f"@{domain}"):
        return address[len(name) + 1 : -len(domain) - 1]
    return None


def without_secrets(text: str, own: str) -> str:
    """A pasted reply address must not travel on to the table."""
    name, _, domain = own.partition("@")
    return re.sub(rf"{re.escape(name)}\+\w+@{re.escape(domain)}", own, text, flags=re.IGNORECASE)


def on_the_wire(address: str) -> str | None:
    """The address as SMTP spells it, or None if it is not one that we can write to."""
    name, _, domain = address.rpartition("@")
    try:
        spelt = f"{name}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return None
    return spelt if re.fullmatch(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w.-]{1,190}", spelt, re.ASCII) else None
