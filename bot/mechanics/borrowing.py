"""Borrowing a train for one run."""

from bot.orders.words import Speaker, Words
from engine.game import Game
from engine.mechanics.borrowing import BorrowTrain
from engine.moves import Move

WORDS = Words()


@WORDS.phrase(BorrowTrain, "borrow|lease|hire|rent (<train> | train)", "borrow")
def borrow(seat: Speaker, train: str = "") -> list[Move]:
    if train:
        return [BorrowTrain(train)]
    return seat.choices(BorrowTrain) or [BorrowTrain(seat.game.edition.box.trains[-1].name)]


WORDS.skip(BorrowTrain, "(no|skip | dont | do not) (borrow|borrowing|lease) [<train> | train]")


@WORDS.spelling(BorrowTrain)
def spell_borrow(game: Game, move: BorrowTrain) -> str:
    return "borrow diesel" if move.train == "D" else f"borrow {move.train}-train"
