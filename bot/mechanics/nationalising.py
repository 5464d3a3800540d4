"""Nationalising."""

from bot.orders.phrases.shares import BUY, SHARE, spell_amount
from bot.orders.words import Speaker, Words, in_shares
from engine.game import Game
from engine.mechanics.nationalising import Nationalise, sizes_held
from engine.moves import Move

WORDS = Words()

_WHAT = f"[<wanted:shares>] [{SHARE}] [of|in] <company> [{SHARE}]"


@WORDS.phrase(
    Nationalise,
    f"nationalise|nationalize|seize {_WHAT} [from|off <player>]",
    f"{BUY} {_WHAT} from|off <player>",
)
def nationalise(seat: Speaker, company: str, player: int | None = None, wanted: int | None = None) -> list[Move]:
    game, firm = seat.game, seat.game.company(company)
    others = game.clockwise(seat.player)[1:]
    owners = [player] if player is not None else [other for other in others if sizes_held(game, firm, other)] or others
    if wanted is not None:
        return [Nationalise(company, owner, in_shares(game, company, wanted)) for owner in owners]
    return [Nationalise(company, owner, size) for owner in owners for size in sizes_held(game, firm, owner) or [1]]


@WORDS.spelling(Nationalise)
def spell_nationalise(game: Game, move: Nationalise) -> str:
    amount = spell_amount(game, game.company(move.company), move.size)
    return f"nationalise {amount} {move.company} from {game.name(move.owner)}"
