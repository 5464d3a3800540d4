"""What the judge allows and pays, on track laid by hand."""

import pytest

from engine.errors import IllegalMove
from engine.moves import Route
from engine.routes.earnings import Bonus
from engine.routes.paths import follow
from engine.state import Train
from engine.titles.t1862.runs import Runs1862
from engine.titles.t1862.runs.chains import join
from tests.engine.routes.boards import grown, lay_along, position, run


def earns(game, company, *routes):
    return game.routes.judge(company, run(game, *routes)).revenue


def refused(game, company, *routes):
    with pytest.raises(IllegalMove) as caught:
        game.routes.judge(company, run(game, *routes))
    return str(caught.value)


def east_anglia(name, trains, stations, *lines, phase="B", **more):
    game, company = position("1862", phase, name, trains, stations=stations, **more)
    lay_along(game, *lines)
    return game, company


def test_1830_refusals():
    game, company = position("1830", "3", "B&O", "2 3", "J14 57/0, I17 9/1", "I15")
    assert earns(game, company, "2 I15 J14", "3 I15 I17 I19") == 50 + 40
    assert "used twice" in refused(game, company, "2 I15 J14", "3 I15 J14")
    assert "may make 2" in refused(game, company, "2 J14 I15 I17 I19")
    assert "no 4-train" in refused(game, company, "4 I15 J14")
    assert "stations" in refused(game, company, "2 J14 K13")


def test_a_full_city_is_an_end_but_no_way_through():
    game, company = position("1830", "3", "B&O", "3", "J14 57/0", "I15", rivals="J14")
    assert earns(game, company, "3 I15 J14") == game.routes.best(company).revenue == 50
    assert "must end at J14" in refused(game, company, "3 I15 J14 K13")


def test_a_1876_port_is_open_through_a_full_city_but_to_one_train_only():
    game, company = position("1876v2", "3½", "STR", "3½ 3½", stations="F6", rivals="E5")
    lay_along(game, "E5 F6")
    (route,) = game.routes.best(company).routes
    assert {("E5", "c0"), ("E5", "o0"), ("F6", "c0")} <= set(route.path)
    game, company = position("1876v2", "3½", "STR", "3½ 3½", "E5 363/3", "E5")
    with pytest.raises(IllegalMove, match="within E5 is used twice"):
        game.routes.judge(company, [Route("3½", (("E5", "c0"), ("E5", "o0")))] * 2)


def test_1853_trains_keep_to_their_gauge_and_the_mail_pays_the_end_cities():
    seen = set()
    for seed in range(12):
        game, company = grown("1853", seed, names=["3"], trains=(1, 1))
        best = game.routes.best(company)
        for account in game.routes.itemise(company, best.routes):
            cities = [call.value for call in account.calls if call.spot[1][0] == "c"]
            assert best.subsidy == (cities[0] + cities[-1] if len(cities) > 1 else 0)
            seen.add("mail" if best.subsidy else "no mail")
            if any(piece.gauge == "broad" for _, piece in follow(game.board, account.route.path).pieces):
                company.trains = [Train("3M")]
                with pytest.raises(IllegalMove, match="No metre-gauge track"):
                    game.routes.judge(company, [Route("3M", account.route.path)])
                seen.add("broad")
    assert seen >= {"mail", "broad"}


def test_18eu_red_to_red_and_the_pullman():
    game, company = position("18EU", "5", "BNR", "3 P", stations="A10:c0")
    lay_along(game, "A6 B7 B9 A10")
    best = game.routes.best(company)
    assert (best.revenue, best.routes[1]) == (70 + 10 + 40 + 70, Route("P", (("A6", "o0"),)))
    assert game.routes.route_bonuses(company, [("A6", "o0"), ("A10", "c0")]) == [Bonus("red to red", 20)]
    with pytest.raises(IllegalMove, match="one of the trains visits"):
        game.routes.judge(company, best.routes[1:])


def test_a_lone_freight_to_the_next_port_has_no_bonus():
    game, company = east_anglia("ENR", "1F", "F3", "F1 F3")
    (account,) = game.routes.itemise(company, run(game, "1F F1 F3"))
    assert account.bonuses == ()
    assert account.revenue == 80 + game.routes.worth(("F3", "c0"))


def test_the_two_counts_of_freight_distance():
    chain = "1F F1 F3", "1F F3 E2", "1F E2 D1"
    game, company = east_anglia("WNR", "1F 1F 1F", "F3 E2", "F1 F3 E2 D1")
    assert earns(game, company, *chain) == 220
    assert Runs1862(game, old_count=True).judge(company, run(game, *chain)).revenue == 190
    assert game.routes.itemise(company, run(game, *chain))[0].bonuses == (Bonus("distance", 60),)


def test_each_part_of_a_chain_needs_a_station():
    game, company = east_anglia("WNR", "1F 1F 6F", "F3", "F1 F3 E2 D1")
    assert "stations" in refused(game, company, "1F F3 E2", "1F E2 D1")
    assert "may go 1" in refused(game, company, "1F F3 E2 D1")
    assert "two ports" in refused(game, company, "6F F1 F3 E2 D1")


def test_1862_stops_pay_once_and_an_n_m_train_leaves_out_the_least():
    game, company = east_anglia("WNR", "2E 2/3E 2L", "F3", "F1 F3 E2")
    wells, other = game.routes.worth(("F3", "c0")), game.routes.worth(("E2", "c0"))
    assert earns(game, company, "2/3E F1 F3 E2") == 80 + max(wells, other)
    assert earns(game, company, "2/3E F1 F3 E2", "2E F1 F3") == 80 + wells + other
    assert game.routes.judge(company, run(game, "2L F3 E2", "2E F3 E2")) == ((wells + other, 0), 20)
    assert "local" in refused(game, company, "2L F1 F3")
    game.state.own.permits[company.id] = ["local"]
    assert "no express permit" in refused(game, company, "2E F1 F3")


def test_1862_routes_must_join_up_with_home():
    game, company = east_anglia("WNR", "2E 2E", "F3 E2", "F1 F3 E2 D1")
    assert "its home, E2" in refused(game, company, "2E F1 F3")
    assert "share a stop" in refused(game, company, "2E F1 F3", "2E E2 D1")


def test_london_needs_a_link_which_is_no_station():
    game, company = east_anglia("NGC", "2E", "B13", "B13 B15")
    assert "London link" in refused(game, company, "2E B13 B15")
    game, company = east_anglia("NGC", "2E", "B15", "B13 B15")
    assert "stations" in refused(game, company, "2E B13 B15")


def chains(*routes, rusting=()):
    paths = {index: tuple((hex, "c0") for hex in route) for index, route in enumerate(routes)}
    return [(chain.routes, sorted(end.spot[0] for end in chain.ends)) for chain in join(paths, set(rusting))]


def test_odd_shapes_of_freight():
    assert chains("AB", "CD", "CB") == [([0, 1, 2], ["A", "D"])]
    assert chains("AB", "BC", "CA") == [([0, 1, 2], ["A", "A"])]
    assert chains("AB", "BC", "BD", "DE") == [([0, 2, 3], ["A", "E"]), ([1], ["B", "C"])]
    assert chains("AB", "BC", "BD", rusting=[2]) == [([0, 2], ["A", "D"]), ([1], ["B", "C"])]
    with pytest.raises(IllegalMove, match="its own joints"):
        chains("AB", "BC", "CD", "DB")
    with pytest.raises(IllegalMove, match="single chain"):
        chains("AB", "CD", rusting=[0, 1])
    with pytest.raises(IllegalMove, match="with a permanent one"):
        chains("AB", "CD", rusting=[0])
