"""18GA needs no words but the shared ones."""

from renderers.titles import Look


class Look18GA(Look):
    blurb = "A short game in Georgia, a little sharper than 18AL."


LOOK = Look18GA()
