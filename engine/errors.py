class TurntableError(Exception):
    """A refusal. Its text is a sentence for whoever asked."""


class IllegalMove(TurntableError):
    """The rules forbid a move, for the `reason` given. `rule` names the parameter behind it, where titles differ."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason)
        self.rule = rule


class BadSetup(TurntableError):
    """A game cannot start with this title, option, house rule, box or table."""


def with_article(noun: str) -> str:
    """For the names of trains: "a 3-train", "an 8-train"."""
    return f"{'an' if noun.startswith(('8', '11', '18', 'A-', 'E-', 'F-', 'H-', 'R6')) else 'a'} {noun}"
