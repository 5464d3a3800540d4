"""`try`: what orders would do, shown to their sender alone."""

from bot import orders
from bot.moderator.case import Case
from bot.moderator.incoming.moves import explained
from bot.moderator.letter import Refusal
from bot.moderator.notices import sketches
from bot.moderator.registry import command
from bot.store.records import Sketch
from engine.events import TileLaid, TrainsRan
from renderers.text.document import Orders, Paragraph
from renderers.text.news import news


@command(
    r"(?:try|preview):?(?:\s(?P<text>.+))?",
    "Trying",
    "try lay 15 at E19, run best",
    who="mover",
    extent="message",
    looks=True,
    private=True,
)
def preview(case: Case, text: str = "") -> None:
    """See what orders would do, with a picture. It plays nothing, draws no card and wakes no standing order."""
    if not text:
        raise Refusal("Put your orders after `try`, as in `try lay 15 at E19, run best`.")
    seat = case.mover
    viewer = case.viewer if seat is case.own_seat else None
    # Played on what the player may know, so that not even a refusal can give a secret away.
    with explained(case, text, prefix="try "):
        played = orders.play(case.game.view(viewer), seat.player, text, advice=case.table.advice)
    if any(event.reveals for event in played.events):
        raise Refusal("That would draw a card or reveal a bid, so it cannot be tried.")
    if not played.moves:
        raise Refusal("I found nothing to play after `try`. `choices` lists your moves.", *played.notes)
    case.reply("Only a preview: nothing has been played. This would happen:")
    case.reply(*news(played.game, played.events, viewer) or [Paragraph("Play would move on.")], *played.notes)
    case.reply("To play it, send:", Orders((played.text,)))
    case.answer.sketches.append(_picture(case, played))


def _picture(case: Case, played: orders.Played) -> Sketch:
    for event in played.events:
        if isinstance(event, TrainsRan) and event.routes:
            return sketches.run(case, event.company, event.routes, played.game)
    if case.game.state.operating:
        built = [event.hex for event in played.events if isinstance(event, TileLaid)]
        return sketches.preview(case, built, played.game)
    return sketches.sheet(case, played.game)
