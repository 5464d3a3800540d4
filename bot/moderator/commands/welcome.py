"""What a newcomer asks first."""

from bot.messages import Button
from bot.moderator.case import Case
from bot.moderator.incoming.splitting import GREETING, is_greeting
from bot.moderator.registry import command
from renderers.text.document import Bullets, Orders

_FIRST_STEPS = Bullets(
    (
        "`practice` starts a game against computers, and explains each decision as it comes.",
        "`open games` lists the tables that are looking for players.",
        "`new 1830` opens a table of your own, and `titles` lists the other games.",
        "`how to play` gives the idea in a minute, and `help` lists what you can send.",
    )
)


def _is_playing(case: Case) -> bool:
    return case.message.verified and bool(case.draft.store.games_of(case.person.addresses, "playing"))


def _offer_practice(case: Case) -> None:
    if _is_playing(case):
        return
    case.reply("The quickest way to learn is a game against computers, with each decision explained:")
    case.reply(Orders(("practice",)))
    case.answer.buttons.append(Button("Practice", "practice"))


@command(
    GREETING, "Rules", "hi", who="anyone", looks=True, unverified=True, when=lambda case: is_greeting(case.message.text)
)
def greet(case: Case) -> None:
    """Who I am, and where to begin."""
    case.reply("Hello! I am Turntable, and I moderate slow games of 18xx, the board games of railways and shares.")
    if _is_playing(case):
        case.reply("`games` says where your games stand, and `resend` sends your turn notice again.")
    case.reply(_FIRST_STEPS)


@command(
    r"what(?: is|'s| are) (?:an? )?(?:18xx(?: games?)?|this(?: game)?|turntable)(?: (?:all )?about)?",
    "Rules",
    "what is 18xx",
    who="anyone",
    looks=True,
    unverified=True,
)
def what_is_18xx(case: Case) -> None:
    """The family of games, in a paragraph."""
    case.reply(
        "18xx is a family of board games about the building of the railways, most of them named after a year. Francis "
        "Tresham began it with 1829 and 1830. You are an investor: you buy shares, and run the companies in which you "
        "hold the most. They lay track and run trains, and pay what they earn to their shareholders. There are no "
        "dice, and the richest player wins.",
        "I keep the board and the bank, and write to you when it is your turn. `how to play` says more.",
    )
    _offer_practice(case)


@command(
    r"how (?:to|do (?:i|you|we)|does one) (?:play|start|begin|get started)(?: (?:this|18xx|the game|this game))?"
    r"|how does (?:this|it|the game|this game|18xx) work|(?:i'm|i am) (?:new(?: here| to this| to 18xx)?|a beginner)",
    "Rules",
    "how to play",
    who="anyone",
    looks=True,
    unverified=True,
)
def how_to_play(case: Case) -> None:
    """The course of a game, for somebody who has never played."""
    case.reply(
        "Most games open with an auction of small private companies. Then two kinds of round take turns.",
        Bullets(
            (
                "In a stock round you buy and sell shares with your own money. A company floats once enough of it is "
                "sold, and its largest shareholder is its president.",
                "In an operating round each president acts for their companies, with the companies' money: lay track, "
                "place a station, run the trains, pay the revenue out or withhold it, and buy trains.",
                "Newer trains rust the older ones. A company without a train must buy one, and its president pays "
                "what it lacks.",
                "The game usually ends when the bank runs out. The richest player wins.",
            )
        ),
        "I send you a notice when it is your turn, and you answer in your own words, such as `buy 1 PRR`. `choices` "
        "lists your moves, `what is` and a word explains it, and `rules` has a title's own rules.",
    )
    _offer_practice(case)


@command(
    r"how (?:to|do (?:i|you|we)|can i|does (?:one|anyone|a player)) win(?: (?:this|the game|this game|at 18xx))?"
    r"|who wins|what(?: is|'s) the (?:goal|aim|object(?:ive)?|point)(?: of (?:the|this) game)?",
    "Rules",
    "how do I win?",
    who="anyone",
    looks=True,
    unverified=True,
)
def how_to_win(case: Case) -> None:
    """What counts at the end, and what usually gets a player there."""
    case.reply(
        "Be the richest when the game ends, which is usually when the bank runs out. Your cash counts, and your shares "
        "at their market price. A company's own cash and trains do not.",
        Bullets(
            (
                "Keep your money in shares that pay. Cash earns nothing.",
                "Start a company that you can afford to float, and build toward the rich cities.",
                "Watch which trains rust next, and have money in your companies for one that lasts.",
                "Beware of holding two shares of a company with no good train: its president may sell, and leave you "
                "to pay for one.",
            )
        ),
        "In a game, `sheet` shows what everyone is worth now.",
    )
    _offer_practice(case)
