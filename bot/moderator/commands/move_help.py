"""What `help` says about each kind of move that the titles share."""

MOVES: dict[str, tuple[str, tuple[str, ...]]] = {
    "pass": (
        "`pass` declines in an auction, ends a stock turn, and skips one step of a company's turn. `done` ends the "
        "company's whole turn. `wait` at the end of a message keeps the turn open.",
        ("pass", "done", "buy 1 PRR, wait"),
    ),
    "bid": ("Bid on a lot. Name it unless only one is up.", ("bid 165 on CA", "bid 15")),
    "par": ("Start a company: set its price, and buy the president's certificate.", ("par B&O at 100",)),
    "buy": (
        "Buy a share, a private or a train. Say where a share comes from if there is more than one source.",
        ("buy 1 NYC from pool", "buy SV", "buy CA for 320", "buy 3T"),
    ),
    "sell": ("Sell shares to the pool, by number or by percent.", ("sell 2 PRR", "sell 20% of PRR, then buy NYC")),
    "exchange": ("Give up a private for a share. It may be out of turn.", ("exchange MH for NYC from ipo",)),
    "lay": (
        "Lay or upgrade a tile. Say which sides the track leaves by, or which neighbours it joins. If several ways "
        "fit, I send them as a numbered picture. `tiles E19` shows what fits a hex.",
        ("lay 57 at E19 facing NE-SW", "57/E19/NE", "upgrade Albany to 15", "connect F18 to E19 and G17"),
    ),
    "station": ("Place a station in a city that the company's track reaches.", ("station at H10", "token Pittsburgh")),
    "run": (
        "`run` finds and runs the best routes. You can also give the stops, or what the run should earn.",
        ("run", "run for 180", "2T: Baltimore-Washington", "same run as last time", "no run"),
    ),
    "dividend": ("Pay the revenue out, or keep it. I never choose for you.", ("pay", "withhold", "half")),
    "train": (
        "Buy a train from the bank, or from another company at an agreed price. The president's own cash is used "
        "only if you say so.",
        ("buy 3T", "buy 3T from PRR for 1", "buy 4T with my cash", "trade in my 4 for a diesel", "discard 2T"),
    ),
    "offer": (
        "An order that takes something from another player becomes an offer, which they answer.",
        ("accept", "decline, 200 would do", "withdraw"),
    ),
}
