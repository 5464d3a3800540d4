from renderers.titles.t1876_30 import LookWithSeats


class Look1876By1835(LookWithSeats):
    blurb = "The small Trinidad by the rules of 1835: fixed pars, plus trains, and stations priced by distance."


LOOK = Look1876By1835()
