class TurntableError(Exception):
    """A refusal. Its text is a sentence for whoever asked."""


class IllegalMove(TurntableError):
    """The rules forbid a move, for the `reason` given. `rule` names the parameter behind it, where titles differ."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason)
        self.rule = rule


class BadSetup(TurntableError):
    """A game cannot start with this title, option, house rule, box or table."""
