from renderers.text.document import Aside, Bullets, Heading, Orders, Paragraph, Table
from renderers.text.html import Picture, html


def test_a_name_stays_text_everywhere():
    name = '"><b>x</b>{{ 7 }}'
    narrow, wide = Table((name,), ((name,),)), Table((name,) * 9, ((name,) * 9,))
    document = [
        Heading(name),
        Aside(name),
        Paragraph(name),
        Bullets((name,)),
        narrow,
        wide,
        Orders((name,)),
        Aside(name),
    ]
    page = html(document, name, [Picture("cid:1", name)])
    assert "<b>" not in page
    assert page.count("&#34;&gt;&lt;b&gt;x&lt;/b&gt;{{ 7 }}") == 28


def test_pictures_come_between_the_text_and_the_small_print():
    page = html([Paragraph("one\ntwo"), Aside("Credit")], "Title", [Picture("cid:map", "The map")])
    assert page.index("one<br>two") < page.index('src="cid:map" alt="The map"') < page.index("Credit")


def test_a_table_too_wide_for_a_phone_becomes_cards():
    assert "<table" in html([Table(("Player", "Cash"), (("Ann", "$5"),))], "")
    page = html([Table(("Player", "Cash"), (("W" * 80, "$5", "more"),))], "")
    assert "<table" not in page and "Cash</span> $5" in page and "more" in page
