from engine.mechanics.mergers import RemoveStation
from engine.moves import Accept, BuyShare, Discard, Pass, SellShares
from engine.titles.t1841.emergency import ForcedSale
from engine.titles.t1841.merging import ChoosePrice, Merge, MergerFailed, Take
from engine.titles.t1841.parts import free_majors, is_frozen
from engine.titles.t1841.secession import TakeSuccessor
from engine.titles.t1841.stations import BuyStations
from engine.titles.t1841.transforming import Transform
from tests.engine.titles.t1841.support import at_step, firm, first_four, hexes_of, italy
from tests.positions import play, refusal, stock_round, tiles


def neighbours():
    game = italy("4")
    tiles(game, "K11 57/2, L12 57/2")
    return game


def held(game, name):
    return {game.name(holder.id): holder.shares[name] for holder in game.shares.holders(game.companies[name])}


def test_two_majors_merge_by_consent_two_shares_for_one():
    game = neighbours()
    firm(game, "AFI", 144, "K11", cash=100, trains="34", Ann=5, Cy=1)
    firm(game, "CTS", 100, "L12", cash=50, trains="33", pool=3, Bob=2, AFI=1, Ann=1)
    at_step(game, "AFI", "merger", "CTS")
    play(game, Merge("CTS", "ICSF"), Accept(1))
    icsf = game.companies["ICSF"]
    assert (game.market.price(icsf), game.step.name) == (242, "discard")
    play(game, Discard("3"))
    assert game.decisions[0].player == 2
    play(game, Take("share"))
    assert held(game, "ICSF") == {"Ann": 3, "Bob": 1, "Cy": 1}
    assert (icsf.president, icsf.pool, icsf.cash, hexes_of(game, "ICSF")) == (0, 1, 271, ["K11", "L12"])
    assert {"AFI", "CTS"} <= set(free_majors(game))
    assert game.state.round.label == "OR 2.2"


def test_the_acting_company_chooses_between_two_high_prices():
    game = neighbours()
    firm(game, "AFI", 340, "K11", Ann=4)
    firm(game, "CTS", 216, "L12", cell=(0, 12), Ann=2)
    play(at_step(game, "AFI", "merger"), Merge("CTS", "ICSF"))
    assert game.choices(0) == [ChoosePrice(276), ChoosePrice(340)]


def test_a_merger_that_nobody_presides_over_is_taken_back():
    game = neighbours()
    firm(game, "AFI", 100, "K11", cash=70, trains="3", Ann=2)
    firm(game, "CTS", 100, "L12", Bob=2)
    at_step(game, "AFI", "merger", "CTS")
    before = game.copy()
    play(game, Merge("CTS", "ICSF"), Accept(1), Take("share"), Take("share"))
    assert MergerFailed("AFI", "CTS", "ICSF") in game.events
    assert (game.players, game.state.stations, game.bank) == (before.players, before.state.stations, before.bank)
    assert game.companies["AFI"] == before.companies["AFI"]
    assert not game.companies["ICSF"].started
    assert game.state.operating == "CTS"


def test_a_holder_in_the_middle_of_the_chain_exchanges_in_its_place():
    game = neighbours()
    firm(game, "AFI", 100, "K11", Ann=4)
    firm(game, "ATFA", 100, "K15", AFI=3)
    firm(game, "CTS", 100, "L12", ATFA=2)
    play(at_step(game, "AFI", "merger"), Merge("CTS", "ICSF"))
    assert held(game, "ICSF") == {"Ann": 2, "ATFA": 1}
    assert (held(game, "ATFA"), game.companies["ATFA"].president) == ({"ICSF": 3}, "ICSF")


def test_more_than_five_stations_are_thinned():
    game = neighbours()
    firm(game, "AFI", 100, "K11 K13 K15", stations=4, Ann=4)
    firm(game, "CTS", 100, "L12 L14 H8", Ann=2)
    play(at_step(game, "AFI", "merger"), Merge("CTS", "ICSF"))
    assert "must first remove 1" in refusal(game, 0, Pass())
    play(game, RemoveStation("H8"), RemoveStation("K15"))
    assert (hexes_of(game, "ICSF"), len(game.companies["ICSF"].unplaced)) == (["K11", "K13", "L12", "L14"], 1)


def test_a_name_used_again_must_finish_a_turn_before_it_is_sold():
    game = neighbours()
    firm(game, "AFI", 100, "K11", Ann=4)
    firm(game, "CTS", 100, "L12", Ann=2)
    play(at_step(game, "AFI", "merger"), Merge("CTS", "ICSF"))
    assert game.companies["AFI"].turns == 0
    firm(game, "AFI", 100, "K15", turns=0, Ann=3)
    assert "finished a turn" in refusal(stock_round(game), 0, SellShares("AFI", 1))


def test_a_minor_transforms_with_two_rounds_of_offers_and_a_second_station():
    game = italy("3")
    firm(game, "FTP", 100, "K11", stations=1, Bob=2, Ann=1)
    play(at_step(game, "FTP", "transformation"), Transform("AFI"))
    asked = []
    while game.step.name == "share offer":
        asked.append(game.decisions[0].player)
        play(game, BuyShare("AFI", "treasury") if len(asked) < 3 else Pass())
    assert asked == [1, 0, 1, 2, 3, 0]
    play(game, BuyStations(2))
    afi = game.companies["AFI"]
    assert (held(game, "AFI"), afi.cash, len(afi.unplaced)) == ({"Ann": 2, "Bob": 3}, 50, 2)


def test_the_second_station_is_paid_for_by_force_if_need_be():
    game = italy("3")
    firm(game, "FTP", 100, "K11", stations=1, cash=10, Bob=2)
    play(at_step(game, "FTP", "transformation"), Transform("AFI"), *[Pass()] * 5)
    assert game.choices(1) == [ForcedSale("AFI", "AFI", 1)]
    play(game, ForcedSale("AFI", "AFI", 1))
    assert (game.companies["AFI"].cash, len(game.companies["AFI"].unplaced)) == (10, 1)


def decline_the_rest(game):
    while game.step.interrupts:
        play(game, Pass())
    return game


def test_the_secession_divides_everything():
    game = italy("3")
    firm(game, "IRSFF", 144, "F8 F16", cash=205, trains="233", stations=5, Ann=4, Bob=3)
    first_four(game, "IRSFF")
    play(game, TakeSuccessor("SFL"))
    sb, sfl = game.companies["SB"], game.companies["SFL"]
    assert (held(game, "SB"), held(game, "SFL")) == ({"Ann": 2, "Bob": 1}, {"Ann": 2, "Bob": 2})
    assert (sb.cash, sfl.cash, len(sb.trains), len(sfl.trains)) == (185, 20, 1, 1)
    assert (hexes_of(game, "SB"), len(sb.unplaced), len(sfl.unplaced)) == (["F16"], 2, 1)
    assert game.agenda[0].waiting == ["SB", "SFL"]
    assert not {"IRSFF", "SFTG"} & game.companies.keys()


def test_with_nobody_for_the_second_presidency_it_goes_to_the_pool():
    game = italy("3")
    firm(game, "IRSFF", 144, "F8 F16", cash=900, Ann=3)
    play(first_four(game), TakeSuccessor("SB"), TakeSuccessor("SB"))
    decline_the_rest(game)
    sfl = game.companies["SFL"]
    assert (held(game, "SB"), sfl.pool, is_frozen(game, sfl), sfl.cash) == ({"Ann": 3}, 2, True, 90)


def test_both_certificates_go_to_the_pool_if_the_old_one_was_there():
    game = italy("3")
    firm(game, "IRSFF", 144, "F8 F16", pool=2)
    first_four(game)
    assert [(game.companies[name].pool, game.companies[name].president) for name in ("SB", "SFL")] == [(2, None)] * 2


def test_version_1_splits_into_minors_with_two_stations_each():
    game = italy("3", options=["version_1"])
    firm(game, "IRSFF", 216, "F8 F16 E9 D8", stations=5, Ann=4)
    decline_the_rest(first_four(game))
    assert (hexes_of(game, "SFL"), game.companies["SFV"].cell) == (["F8", "E9"], (1, 10))
    assert game.shares.held_percent(game.players[0], game.companies["SFV"]) == 40


def test_a_tuscan_merger_stands_though_nobody_presides():
    game = italy("3")
    firm(game, "SFLP", 68, "P12 S11", Ann=2)
    firm(game, "SFMA", 68, "R14", pool=1, Bob=2)
    firm(game, "SSFL", 68, "Q11", Cy=2)
    play(first_four(game), *[Take("share")] * 3)
    sfli = game.companies["SFLi"]
    assert is_frozen(game, sfli)
    assert (sorted(hexes_of(game, "SFLi")), len(sfli.unplaced), sfli.pool) == (["Q11", "R14"], 3, 2)


def test_the_tuscan_further_right_leads_and_the_union_runs_at_once():
    game = italy("3")
    firm(game, "SFLP", 68, "P12", cell=(5, 3), Ann=2)
    firm(game, "SFMA", 68, "R14", cell=(7, 6), Bob=2)
    decline_the_rest(first_four(game, "SFMA", "SFLP"))
    assert game.companies["SFLi"].president == 1
    assert "SFLi" in (*game.agenda[0].waiting, game.state.operating)


def test_a_lone_tuscan_minor_transforms_first_and_subsidiaries_follow():
    game = italy("3")
    firm(game, "SFLP", 100, "P12", Ann=2)
    firm(game, "SSFL", 68, "Q11", Ann=2)
    firm(game, "IFAI", 68, "K11", SSFL=3)
    first_four(game)
    assert (game.step.name, game.step.company) == ("share offer", "AFI")
    decline_the_rest(game)
    assert (held(game, "SFLi"), held(game, "IFAI")) == ({"Ann": 2}, {"SFLi": 3})
    assert game.companies["IFAI"].president == "SFLi"
    assert "AFI" in free_majors(game)
