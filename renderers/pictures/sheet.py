"""The sheet: who owns what, what the companies have, and the trains to come."""

from collections.abc import Callable, Iterable

from engine.components import TrainCard
from engine.game import Game
from engine.state import Company, Place, Player
from renderers.geometry.palette import CRIMSON, GOLD, INK, MUTED, NAVY, TILES, WHITE
from renderers.pictures.canvas import Align, plate
from renderers.pictures.lettering import printable, shortened, width_of
from renderers.pictures.page import WIDTH, Entry, Picture, key, publish
from renderers.pictures.table import Cell, Table, heading
from renderers.pictures.tokens import chip, livery, pill
from renderers.standings import worth_of
from renderers.text.figures import company_facts, on_sheet, player_facts, short_stake, stated, train_label, train_limit
from renderers.text.wording import word
from renderers.titles import look

BLANK = Cell()
FIGURE_SIZES = {2: 34, 3: 34, 4: 31, 5: 31}  # by the number of players


def draw_sheet(game: Game) -> Picture:
    """Return a picture of who owns what in a `game`."""
    players = [game.players[seat] for seat in game.state.seats]
    companies = on_sheet(game)
    holdings = _holdings(game, players, [company for company in companies if not company.minor])
    others = [table for table in (_belongings(game, players), _companies(game, companies), _trains(game)) if table]
    width = max(WIDTH, *(table.least_width() for table in (holdings, *others)))
    notes: list[Entry] = [
        (pill("60%", 36, NAVY, WHITE), word(game, "president")),
        (None, f"★ {word(game, 'priority')}"),
    ]
    if any(company.large for company in companies):
        notes.append((None, "(20) holds a 20% certificate"))
    if not game.over:
        notes.append((plate(44, 32, 10, GOLD), "to act"))
    parts = [holdings.draw(width), key(notes, width, 28), *(table.draw(width) for table in others)]
    parts.append(
        key([(None, f"{label}: {value}") for label, value in _table_facts(game, companies).items()], width, 32)
    )
    standings = "; ".join(
        f"{player.name[:40]} has {game.money(player.cash)} and is worth {game.money(worth_of(game, player))}"
        for player in players
    )
    first = f"{word(game, 'Priority')}: {game.name(game.state.priority)[:40]}"
    alt = f"The sheet of players and companies. {standings}. {first}."
    alt += "".join(f" {game.name(c.id)}: {game.money(c.cash)}, trains {_trains_of(c) or 'none'}." for c in companies)
    return publish(game, "sheet", "Players and companies", parts, alt)


def _name(player: Player, room: int, size: int = 30) -> str:
    """Of at most three words, none wider than the room."""
    words = printable(player.name).split()
    shown = " ".join(shortened(each, size, room) for each in words[:3])
    return f"{shown}…" if len(words) > 3 else shown


def _chip(game: Game, company: Company) -> Cell:
    return Cell(company.id, sprite=chip(game.edition.charters[company.id], 112, 46))


def _holdings(game: Game, players: list[Player], companies: list[Company]) -> Table:
    places = {word(game, "IPO"): "ipo", word(game, "Treasury"): "treasury", word(game, "Pool"): "pool"}
    places[word(game, "Reserved")] = "reserved"
    places = {label: place for label, place in places.items() if any(getattr(c, place) for c in companies)}
    firms = [company for company in game.companies.values() if company.shares]
    awaited = {decision.player for decision in game.decisions}
    size = FIGURE_SIZES.get(len(players), 28)

    def row(label: str, cell: Callable[[Player], Cell]) -> list[Cell]:
        blanks = [BLANK] * (len(places) + bool(firms))
        return [heading(label), *(cell(player)._replace(size=size) for player in players), *blanks]

    def name(player: Player) -> Cell:
        room = max(124, 660 // len(players))
        fitting = next(
            (each for each in (size, 26) if width_of(player.name, each) <= room), 22 if len(players) > 4 else 26
        )
        text = _name(player, room, fitting)
        if player.id == game.state.priority:
            text = f"★\xa0{text}"
        return Cell(text, bold=True, fill=GOLD if player.id in awaited else "", size=fitting)

    def certificates(player: Player) -> Cell:
        count, limit = game.shares.certificates(player), game.shares.limit_for(player)
        return Cell(f"{game.shares.certificates_shown(player)}/{limit}", CRIMSON if count >= limit else INK)

    def holding(player: Player, company: Company) -> Cell:
        fill = livery(game.edition.charters[company.id])[0] if company.president == player.id else ""
        return _stake(game, company, player.id, player.shares.get(company.id, 0))._replace(fill=fill, size=size)

    def held_by_firms(company: Company) -> Cell:
        """They share one column, as there may be a dozen."""
        holders = [firm for firm in firms if company.id in firm.shares]
        holders.sort(key=lambda firm: firm.id != company.president)
        lines = [f"{firm.id}\xa0{_stake(game, company, firm.id, firm.shares[company.id]).text}" for firm in holders]
        fill = livery(game.edition.charters[company.id])[0] if isinstance(company.president, str) else ""
        return Cell(" ".join(lines), fill=fill, size=24) if lines else Cell("·", MUTED)

    headings = ["Companies", *places] if firms else list(places)
    rows = [
        [BLANK, *map(name, players), *map(heading, headings)],
        row("Cash", lambda p: Cell("bust", CRIMSON) if p.bankrupt else Cell(game.money(p.cash), bold=True)),
        row("Worth", lambda p: Cell(game.money(worth_of(game, p)))),
        row("Certs", certificates),
    ]
    for company in companies:
        cells = [_chip(game, company), *(holding(player, company) for player in players)]
        if firms:
            cells.append(held_by_firms(company))
        for place in places.values():
            cells.append(_stake(game, company, place, getattr(company, place))._replace(colour=MUTED, size=size))
        rows.append(cells)
    centred: list[Align] = ["centre"] * (len(players) + len(headings))
    return Table(rows, ["left", *centred], rules=[4])


def _stake(game: Game, company: Company, place: Place, shares: int) -> Cell:
    return Cell(short_stake(game, company, place, shares)) if shares else Cell("·", MUTED)


def _belongings(game: Game, players: list[Player]) -> Table | None:
    shown = ("Cash", "Worth", "Certificates", "Shares")
    rows = [
        [Cell(_name(player, 260), bold=True, size=30), Cell(rest, size=30)]
        for player in players
        if (rest := _besides(player_facts(game, player), shown))
    ]
    return Table([[heading("Player"), heading("Also has")], *rows], ["left", "left"]) if rows else None


def _companies(game: Game, companies: list[Company]) -> Table | None:
    par, stations = word(game, "Par"), f"{word(game, 'Station')}s left"
    columns = ("Price", par, "Cash", "Trains", "Last run", stations)

    def figures(company: Company) -> dict[str, str]:
        facts = company_facts(game, company)
        return facts | {
            word(game, "President"): "",
            par: facts[par] if company.ipo else "",
            "Cash": facts["Cash"] or ("unfloated" if game.edition.charters[company.id].operates else ""),
            "Trains": _trains_of(company) or facts["Trains"],
            stations: "" if company.minor else facts[stations],
        }

    listed = [(company, figures(company)) for company in companies]
    used = [label for label in columns if any(facts[label] for _, facts in listed)]
    rows = [[_chip(game, company), *(Cell(facts[label], size=32) for label in used)] for company, facts in listed]
    notes = [_besides(facts, columns) for _, facts in listed]
    return Table([[BLANK, *map(heading, used)], *rows], ["left"] * (len(used) + 1), notes=notes) if rows else None


def _besides(facts: dict[str, str], shown: tuple[str, ...]) -> str:
    return " · ".join(stated({label: value for label, value in facts.items() if label not in shown}))


def _trains_of(company: Company) -> str:
    return " ".join(train_label(train).replace(" ", "\xa0") for train in company.trains)


def _trains(game: Game) -> Table | None:
    cards, on_sale = game.edition.box.trains, game.depot.on_sale()

    def row(card: TrainCard) -> list[Cell]:
        phases = game.edition.box.phases
        phase = phases[0] if card is cards[0] else next((each for each in phases if each.starts_on == card.name), None)
        first = phase is not None and not game.depot.has_sold(card.name)
        effects = _effects(card, cards) if first else []
        if phase and first and phase.train_limit != game.phase.train_limit and card is upcoming:
            effects.append(f"train limit {train_limit(phase)}")
        left, selling = game.state.depot[card.name], card in on_sale
        if selling:
            effects.insert(0, "on sale")
        return [
            Cell(card.name, fill=TILES[phase.tile_colours[-1]] if phase else MUTED, size=32),
            Cell(" ".join(form.name for form in card.variants), size=28),
            Cell(game.money(card.price), bold=selling, size=32),
            Cell("∞" if left is None else str(left), bold=selling, size=32),
            Cell("; ".join(effects), CRIMSON if card is upcoming else INK, size=30),
        ]

    left = [card for card in cards if game.state.depot[card.name] != 0]
    upcoming = next((card for card in left if _effects(card, cards) and not game.depot.has_sold(card.name)), None)
    header = [heading(text) for text in ("Train", "", "Price", "Left", "")]
    return Table([header, *map(row, left)], ["centre", "left", "right", "right", "left"]) if left else None


def _effects(card: TrainCard, cards: tuple[TrainCard, ...]) -> list[str]:
    """What the first of these does to older trains."""
    fates: dict[str, Iterable[str]] = {
        "rusts": [old.name for old in cards if old.rusts_on == card.name],
        "one last run for": [old.name for old in cards if old.obsolete_on == card.name],
    }
    return [f"{fate} {', '.join(names)}" for fate, names in fates.items() if names]


def _table_facts(game: Game, active: list[Company]) -> dict[str, str]:
    waiting = (company.id for company in game.companies.values() if not company.minor and company not in active)
    facts = {
        "Bank": game.money(game.bank.cash),
        "Train limit": train_limit(game.phase),
        "Trains in the pool": " ".join(train.label for train in game.state.train_pool),
        f"Unsold {word(game, 'private')}s": ", ".join(game.privates.unsold()),
        "Unsold minors": ", ".join(c.id for c in game.companies.values() if c.minor and c.president is None),
        "Not started": ", ".join(waiting),
    }
    return {label: value for label, value in (facts | look(game).game_facts(game)).items() if value}
