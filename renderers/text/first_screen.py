"""How much of a notice a phone shows before it is scrolled, counted in lines of text."""

from math import ceil

from renderers.text.document import Advised, Block, Bullets, Document, Figure, Moves, Orders, Paragraph, Table

LETTERS = 42  # to a line, at 390 pixels
LINE = 21.5  # pixels
GAP = 0.5  # between blocks
ROOM = 22  # for all that comes before the first move to tap
PICTURE = 14  # of that room, a picture that is there to be glanced at takes at least this much
ADVICE = 5  # a run, and the table of its dividends
SQUEEZE = 6  # what a decision may overrun before its picture gives way. It is kept for a reminder's opening.


def picture_height(decision: Document) -> int:
    """In pixels. The picture takes whatever room a short decision leaves."""
    return round(LINE * max(PICTURE, ROOM + 2 - height(decision)))


def height(document: Document) -> float:
    return sum(_lines(block) + GAP for block in document)


def _lines(block: Block) -> float:
    match block:
        case Bullets(texts) | Orders(texts):
            return sum(ceil(len(text) / (LETTERS - 3)) for text in texts)
        case Table(_, rows):
            return 1.2 * (1 + len(rows))
        case Moves(suggestions):
            return 3 * len(suggestions)
        case Figure():
            return PICTURE
        case Advised():
            return ADVICE
    return ceil(len(block.text) / LETTERS)


def question(prompt: Document) -> tuple[Document, Document]:
    """The plain paragraphs that open a prompt, and the lists and all else that follow them."""
    end = 0
    while end < len(prompt) and isinstance(prompt[end], Paragraph) and not _leads_in(prompt[end]):
        end += 1
    asked, rest = prompt[:end], prompt[end:]
    if not asked and rest and isinstance(lead := rest[0], Paragraph) and ". " in lead.text:
        said, _, last = lead.text.rpartition(". ")  # only its last sentence belongs to the list
        return [Paragraph(f"{said}.")], [Paragraph(last), *rest[1:]]
    return asked, rest


def fitting(document: Document, room: float) -> tuple[Document, Document]:
    """As much as fits, and the rest. A list stays with the words that lead in to it."""
    for end in range(len(document), 0, -1):
        if height(document[:end]) <= room and not _leads_in(document[end - 1]):
            return document[:end], document[end:]
    return [], document


def _leads_in(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.text.endswith(":")
