"""What `help` says about 1876v2's own moves."""

HELP = {
    "panic": ("Sell past the pool's limit, at prices that fall with each share.", ("panic sell 2 PST",)),
    "train": (
        "Buy a train from the bank, or from another company at an agreed price. A company that is short calls on its "
        "shareholders, but only if you say `with help`.",
        ("buy {train}", "buy {train} from {company} for {cost}", "buy 4½ with help"),
    ),
    "contribute": (
        "When a company calls for help, pay the call on each of your shares, or sell some first.",
        ("contribute", "sell 1 SFR, contribute", "sell all SFR"),
    ),
    "home": ("The STR chooses its homes on its first turn.", ("home at Debe and Basse Terre",)),
}
