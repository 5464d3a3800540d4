"""docs/commands.md is made from the commands themselves: `python -m tests.bot.moderator.test_reference` writes it."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from bot.cli.app import app
from bot.moderator.commands.help import described
from bot.moderator.incoming.splitting import Call, cut
from bot.moderator.registry import GROUPS, commands
from config.settings import setting_names

DOCS = Path(__file__).parents[3] / "docs"
INTRODUCTION = """# Commands

What players can send besides [moves](orders.md), and the operator's command line.

Commands work the same by mail, in Discord and at the terminal, and in answer to any notice. One message may hold \
several, along with moves. It is about the game of its thread or reply address, unless it begins with `game 12:`.
"""
COMMAND_LINE = """
## The command line

`turntable COMMAND --help` explains each argument. The exit status is 0 when done, 1 when refused (the reason is \
printed) and 2 for wrong usage. With `--json`, standard output holds nothing else. [Hosting](hosting.md) has the \
settings.

| Command | What it does |
|---|---|
"""
TRANSCRIPTS = """
### Transcripts

`play` reads one message from each line, and stops at the first that is refused. Blank lines and lines that begin with \
`#` are skipped. A line without a name is the operator's, who acts as host and needs nobody's consent. Only here can \
`new` name the `players`, the `seed` and `own components` (the file given with `--components`).

```
new 1830 "Friday" with bank 9000, seed 7, players Ann, Bob, Cy
Ann: buy SV
Bob: bid 165 on CA
```
"""


def usages(command, path):
    if hasattr(command, "commands"):
        for name, child in command.commands.items():
            yield from usages(child, f"{path} {name}")
        return
    words = []
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            words.append(parameter.metavar)
            continue
        value = parameter.metavar or ""
        option = f"{parameter.opts[0]} {value}".strip() + "..." * parameter.multiple
        words.append(option if parameter.required else f"[{option}]")
    yield f"| `{' '.join([path, *words])}` | {command.help} |\n"


def page():
    text = INTRODUCTION
    for group in GROUPS:
        rows = [
            f"| {'<br>'.join(f'`{example}`' for example in examples)} | {entry.help}{' Secret.' * entry.secret} |\n"
            for entry, examples in described()
            if entry.group == group
        ]
        text += f"\n## {group}\n\n| Send | What it does |\n|---|---|\n{''.join(rows)}" * bool(rows)
    return text + COMMAND_LINE + "".join(usages(get_command(app), "turntable")) + TRANSCRIPTS


def test_the_page_of_commands_is_up_to_date():
    assert (DOCS / "commands.md").read_text(encoding="utf-8") == page(), __doc__


def test_every_setting_is_in_the_manual():
    for name in setting_names():
        channel, _, short = name.partition(".")
        manual = (DOCS / (f"{channel}.md" if channel in ("mail", "discord") else "hosting.md")).read_text("utf-8")
        assert re.search(rf"\b{(short or name).rpartition('.')[2]}\b", manual), name


@pytest.mark.parametrize(("entry", "examples"), described(), ids=[examples[0] for _, examples in described()])
def test_each_example_is_read_as_its_command(entry, examples):
    assert entry.help
    for example in examples:
        parts = cut(
            example.replace("join game 12", "join"),
            commands(),
            applies=lambda command: command.when is None or command.run is entry.run,
            is_orders=lambda text: True,
        )
        assert entry.run in [part.command.run for part in parts if isinstance(part, Call)], example


if __name__ == "__main__":
    (DOCS / "commands.md").write_text(page(), encoding="utf-8")
