"""The operator's commands on stored games."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, cast

from bot.channels.terminal import message_from, width
from bot.cli.console import busy, print_json, read_file, save_files, with_progress
from bot.messages import File
from bot.moderator.case import Case, clean_name
from bot.store.backup import check_not_lost
from bot.store.database import check_whole, missing, open_database, read_database
from bot.store.draft import Draft
from bot.store.store import Store
from config.settings import Settings, load_settings
from engine.box import catalogue
from engine.errors import TurntableError
from engine.summary import summary
from renderers.text import runs
from renderers.text.plain import plain
from renderers.text.reports import final_scores
from renderers.text.sheet import sheet, status

if TYPE_CHECKING:  # to look at a game, there is no need to load the commands and the move language
    from bot.moderator.moderator import Moderator


def open_moderator() -> Moderator:
    """To write. The database is made if it is really new."""
    from bot.moderator.moderator import Moderator

    settings = load_settings()
    check_not_lost(settings.db, settings.backup_folder)
    return Moderator(Store(open_database(settings.db)), settings)


def existing_moderator(game: int | None = None) -> Moderator:
    """To write about what is there already."""
    _check_exists(load_settings().db, game)
    return open_moderator()


def reading_moderator(game: int | None = None) -> Moderator:
    from bot.moderator.moderator import Moderator

    return Moderator(*_to_read(game))


def _to_read(game: int | None) -> tuple[Store, Settings]:
    settings = load_settings()
    _check_exists(settings.db, game)
    return Store(read_database(settings.db)), settings


def _check_exists(database: Path, game: int | None) -> None:
    if database.exists():
        return
    if game is None:
        raise missing(database)
    raise TurntableError(f"There is no game {game}. {missing(database)}")


def components_from(file: Path | None) -> list[File]:
    if file is None:
        return []
    from bot.cli.reference import sound_components

    return [File(file.name, sound_components(file))]


def started(game: int) -> Case:
    store, settings = _to_read(game)
    case = Case(Draft(store, time.time()), settings)
    case.open(game)
    if not case.table.position:
        raise TurntableError(f"Game {game} has not started.")
    return case


def _create(moderator: Moderator, order: str, files: list[File]) -> int | None:
    changes = moderator.handle(message_from("", order, files=files))
    assert changes
    if changes.refused:
        raise TurntableError(plain(changes.parcels[0].notice.body, 10_000).strip())
    if changes.game:
        moderator.let_computers_move(changes.game)
    return changes.game


def new(
    title: str, players: list[str], seed: int | None, options: list[str], components: Path | None, computers: int = 0
) -> None:
    if not all(name.strip() for name in players):
        raise TurntableError("A player's name cannot be blank.")
    clauses = [
        f"new {catalogue.find(title)}",
        *(f"with {' '.join(option.split())}" for option in options),
    ]
    if computers:
        clauses.append(f"with {computers} computers")
    if components:
        clauses.append("own components")
    if seed is not None:
        clauses.append(f"seed {seed}")
    clauses.append("players " + ", ".join(f'"{clean_name(name)}"' for name in players))
    print(_create(open_moderator(), ", ".join(clauses), components_from(components)))


def take_over(file: Path, until: int | None) -> None:
    moderator = open_moderator()
    files = [read_file(file, moderator.settings.limits.import_megabytes)]
    with busy("Importing"):
        game = _create(moderator, "import" if until is None else f"import until {until}", files)
    print(game)


def show(game: int, as_json: bool) -> None:
    case = started(game)
    view = case.game.view(None)
    if as_json:
        print_json(summary(view))
    else:
        blocks = [*(final_scores(view) if view.over else status(view)), *sheet(view)]
        print(case.subject, plain(blocks, width()), sep="\n\n")


def render(game: int, out: Path) -> None:
    from bot.moderator.notices.attachments import draw

    case = started(game)
    for kind in ("all", "worth") if case.game.over else ("all",):
        print(*save_files(draw(case.draft.store, case.settings, case.sketch(kind)).files, out), sep="\n")


def export(game: int, format: str) -> None:
    from bot.moderator.notices import exports

    if format == "html":
        from bot.moderator.notices import pages

        sys.stdout.buffer.write(pages.as_file(started(game)).data)
    else:
        sys.stdout.write(exports.export(started(game), cast(exports.Format, format), with_seed=True))


def routes(game: int, company: str, as_json: bool) -> None:
    from bot.moderator.commands.looking import company_for_routes

    case = started(game)
    view = case.game.view(None)
    runner = view.companies[company_for_routes(case, company)]
    with busy("Searching"):
        best = view.routes.best(runner)
    if not as_json:
        print(plain(runs.routes(view, runner, best), width()))
        return
    found = [
        {
            "train": account.route.train,
            "revenue": account.revenue,
            "hexes": [hex for hex, _ in account.route.path],
            "stops": [call.spot[0] for call in account.calls],
            "nodes": [":".join(call.spot) for call in account.calls],
        }
        for account in view.routes.itemise(runner, best.routes)
    ]
    total = {"company": runner.id, "total": best.revenue, "subsidy": best.subsidy, "proven": best.proven}
    print_json(total | {"routes": found})


def verify(games: list[int]) -> None:
    from bot.moderator.table.verify import first_drift

    moderator = reading_moderator()
    check_whole(moderator.store.db, moderator.settings.db)
    games = games or list(range(1, moderator.store.last_game() + 1))
    drifted = 0
    for game in with_progress(games, "Verifying"):
        if drift := first_drift(moderator.look(game)):
            drifted += 1
            print(f"Game {game}: {drift}")
    if drifted:
        raise TurntableError(f"{drifted} of {len(games)} games drift. They play on from their stored positions.")
    print("No drift in 1 game." if len(games) == 1 else f"No drift in {len(games)} games.")
