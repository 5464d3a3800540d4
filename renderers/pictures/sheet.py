"""The sheet: who owns what, what the companies have, and the trains to come."""

from collections.abc import Callable, Iterable

from engine.components import TrainCard
from engine.game import Game
from engine.state import Company, Player
from renderers.pictures.canvas import Align, plate
from renderers.pictures.lettering import shortened
from renderers.pictures.page import WIDTH, Entry, Picture, key, publish
from renderers.pictures.palette import CRIMSON, GOLD, INK, MUTED, NAVY, TILES, WHITE
from renderers.pictures.table import Cell, Table, heading
from renderers.pictures.tokens import chip, livery, pill
from renderers.text.wording import word
from renderers.titles import look

BLANK = Cell()


def draw_sheet(game: Game) -> Picture:
    players = [game.players[seat] for seat in game.state.seats]
    active = [company for company in game.companies.values() if _in_play(game, company)]
    companies = [c for c in active if c.minor] + game.market.in_order(c for c in active if not c.minor)
    holdings = _holdings(game, players, [company for company in companies if not company.minor])
    others = [table for table in (_belongings(game, players), _companies(game, companies), _trains(game)) if table]
    width = max(WIDTH, *(table.least_width() for table in (holdings, *others)))
    notes: list[Entry] = [(pill("60%", 36, NAVY, WHITE), word(game, "president")), (None, "★ priority")]
    if not game.over:
        notes.append((plate(44, 32, 10, GOLD), "to act"))
    parts = [holdings.draw(width), key(notes, width, 28), *(table.draw(width) for table in others)]
    parts.append(key([(None, f"{label}: {value}") for label, value in _table_facts(game, active).items()], width, 32))
    standings = "; ".join(
        f"{player.name[:40]} has {game.money(player.cash)} and is worth {game.money(_worth(game, player))}"
        for player in players
    )
    alt = f"The sheet of players and companies. {standings}. {game.name(game.state.priority)[:40]} has priority."
    alt += "".join(f" {game.name(c.id)}: {game.money(c.cash)}, trains {_trains_of(c) or 'none'}." for c in companies)
    return publish(game, "sheet", "Players and companies", parts, alt)


def _in_play(game: Game, company: Company) -> bool:
    if company.minor:
        return company.president is not None
    held = any(player.shares.get(company.id) for player in game.players)
    return company.started or company.floated or held


def _worth(game: Game, player: Player) -> int:
    return game.state.result.scores[player.id] if game.state.result else game.shares.worth(player)


def _name(player: Player, room: int, size: int = 30) -> str:
    """Of at most three words, none wider than the room."""
    words = player.name.split()
    return " ".join(shortened(each, size, room) for each in words[:3]) + "…" * (len(words) > 3)


def _chip(game: Game, company: Company) -> Cell:
    return Cell(company.id, sprite=chip(game.edition.charters[company.id], 112, 46))


def _holdings(game: Game, players: list[Player], companies: list[Company]) -> Table:
    places = {"IPO": "ipo", "Treas.": "treasury", "Pool": "pool"}
    places = {label: place for label, place in places.items() if any(getattr(c, place) for c in companies)}
    awaited, limit = {decision.player for decision in game.decisions}, game.shares.certificate_limit()
    size = 34 if len(players) < 6 else 28

    def row(label: str, cell: Callable[[Player], Cell]) -> list[Cell]:
        return [heading(label), *(cell(player)._replace(size=size) for player in players), *[BLANK] * len(places)]

    def name(player: Player) -> Cell:
        text = "★ " * (player.id == game.state.priority) + _name(player, max(112, 660 // len(players)), size)
        return Cell(text, bold=True, fill=GOLD if player.id in awaited else "", size=size)

    def certificates(player: Player) -> Cell:
        count = game.shares.certificates(player)
        return Cell(f"{count}/{limit}", CRIMSON if count >= limit else INK)

    def holding(player: Player, company: Company) -> Cell:
        fill = livery(game.edition.charters[company.id])[0] if company.president == player.id else ""
        return _percent(player.shares.get(company.id, 0))._replace(fill=fill, size=size)

    rows = [
        [BLANK, *map(name, players), *map(heading, places)],
        row("Cash", lambda p: Cell("bust", CRIMSON) if p.bankrupt else Cell(game.money(p.cash), bold=True)),
        row("Worth", lambda p: Cell(game.money(_worth(game, p)))),
        row("Certs", certificates),
    ]
    for company in companies:
        unsold = (_percent(getattr(company, place))._replace(colour=MUTED, size=size) for place in places.values())
        rows.append([_chip(game, company), *(holding(player, company) for player in players), *unsold])
    centred: list[Align] = ["centre"] * (len(players) + len(places))
    return Table(rows, ["left", *centred], rules=[4])


def _percent(shares: int) -> Cell:
    return Cell(f"{shares * 10}%") if shares else Cell("·", MUTED)


def _belongings(game: Game, players: list[Player]) -> Table | None:
    def facts(player: Player) -> dict[str, str]:
        minors = (c.id for c in game.companies.values() if c.minor and c.president == player.id)
        own = {"Privates": _privates(game, player.id), "Minors": ", ".join(minors)}
        return own | look(game).player_facts(game, player)

    rows = [(Cell(_name(player, 220), bold=True, size=30), facts(player)) for player in players]
    return _listing("Player", [(name, facts) for name, facts in rows if any(facts.values())])


def _companies(game: Game, companies: list[Company]) -> Table | None:
    def figures(company: Company) -> dict[str, str]:
        return {
            "Price": game.money(game.market.price(company)) if company.cell else "",
            "Par": game.money(company.par) if company.par and company.ipo else "",
            "Cash": game.money(company.cash) if company.floated or company.cash else "not floated",
            "Trains": _trains_of(company) or "none" * company.floated,
            "Last run": game.money(company.revenue) if company.operated or company.revenue else "",
            "Stations left": "" if company.minor else str(len(company.unplaced)),
            "Privates": _privates(game, company.id),
        } | look(game).company_facts(game, company)

    return _listing("", [(_chip(game, company), figures(company)) for company in companies])


def _listing(corner: str, entries: list[tuple[Cell, dict[str, str]]]) -> Table | None:
    """A column for each fact that somebody has."""
    if not entries:
        return None
    labels = dict.fromkeys(label for _, facts in entries for label in facts)
    used = [label for label in labels if any(facts.get(label) for _, facts in entries)]
    size = 32 if len(used) < 7 else 28
    rows = [[heading(corner), *map(heading, used)]]
    rows += [[first, *(Cell(facts.get(label, ""), size=size) for label in used)] for first, facts in entries]
    return Table(rows, ["left"] * (len(used) + 1))


def _privates(game: Game, owner: int | str) -> str:
    return ", ".join(private.id for private in game.privates.of(owner))


def _trains_of(company: Company) -> str:
    return " ".join(f"({train.label})" if train.obsolete else train.label for train in company.trains)


def _trains(game: Game) -> Table | None:
    cards, on_sale = game.edition.box.trains, game.depot.on_sale()

    def row(card: TrainCard) -> list[Cell]:
        phase = next((phase for phase in game.edition.box.phases if phase.starts_on == card.name), None)
        first = phase is not None and not game.depot.has_sold(card.name)
        effects = _effects(card, cards) if first else []
        if phase and first and phase.train_limit != game.phase.train_limit and card is upcoming:
            effects.append(f"train limit {phase.train_limit}")
        left, selling = game.state.depot[card.name], card in on_sale
        return [
            Cell(card.name, fill=TILES[(phase or game.phase).tile_colours[-1]], size=32),
            Cell(" ".join(form.name for form in card.variants), size=28),
            Cell(game.money(card.price), bold=selling, size=32),
            Cell("∞" if left is None else str(left), bold=selling, size=32),
            Cell("; ".join(["on sale"] * selling + effects), CRIMSON if card is upcoming else INK, size=30),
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
        "Train limit": str(game.phase.train_limit),
        "Trains in the pool": " ".join(train.label for train in game.state.train_pool),
        "Unsold privates": ", ".join(private.id for private in game.state.privates.values() if private.owner is None),
        "Not started": ", ".join(waiting),
    }
    return {label: value for label, value in (facts | look(game).game_facts(game)).items() if value}
