from renderers.text.bbcode import bbcode
from renderers.text.document import Aside, Link, Paragraph, with_last
from renderers.text.html import html
from renderers.text.markdown import markdown
from renderers.text.plain import plain

URL = "https://example.org/my_games/game/1-ab"


def test_a_link_keeps_its_address_whole_in_every_markup():
    document = with_last([Paragraph("Your turn."), Aside("Small print")], [Link("The board", URL)])
    assert plain(document) == f"Your turn.\n\nThe board: {URL}\n\nSmall print"
    assert f"[The board](<{URL}>)" in markdown(document)
    assert f"[url={URL}]The board[/url]" in bbcode(document)
    assert f'href="{URL}"' in html(document, "Turn")
