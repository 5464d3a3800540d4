"""The sheet, the charters, the market and the trains at each moment."""

from typing import NamedTuple

from markupsafe import Markup

from engine.game import Game
from engine.rounds.auction import PrivateAuction
from engine.state import Company, Place, Player
from renderers.standings import worth_of
from renderers.text import supply
from renderers.text.document import Paragraph
from renderers.text.figures import company_facts, on_sheet, player_facts, short_stake
from renderers.text.prompts.auction import private_card
from renderers.text.reports import final_scores
from renderers.text.sheet import moment, table_facts
from renderers.text.terms import private_name
from renderers.text.wording import capital, word
from renderers.titles import look
from renderers.web.film import Film
from renderers.web.overlays import Train
from renderers.web.templating import part

Facts = dict[str, str]
PILES = {"ipo": "IPO", "treasury": "Treasury", "pool": "Pool", "reserved": "Reserved"}


class Seat(NamedTuple):
    name: str
    priority: bool
    awaited: bool
    cash: str
    worth: str
    certificates: str


class Stake(NamedTuple):
    holder: str
    text: str
    presides: bool = False


class Deed(NamedTuple):
    """Of a private."""

    name: str
    price: str
    held: str  # its owner, or the bids on it
    text: str


class Tables:
    def __init__(self, film: Film, chips: dict[str, Markup]) -> None:
        self.film, self.chips = film, chips
        self.liveries = {name: index for index, name in enumerate(chips)}

    def add(self, game: Game, runs: dict[str, list[Train]]) -> None:
        film = self.film
        playing = on_sheet(game)
        facts = {name: company_facts(game, company) for name, company in game.companies.items()}
        stakes = {name: _stakes(game, company) for name, company in game.companies.items()}
        for name in game.companies:
            charter = game.edition.charters[name]
            shown = self.chips[name], charter.name, _stated(facts[name]), list(stakes[name].values()), runs[name]
            film.draw(f"company:{name}", part("charter"), *shown)
        self._players(game, [company for company in playing if not company.minor], stakes)
        self._companies(game, playing, facts)
        self._market(game)
        film.draw("privates", part("privates"), f"{word(game, 'Private')}s", _privates(game))
        film.draw("moment", part("document"), [] if game.over else [Paragraph(moment(game))])
        film.draw("scores", part("document"), final_scores(game)[:-1] if game.over else [])
        film.draw("facts", part("bullets"), [fact for fact in table_facts(game) if fact])
        film.draw("goals", part("goals"), list(look(game).progress(game)))
        film.draw("trains", part("document"), supply.trains(game))

    def _players(self, game: Game, companies: list[Company], stakes: dict[str, dict[Place, Stake]]) -> None:
        players = [game.players[seat] for seat in game.state.seats]
        awaited = {decision.player for decision in game.decisions}
        seats = [_seat(game, player, player.id in awaited) for player in players]
        others = {place: each.holder for company in companies for place, each in stakes[company.id].items()}
        piles = [place for place in PILES if place in others]
        firms = [place for place in game.companies if place in others]
        headings = ["Companies"] if firms else []
        headings += (others[place] for place in piles)
        rows = []
        for company in companies:
            held = stakes[company.id]
            cells = [held.get(player.id) for player in players]
            if firms:
                cells.append(_held_by_firms([held[firm] for firm in firms if firm in held]))
            cells += map(held.get, piles)
            rows.append((self.chips[company.id], self.liveries[company.id], cells))
        self.film.draw(
            "holdings", part("holdings"), seats, headings, rows, word(game, "priority"), word(game, "president")
        )
        shown = ("Cash", "Worth", "Certificates", "Shares")
        more = [(player.name, _stated(player_facts(game, player), shown)) for player in players]
        self.film.draw("belongings", part("belongings"), [(name, facts) for name, facts in more if facts])

    def _companies(self, game: Game, playing: list[Company], facts: dict[str, Facts]) -> None:
        columns = (word(game, "President"), "Price", "Cash", "Trains", "Last run")
        on_charter = (word(game, "Par"), f"{word(game, 'Station')}s left")
        rows = []
        for company in playing:
            own = facts[company.id]
            cells = [own.get(label, "") for label in columns]
            operating = company.id == game.state.operating and not game.over
            rows.append((self.chips[company.id], operating, cells, _stated(own, (*columns, *on_charter))))
        waiting = [self.chips[name] for name, company in game.companies.items() if company not in playing]
        self.film.draw("companies", part("companies"), columns, rows, waiting)

    def _market(self, game: Game) -> None:
        priced = game.market.in_order(company for company in game.companies.values() if company.cell)
        if not self.film.is_new("market", [(company.id, company.cell) for company in priced]):
            return
        for index, cell in enumerate(game.edition.cells):
            stack = (self.chips[company.id] for company in priced if company.cell == cell)
            self.film.put(f"cell:{index}", Markup("\n").join(stack))
        prices = [(self.chips[company.id], game.money(game.market.price(company))) for company in priced]
        self.film.draw("prices", part("prices"), prices)


def _seat(game: Game, player: Player, awaited: bool) -> Seat:
    return Seat(
        player.name,
        player.id == game.state.priority,
        awaited,
        "bankrupt" if player.bankrupt else game.money(player.cash),
        game.money(worth_of(game, player)),
        f"{game.shares.certificates_shown(player)}/{game.shares.limit_for(player)}",
    )


def _privates(game: Game) -> list[Deed]:
    auction = next((step for step in game.agenda if isinstance(step, PrivateAuction)), None)
    deeds = []
    for name, private in game.state.privates.items():
        price, held = game.edition.privates[name].price, "unsold"
        if private.owner is not None:
            held = capital(game.name(private.owner))
        elif auction:
            price = auction.price(game, name)
            bids = sorted(auction.bids.get(name, {}).items(), key=lambda bid: -bid[1])
            held = ", ".join(f"{game.name(bidder)} bids {game.money(amount)}" for bidder, amount in bids) or held
        deeds.append(Deed(private_name(game, name), game.money(price), held, private_card(game, name)))
    return deeds


def _stakes(game: Game, company: Company) -> dict[Place, Stake]:
    """By where they lie, the largest holding first."""
    stakes: dict[Place, Stake] = {}
    if company.minor:
        return stakes
    for holder in sorted(game.shares.holders(company), key=lambda holder: -holder.shares[company.id]):
        text = short_stake(game, company, holder.id, holder.shares[company.id])
        stakes[holder.id] = Stake(capital(game.name(holder.id)), text, holder.id == company.president)
    for pile, name in PILES.items():
        if shares := getattr(company, pile):
            stakes[pile] = Stake(word(game, name), short_stake(game, company, pile, shares))
    return stakes


def _held_by_firms(stakes: list[Stake]) -> Stake | None:
    """They share one column, as there may be a dozen."""
    text = " ".join(f"{each.holder}\xa0{each.text}" for each in sorted(stakes, key=lambda each: not each.presides))
    return Stake("", text, any(each.presides for each in stakes)) if stakes else None


def _stated(facts: Facts, shown: tuple[str, ...] = ()) -> Facts:
    return {label: value for label, value in facts.items() if value and label not in shown}
