"""Who sent a mail. From can be forged, so it counts only together with a secret that was sent to that address."""

import re

from msgspec import Struct, structs

from bot.channels.mail.addresses import SECRET, tag_of
from bot.channels.mail.reading.mime import Mail
from bot.store.mail import MailStore, SentMail, Token
from config.mail import MailSettings

SHOWN_IN = ("to", "cc")
DELIVERED_TO = ("delivered-to", "x-original-to", "envelope-to", "x-delivered-to")


class Standing(Struct, frozen=True):
    """What a mail's headers prove."""

    token: Token | None  # the sender's own, though perhaps revoked
    verified: bool
    private: bool
    answers: SentMail | None  # our mail to the sender that it replies to


def examine(mail: Mail, id: str, settings: MailSettings, store: MailStore) -> Standing:
    """Judge a mail, and replace any secret that it shows to have got out."""
    own, sender = settings.address, mail.author[1]
    answers = store.sent_among([*mail.ids("in-reply-to")[:5], *mail.ids("references")[:-20:-1]])
    shown = _tags(mail, SHOWN_IN, own)
    if answers and not settings.plus_addresses:
        shown.append(answers.secret)
    secrets = [*shown, *_tags(mail, DELIVERED_TO, own)]
    tokens = [token for secret in dict.fromkeys(secrets) if (token := store.token(secret))]
    tokens += [t for word in SECRET.findall(mail.subject) if (t := store.token(word.lower())) and t.purpose == "stop"]
    private = all(address == sender or tag_of(address, own) is not None for address in mail.addresses(*SHOWN_IN))

    mine = [token for token in tokens if token.address == sender]
    good = [token for token in mine if token.state != "revoked" or token.revoked_by == id]
    token = next(iter(good + mine), None)
    if token and token.state == "current":
        store.revoke_doubted(sender, token.game)
    for seen in tokens:
        if seen.state != "revoked" and seen.secret in shown and not private:
            store.save_token(structs.replace(seen, state="revoked", revoked_by=id))
        elif seen.state == "current" and seen.address != sender and seen.purpose == "reply":
            # Most likely the player's other account, so the notice in their hands must still work.
            store.save_token(structs.replace(seen, state="doubted"))
    return Standing(token, bool(good), private, answers if answers and answers.address == sender else None)


def is_forged(mail: Mail, authserv_id: str) -> bool:
    """Whether our own provider says so. A sender can add such headers, but only below the provider's."""
    for results in mail.all("authentication-results") if authserv_id else ():
        if re.split(r"[ ;]", results)[0].lower() == authserv_id.lower():
            return bool(re.search(r"; ?dmarc=fail\b", results, re.IGNORECASE))
    return False


def _tags(mail: Mail, headers: tuple[str, ...], own: str) -> list[str]:
    return [tag for address in mail.addresses(*headers) if (tag := tag_of(address, own))][:20]
