"""1876v2: what a standing order never does."""

from bot.moderator.commands.standing import rounds
from engine.titles.t1876v2.assistance import BuyWithHelp
from engine.titles.t1876v2.stock import PanicSell

rounds.MUST_BE_NAMED.extend([BuyWithHelp, PanicSell])
