import gzip
import json

import pytest

from bot.exchange.exporter import export_game
from bot.exchange.importer import import_game
from bot.exchange.record import BadRecord, live_actions, read_record
from bot.titles.t1862.records import WRITER
from engine.moves import BuyShare, BuyTrain, Pass
from engine.summary import summary
from engine.titles.t1862.moves import KeepOption, Refinance, SellTreasuryShares
from tests.bot.exchange.games import random_game
from tests.engine.titles.t1862.support import ANN
from tests.engine.titles.t1862.test_1862_trains import at_trains
from tests.shared import shared, shared_records


@pytest.mark.parametrize("path", shared_records(titles=["1862"]))
def test_each_purchase_is_traced_to_its_source_and_the_export_reads_back(path):
    with gzip.open(path.with_suffix(".trace.jsonl.gz")) as file:
        trace = [json.loads(line) for line in file]
    purchases = (line for line in trace if line.get("action", {}).get("type") == "buy_shares")
    sources = [line["source"].replace("market", "pool") for line in purchases if line["actor"]["kind"] == "player"]
    setup, moves, game = import_game(path.read_bytes())
    assert [move.source for _, move in moves if isinstance(move, BuyShare)] == sources
    assert summary(game)["result"]["net_worth"] == trace[-1]["net_worth"]
    again = import_game(json.dumps(export_game(setup, moves)))
    assert (again.setup, again.game.save()) == (setup, game.save())


@pytest.mark.slow
def test_an_export_has_the_sites_own_actions():
    def outline(text):
        return [(a.type, a.entity, str(a.choice), a.train) for a in live_actions(read_record(text))]

    text = shared("records/1862/211227.json").read_text()
    assert outline(json.dumps(export_game(*import_game(text)[:2]))) == outline(text)


def test_a_record_gets_only_the_options_that_it_needs():
    text = shared("records/1862/46925.json").read_text()
    assert import_game(text, until=100).setup.options == ()
    assert import_game(text, until=120).setup.options == ("old-freight-count",)


def test_a_revenue_that_neither_count_gives_is_refused():
    record = json.loads(shared("records/1862/46925.json").read_text())
    next(action for action in record["actions"] if action["id"] == 120)["routes"][0]["revenue"] += 10
    with pytest.raises(BadRecord, match=r"£200.*£220"):
        import_game(json.dumps(record))


@pytest.mark.slow
def test_a_merger_whose_survivor_would_miss_its_run_is_refused():
    game, moves = random_game("1862", 7, seed=1)
    with pytest.raises(BadRecord, match=r"`merge with .* is left in receivership by its merger"):
        export_game(game.setup, moves)


def written(game, *moves):
    writer = WRITER(game)
    for move in moves:
        writer.write(ANN, move)
    return [action.type for action in writer.actions]


def test_the_site_asks_how_to_raise_money_only_if_there_are_two_ways():
    assert written(at_trains(128, cash=212, treasury=5), SellTreasuryShares()) == ["pass"]
    assert written(at_trains(128, {ANN: 6}, cash=212, treasury=4), Refinance()) == ["convert"]
    assert written(at_trains(128, {ANN: 6}, cash=212), Refinance()) == []


def test_the_site_may_overlook_redemption_after_a_silent_refinancing():
    moves = Refinance(), KeepOption(), BuyTrain("3E", "bank", 280), Pass(), Pass()
    asked, overlooked = (written(at_trains(62, cash=cash, par=58), *moves) for cash in (62, 61))
    assert asked == [*overlooked, "pass"]
