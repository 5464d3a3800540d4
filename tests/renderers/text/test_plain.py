from renderers.text.document import Aside, Bullets, Heading, Orders, Paragraph, Table
from renderers.text.plain import plain

PLAYERS = Table(("Player", "Cash", "PRR"), (("Ann", "$1,200", "60%"), ("千代", "$5", "")))


def test_blocks_are_parted_by_blank_lines():
    document = [Heading("Next"), Paragraph("Pick."), Bullets(("a", "b"), True), Bullets(()), Orders(("pass",))]
    assert plain([*document, Aside("Credit")]) == "Next\n====\n\nPick.\n\n1. a\n2. b\n\n    pass\n\nCredit"


def test_a_narrow_table_lines_up_with_figures_on_the_right():
    assert plain([PLAYERS]).splitlines() == ["Player    Cash  PRR", "Ann     $1,200  60%", "千代        $5"]


def test_a_wide_table_becomes_a_line_for_each_row():
    assert plain([PLAYERS], width=15).splitlines() == ["Ann: Cash $1,200 · PRR 60%", "千代: Cash $5"]


def test_a_table_may_be_ragged_and_have_no_header():
    assert plain([Table((), (("a", "b"), ("c",))), Table((), ())]) == "a  b\nc"
