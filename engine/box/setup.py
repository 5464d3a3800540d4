"""Laying out a new game."""

from collections.abc import Iterable, Mapping, Sequence
from math import gcd

from engine.box import catalogue
from engine.box.answers import unplayed
from engine.box.edition import Edition, Setup, choose_options, edition_of
from engine.box.proofreading import check_components
from engine.box.reading import read_components
from engine.components import Charter
from engine.errors import BadSetup
from engine.rules import Rules
from engine.state import SHARES, Certificate, Company, Place, Player, Private, Purse, State, Station


def make_setup(
    title: str,
    players: Sequence[str],
    seed: int,
    options: Iterable[str],
    house_rules: Mapping[str, str],
    components: str | None,
) -> Setup:
    title = catalogue.find(title)
    text = components or catalogue.components_text(title)
    if components and (mistakes := check_components(components)):
        raise BadSetup(f"The components have {len(mistakes)} mistake(s). The first: {mistakes[0]}")
    box = read_components(text)
    if box.title != title:
        raise BadSetup(f"Those components are for {box.title}, not {title}.")
    if len(players) not in box.starting_cash:
        least, most = min(box.starting_cash), max(box.starting_cash)
        raise BadSetup(f"{title} is for {least} to {most} players, not {len(players)}.")
    if len({name.casefold() for name in players}) < len(players):
        raise BadSetup("Two players have the same name.")
    completed = catalogue.load(title).complete_options(box, choose_options(box, options), len(players))
    chosen = choose_options(box, completed, len(players))
    setup = Setup(
        title,
        tuple(players),
        seed,
        chosen,
        tuple((key.lower().replace("-", "_"), text) for key, text in house_rules.items()),
        text,
    )
    # Only a new game is held to this: one that is stored plays on as it began.
    edition = edition_of(setup)
    for reason in unplayed(edition.box, edition.rules, Rules.__struct_fields__):
        raise BadSetup(reason)
    for card in edition.box.trains:
        if card.count != "unlimited" and card.count < 0:
            raise BadSetup(f"Together those options take away more {card.name}-trains than there are.")
    return setup


def first_state(edition: Edition, players: Sequence[str]) -> State:
    box = edition.box
    cash = box.starting_cash[len(players)]
    if box.bank <= cash * len(players):
        raise BadSetup(f"A bank of {box.bank} is too small: the players start with {cash * len(players)} in all.")
    return State(
        bank=Purse(cash=box.bank - cash * len(players)),
        players=[Player(id, name, cash=cash) for id, name in enumerate(players)],
        seats=list(range(len(players))),
        companies={charter.id: new_company(edition, charter) for charter in box.companies},
        privates={card.id: Private(card.id) for card in box.privates if card.min_players <= len(players)},
        phase=box.phases[0].name,
        depot={card.name: None if card.count == "unlimited" else card.count for card in box.trains},
        homes=[home for charter in box.companies for home in homes_of(charter)],
    )


def new_company(edition: Edition, charter: Charter) -> Company:
    company = Company(charter.id, minor=charter.minor, unplaced=list(charter.station_costs))
    unsold = edition.title.unsold_shares
    if charter.certificates:
        company.certificates = charter.certificates
        company.unit = gcd(*charter.certificates, *charter.reserved)
        setattr(company, unsold, sum(charter.certificates) // company.unit)
        company.reserved = sum(charter.reserved) // company.unit
        company.large = large_among(charter.certificates[1:], company.unit, unsold)
        company.large += large_among(charter.reserved, company.unit, "reserved")
    elif not charter.minor:
        setattr(company, unsold, SHARES)
    return company


def large_among(certificates: Iterable[int], unit: int, place: Place) -> list[Certificate]:
    return [Certificate(percent // unit, place) for percent in certificates if percent > unit]


def homes_of(charter: Charter) -> list[Station]:
    return [Station(charter.id, *home.partition(":")[::2]) for home in charter.homes]
