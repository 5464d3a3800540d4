"""1876-30 needs no words but the shared ones."""

from renderers.titles import Look


class Look1876Thirty(Look):
    blurb = "1830 in miniature: it is short, and the one to learn on."


LOOK = Look1876Thirty()
