"""What a ruined player may do."""

from bot.orders.words import Words
from engine.mechanics.ruin import LeaveGame, PlayOn

WORDS = Words()

WORDS.means(
    PlayOn(),
    "borrow 500",
    "borrow [500] [and (play on | continue)]",
    "(take|get) [out] [500] loan [[of|for] 500]",
    "play on",
    hurts=True,
)
WORDS.means(LeaveGame(), "leave the game", "leave [this] game", "drop out", "resign", hurts=True)
