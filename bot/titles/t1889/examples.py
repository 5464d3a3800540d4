"""What `help` says about 1889's own moves."""

HELP = {
    "port": (
        "The player who owns the MF may lay the port once: at any time in a stock round, between two operating turns, "
        "or in the track step of a company of theirs.",
        ("port at G10", "lay 437 at G10 facing S-NW using MF"),
    ),
    "ohzu": (
        "The player who sells the ER to a company may upgrade Ohzu at once, for nothing.",
        ("accept, upgrade Ohzu to 205", "buy ER for 80, lay 14 at C4"),
    ),
}
