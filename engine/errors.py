class TurntableError(Exception):
    """A refusal. Its text is a sentence for whoever asked."""


class IllegalMove(TurntableError):
    """`rule` names the parameter behind the refusal, where titles differ on it."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason)
        self.rule = rule


class BadSetup(TurntableError):
    """A game cannot start with this title, option, house rule, box or table."""
