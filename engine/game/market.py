"""Where price markers stand, and how they move."""

from collections.abc import Iterable

from engine.components import Effect
from engine.events import PriceMoved
from engine.game.policy import Policy
from engine.state import Company, Ending

At = tuple[int, int]  # row and column


class Market(Policy):
    """The rules of share prices. It is `game.market`."""

    def price(self, company: Company) -> int:
        return self.edition.cells[company.cell].price if company.cell else 0

    def zones(self, company: Company) -> frozenset[str]:
        return self.edition.cells[company.cell].zones if company.cell else frozenset()

    def has(self, company: Company, effect: Effect) -> bool:
        """Whether its marker is in a zone with this effect."""
        return company.cell is not None and effect in self.edition.effects[company.cell]

    def in_order(self, companies: Iterable[Company]) -> list[Company]:
        """The highest price first; then the furthest right, the highest row, and the top of the stack."""

        def rank(company: Company) -> tuple[int, int, int, int]:
            row, column = company.cell or (0, 0)
            return -self.price(company), -column, row, company.arrival

        return sorted(companies, key=rank)

    def par_cell(self, price: int) -> At:
        """Where a company that starts at this price goes."""
        starts = (at for at, cell in self.edition.cells.items() if any(zone.startswith("par") for zone in cell.zones))
        return next(at for at in starts if self.edition.cells[at].price == price)

    def place(self, company: Company, cell: At) -> None:
        """Put the marker under any that are there."""
        old = self.price(company) if company.cell else None
        self.state.arrivals += 1
        company.cell, company.arrival = cell, self.state.arrivals
        if old is not None:
            self.game.emit(PriceMoved(company.id, old, self.price(company)))
        if self.has(company, "ends"):
            self.reach_top(company)

    def reach_top(self, company: Company) -> None:
        if self.rules.top_of_market == "ends_at_once":
            self.game.end("stock_market")
        elif self.rules.top_of_market == "ends_after_turn":
            self.game.trigger_end(Ending("stock_market", "turn"))
        elif self.rules.top_of_market == "ends_after_round":
            self.game.trigger_end(Ending("stock_market", "round"))

    def after(self, cell: At, direction: str, times: int = 1) -> At:
        """Where a marker ends up after so many moves "up", "down", "left" or "right".

        On a hexagonal chart there are also "up left" and "down right".
        """
        for to_go in reversed(range(times)):
            row, column = cell
            if self.edition.box.market.has_rows:
                up, down = (row - 1, column), (row + 1, column)
                ways = {"up": [up], "down": [down], "right": [(row, column + 1), up], "left": [(row, column - 1), down]}
                ways |= {"up left": [(row - 1, column - 1)], "down right": [(row + 1, column + 1)]}
                tries = ways[direction]
            else:
                # On a zigzag the next cell across is the next but one in order of price.
                across = 1
                if self.edition.box.market.kind == "zigzag" and direction in ("left", "right"):
                    across = 2
                sign = 1 if direction in ("up", "right") else -1
                tries = [(row, column + sign * across), (row, column + sign)]
            tries = [other for other in tries if other in self.edition.cells and self.is_open(other)]
            if direction == "right" or (direction == "down" and not to_go):
                tries = [other for other in tries if not self._crosses_ledge(cell, other)]
            if tries:
                cell = tries[0]
        return cell

    def is_open(self, cell: At) -> bool:
        """Whether a marker may enter it now. If not, it is as good as a hole."""
        return True

    def _crosses_ledge(self, cell: At, to: At) -> bool:
        """A ledge turns a move right upwards, and holds against the last step of a fall."""
        return "ledge" in self.edition.effects[to] and "ledge" not in self.edition.effects[cell]

    def move(self, company: Company, direction: str, times: int = 1) -> None:
        assert company.cell
        cell = self.after(company.cell, direction, times)
        if cell != company.cell:
            self.place(company, cell)
            if self.has(company, "closes"):
                self.game.shares.close(company)

    def drops_for(self, count: int) -> int:
        """How far a sale of so many shares moves the marker down."""
        return {"none": 0, "per_block": 1, "per_share": count}[self.rules.price_drop_on_sale]

    def move_for_dividend(self, company: Company, dividend: int) -> None:
        if dividend:
            self.move(company, "right", self.rises_for(company, dividend))
        elif self.rules.price_falls_on_withhold == "yes" or company.pool:
            self.move(company, "left")

    def rises_for(self, company: Company, dividend: int) -> int:
        rule = self.rules.price_rise_on_dividend
        if rule == "always":
            return 1
        if rule == "above_price":
            return int(dividend > self.price(company))
        multiples = dividend // max(self.price(company), 1)
        most = 1 if rule == "at_least_price" else self.rules.most_price_rises
        return min(multiples, most)
