"""The slash commands. Each is only a spelling: `/buy what: 1 PRR` is the message "buy 1 PRR"."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import discord

CHOICES = 25
CHOICE = 100


class Command(NamedTuple):
    name: str
    description: str
    option: str = ""
    example: str = ""
    required: bool = False


COMMANDS = (
    Command("do", "Give any orders. Nobody else sees what you type", "orders", "sell 2 PRR, buy NYC", True),
    Command("new", "Start a game in this channel", "game", '1830 "Friday", invite @Ann', True),
    Command("join", "Take a seat", "how", "as Annie"),
    Command("start", "Begin the game with those who have joined", "how", "seats Ann, Cy, Bob"),
    Command("pass", "Pass, or skip this step"),
    Command("done", "End your turn"),
    Command("bid", "Make a bid", "what", "165 on CA", True),
    Command("par", "Start a company", "what", "B&O at 100", True),
    Command("buy", "Buy a share, a private or a train", "what", "1 NYC from pool", True),
    Command("sell", "Sell shares", "what", "2 PRR", True),
    Command("lay", "Lay a tile", "what", "57 at E19", True),
    Command("station", "Place a station", "where", "at H10", True),
    Command("run", "Run your trains, on the best routes unless you give others", "routes", "for 180"),
    Command("pay", "Pay out the dividend"),
    Command("withhold", "Keep the earnings in the company"),
    Command("try", "See privately what orders would do, without playing them", "orders", "lay 15 at E19", True),
    Command("undo", "Take back your last move"),
    Command("accept", "Accept an offer or a proposal"),
    Command("decline", "Decline an offer, a proposal or an invitation"),
    Command("status", "Where the game stands"),
    Command("choices", "What you may do now"),
    Command("map", "The map, or a close-up", "hex", "E19"),
    Command("market", "The stock market"),
    Command("sheet", "Who owns what"),
    Command("trains", "The trains that are left"),
    Command("tiles", "The tiles that are left, or those that fit a hex", "hex", "E19"),
    Command("routes", "A company's best run", "company", "PRR"),
    Command("log", "What has happened"),
    Command("games", "Your games, and where you are awaited"),
    Command("rules", "A title's rules, or how titles differ", "titles", "1862 18EU"),
    Command("help", "How to give orders", "topic", "lay"),
)


def definitions() -> list[Any]:
    return [{"type": 1, "name": c.name, "description": c.description, "options": _options(c)} for c in COMMANDS]


def _options(command: Command) -> list[dict[str, Any]]:
    kinds = discord.AppCommandOptionType
    words = {
        "type": kinds.string.value,
        "name": command.option,
        "description": f"For example: {command.example}",
        "required": command.required,
        "autocomplete": True,
    }
    file = {"type": kinds.attachment.value, "name": "file", "description": "A game to import"}
    if command.name == "do":
        return [words, file]
    return [words] if command.option else []


def spelled(data: dict[str, Any]) -> str:
    """The message that a command stands for. Its verb may have been typed again, as in `/buy buy PRR`."""
    strings = [o["value"] for o in data.get("options", []) if o["type"] == discord.AppCommandOptionType.string.value]
    words = " ".join(strings).lstrip()
    if data["name"] == "do":
        return words
    return f"{data['name']} {_without(data['name'], words)}"


def completions(command: str, orders: Iterable[str]) -> list[str]:
    """What to offer in a command's option. One too long for Discord is left out: half of it is another order."""
    orders = [re.sub(r"^game \d+: *", "", order) for order in orders]
    if command != "do":
        orders = [rest for order in orders if (rest := _without(command, order)) != order or command == "try"]
    return [order for order in dict.fromkeys(orders) if 0 < len(order) <= CHOICE][:CHOICES]


def _without(verb: str, words: str) -> str:
    return re.sub(rf"^{re.escape(verb)}(\s+|$)", "", words, flags=re.IGNORECASE)
