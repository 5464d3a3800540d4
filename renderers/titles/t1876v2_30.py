from renderers.titles import Look


class Look1876v2By1830(Look):
    blurb = "The large Trinidad, played by the plain rules of 1830."


LOOK = Look1876v2By1830()
