"""Owning private companies. Their special powers are in powers.py."""

from engine.errors import IllegalMove
from engine.events import PrivateBought, PrivateClosed, PrivateLasts, PrivatePaid
from engine.game.policy import Policy
from engine.state import Owner, Private


class Privates(Policy):
    def of(self, owner: Owner) -> list[Private]:
        return [private for private in self.state.privates.values() if private.owner == owner]

    def unsold(self) -> list[str]:
        return [private.id for private in self.state.privates.values() if private.owner is None]

    def named(self, name: str) -> Private:
        if name not in self.state.privates:
            closed = name in self.edition.privates
            raise IllegalMove(f"{name} has closed." if closed else f"There is no private company {name}.")
        return self.state.privates[name]

    def with_power(self, name: str) -> Private:
        """The same, for using it."""
        private = self.named(name)
        if not self.rules.private_powers:
            raise IllegalMove(f"{name} has no power in this game.")
        return private

    def presidency(self, name: str) -> str:
        """The company whose president's certificate comes with it, if any."""
        return self.state.privates[name].presidency or self.edition.privates[name].presidency

    def income(self, name: str) -> int:
        card = self.edition.privates[name]
        for hex, income in card.income_once_built.items():
            if hex in self.state.tiles:
                return income
        return card.lasting_income if self.has_lasted(name) else card.income

    def has_lasted(self, name: str) -> bool:
        """Whether it is open although the time of the privates is over."""
        if not self.edition.privates[name].lasting_income:
            return False
        return self.edition.flag_has_come("privates_close", self.state.phase)

    def seller(self, name: str) -> int:
        """The player from whom it could be bought."""
        owner = self.named(name).owner
        card = self.edition.privates[name]
        if card.company_price is None and not card.traded_by_players:
            raise IllegalMove(f"{name} can never be sold on.")
        if not isinstance(owner, int):
            raise IllegalMove(f"{name} belongs to {owner}, and a company never sells a private.")
        return owner

    def blocker(self, hex: str) -> Private | None:
        """The private in a player's hands that bars building there."""
        for private in self.state.privates.values():
            if isinstance(private.owner, int) and hex in self.edition.privates[private.id].blocks:
                return private
        return None

    def buy(self, buyer: Owner, name: str, price: int) -> None:
        private = self.state.privates[name]
        seller = private.owner if isinstance(private.owner, int) else None
        self.game.pay(self.game.holder(buyer), self.game.bank if seller is None else self.game.players[seller], price)
        private.owner = buyer
        self.game.emit(PrivateBought(buyer, name, price, seller))

    def pay_income(self) -> None:
        for private in self.state.privates.values():
            if private.owner is not None:
                income = self.income(private.id)
                self.game.emit(PrivatePaid(private.id, private.owner, income))
                self.game.pay(self.game.bank, self.game.holder(private.owner), income)

    def close_all(self) -> None:
        for private in list(self.state.privates.values()):
            if isinstance(private.owner, int) and self.has_lasted(private.id):
                self.game.emit(PrivateLasts(private.id, self.income(private.id)))
            else:
                self.close(private.id)

    def close(self, name: str) -> None:
        del self.state.privates[name]
        self.game.emit(PrivateClosed(name))
