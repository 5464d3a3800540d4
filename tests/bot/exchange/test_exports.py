"""What we write is what 18xx.games would have: every pass, and the number of every certificate, train and tile."""

import gzip
import json

import pytest

from bot.exchange.dialects import dialect
from bot.exchange.exporter import export_game
from bot.exchange.importer import import_game
from bot.exchange.record import BadRecord
from bot.exchange.writer import Writer
from engine.box import catalogue
from engine.box.reading import read_components
from engine.game import Game
from engine.moves import Accept, BuyPrivate, BuyShare, Decline, Par, Pass, SellShares
from tests.bot.exchange.games import assert_travels, playable_there, random_game
from tests.players import NAMES
from tests.shared import shared_records

TITLES = [title for title in catalogue.names() if catalogue.listing(title).on_18xx_games]


@pytest.mark.parametrize("path", shared_records(titles=TITLES))
def test_a_record_is_read_strictly_and_written_with_the_sites_own_actions(path):
    with gzip.open(path.with_suffix(".trace.jsonl.gz")) as file:
        accepted = [line["action"] for line in map(json.loads, file) if line["kind"] == "move"]
    setup, moves, _ = import_game(path.read_bytes(), strict=True)
    written = export_game(setup, moves)["actions"]
    assert [action["type"] for action in written] == [action["type"] for action in accepted]


@pytest.mark.slow
@pytest.mark.parametrize("title", TITLES)
def test_a_game_of_our_own_travels_out_and_back(title):
    assert_travels(*random_game(title, 4, seed=9, length=350, options=dialect(title)[1].usual_there))


@pytest.mark.records
@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("seed", range(3))
def test_whole_games_travel_at_the_fewest_players_and_at_more(title, seed):
    counts = sorted(read_components(catalogue.components_text(title)).starting_cash)
    game, moves = random_game(title, counts[seed % len(counts)], seed)
    playable = playable_there(game.setup, moves)
    assert len(playable) > min(100, len(moves) - 1)
    assert_travels(game, playable)


def by_turns(title, *moves, options=()):
    """Each is made by whoever is awaited, after the privates have been bought in order."""
    game, played = Game.new(title, NAMES[:3], 1, options), []
    privates = [BuyPrivate(card.id, card.price) for card in game.edition.box.privates]
    for move in *privates, *moves:
        played.append((game.decisions[0].player, move))
        game.play(*played[-1])
    return game, played


def dumped(*sales, options=()):
    """Ann takes ATN from Cy, who sells in the second stock round."""
    buying = [BuyShare("ATN", "ipo"), Pass(), Pass()] * 3
    return by_turns("18AL", Par("ATN", 60), *buying, Pass(), Pass(), *sales, options=options)


def test_a_new_president_hands_over_the_certificates_held_longest():
    record = assert_travels(*dumped(SellShares("ATN", 2), Pass()))
    assert [action["shares"] for action in record["actions"] if action["type"] == "sell_shares"] == [["ATN_1", "ATN_2"]]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda actions: actions.pop(8), "It is Cy's turn"),
        (lambda actions: actions.insert(7, actions[6] | {"type": "pass"}), "does not ask for that pass"),
        (lambda actions: actions[-1].update(shares=["ATN_3", "ATN_1"]), "ATN_3 lies elsewhere"),
    ],
)
def test_the_strict_importer_minds_each_pass_and_certificate(spoil, reason):
    game, moves = dumped(SellShares("ATN", 2))
    record = export_game(game.setup, moves)
    spoil(record["actions"])
    with pytest.raises(BadRecord, match=reason):
        import_game(json.dumps(record), strict=True)


def test_a_slip_in_writing_is_caught_and_its_move_named(monkeypatch):
    game, moves = dumped(SellShares("ATN", 2))
    spell = Writer.spell_trade

    def slip(writer, player, move):
        action = spell(writer, player, move)
        action.shares = [name.replace("_2", "_3") for name in action.shares] if action.percent > 10 else action.shares
        return action

    monkeypatch.setattr(Writer, "spell_trade", slip)
    with pytest.raises(BadRecord, match=r"Cy's move `sell 2 ATN` in SR 2: .*ATN_3 lies elsewhere"):
        export_game(game.setup, moves)


def test_a_private_that_brought_a_share_cannot_change_players_there():
    game, moves = by_turns("18GA", BuyPrivate("M&BR", 160), Accept(1))
    with pytest.raises(BadRecord, match=r"Cy's move `buy M&BR for 160` in SR 1"):
        export_game(game.setup, moves)
    assert export_game(game.setup, moves[:-1])["actions"][-1]["type"] == "bid"


def test_an_option_that_the_site_lacks_is_left_out_until_it_makes_a_difference():
    game, moves = dumped(SellShares("ATN", 1), SellShares("ATN", 1), options=["second-sale-same-price"])
    assert export_game(game.setup, moves[:-1])["settings"]["optional_rules"] == []
    with pytest.raises(BadRecord, match=r"`sell 1 ATN` in SR 2: it has no option second-sale-same-price"):
        export_game(game.setup, moves)


def test_a_game_stored_by_a_release_with_fewer_options_is_exported():
    text = catalogue.components_text("1830")
    older = text[: text.index('[[options]]\nid = "second_sale_same_price"')]
    assert export_game(Game.new("1830", NAMES[:3], components=older).setup, [])["title"] == "1830"
    with pytest.raises(BadRecord, match="components"):
        export_game(Game.new("1830", NAMES[:3], components=text.replace("{ 6 = 1 }", "{ 6 = 2 }")).setup, [])


def test_an_answer_finds_its_offer_though_earlier_offers_were_left_out():
    game, moves = by_turns("18GA", BuyPrivate("LTR", 30), Decline(1), BuyPrivate("LTR", 40), Accept(2))
    assert export_game(game.setup, moves[:-4] + moves[-2:]) == export_game(game.setup, moves)
