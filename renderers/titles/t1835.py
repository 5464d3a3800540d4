"""1835's own words and marks: the start packet, the order of release, the Prussian and the Elbe."""

from collections.abc import Iterator
from typing import ClassVar

from engine.game import Game
from engine.state import Company, Player
from engine.titles.t1835.board import kept_for_minors
from engine.titles.t1835.operating import BankLent, BankRepaid, BuyTrains1835
from engine.titles.t1835.packet import MinorSold, PacketTurn, name_of, on_offer, price_of, rows_left
from engine.titles.t1835.parts import FOUNDER, PRUSSIAN, Figures, Own
from engine.titles.t1835.powers import PRIVATE_POWERS
from engine.titles.t1835.prussian import (
    ALL_JOIN,
    MAY_FORM,
    MUST_FORM,
    OfferExchange,
    OfferForming,
    PaperExchanged,
    PapersKept,
    PrussianFormed,
    has_earned,
    papers_of,
)
from engine.titles.t1835.shares import Released, TakeSmall, TookSmall, awaited
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import trains_of
from renderers.text.prompts.auction import cash_of_others, private_card
from renderers.text.prompts.pictures import MAP, picture_for
from renderers.text.prompts.trains import train_turn
from renderers.text.terms import private_name, trains_named
from renderers.text.wording import capital, listed, own_choice, place, prompt, sentence, side_effect, stake, train
from renderers.titles import Look, Mark


class Look1835(Look):
    rounds: ClassVar = {"Start": "start round"}
    flags: ClassVar = {
        MAY_FORM: "the Prussian may form",
        MUST_FORM: "the Prussian must form",
        ALL_JOIN: "all minors, BB and HB go into the Prussian",
    }
    bankruptcy = "You would leave the game, and the bank would lend the corporation the rest."

    def game_facts(self, game: Game) -> dict[str, str]:
        if unsold := Own.of(game).unsold:
            return {"Start packet": ", ".join(name_of(game, item) for item in unsold)}
        for company in map(game.company, Figures.of(game).releases):
            if (needs := awaited(game, company)) and not game.over:
                sold = listed(f"{percent}% of {name}" for name, percent in needs.items())
                return {"Next on sale": f"{company.id}, once the IPO has sold {sold}"}
        return {}

    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        percent = sum(Figures.of(game).papers[paper] for paper in papers_of(game, player.id))
        return {"Papers": f"{percent}% of {PRUSSIAN}"} if percent else {}

    def company_facts(self, game: Game, company: Company) -> dict[str, str]:
        facts = {}
        if debt := Own.of(game).debts.get(company.id):
            facts["Debt"] = game.money(debt)
        if company.president is None and (caretaker := game.shares.runs(company)) is not None:
            facts["Caretaker"] = game.name(caretaker)
        if company.id == PRUSSIAN and company.floated and (kept := kept_for_minors(game)):
            facts["Stations kept for minors"] = str(len(kept))
        return facts

    def marks(self, game: Game) -> Iterator[Mark]:
        elbe = Figures.of(game).elbe
        if game.routes.ferries():
            north = listed(game.edition.grid.compass[edge] for edge in elbe.north)
            meaning = f"{game.money(elbe.toll)} less for crossing the Elbe, whose north bank is {north}"
            yield Mark(elbe.hex, f"-{elbe.toll}", meaning)
        sites = {(power.private, hex) for power in PRIVATE_POWERS for hex in power.sites(game)}
        for private, hex in sorted(sites):
            if private in game.state.privates:
                yield Mark(hex, private, f"{private} may build here for nothing", key="where a private may build")


LOOK = Look1835()


@sentence.register
def _(event: MinorSold, game: Game) -> str:
    return f"{game.name(event.player)} bought minor {event.minor} for {game.money(event.price)}, which is its treasury."


@sentence.register
def _(event: Released, game: Game) -> str:
    return f"{event.company} went on sale."


@side_effect.register
def _(event: Released, game: Game) -> str:
    return f"{event.company} goes on sale"


@sentence.register
def _(event: TookSmall, game: Game) -> str:
    two = f"two {event.percent}% certificates of {event.company}"
    return f"{game.name(event.player)} took {two} from {game.name(event.heir)}, in the place of the large one."


@own_choice.register
def _(move: TakeSmall, game: Game) -> str:
    return f"Give back the large {move.company} certificate that you got for the presidency, and take two small ones."


@sentence.register
def _(event: PrussianFormed, game: Game) -> str:
    return "The Prussian formed."


@sentence.register
def _(event: PapersKept, game: Game) -> str:
    return f"{game.name(event.player)} kept {listed(name_of(game, paper) for paper in event.papers)}."


@sentence.register
def _(event: PaperExchanged, game: Game) -> str:
    paper, share = name_of(game, event.paper), f"{event.percent}% of {PRUSSIAN}"
    if event.paper == FOUNDER:
        share = f"the president's {share}"
    brought = [game.money(event.cash)] if event.cash else []
    if event.trains:
        brought.append(trains_named(event.trains, game))
    dowry = f" It brought {listed(brought)}." if brought else ""
    if event.player is None:
        return f"{capital(paper)} was exchanged for {share}, which went to the pool.{dowry}"
    return f"{game.name(event.player)} exchanged {paper} for {share}.{dowry}"


@sentence.register
def _(event: BankLent, game: Game) -> str:
    return f"The bank lent {event.company} {game.money(event.amount)}. It must withhold until that is repaid."


@sentence.register
def _(event: BankRepaid, game: Game) -> str:
    left = f"and still owes {game.money(event.left)}" if event.left else "which clears its debt"
    return f"{event.company} repaid the bank {game.money(event.amount)}, {left}."


picture_for.register(PacketTurn, lambda step: MAP)


def _item(game: Game, item: str) -> str:
    price = game.money(price_of(game, item))
    if item in game.edition.privates:
        return f"{private_name(game, item)}, {price}. {private_card(game, item)}"
    if not game.companies[item].minor:
        company = game.companies[item]
        return (
            f"{name_of(game, item)}, {price}: its first {stake(game, company, game.shares.president_shares(company))}."
        )
    home = place(game, game.edition.charters[item].home_hexes[0])
    share = f"{Figures.of(game).papers[item]}% of {PRUSSIAN}"
    becomes = f"the president's {share}" if item == FOUNDER else share
    return f"Minor {item} of {home}, {price}. It pays you half of what it earns, and later becomes {becomes}."


@prompt.register
def _(step: PacketTurn, game: Game, player: int) -> Document:
    cash, offer = f"You have {game.money(game.players[player].cash)} ({cash_of_others(game, player)}).", on_offer(game)
    document: Document = [
        Paragraph(f"You may buy one item of the start packet at its price, or pass. {cash}"),
        Paragraph("On offer:"),
        Bullets(tuple(_item(game, item) for item in offer)),
    ]
    rows = ([item for item in row if item not in offer] for row in rows_left(game))
    later = [", ".join(f"{name_of(game, each)} ({game.money(price_of(game, each))})" for each in row) for row in rows]
    if any(later):
        document += [Paragraph("To come, row by row:"), Bullets(tuple(filter(None, later)))]
    return [*document, Paragraph("If everybody passes, an operating round is played and the sale goes on.")]


def _paper(game: Game, paper: str) -> str:
    prussian, percent = game.companies[PRUSSIAN], Figures.of(game).papers[paper]
    price = game.market.price(prussian) or game.shares.pars(prussian)[0]
    worth = game.money(game.shares.amount(prussian, game.shares.exactly(prussian, percent), price))
    if minor := game.companies.get(paper):
        has = f"has {game.money(minor.cash)} and {trains_of(minor) or 'no train'}"
    else:
        has = f"pays {game.money(game.privates.income(paper))} a round"
    late = ", with no dividend in this round" if has_earned(game, paper) else ""
    return f"{capital(name_of(game, paper))} {has}, and becomes {percent}% of {PRUSSIAN}, worth {worth}{late}."


@prompt.register
def _(step: OfferForming, game: Game, player: int) -> Document:
    paid = game.money(game.shares.capital(game.companies[PRUSSIAN]))
    facts = (
        _paper(game, FOUNDER),
        f"The Prussian gets the minor's cash, trains and station, and {paid} for the shares already sold.",
        "Each player may then exchange their other papers.",
        "If you decline, you are asked again before each round, unless you say `never form Prussian`.",
    )
    return [Paragraph(f"Will you form the Prussian from minor {FOUNDER} now?"), Bullets(facts)]


@prompt.register
def _(step: OfferExchange, game: Game, player: int) -> Document:
    prussian = game.companies[PRUSSIAN]
    has = f"{game.money(prussian.cash)} and {trains_of(prussian) or 'no train'}"
    return [
        Paragraph("Which of your papers go into the Prussian now: all, some or none?"),
        Bullets(tuple(_paper(game, paper) for paper in papers_of(game, player))),
        Paragraph(
            f"It has {has}, with a train limit of {game.depot.limit(prussian)}, and gets all that a minor has. "
            "You are asked again before each round, unless you say `keep my papers`."
        ),
    ]


@prompt.register
def _(step: BuyTrains1835, game: Game, player: int) -> Document:
    if not step.needs_loan(game):
        return train_turn(step, game, player)
    cheapest = train(step.bank_trains(game)[0].train, game)
    return train_turn(step, game, player, [f"Pass, and the bank lends it what it lacks for {cheapest}."])
