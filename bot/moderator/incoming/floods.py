"""A flood in a chat gets one refusal, and not one for each message."""

import re
from zlib import crc32

from bot.moderator.case import Case
from bot.moderator.registry import ANY_STAGE
from bot.store.records import Kept

QUIET = 60  # seconds
_REFUSED = Kept("refused in chat", dict[int, float])  # when each refusal was given, by a checksum of its words


def has_just_been_told(case: Case, refusal: str, too_fast: bool) -> bool:
    """If not, note that they are being told now. A player who keeps to the limit is answered every time."""
    if not case.message.chat:
        return False
    person = case.draft.person(case.message.sender)
    if not too_fast and case.draft.store.games_of(person.addresses, *ANY_STAGE):
        return False
    gist = crc32(re.sub("“.*”", "", refusal).encode())  # without what it quotes of the message
    recent = {said: at for said, at in _REFUSED.get(person).items() if at > case.now - QUIET}
    if gist in recent:
        return True
    _REFUSED.set(person, recent | {gist: case.now})
    return False
