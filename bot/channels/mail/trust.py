"""Who sent a mail. From can be forged, so it counts only together with a secret that was sent to that address."""

import re

from msgspec import Struct, structs

from bot.channels.mail.addresses import SECRET, as_message_id, tag_of
from bot.channels.mail.reading.mime import Mail
from bot.spellings import GMAIL, as_known, is_gmail, same_mailbox
from bot.store.mail import MailStore, SentMail, Token
from config.mail import MailSettings

SHOWN_IN = ("to", "cc")
DELIVERED_TO = ("delivered-to", "x-original-to", "envelope-to", "x-delivered-to")
_REF = re.compile(r"\bref ([a-z2-7]{16})\b", re.IGNORECASE)  # in the subject of a mail that a link began


class Standing(Struct, frozen=True):
    """What a mail's headers prove."""

    token: Token | None  # the sender's own, though perhaps revoked
    verified: bool
    private: bool
    answers: SentMail | None  # our mail to the sender that it replies to
    sender: str = ""  # as we spell it
    answers_unknown: bool = False  # it replies to a mail of ours that the database lacks, as after a restore
    misaddressed: bool = False  # its only secret was sent to another address
    has_secret: bool = False  # anybody's


def examine(mail: Mail, id: str, settings: MailSettings, store: MailStore) -> Standing:
    """Judge a mail, and replace any secret that it shows to have got out."""
    own, author = settings.address, mail.author[1]
    answers, unknown = _answered(mail, own, store)
    shown = _tags(mail, SHOWN_IN, own)
    if answers and not settings.plus_addresses:
        shown.append(answers.secret)
    secrets = [*shown, *_tags(mail, DELIVERED_TO, own)]
    tokens = [token for secret in dict.fromkeys(secrets) if (token := store.token(secret))]
    tokens += [t for word in SECRET.findall(mail.subject) if (t := store.token(word.lower())) and t.purpose == "stop"]
    others = [address for address in mail.addresses(*SHOWN_IN) if tag_of(address, own) is None]
    private = all(same_mailbox(address, author) for address in others)
    sender = _spelling(author, tokens, store)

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
    return Standing(
        token,
        bool(good),
        private,
        answers if answers and answers.address == sender else None,
        sender,
        answers_unknown=unknown,
        misaddressed=not mine and any(seen.state != "revoked" for seen in tokens),
        has_secret=bool(tokens or (answers and answers.secret)),
    )


def is_forged(mail: Mail, authserv_id: str) -> bool:
    """Whether our own provider says so. A sender can add such headers, but only below the provider's."""
    ours = authserv_id.lower()
    for number, results in enumerate(mail.all("authentication-results") if ours else ()):
        writer = re.split(r"[ ;]", results)[0].lower()
        nameless = number == 0 and "=" in writer  # Microsoft's
        verdicts = re.findall(r"(?:^|;) ?dmarc=(\w+)", results.lower())
        if verdicts and (nameless or writer == ours or writer.endswith(f".{ours}")):
            return "fail" in verdicts
    return False


def _answered(mail: Mail, own: str, store: MailStore) -> tuple[SentMail | None, bool]:
    """The nearest of our mails in its thread that we know, and whether it names a nearer one that we do not."""
    ids = [*mail.ids("in-reply-to")[:5], *mail.ids("references")[:-20:-1]]
    ids += (as_message_id(ref.lower(), own) for ref in _REF.findall(mail.subject)[:5])
    answers = store.sent_among(ids)
    nearer = ids[: ids.index(answers.message_id)] if answers else ids
    return answers, any(SECRET.fullmatch(id[1:17]) and id == as_message_id(id[1:17], own) for id in nearer)


def _spelling(author: str, tokens: list[Token], store: MailStore) -> str:
    for token in tokens:
        if same_mailbox(token.address, author):
            return token.address
    return as_known(author, store.addresses_at(GMAIL)) if is_gmail(author) else author


def _tags(mail: Mail, headers: tuple[str, ...], own: str) -> list[str]:
    return [tag for address in mail.addresses(*headers) if (tag := tag_of(address, own))][:20]
