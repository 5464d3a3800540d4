"""Taking and repaying loans."""

from bot.orders.reading.patterns import ARTICLES, Line
from bot.orders.reading.slots import Found
from bot.orders.words import Speaker, Words
from engine.errors import IllegalMove
from engine.game import Game
from engine.mechanics.loans import RepayLoans, TakeLoan, terms
from engine.moves import Move

WORDS = Words()

_REPAY = "(repay | pay (off|back) | payoff|payback)"


@WORDS.phrase(
    TakeLoan,
    "(take|get|draw) [out] [<loans:count>] [more] [government] loan [[of|for] <amount:number>]",
    "borrow [<amount:number> | money|cash] [from bank|government]",
    "[+] loan",
)
def take(seat: Speaker, loans: int = 1, amount: int | None = None) -> list[Move]:
    game = seat.game
    if seat.company in game.companies:
        size = terms(game, game.companies[seat.company]).amount
        if loans != 1 or amount not in (None, size):
            raise IllegalMove(f"A company borrows one loan at a time, of {game.money(size)}.")
    return [TakeLoan()]


WORDS.remedy(TakeLoan, "take loan")
WORDS.skip(TakeLoan, "no|skip [more] loan")


@WORDS.spelling(TakeLoan)
def spell_take(game: Game, move: TakeLoan) -> str:
    return "take loan"


@WORDS.slot("uncounted")
def uncounted(line: Line, at: int) -> Found[int | None]:
    """`a loan` is one, and `the loans` may be any number."""
    at += line.word(at) in ARTICLES
    if line.word(at) in ("loan", "loans"):
        yield at + 1, 1 if line.word(at) == "loan" else None


@WORDS.phrase(
    RepayLoans,
    f"{_REPAY} [<loans:count> [of] [loan] | <loans:uncounted>] [[,] <with_cash>]",
    "(pay|redeem|return) (<loans:count> loan | <loans:uncounted>) [back|off] [[,] <with_cash>]",
)
def repay(seat: Speaker, loans: int | None = None, with_cash: bool = False) -> list[Move]:
    company = seat.game.companies.get(seat.company)
    if company is None:
        return [RepayLoans(loans or 1, with_cash)]
    size = terms(seat.game, company).amount
    if loans is None:  # it is asked how many, unless only one number is legal
        return [RepayLoans(count, with_cash) for count in range(1, max(company.loans, 1) + 1)]
    if loans >= size and not loans % size:  # `repay 200`
        loans //= size
    return [RepayLoans(loans, with_cash)]


@WORDS.phrase(RepayLoans, f"{_REPAY} (all|every|everything|both) [of] [loan] [[,] <with_cash>]")
def repay_all(seat: Speaker, with_cash: bool = False) -> list[Move]:
    company = seat.game.companies.get(seat.company)
    return [RepayLoans(company.loans if company else 1, with_cash)]


WORDS.skip(RepayLoans, "(no|skip) repayment", "repay nothing|none")


@WORDS.spelling(RepayLoans)
def spell_repay(game: Game, move: RepayLoans) -> str:
    words = f"repay {move.count} {'loan' if move.count == 1 else 'loans'}"
    return f"{words} with my cash" if move.with_cash else words
