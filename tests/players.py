"""Seeded players that choose from `choices()`, and what must hold after every move."""

import random
from collections import Counter

from bot.player import greedy as easy
from engine.moves import Accept, BuyPrivate, BuyShare, BuyTrain, LayTile, Par, Pass, SellShares

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
MOST_MOVES = 30_000

# How likely each kind of move is beside the others on offer. Any other kind weighs 3.
RANDOM = {Pass: 2, SellShares: 0.5, BuyShare: 8, Par: 3, LayTile: 20, BuyTrain: 4, BuyPrivate: 1, Accept: 9}


def choose(game, player, chance, greedy=False):
    if greedy:
        return easy.choose(game, player, chance)
    choices, may_pass = easy.pick_kind(game, player, chance, RANDOM)
    if chance.random() < 0.6:
        choices = easy.sensible(game, choices, may_pass)
    return easy.pick_move(choices, chance, boldness=0.05)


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
    may_owe = game.setup.title == "1837" and any(player.bankrupt for player in game.players)
    assert all(holder.cash >= 0 for holder in (game.players if may_owe else holders))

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
    for spot, count in Counter(station.spot for station in state.stations if not station.beside).items():
        assert count <= game.board.stop(spot).slots, spot

    trains = [train for company in game.companies.values() for train in company.trains] + state.train_pool
    about = Counter(game.depot.card(train.name).name for train in trains if train.tradable)
    about.update(getattr(state.own, "trains_gone", ()))
    for card in edition.box.trains:
        if card.count != "unlimited":
            # A train leaves the game by rusting or, where there is no pool for it, with a company that fails.
            may_have_left = game.depot.has_sold(card.rusts_on or card.obsolete_on) or bool(card.variants)
            may_have_left |= card.exported
            may_have_left |= card.name in getattr(edition.figures, "also_rusts", {}).values() and not about[card.name]
            may_have_left |= (
                game.rules.closed_company_trains == "leave_game" and len(game.companies) < len(edition.charters) - 1
            )
            gone = card.count - state.depot[card.name] - about[card.name]
            assert gone == 0 or (gone > 0 and may_have_left), card.name


def assert_survives_storage(game):
    copy = game.copy()
    assert copy.save() == game.save()
    assert (
        copy.state.agenda == game.state.agenda and copy.companies == game.companies and copy.state.own == game.state.own
    )
