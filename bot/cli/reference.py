"""What can be looked up without a game: titles, rules, components."""

from pathlib import Path

from bot.channels.terminal import width
from bot.cli.console import print_json, read_file
from config.files import decode_text
from engine.box import proofreading, reading
from engine.errors import TurntableError
from renderers import rules as comparison
from renderers.text import reports
from renderers.text.plain import plain


def titles() -> None:
    print(plain(reports.titles(), width()))


def rules(words: list[str], as_json: bool) -> None:
    if as_json:
        print_json(comparison.as_json(words))
    else:
        print(plain(comparison.answer(" ".join(words)), width()))


def sound_components(file: Path) -> bytes:
    data = read_file(file).data
    if mistakes := proofreading.check_components(decode_text(data, str(file))):
        raise TurntableError("\n".join(f"{file}: {mistake}" for mistake in mistakes))
    return data


def check_components(file: Path) -> None:
    title = reading.read_components(decode_text(sound_components(file))).title
    print(f"{file} has no mistake. Play on it with: turntable new {title} --components {file} --player ...")
