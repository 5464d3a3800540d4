"""What is handed to the processes that judge and draw, and what comes back."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.messages import Address, Button, File, Message
from bot.store.records import Parcel, Timer
from renderers.text.document import Document, with_advice


class Bounce(Struct, frozen=True):
    """An address refuses our notices."""

    address: Address
    reason: str


class ShutOut(Struct, frozen=True):
    """A game's notice has been refused for a while, though it may yet get through."""

    address: Address
    game: int
    notice: str


ADVISING = ("advice", "lays")  # the kinds of sketch for which a notice keeps a place
COMPUTERS = "computers"  # the kind of timer that makes their moves, for which `serve` has a worker apart
Job = Message | Timer | Bounce | ShutOut


class Drawn(Struct, frozen=True):
    """What a sketch comes to: pictures, and any advice that was worked out with them."""

    files: tuple[File, ...] = ()
    advice: Document = []
    buttons: tuple[Button, ...] = ()  # for a notice that has any


def enclose(parcel: Parcel, drawings: Sequence[Drawn]) -> Parcel:
    """The parcel with its sketches drawn: one drawing for each, in their order."""
    body = parcel.notice.body
    for sketch, drawn in zip(parcel.sketches, drawings, strict=False):
        if drawn.advice or sketch.kind in ADVISING:
            body = with_advice(body, drawn.advice)
    files = (*(file for drawn in drawings for file in drawn.files), *parcel.files)
    buttons = parcel.notice.buttons
    if buttons:
        buttons = tuple(dict.fromkeys([*(button for drawn in drawings for button in drawn.buttons), *buttons]))
    return Parcel(replace(parcel.notice, body=body, buttons=buttons), files=files)
