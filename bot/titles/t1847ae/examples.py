"""What `help` says about 1847AE's own moves."""

HELP = {
    "draft": ("Buy any one item at its price, or pass.", ("buy K", "take Rammelsbach", "buy the LFK")),
    "certificates": (
        "The IPO sells only its next certificate, whatever its size. In a sale, say which if there is a choice.",
        ("start HLB", "buy 20% NDB from pool", "sell 2 singles of N", "sell the 20% of N", "sell LFK"),
    ),
    "nationalise": (
        "With 70% of a company, your purchase may be another player's certificate, at half as much again as its value.",
        ("nationalise 1 HLB", "nationalise 20% NDB"),
    ),
    "investor": ("As a stock turn's purchase, close an investor for a reserved share.", ("exchange SCR",)),
    "quarry": (
        "K or H closes for a free extra tile on a mountain, and W for a station at half price. Each must be named.",
        ("lay 7 at E15 facing NE-E using H", "station at G15 using W"),
    ),
}
