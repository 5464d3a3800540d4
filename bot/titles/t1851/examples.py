"""What `help` says about 1851's own moves."""

HELP = {
    "bid": None,
    "issue": (
        "From its second turn on, a company may end it by selling its own shares to the pool, or buying them back.",
        ("issue 2", "redeem 1"),
    ),
}
