"""Running for the mail."""

from bot.orders.words import Speaker, Words
from engine.errors import IllegalMove
from engine.mechanics.mail import RoutesWithMail
from engine.moves import Move, Run
from engine.routes.budget import SECONDS, Budget

WORDS = Words()


def _routes(seat: Speaker) -> RoutesWithMail:
    assert isinstance(seat.game.routes, RoutesWithMail)
    return seat.game.routes


@WORDS.phrase(Run, "run [best|max] for [best|most|max] mail", "run (best|most|max) mail")
def best_for_mail(seat: Speaker) -> list[Move]:
    best = _routes(seat).best_for_mail(seat.game.companies[seat.company])
    if not best.proven:
        seat.note("That is the best run that I found in the time; there may be a better one.")
    return [Run(best.routes)]


@WORDS.phrase(Run, "run [for] <worth:number> (with|and | , | +) (mail [of] <mail:number> | <mail:number> [in|of] mail)")
def run_with_mail(seat: Speaker, worth: int, mail: int) -> list[Move]:
    game = seat.game
    if routes := _routes(seat).worth_with_mail(game.companies[seat.company], worth, mail, Budget(SECONDS)):
        return [Run(tuple(routes))]
    best = seat.best_run()
    wanted = f"worth exactly {game.money(worth)} with {game.money(mail)} in mail"
    has = f"The best earns {game.money(best.revenue)} with {game.money(best.subsidy)}."
    raise IllegalMove(f"I found no run for {seat.company} {wanted}. {has}")
