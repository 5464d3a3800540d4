"""The table in a terminal: `say`, `inbox` and `play`."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from typer import Exit

from bot.channels.terminal import message_from, speaker_of, text_of
from bot.cli.console import print_json, read_file, save_files
from bot.cli.games import components_from, existing_moderator, open_moderator, reading_moderator
from bot.messages import File, tidy
from bot.moderator.case import clean_name
from bot.moderator.commands.computers.practice import UNNAMED
from bot.moderator.incoming.mentions import at_terminal
from bot.moderator.jobs import ADVISING, Drawn, enclose
from bot.moderator.moderator import Moderator
from bot.moderator.notices.counsel import counsel_for
from bot.moderator.notices.sketches import case_of
from bot.store.records import Parcel, Sketch
from bot.store.store import Changes
from config.files import decode_text
from engine.box import catalogue
from engine.errors import TurntableError
from renderers.text.plain import plain

NO_PICTURES = (*ADVISING, "export", "page")  # kinds of sketch


class Terminal:
    """Sends messages to one game after another, and shows what comes back."""

    def __init__(self, moderator: Moderator, game: int | None, out: Path | None, files: Sequence[File] = ()) -> None:
        self.moderator = moderator
        self.game = game and moderator.look(game).table.id
        self.out = out
        self.files = files
        self.advises = True  # which takes a search

    def send(self, name: str, text: str) -> Changes:
        changes = self.moderator.handle(message_from(name and clean_name(name), text, self.game, self.files))
        assert changes
        self.game = changes.game or self.game
        return changes

    def drawn(self, parcel: Parcel) -> Parcel:
        """With its advice, and with its pictures too if they have somewhere to go."""
        if not (self.out or self.advises):
            return parcel
        return enclose(parcel, [self._draw(sketch) for sketch in parcel.sketches])

    def _draw(self, sketch: Sketch) -> Drawn:
        store, settings = self.moderator.store, self.moderator.settings
        if sketch.kind in ADVISING and not self.advises:
            return Drawn()
        if self.out:
            from bot.moderator.notices.attachments import draw

            return draw(store, settings, sketch)
        return counsel_for(case_of(store, settings, sketch), sketch)[0] if sketch.kind in ADVISING else Drawn()

    def show(self, parcel: Parcel) -> None:
        drawn = self.drawn(parcel)
        print(text_of(drawn.notice))
        if self.out and drawn.files:
            print("\nSaved", ", ".join(map(str, save_files(drawn.files, self.out))))
        elif not self.out:
            for file in drawn.files:
                print(f"\n--- {file.name} ---\n{file.data.decode().rstrip()}")
            kinds = {sketch.kind for sketch in parcel.sketches} - {"turn", *ADVISING}
            if kinds:
                what = "page" if kinds == {"page"} else "pictures"
                print(f"\n(To save the {what}, add --out DIR.{self._how_to_look()})")

    def _how_to_look(self) -> str:
        started = self.game and self.moderator.look(self.game).table.position
        return f" `turntable view {self.game}` shows the board in a browser." if started else ""

    def show_reply(self, changes: Changes) -> None:
        self.show(next(parcel for parcel in changes.parcels if parcel.notice.kind == "reply"))

    def show_computers(self, reader: str = "") -> None:
        """Let them move, and show what comes of it to this reader, or to anybody at the terminal."""
        for changes in self.moderator.let_computers_move(self.game) if self.game else ():
            for parcel in changes.parcels:
                to = parcel.notice.to
                if to.channel == "terminal" and (not reader or to == at_terminal(reader)):
                    print("\n" + "─" * 40)
                    self.show(parcel)

    def names(self) -> list[str]:
        table = self.game and self.moderator.look(self.game).table
        return [table.host_name, *(seat.name for seat in table.seats)] if table else []

    def read_transcript(self, text: str) -> None:
        self.advises = False
        for number, line in enumerate(map(tidy, text.split("\n")), 1):
            name, orders = speaker_of(line, names := self.names())
            if not line or (line.startswith("#") and name not in names):
                continue
            print(f"\n> {line}")
            self.show_reply(changes := self.send(name, orders))
            if changes.refused:
                raise TurntableError(f"Stopped at line {number}, which was refused: {line[:200]}")
            self.show_computers(name)

    def converse(self, resend: bool = True, offer: str = "") -> None:
        """Lines are for whoever is awaited, unless they begin with another player's name."""
        with suppress(ImportError):
            import readline  # noqa: F401  (it gives `input` a history)
        print("Type orders, or `Name: orders` for another player. `help` lists the commands, and `quit` leaves.")
        if not self.game:
            print("Begin with something like: new 1830, players Ann, Bob, Cy")
            print("Or type `practice`, to learn against computers.")
        elif resend:
            self.moderator.let_computers_move(self.game)
            self.show_reply(self.send(self._awaited(), "resend"))
        if offer:
            print(f"\n{offer}")
        with suppress(EOFError, KeyboardInterrupt):
            while (line := input(f"\n{self._awaited()}> ").strip()).lower() not in ("quit", "exit"):
                if line:
                    self._take(line)
        print()

    def _awaited(self) -> str:
        table = self.game and self.moderator.look(self.game).table
        return next((seat.name for seat in table.awaited if not seat.computer), table.host_name) if table else ""

    def _take(self, line: str) -> None:
        name, orders = speaker_of(line, names := self.names())
        if self.game and self.moderator.look(self.game).table.position and name not in names:
            name, orders = "", line  # such as `NYC: run`
        changes = self.send(name or self._awaited(), orders)
        self.show_reply(changes)
        for parcel in changes.parcels:
            if parcel.notice.kind == "turn" and parcel.notice.to.channel == "terminal":
                print("\n" + "─" * 40)
                self.show(parcel)
        self.show_computers()


def say(game: int, name: str, text: str, out: Path | None) -> None:
    terminal = Terminal(existing_moderator(game), game, out)
    changes = terminal.send(name, decode_text(read_file(Path("-")).data) if text == "-" else text)
    terminal.show_reply(changes)
    terminal.show_computers(name)
    raise Exit(int(changes.refused))


def inbox(game: int, name: str, as_json: bool, out: Path | None) -> None:
    terminal = Terminal(reading_moderator(game), game, out)
    table = terminal.moderator.look(game).table
    addresses = {at_terminal(name)}
    seat = next((seat for seat in table.seats if at_terminal(seat.name) in addresses), None)
    if seat and seat.address:
        addresses |= {seat.address, *([table.place] if table.place and seat.address.channel == "discord" else [])}
    parcels = [p for p in terminal.moderator.store.outbox.addressed_to(addresses, game) if p.notice.kind != "status"]
    if not (seat or parcels):
        raise TurntableError(f"{name} is not in game {game}. Its players are {', '.join(s.name for s in table.seats)}.")
    listed = []
    for number, parcel in enumerate(parcels, 1):
        terminal.advises = parcel.notice.position == table.position
        drawn = terminal.drawn(parcel)
        notice = drawn.notice
        saved = _saved(drawn, out, f"{number:03}-") if out else []
        listed.append(
            {
                "id": notice.id,
                "kind": notice.kind,
                "position": notice.position,
                "subject": notice.subject,
                "text": plain(notice.body, 1000),
                "pictures": [sketch.kind for sketch in parcel.sketches if sketch.kind not in NO_PICTURES],
                "files": list(map(str, saved)) or [file.name for file in parcel.files],
            }
        )
        if not as_json:
            print(f"=== {number}. {notice.kind} ===", text_of(notice), *saved, "", sep="\n")
    if as_json:
        print_json(listed)


def _saved(parcel: Parcel, out: Path, prefix: str) -> list[Path]:
    """Its pictures and files, and then the notice as a mail would carry it."""
    from bot.channels.mail.offline import compose_mail

    mail = File(f"{parcel.notice.kind}.eml", compose_mail(parcel.notice, parcel.files))
    return save_files([*parcel.files, mail], out, prefix)


def play(game: int | None, out: Path | None, components: Path | None) -> None:
    moderator = existing_moderator(game) if game else open_moderator()
    terminal = Terminal(moderator, game, out, components_from(components))
    if sys.stdin.isatty():
        terminal.converse()
    else:
        terminal.read_transcript(decode_text(read_file(Path("-")).data))


def practise(title: str, name: str, easy: bool, out: Path | None) -> None:
    terminal = Terminal(open_moderator(), None, out)
    changes = terminal.send(name or UNNAMED, f"practice {title and catalogue.find(title)} {'easy' if easy else ''}")
    terminal.show_reply(changes)
    if changes.refused:
        raise Exit(1)
    terminal.show_computers()
    print(f"\nThis is game {terminal.game}. If you leave it, `turntable play {terminal.game}` takes it up again.")
    print(f"To see the board in a browser, run `turntable view {terminal.game}` in another terminal.")
    terminal.converse(resend=False)
