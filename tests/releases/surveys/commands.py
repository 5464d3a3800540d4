"""What players can ask for: each command's examples, the slash commands, and the titles with their options."""

from bot.channels.discord.commands import definitions
from bot.moderator import registry
from engine import titles
from engine.box import read_components


def survey(release, subjects):
    commands = registry.commands()
    examples = subjects or [f"say {example}" for command in commands for example in command.examples]
    found = {each: list(readings(each.removeprefix("say "), commands)) for each in examples if each.startswith("say ")}
    for slash in definitions():
        options = slash["options"]
        found[f"/{slash['name']}"] = [
            *(f"{option['name']} is of type {option['type']}" for option in options),
            *(f"needs {option['name']}" for option in options if option.get("required")),
        ]
    for title in titles.names():
        box = read_components(titles.components_text(title))
        found[f"new {title}"] = [
            *(f"for {players} players" for players in box.starting_cash),
            *(f"with {option.id}" for option in box.options),
        ]
    return found


def readings(text, commands):
    """The longest match wins, and the position decides between those that are as long."""
    matches = [(command, match) for command in commands if (match := command.match(text))]
    longest = max((match.end() for _, match in matches), default=0)
    for command, match in matches:
        if match.end() == longest:
            name = command.run.__name__
            yield from (f"{name} while {stage}" for stage in command.stages)
            yield from (f"{name} with {key}={value.strip()}" for key, value in match.groupdict().items() if value)
