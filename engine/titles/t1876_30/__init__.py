"""1876-30, by Peter Jacobi: the rules of 1830 on twelve hexes of Trinidad."""

from engine.game.track import Track
from engine.mechanics.seats import TitleWithSeatAuction
from engine.state import Company


class Track1876(Track):
    def check_block(self, company: Company, hex: str) -> None:
        """The private that brings a presidency does not keep that company from building on its own home."""
        private = self.game.privates.blocker(hex)
        at_home = any(home.startswith(f"{hex}:") for home in self.edition.charters[company.id].homes)
        if not (private and at_home and self.edition.privates[private.id].presidency == company.id):
            super().check_block(company, hex)


class Title1876(TitleWithSeatAuction):
    track = Track1876


TITLE = Title1876()
