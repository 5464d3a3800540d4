"""Gmail takes `a.b@gmail.com`, `ab@googlemail.com` and `ab+games@gmail.com` for one mailbox."""

from collections.abc import Iterable

GMAIL = ("gmail.com", "googlemail.com")


def is_gmail(address: str) -> bool:
    return address.rpartition("@")[2] in GMAIL


def folded(address: str) -> str:
    """One spelling for all. A tag stays, since people use it to be two players."""
    if not is_gmail(address):
        return address
    name, plus, tag = address.rpartition("@")[0].partition("+")
    return f"{name.replace('.', '')}{plus}{tag}@gmail.com"


def same_mailbox(one: str, other: str) -> bool:
    if is_gmail(one) and is_gmail(other):
        return len({folded(address).partition("@")[0].partition("+")[0] for address in (one, other)}) == 1
    return one == other


def as_known(address: str, known: Iterable[str]) -> str:
    """The spelling under which we know this address, if we do."""
    alike = [other for other in known if folded(other) == folded(address)]
    return address if address in alike or not alike else alike[0]
