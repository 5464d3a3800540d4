"""Seeded players that choose from `choices()`, and what must hold after every move."""

import random
from collections import Counter, defaultdict

from engine.choices import Amounts, example_of, kind_of
from engine.moves import Accept, Bankrupt, BuyPrivate, BuyShare, BuyTrain, Dividend, LayTile, Par, Pass, SellShares

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
MOST_MOVES = 30_000
MOST_TRAINS = 4  # where no limit stops it, chance would hoard diesels by the dozen

# How likely each kind of move is beside the others on offer. Any other kind weighs 3.
RANDOM = {Pass: 2, SellShares: 0.5, BuyShare: 8, Par: 3, LayTile: 20, BuyTrain: 4, BuyPrivate: 1, Accept: 9}
GREEDY = RANDOM | {Pass: 0.5, SellShares: 0.01, BuyShare: 30, Par: 1, LayTile: 50, BuyTrain: 9, Bankrupt: 0.01}


def choose(game, player, chance, greedy=False):
    by_kind = defaultdict(list)
    for choice in game.choices(player):
        by_kind[kind_of(choice)].append(choice)
    if len(getattr(game.companies.get(game.step.acts_for()), "trains", ())) >= MOST_TRAINS and Pass in by_kind:
        by_kind = {kind: choices for kind, choices in by_kind.items() if not hasattr(kind, "train")}
    assert by_kind, f"{game.step} waits for a player who has no move"
    weights = GREEDY if greedy else RANDOM
    (kind,) = chance.choices(list(by_kind), [weights.get(kind, 3) for kind in by_kind])
    choices = by_kind[kind]
    if greedy or chance.random() < 0.6:
        choices = _sensible(game, player, choices) or ([Pass()] if Pass in by_kind else choices)
    choice = chance.choice(choices)
    if isinstance(choice, Amounts):
        steps = (choice.high - choice.low) // choice.step
        boldly = not greedy and chance.random() < 0.05
        return choice.at(choice.low + choice.step * chance.randint(0, steps if boldly else min(steps, 3)))
    return example_of(choice)


def _sensible(game, player, choices):
    """Those of one kind that move the game along."""
    kind, companies = kind_of(choices[0]), game.companies.values()
    if kind is BuyTrain:
        new = [choice for choice in choices if getattr(choice, "source", "") == "bank"]
        return new or ([] if game.companies[game.step.acts_for()].trains else choices)
    if kind is BuyShare:
        fewest = min(_unsold(game.companies[choice.company]) for choice in choices)
        return [choice for choice in choices if _unsold(game.companies[choice.company]) == fewest]
    if kind is Par:
        return [] if any(company.started and not company.floated for company in companies) else choices
    if kind is Dividend:
        saving = game.state.turn % 3 == 0
        return [choice for choice in choices if choice.kind == ("withhold" if saving else "pay")]
    if kind is LayTile:
        return [choice for choice in choices if game.edition.tiles[choice.tile].stops] or choices
    return choices


def _unsold(company):
    return company.floated, company.ipo + company.treasury


def play_out(game, seed, greedy=False):
    """Play to the end, yielding (player, move) after each move."""
    chance = random.Random(seed)
    for _ in range(MOST_MOVES):
        if game.over:
            return
        player = chance.choice(game.decisions).player
        move = choose(game, player, chance, greedy)
        game.play(player, move)
        yield player, move
    raise AssertionError(f"no end after {MOST_MOVES} moves, in {game.state.round.label}")


def assert_conserved(game):
    state, edition = game.state, game.edition
    holders = [*game.players, *game.companies.values()]
    assert sum(purse.cash for purse in (game.bank, *holders, *state.purses.values())) == edition.box.bank
    assert all(holder.cash >= 0 for holder in holders)

    for company in game.companies.values():
        held = [holder.shares.get(company.id, 0) for holder in holders]
        places = [company.ipo, company.treasury, company.pool, company.reserved, *held]
        assert min(places) >= 0 and sum(places) * company.unit == (0 if company.minor else 100), company
        if company.large:
            register = game.shares.register(company)
            assert all(register.singles(place) >= 0 for place in register.counts), company

    laid = Counter(edition.tiles[tile].variant_of or tile for tile, _ in state.tiles.values())
    assert all(
        edition.tiles[tile].count == "unlimited" or count <= edition.tiles[tile].count for tile, count in laid.items()
    )
    for spot, count in Counter(station.spot for station in state.stations).items():
        assert count <= game.board.stop(spot).slots, spot

    trains = [train for company in game.companies.values() for train in company.trains] + state.train_pool
    about = Counter(game.depot.card(train.name).name for train in trains if train.tradable)
    for card in edition.box.trains:
        if card.count != "unlimited":
            # A train leaves the game by rusting or, where there is no pool for it, with a company that fails.
            may_have_left = game.depot.has_sold(card.rusts_on or card.obsolete_on) or bool(card.variants)
            may_have_left |= card.exported
            gone = card.count - state.depot[card.name] - about[card.name]
            assert gone == 0 or (gone > 0 and may_have_left), card.name


def assert_survives_storage(game):
    copy = game.copy()
    assert copy.save() == game.save()
    assert (
        copy.state.agenda == game.state.agenda and copy.companies == game.companies and copy.state.own == game.state.own
    )
