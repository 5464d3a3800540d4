"""What `turntable init` knows of the large mail providers."""

from fnmatch import fnmatchcase

from msgspec import Struct


class Provider(Struct, frozen=True):
    imap_host: str
    smtp_host: str
    settings: dict[str, int | bool] = {}  # a daily quota stays under the provider's own
    oauth: dict[str, str] = {}  # where it takes no password
    advice: str = ""


_MICROSOFT = {
    "token_url": "https://login.microsoftonline.com/common/oauth2/v2.0/token",
    "scope": "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access",
}
_BY_DOMAINS = {
    "gmail.com googlemail.com": Provider(
        "imap.gmail.com",
        "smtp.gmail.com",
        {"daily_quota": 450},
        advice="Gmail keeps every notice in Sent, at up to 0.8 MB each. Empty that folder now and then.",
    ),
    "fastmail.com fastmail.fm": Provider("imap.fastmail.com", "smtp.fastmail.com"),
    "icloud.com me.com mac.com": Provider("imap.mail.me.com", "smtp.mail.me.com", {"daily_quota": 900}),
    "yahoo.com yahoo.?? yahoo.co.?? yahoo.com.?? ymail.com rocketmail.com": Provider(
        "imap.mail.yahoo.com", "smtp.mail.yahoo.com", {"plus_addresses": False}
    ),
    "outlook.com outlook.?? outlook.co.?? outlook.com.?? hotmail.com hotmail.?? hotmail.co.?? "
    "live.com live.?? live.co.?? live.com.?? msn.com": Provider(
        "outlook.office365.com",
        "smtp-mail.outlook.com",
        {"daily_quota": 250},
        _MICROSOFT,
        "Microsoft takes no password, only OAuth2. Register an application with it, and get a refresh token for this "
        "mailbox, as docs/mail.md describes.",
    ),
}


def provider_of(address: str) -> Provider:
    """For any other domain, the customary names."""
    domain = address.rpartition("@")[2].lower()
    for domains, provider in _BY_DOMAINS.items():
        if any(fnmatchcase(domain, pattern) for pattern in domains.split()):
            return provider
    return Provider(f"imap.{domain}", f"smtp.{domain}")
