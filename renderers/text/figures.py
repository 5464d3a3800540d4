"""The figures of a player or a company, as labels and values. The sheet, the CSV and the prompts all use them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.components import NO_LIMIT, Phase
from engine.game import Game
from engine.game.holdings import SOURCES
from engine.state import Company, Holder, Owner, Place, Player, Train
from renderers.text.terms import ending, last_round, per_kind, source_name
from renderers.text.wording import capital, card_noun, count, listed, lower, new_train, stake, train, word
from renderers.titles import look


def in_play(game: Game) -> list[Company]:
    """The companies that somebody holds or runs: minors first, and then by price."""
    found = [company for company in game.companies.values() if company.started or company.floated]
    return [c for c in found if c.minor] + game.market.in_order(c for c in found if not c.minor)


def on_sheet(game: Game) -> list[Company]:
    """Shares can be held, with a private or a contract, before their company has started."""
    playing = [company for company in in_play(game) if company.president is not None or not company.minor]
    return playing + [each for each in game.companies.values() if each not in playing and game.shares.holders(each)]


def in_turn(game: Game, companies: Sequence[str]) -> str:
    """Companies in operating order, in which the minors come first."""
    minors = [name for name in companies if game.edition.charters[name].minor]
    noun = "minors" if len(minors) > 1 else "minor"
    first = f"{noun} {', '.join(minors)}" if minors else ""
    return "; then ".join(filter(None, (first, ", ".join(name for name in companies if name not in minors))))


def you(game: Game, player: Owner, reader: int | None) -> str:
    return "you" if player == reader else game.name(player)


def trains_of(company: Company) -> str:
    return ", ".join(map(train_label, company.trains))


def train_label(train: Train) -> str:
    return f"{short_train(train.label)} (last run)" if train.obsolete else short_train(train.label)


def short_train(label: str) -> str:
    """As it is typed in orders. A bare "2" would read as a number of trains."""
    if label.endswith("T"):
        return f"{label} tank"
    return f"{label}T" if label.replace(".", "").isdigit() else label


def stated(facts: Mapping[str, str]) -> list[str]:
    return [f"{label}: {value}" for label, value in facts.items() if value]


def spoken(facts: Mapping[str, str]) -> list[str]:
    """For the middle of a sentence."""
    return [f"{lower(label)} {value}" for label, value in facts.items() if value]


def holdings(game: Game, player: Holder) -> str:
    """With a star for each presidency."""
    parts = []
    for company in game.companies.values():
        if company.id in player.shares:
            star = "*" if company.president == player.id else ""
            held = stake(game, company, player.shares[company.id])
            parts.append(f"{company.id} {held}{star}{with_large(game, company, player.id)}")
    return ", ".join(parts)


def with_large(game: Game, company: Company, place: Place) -> str:
    """The larger certificates in a holding, other than the president's: " with a 20% certificate"."""
    sizes = game.shares.large(company, place)
    return f" with {certificates_named(game, company, sizes)}" if sizes else ""


def short_stake(game: Game, company: Company, place: Place, shares: int) -> str:
    """For a table: with the larger certificates in it, other than the president's, in brackets."""
    text = stake(game, company, shares)
    large = Counter(game.shares.percent(company, size) for size in game.shares.large(company, place))
    if large:
        text += f" ({'+'.join(f'{number}×{size}'.removeprefix('1×') for size, number in large.items())})"
    return text


def certificates_named(game: Game, company: Company, sizes: Sequence[int]) -> str:
    parts = []
    for size, number in Counter(sizes).items():
        name = f"{stake(game, company, size)} certificate"
        parts.append(f"a {name}" if number == 1 else f"{number} of the {name}s")
    return listed(parts)


def holders(game: Game, company: Company, reader: int | None = None) -> str:
    """The president, the other holders by the size of their holdings, and the shares that nobody holds."""

    def rank(holder: Holder) -> tuple[bool, int]:
        return holder.id != company.president, -holder.shares[company.id]

    parts = []
    for holder in sorted(game.shares.holders(company), key=rank):
        held = stake(game, company, holder.shares[company.id])
        office = f" ({word(game, 'president')})" if holder.id == company.president else ""
        parts.append(f"{you(game, holder.id, reader)} {held}{office}{with_large(game, company, holder.id)}")
    places: dict[str, str] = {source: source_name(game, source).removeprefix("the ") for source in SOURCES}
    for place, name in (places | {"reserved": word(game, "reserved")}).items():
        if unheld := getattr(company, place):
            parts.append(f"{name} {stake(game, company, unheld)}{with_large(game, company, place)}")
    return ", ".join(parts)


def player_facts(game: Game, player: Player) -> dict[str, str]:
    minors = (company.id for company in game.companies.values() if company.minor and company.president == player.id)
    return {
        "Cash": game.money(player.cash),
        "Worth": game.money(game.shares.worth(player)),
        "Certificates": f"{game.shares.certificates_shown(player)} of {game.shares.limit_for(player)}",
        "Shares": holdings(game, player),
        "Minors": ", ".join(minors),
        f"{word(game, 'Private')}s": _privates(game, player.id),
    } | look(game).player_facts(game, player)


def company_facts(game: Game, company: Company) -> dict[str, str]:
    return (
        {
            word(game, "President"): "" if company.president is None else game.name(company.president),
            "Price": game.money(game.market.price(company)) if company.cell else "",
            word(game, "Par"): game.money(company.par) if company.par else "",
            "Cash": game.money(company.cash) if company.floated or company.cash else "",
            "Trains": trains_of(company) or ("none" if company.floated else ""),
            "Last run": game.money(company.revenue) if company.operated or company.revenue else "",
            f"{word(game, 'Station')}s left": str(len(company.unplaced)),
            f"{word(game, 'Private')}s": _privates(game, company.id),
        }
        | share_facts(game, company)
        | look(game).company_facts(game, company)
    )


def share_facts(game: Game, company: Company) -> dict[str, str]:
    """What it holds of others, and what its price is for. The usual company has none of these."""
    facts = {}
    if company.shares:
        facts["Holds"] = holdings(game, company)
    if isinstance(company.president, str):
        runner = game.shares.runs(company)
        facts["Run by"] = "nobody" if runner is None else game.name(runner)
    quoted_for = game.edition.charters[company.id].price_percent or company.unit
    if company.cell and quoted_for != 10:
        facts["Priced per"] = f"{quoted_for}%"
    return facts


def _privates(game: Game, owner: int | str) -> str:
    return ", ".join(private.id for private in game.privates.of(owner))


def company_line(game: Game, company: Company, reader: int | None = None) -> str:
    """What a shareholder wants to know, in one line."""
    name = capital(game.name(company.id))
    if company.minor:
        head = f"{name} ({'unowned' if company.president is None else you(game, company.president, reader)})."
    else:
        chart = game.edition.box.market
        zones = [zone for zone in sorted(game.market.zones(company)) if "uncounted" in chart.effects_of([zone])]
        price = f" at {game.money(game.market.price(company))}" if company.cell else ""
        head = f"{name}{price}{f' ({zones[0]} zone)' if zones else ''}: {holders(game, company, reader)}."
    more = share_facts(game, company) | look(game).company_facts(game, company)
    parts = ["not floated" if game.edition.charters[company.id].operates else "never operates"]
    if company.floated:
        owned = f"{'trains' if len(company.trains) > 1 else 'train'} {trains_of(company)}"
        parts = [f"cash {game.money(company.cash)}", owned if company.trains else "no train"]
        parts += [f"last run {game.money(company.revenue)}" if company.operated else "has not operated"]
    return f"{head} {capital('; '.join(parts + spoken(more)))}."


def next_trains(game: Game) -> str:
    return " ".join(filter(None, (for_sale(game), next_rust(game), next_export(game))))


def next_export(game: Game) -> str:
    card = game.depot.next_export()
    if card is None or game.over:
        return ""
    when = "this set of operating rounds" if game.state.round.kind == "OR" else "the next set of operating rounds"
    text = f"As things stand, {new_train(game, card.name)} is exported after {when}"
    for phase in game.edition.box.phases:
        if phase.starts_on == card.name and not game.depot.has_sold(card.name):
            text += f", which starts phase {phase.name}"
    return f"{text}."


def for_sale(game: Game) -> str:
    """What the bank sells now, and which train comes after."""
    on_sale = game.depot.on_sale()
    offers = [
        f"{new_train(game, card.name)} for {game.money(card.price)} ({left(game, card.name)})" for card in on_sale
    ]
    offers += [
        f"{train(label, game)} from the {word(game, 'pool')} for {game.money(game.depot.card(label).price)}"
        for label in dict.fromkeys(each.label for each in game.state.train_pool)
    ]
    text = f"The bank sells {listed(offers)}." if offers else "The bank has no train left."
    later = [card for card in game.edition.box.trains if game.state.depot[card.name] != 0 and card not in on_sale]
    if later:
        text += f" Then comes {new_train(game, later[0].name)} at {game.money(later[0].price)}."
    return text


def left(game: Game, card: str) -> str:
    number = game.state.depot[card]
    return "no limit" if number is None else f"{number} left"


def rusted_by(game: Game, card: str) -> list[str]:
    return [old.name for old in game.edition.box.trains if card in (old.rusts_on, old.obsolete_on)]


def next_rust(game: Game) -> str:
    for card in game.edition.box.trains:
        if not game.depot.has_sold(card.name) and (old := rusted_by(game, card.name)):
            doomed = listed(f"{card_noun(game, name)}s" for name in old)
            return f"The first {card_noun(game, card.name)} rusts the {doomed}."
    return ""


def train_limit(phase: Phase) -> str:
    return "none" if phase.train_limit == NO_LIMIT else f"{phase.train_limit}{per_kind(phase)}"


def phase_line(game: Game) -> str:
    phase = game.phase
    limit = f"train limit {train_limit(phase)}"
    sets = f"{count(phase.operating_rounds, 'operating round')} a set"
    return f"Phase {phase.name}: {listed(phase.tile_colours)} tiles, {limit}, {sets}."


def end_warning(game: Game) -> str:
    if game.over or not (known := game.state.ending):
        return ""
    when = last_round(known.after)
    if game.state.round.kind != "OR" and known.after != "turn":
        when = when.replace("this", "the next")
    return f"The game ends after {when}: {ending(game, known.reason)}."
