"""What `help` says about 18AL's own move."""

HELP = {"coal": ("The company that owns the SNAR may put its coal marker on a mine that it reaches.", ("coal at H3",))}
