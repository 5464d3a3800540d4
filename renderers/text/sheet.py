"""The position: in short as the status, and in full as the sheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from engine.game import Game
from engine.game.offers import Offer
from engine.game.shares import SOURCES
from engine.rounds.operating import OperatingRound
from engine.state import Player
from renderers.text.document import Bullets, Document, Heading, Paragraph, Table
from renderers.text.figures import (
    company_facts,
    company_line,
    end_warning,
    in_play,
    in_turn,
    next_trains,
    phase_line,
    player_facts,
    spoken,
    stated,
    trains_of,
)
from renderers.text.prompts.offer import terms
from renderers.text.terms import ending, round_name, source_name
from renderers.text.turn import who_acts
from renderers.text.wording import capital, stake, word
from renderers.titles import look


def status(game: Game) -> Document:
    players = tuple(
        (_seat_name(game, player), game.money(player.cash), game.money(game.shares.worth(player)))
        for player in _seated(game)
    )
    companies = tuple(
        (
            capital(game.name(company.id)),
            game.money(game.market.price(company)) if company.cell else "",
            game.money(company.cash),
            trains_of(company).replace(", ", " "),
            "" if company.president is None else game.name(company.president),
        )
        for company in in_play(game)
    )
    return [
        Paragraph(moment(game)),
        Table(("", "Cash", "Worth"), players),
        *([Table(("", "Price", "Cash", "Trains", "Run by"), companies)] if companies else []),
        Bullets(tuple(table_facts(game))),
    ]


def sheet(game: Game) -> Document:
    players = (f"{_seat_name(game, p)}: {'; '.join(spoken(player_facts(game, p)))}." for p in _seated(game))
    document: Document = [Paragraph(moment(game)), Heading("Players"), Bullets(tuple(players))]
    if companies := in_play(game):
        more = word(game, "Par"), f"{word(game, 'Station')}s left", f"{word(game, 'Private')}s"
        lines = []
        for company in companies:
            facts = company_facts(game, company)
            extra = spoken({label: facts[label] for label in more})
            lines.append(f"{company_line(game, company)} {capital('; '.join(extra))}.")
        document += [Heading("Companies"), Bullets(tuple(lines))]
    rest = list(table_facts(game))
    idle = [game.name(company.id) for company in game.companies.values() if company not in companies]
    if idle and "Not started" not in look(game).game_facts(game):
        rest.append(f"Not started: {', '.join(idle)}.")
    if marks := [f"{mark.meaning} at {mark.hex}" for mark in look(game).marks(game)]:
        rest.append(f"On the map: {'; '.join(marks)}.")
    if any(not company.minor for company in companies):
        rest.append(f"A star marks a {word(game, 'president')}.")
    return [*document, Heading("The table"), Bullets(tuple(rest))]


def sheet_csv(game: Game) -> str:
    """Players against companies, and below them the companies' own figures. Money is in plain numbers."""
    companies = in_play(game)
    majors = [company for company in companies if not company.minor]
    players = [
        {"Player": player.name}
        | {label: value for label, value in player_facts(game, player).items() if label != "Shares"}
        | {"Certificates": game.shares.certificates_shown(player)}
        | {word(game, "Priority"): "yes" if player.id == game.state.priority else ""}
        | {company.id: stake(game, company, player.shares.get(company.id, 0)) for company in majors}
        for player in _seated(game)
    ]
    owned = [
        {"Company": game.name(company.id)}
        | company_facts(game, company)
        | {capital(source_name(game, source)[4:]): stake(game, company, getattr(company, source)) for source in SOURCES}
        for company in companies
    ]
    table = {"Title": game.setup.title, "Round": game.state.round.label, "Phase": game.state.phase}
    table |= {"Bank": game.money(game.bank.cash), "Certificate limit": str(game.shares.certificate_limit())}
    text = io.StringIO()
    writer = csv.writer(text)
    for records in filter(None, (players, owned, [table | look(game).game_facts(game)])):
        writer.writerows([_cell(game, value) for value in row] for row in _rows(records))
        writer.writerow([])
    return text.getvalue()


def _rows(records: Sequence[Mapping[str, str]]) -> list[list[str]]:
    labels = list(dict.fromkeys(label for record in records for label in record))
    return [labels, *([record.get(label, "") for label in labels] for record in records)]


def _cell(game: Game, value: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first."""
    before, _, after = map(re.escape, game.edition.box.currency.partition("{}"))
    if re.fullmatch(rf"-?{before}[\d,]+{after}", value):
        return re.sub(r"[^\d-]", "", value)
    return f"'{value}" if re.match(r"[\t\r\n]|\s*[=+\-@＝＋－＠]", value) else value


def _seated(game: Game) -> list[Player]:
    return [game.players[player] for player in game.state.seats]


def _seat_name(game: Game, player: Player) -> str:
    return f"{player.name} (bankrupt)" if player.bankrupt else player.name


def moment(game: Game) -> str:
    if game.state.result:
        return f"The game is over: {ending(game, game.state.result.reason)}."
    look(game)  # the title's sentences are registered when its module is loaded
    step = game.step
    about = ""
    if isinstance(step, Offer):
        about = f" ({terms(game, step)})"
    elif step.acts_for():
        about = f" ({step.name})"
    return f"{capital(round_name(game, game.state.round.label))}: {who_acts(game)}{about}. {end_warning(game)}".strip()


def table_facts(game: Game) -> list[str]:
    facts = [phase_line(game), f"Bank: {game.money(game.bank.cash)}."]
    if not game.over:
        facts += [f"{word(game, 'Priority')}: {game.name(game.state.priority)}.", next_trains(game)]
        for step in game.agenda:
            if isinstance(step, OperatingRound) and step.waiting:
                facts.append(f"Still to operate: {in_turn(game, step.waiting)}.")
    return facts + [f"{fact}." for fact in stated(look(game).game_facts(game))]
