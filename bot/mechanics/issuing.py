"""A company that may issue or redeem its own shares."""

from bot.orders.words import Words
from engine.mechanics.issuing import IssueOrRedeem

WORDS = Words()
WORDS.question(IssueOrRedeem, no="pass")
