"""What `help` says about 18Chesapeake's own moves."""

HELP = {
    "pair": (
        "The company that owns the C-P or the B&S may lay two tiles that join, for nothing. Give both in one order.",
        ("lay 9 at H2 facing NW-SE and 9 at I3 facing NW-SE using C-P", "use B&S: 8 at G5, 9 at F4"),
    ),
    "remove": (
        "With two players, buying the other's company from the pool first removes a share. If it is the last, you get "
        "nothing and pay nothing.",
        ("remove 1 PRR",),
    ),
}
