"""What `help` says about 1899's own moves."""

HELP = {
    "ferry": (
        "The company that owns the YSC may lay the ferry, and then place a free station in Port Arthur.",
        ("lay ferry", "lay ferry, station at Port Arthur"),
    ),
    "van": (
        "Half the values of one route's two ends go to the treasury. `run` takes the highest revenue first.",
        ("run best for mail", "run for 100 with mail 35"),
    ),
}
