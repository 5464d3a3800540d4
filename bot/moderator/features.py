"""The modules that register commands, timers and hooks.

Their order is that of the help, of the hooks, and of precedence where two commands match equally. Titles come last.
"""

FEATURES = (
    "bot.moderator.commands.answers",
    "bot.moderator.commands.help",
    "bot.moderator.commands.hosting.deputies",
    "bot.moderator.commands.hosting.ending",
    "bot.moderator.commands.hosting.guests",
    "bot.moderator.commands.hosting.pausing",
    "bot.moderator.commands.hosting.replacing",
    "bot.moderator.commands.hosting.rewind",
    "bot.moderator.commands.looking",
    "bot.moderator.commands.mail",
    "bot.moderator.commands.myself.digest",
    "bot.moderator.commands.myself.games",
    "bot.moderator.commands.myself.linking",
    "bot.moderator.commands.myself.notes",
    "bot.moderator.commands.myself.time_taken",
    "bot.moderator.commands.new",
    "bot.moderator.commands.reminders.deadlines",
    "bot.moderator.commands.reminders.preferences",
    "bot.moderator.commands.reminders.reminding",
    "bot.moderator.commands.reports",
    "bot.moderator.commands.rulings",
    "bot.moderator.standing.bidding",
    "bot.moderator.standing.buying",
    "bot.moderator.standing.chain",
    "bot.moderator.standing.commands",
    "bot.moderator.standing.next_turn",
    "bot.moderator.standing.passing",
    "bot.moderator.standing.running",
    "bot.moderator.commands.starting",
    "bot.moderator.commands.taking_over",
    "bot.moderator.commands.trying",
    "bot.moderator.commands.undo",
)
