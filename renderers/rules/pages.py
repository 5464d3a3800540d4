"""The answer to `rules`, whatever follows it."""

from collections.abc import Sequence

from engine.box import catalogue
from engine.differences.printed import Question, difference_list, listed_title
from engine.differences.rulebook import Rulebook, all_titles
from engine.errors import TurntableError
from engine.game import Game
from renderers.rules.answers import told
from renderers.rules.comparison import by_section, differences, side_by_side, verdict
from renderers.rules.phases import phases
from renderers.rules.query import label, no_rule_about, read_query, stems
from renderers.text.document import Aside, Bullets, Document, Heading, Orders, Paragraph
from renderers.text.reports import assumptions, variations
from renderers.text.wording import capital, listed

THIS_GAME = "this game"


def answer(words: str, game: Game | None = None) -> Document:
    """Return a document on the titles and topics that the `words` name.

    In a `game`, no title means this game, and one title means how this game differs from that.
    """
    query = read_query(words)
    books = [Rulebook.of(title) for title in query.titles]
    if game and (not books or (len(books) == 1 and not query.parts)):
        books.insert(0, this_game(game))
    if query.parts:
        if not books:
            raise TurntableError(f'Of which title? For example: "rules {query.parts[0]} 1830".')
        document = [block for book in books for part in query.parts for block in _part(part, book, game)]
    elif query.questions:
        books = books or [Rulebook.of(title) for title in all_titles()]
        document = topic(query.questions, books)
    elif query.stray:
        document = _mentions(query.stray, books or [Rulebook.of(title) for title in all_titles()])
    elif not books:
        return _overview()
    elif len(books) == 1:
        document = _page(books[0], game)
    elif game and books[1].title == books[0].title and not _differ(books):
        document = [Paragraph(f"This game is {books[1].title}, and answers every question as that does.")]
        return document + answer("", game)
    else:
        document = differences(books) + _specials(books) + _cautions(books)
    return [*document, credit()]


def this_game(game: Game) -> Rulebook:
    return Rulebook(THIS_GAME, game.setup.title, game.edition)


def credit() -> Aside:
    return Aside(difference_list().credit)


def topic(questions: Sequence[Question], books: Sequence[Rulebook]) -> Document:
    return [block for question in questions for block in side_by_side(question, books)] + _cautions(books)


def _mentions(words: str, books: Sequence[Rulebook]) -> Document:
    """The special rules that speak of it."""
    wanted = stems(words)
    found = tuple(f"{capital(b.name)}: {rule}" for b in books for rule in b.special_rules() if wanted & stems(rule))
    if not found:
        raise no_rule_about(words)
    return [Bullets(found)]


def _differ(books: Sequence[Rulebook]) -> bool:
    return any(verdict(question, books) == "differs" for question in difference_list().questions)


def _overview() -> Document:
    playable = catalogue.names()
    others = (title for title in all_titles() if title not in playable)
    return [
        Heading("Looking up rules"),
        Paragraph(f"I moderate {listed(playable)}. I also know the rules of {listed(others)}. Ask, for example:"),
        Orders(("rules 1862", "rules 1862 18EU", "rules 1830 1856 selling", "rules phases 1837", "what is rust")),
        credit(),
    ]


def _page(book: Rulebook, game: Game | None) -> Document:
    name = f"{THIS_GAME} of {book.title}" if book.name == THIS_GAME else book.title
    document: Document = [Heading(f"The rules of {name}"), Paragraph(_about(book))]
    if game and book.name == THIS_GAME:
        document += variations(game)
    for section, questions in by_section(difference_list().questions):
        lines = (f"{label(question)}: {told(question, book.answer(question.key))}" for question in questions)
        document += [Heading(section), Bullets(tuple(lines))]
    document += phases(book) + _specials([book])
    if book.edition:
        if book.edition.box.options and book.name != THIS_GAME:
            document += _part("options", book, game)
        if book.edition.box.assumed:
            document += _part("assumed", book, game)
    return document


def _about(book: Rulebook) -> str:
    listing, box = listed_title(book.title), book.edition and book.edition.box
    parts = [f"{box.full_title}, by {box.designer}."] if box else []
    parts += [f"{listing.region}.", listing.note] if listing else ["The Rules Difference List does not cover it."]
    if box:
        if box.reconstruction:
            parts.append("It is a reconstruction: what was assumed is at the end.")
        parts.append("These are the rules that I play by; where the printed rule differs, it is given too.")
    else:
        parts.append("I cannot moderate it; these are its printed rules.")
    return " ".join(filter(None, parts))


def _part(part: str, book: Rulebook, game: Game | None) -> Document:
    box = book.edition and book.edition.box
    if part == "phases":
        return phases(book)
    if part == "special":
        return _specials([book]) or [Paragraph(f"The list records no special rule for {book.name}.")]
    if not box:
        return [Paragraph(f"I cannot moderate {book.name}, so I have only the list's answers for it.")]
    if part == "assumed":
        in_play = game.setup.options if game and book.name == THIS_GAME else None
        return [Heading(f"Assumed for {book.name}"), *(assumptions(box, in_play) or [Paragraph("Nothing.")])]
    if game and book.name == THIS_GAME:
        return [Heading("The options and house rules of this game"), *variations(game)]
    options = tuple(f"{option.id}: {option.effect}" for option in box.options)
    return [Heading(f"The options of {book.name}"), Bullets(options) if options else Paragraph("It has none.")]


def _specials(books: Sequence[Rulebook]) -> Document:
    """Leaving out those that all the titles have."""
    shared = set.intersection(*(set(book.special_rules()) for book in books)) if books[1:] else set()
    document: Document = []
    for book in books:
        if rules := tuple(rule for rule in book.special_rules() if rule not in shared):
            document += [Heading(f"Special to {book.name}"), Bullets(rules)]
    return document


def _cautions(books: Sequence[Rulebook]) -> Document:
    names = list(dict.fromkeys(book.title for book in books if book.edition and book.edition.box.reconstruction))
    are = "are reconstructions" if names[1:] else "is a reconstruction"
    return [Aside(f'{listed(names)} {are}: "rules {names[0]} assumed" lists what was assumed.')] if names else []
