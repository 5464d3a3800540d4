"""`try`: what orders would do, shown to their sender alone."""

from bot import orders
from bot.moderator.case import Case
from bot.moderator.incoming.moves import explained
from bot.moderator.letter import Refusal
from bot.moderator.notices import sketches
from bot.moderator.registry import command
from bot.moderator.standing.next_turn import are_for_company
from bot.moderator.standing.words import LEADING_NAME, companies_of, company_of
from bot.orders import ahead
from bot.orders.reading.orders import written
from bot.orders.turns import is_awaited
from bot.store.records import Sketch
from engine.events import Event, TileLaid, TrainsRan
from engine.game import Game
from renderers.text.document import Orders, Paragraph
from renderers.text.news import news


@command(
    rf"(?:try|preview):?(?: (?P<later>next)(?: (?:stock )?turn| (?P<name>{LEADING_NAME}))? ?:)?(?:\s(?P<text>.+))?",
    "Trying",
    "try lay 15 at E19, run best",
    "try next: sell 2 PRR, buy NYC",
    "try next PRR: lay 9 H14, run",
    who="mover",
    extent="message",
    looks=True,
    private=True,
)
def preview(case: Case, text: str = "", later: str = "", name: str = "") -> None:
    """See what orders would do, with a picture. It plays nothing, draws no card and wakes no standing order. Out of
    turn, or with `next`, it is your next stock turn or your company's, as if that began now."""
    if not text:
        raise Refusal("Put your orders after `try`, as in `try lay 15 at E19, run best`.")
    seat = case.mover
    # Played on what the player may know, so that not even a refusal can give a secret away.
    view = case.game.view(case.viewer if seat is case.own_seat else None)
    with explained(case, text, prefix="try "):
        company = _company_meant(view, seat.player, name, text)
    if later or not _is_for_now(view, seat.player, company, text):
        _try_ahead(case, view, company, text)
        return
    played = _tried(case, view, text, "try ")
    case.reply("Only a preview: nothing has been played. This would happen:")
    _show(case, view, played, played.events)
    case.reply("To play it, send:", Orders((played.text,)))


def _company_meant(game: Game, player: int, name: str, text: str) -> str:
    """The player's own that the orders name, if any."""
    if name:
        return company_of(game, player, name)
    first = orders.read(game, text).orders[:1]
    named = (sense.arguments["who"] for order in first if order.role == "company" for sense in order.senses)
    return next((company for company in named if company in companies_of(game, player)), "")


def _is_for_now(game: Game, player: int, company: str, text: str) -> bool:
    if is_awaited(game, player):
        return company in ("", game.state.operating, game.step.acts_for())
    senses = [sense for order in orders.read(game, text).orders for sense in order.senses]
    is_opening = game.state.round.kind not in ("SR", "OR") and any(sense.is_for(game.step) for sense in senses)
    return is_opening or all(sense.phrase.anytime for sense in senses)


def _try_ahead(case: Case, view: Game, company: str, text: str) -> None:
    player, said = case.mover.player, orders.read(view, text).orders
    if not company and are_for_company(said):
        company = _only_company(view, player, text)
    if company:
        start = ahead.at_turn_of(view, company)
        turn, label = f"{view.name(company)}'s turn", f"next {view.name(company)}: "
    else:
        start = ahead.at_stock_turn(view, player)
        turn, label = "your stock turn", "next: "
    played = _tried(case, start, text, f"try {label}")
    case.reply(f"Only a preview: nothing has been played. If {turn} began now, this would happen:")
    _show(case, start, played, ahead.within_turn(played.events))
    case.reply("Others may change that first. To have it played when the turn comes, send:")
    case.reply(Orders((label + written(order.text for order in said if order.role != "company"),)))


def _only_company(game: Game, player: int, text: str) -> str:
    mine = companies_of(game, player)
    if not mine:
        raise Refusal("Those are a company's orders, and you run no company.")
    if mine[1:]:
        forms = (f"try next {game.name(company)}: {', '.join(text.splitlines())}" for company in mine)
        raise Refusal("Say which company that is for:", Orders(tuple(forms)))
    return mine[0]


def _tried(case: Case, start: Game, text: str, prefix: str) -> orders.Played:
    with explained(case, text, prefix=prefix):
        played = orders.play(start, case.mover.player, text, advice=case.table.advice)
    if any(event.reveals for event in played.events):
        raise Refusal("That would draw a card or reveal a bid, so it cannot be tried.")
    if not played.moves:
        raise Refusal("I found nothing to play after `try`. `choices` lists your moves.", *played.notes)
    return played


def _show(case: Case, start: Game, played: orders.Played, events: list[Event]) -> None:
    viewer = case.viewer if case.mover is case.own_seat else None
    case.reply(*news(played.game, events, viewer) or [Paragraph("Play would move on.")], *played.notes)
    case.answer.sketches.append(_picture(case, start, played.game, events))


def _picture(case: Case, start: Game, after: Game, events: list[Event]) -> Sketch:
    for event in events:
        if isinstance(event, TrainsRan) and event.routes:
            return sketches.run(case, event.company, event.routes, after)
    if start.state.operating:
        built = [event.hex for event in events if isinstance(event, TileLaid)]
        return sketches.preview(case, built, after)
    return sketches.sheet(case, after)
