"""A company's turn: one or two lays, perhaps under contract; dividends and trains under a director or a manager."""

from collections.abc import Iterator

from engine.board.faces import face_of
from engine.board.reach import Reach
from engine.choices import Choice
from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.game.step import CompanyTask
from engine.moves import BuyTrain, LayTile, Move
from engine.rounds.building import LayTrack
from engine.rounds.running import PayDividend
from engine.rounds.trains import BuyTrains
from engine.state import Company
from engine.titles.t1853 import port
from engine.titles.t1853.building import leads_to, second_lines
from engine.titles.t1853.parts import figures, own
from engine.titles.t1853.port import BuilderHired, BuilderPaid, DismissBuilder, HireBuilder


class BuyOnCredit(Move):
    train: str
    source: str
    price: int


class DebtChanged(Event):
    company: str
    change: int  # below zero for a repayment
    debt: int


class BeginTrack(CompanyTask):
    """A hired builder serves the first of its hirers for which it can build."""

    def run(self, game: Game) -> None:
        steps = (LayTrack1853(self.company, hirer=name) for name in game.companies)
        hired = (step for step in steps if own(game).builders.get(step.hirer) == self.company)
        game.push(next((step for step in hired if step.can_serve(game)), LayTrack1853(self.company)))


class LayTrack1853(LayTrack):
    takes = (LayTile, HireBuilder, DismissBuilder)

    hirer: str = ""  # for which the next tile must be laid
    hired: bool = False  # it has named or dismissed its own builder in this turn

    def yellow_lays(self, game: Game) -> int:
        return min(figures(game).yellow_lays[self.company], len(game.board.stations_of(self.company)))

    def can_serve(self, game: Game) -> bool:
        return any(self.allows(game, 0, lay) for lay in game.track.candidates(game.companies[self.company]))

    def duty(self, game: Game, player: int) -> str | None:
        if not self.hirer:
            return None
        city = game.edition.grid.hexes[figures(game).hiring[self.hirer]].name
        return f"{self.hirer} has hired {self.company}, whose first tile must shorten its way to {city}."

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from super().candidates(game, player)
        if self.company in figures(game).hiring:
            yield from (*map(HireBuilder, game.companies), DismissBuilder())

    def check(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, LayTile):
            self.check_hiring(game, move)
        elif self.hirer:
            game.track.check_connection(game.companies[self.company], move.hex, game.track.check_fit(move))
            if not port.is_contract_lay(game, self.company, game.companies[self.hirer], move):
                raise IllegalMove(f"{self.duty(game, player)} It must be one that {self.hirer} can pay for.")
        elif not game.board.stations_of(self.company):
            raise IllegalMove(f"{self.company} can lay no track until a line has reached its home.")
        else:
            super().check(game, player, move)
            face = face_of(game.edition.tiles[move.tile], move.rotation)
            if self.laid and not any(leads_to(reach, gauge, move.hex, face) for gauge, reach in self.lines_left(game)):
                raise IllegalMove("The second tile needs a line from another base, sharing no track with the first's.")

    def lines_left(self, game: Game) -> list[tuple[str, Reach]]:
        return game.remember("second lines", lambda: second_lines(game.board, self.company, self.laid[-1]))

    def check_hiring(self, game: Game, move: Move) -> None:
        port.check_hirer(game, self.company)
        if self.hired:
            raise IllegalMove(f"{self.company} has settled its builder for this turn.")
        if isinstance(move, HireBuilder):
            port.check_builder(game, self.company, game.company(move.company))
        elif self.company not in own(game).builders:
            raise IllegalMove(f"{self.company} has no builder.")

    def apply(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, LayTile):
            self.hired = True
            builder = move.company if isinstance(move, HireBuilder) else None
            own(game).builders.pop(self.company, None)
            own(game).builders |= {self.company: builder} if builder else {}
            game.emit(BuilderHired(self.company, builder, figures(game).hiring[self.company]))
        elif self.hirer:
            self.build_for(game, game.companies[self.hirer], move)
        else:
            super().apply(game, player, move)

    def build_for(self, game: Game, hirer: Company, move: LayTile) -> None:
        builder, fee = game.companies[self.company], figures(game).builder_fee
        terrain = game.track.cost(move.hex, game.track.check_fit(move))
        self.hirer = ""
        self.laid.append(move.hex)
        game.pay(hirer, game.cashier, terrain)
        game.pay(hirer, builder, fee)
        game.track.lay(builder, move, free=True)
        game.emit(BuilderPaid(hirer.id, builder.id, terrain, fee))


def check_directed(game: Game, company: Company, what: str) -> None:
    if company.president is None:
        raise IllegalMove(f"{company.id} has a manager and no director, so it may not {what}.")


def check_solvent(game: Game, company: Company, what: str) -> None:
    if debt := own(game).debts.get(company.id):
        raise IllegalMove(f"{company.id} owes {game.money(debt)}, and may not {what} until that is cleared.")


class PayDividend1853(PayDividend):
    def barred(self, game: Game) -> str:
        if game.companies[self.company].president is None:
            return "it has a manager and no director"
        debt = own(game).debts.get(self.company)
        return f"it owes {game.money(debt)}" if debt else ""


class BuyTrains1853(BuyTrains):
    takes = (BuyTrain, BuyOnCredit)

    def candidates(self, game: Game, player: int) -> Iterator[Choice]:
        yield from super().candidates(game, player)
        offers = self.bank_offers(game, game.companies[self.company])
        yield from (BuyOnCredit(offer.train, offer.source, offer.price) for offer in offers)

    def check(self, game: Game, player: int, move: Move) -> None:
        if not isinstance(move, BuyOnCredit):
            return super().check(game, player, move)
        company, purchase = game.companies[self.company], BuyTrain(move.train, move.source, move.price)
        if company.president is not None or company.trains or move.source not in ("bank", "pool"):
            raise IllegalMove("Only a managed company with no train may buy on credit, and only from the bank.")
        check_solvent(game, company, "buy on credit")
        self.check_bank(game, purchase)
        self.check_price(game, purchase)
        if move.price <= company.cash:
            raise IllegalMove(f"{company.id} has {game.money(company.cash)}, and needs no credit for that.")

    def check_seller(self, game: Game, player: int, move: BuyTrain) -> None:
        super().check_seller(game, player, move)
        for name in (self.company, move.source):
            check_directed(game, game.companies[name], "trade trains with other companies")
        check_solvent(game, game.companies[move.source], "sell a train")

    def check_forced(self, game: Game, move: BuyTrain) -> None:
        """No purchase is forced, but a director may choose to help."""
        company = game.companies[self.company]
        check_directed(game, company, "have a player's cash")
        if company.trains or move.source not in ("bank", "pool"):
            raise IllegalMove("A director may add cash only when the company has no train, and buys from the bank.")

    def apply(self, game: Game, player: int, move: BuyTrain | BuyOnCredit) -> None:
        company = game.companies[self.company]
        lack = max(0, move.price - company.cash)
        game.pay(game.cashier, company, lack)
        if isinstance(move, BuyTrain):
            game.pay(game.players[player], game.bank, lack)  # cash goes to the bank; the company gets credits
            self.buy(game, move, lack)
        else:
            self.buy(game, BuyTrain(move.train, move.source, move.price))
            own(game).debts[company.id] = lack
            game.emit(DebtChanged(company.id, lack, lack))


def repay_debts(game: Game) -> None:
    """Every receipt goes to the debt first."""
    debts = own(game).debts
    for name in list(debts):
        if name in debts and (paid := min(debts[name], game.companies[name].cash)):
            game.pay(game.companies[name], game.cashier, paid)
            debts[name] = left = debts[name] - paid
            if not left:
                del debts[name]
            game.emit(DebtChanged(name, -paid, left))
