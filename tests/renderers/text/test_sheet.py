import csv
import io

import pytest

from engine.game import Game
from renderers.text.sheet import sheet, sheet_csv, status
from tests.renderers.words import AUCTION, FLOATING_NYNH, PASSES, game_after, text


def test_the_sheet_has_every_holding():
    told = text(sheet(game_after(AUCTION, FLOATING_NYNH)))
    assert "Ann: cash $469; worth $800; certificates 4 of 20; shares NYNH 30%*; privates SV, MH." in told
    assert "NYNH at $67: Ann 30% (president), Bob 20%, Cy 10%, IPO 40%. Cash $670; no train" in told


def test_the_status_says_who_is_awaited_and_for_what():
    assert text(status(game_after(AUCTION, FLOATING_NYNH, PASSES))).startswith(
        "Operating round 1.1: Ann to act for NYNH (track)."
    )


def test_the_csv_has_money_as_numbers():
    ann = next(csv.DictReader(io.StringIO(sheet_csv(game_after(AUCTION, FLOATING_NYNH)))))
    assert (ann["Player"], ann["Cash"], ann["NYNH"], ann["Privates"]) == ("Ann", "469", "30%", "SV, MH")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@everyone", " =cmd|x", "\t=1", "＝1"])
def test_a_name_is_never_a_formula(name):
    rows = list(csv.reader(io.StringIO(sheet_csv(Game.new("1830", [name, 'Zoë, "Z"'])))))
    assert [rows[1][0], rows[2][0]] == [f"'{name}", 'Zoë, "Z"']


@pytest.mark.parametrize("title", ["1830", "1862"])
def test_the_companies_not_started_are_listed_once(title):
    assert text(sheet(game_after(title=title))).count("Not started") == 1
