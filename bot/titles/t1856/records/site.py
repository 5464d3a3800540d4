"""When the site asks in 1856, and how it numbers the CGR's shares and a borrowed train."""

from collections import Counter

from bot.exchange.ledger import Certificates, Holder, Trains
from bot.exchange.record import Action
from bot.exchange.site import Site
from engine.choices import kind_of
from engine.events import Event, ShareBought, UnitChanged
from engine.game import Game
from engine.game.step import Step
from engine.mechanics.borrowing import TrainBorrowed
from engine.mechanics.loans import PayDebt
from engine.moves import BuyPrivate
from engine.powers import BuyPrivates
from engine.rounds.building import PlaceStations
from engine.rounds.operating import LastCall
from engine.rounds.running import PayDividend
from engine.rounds.stock import StockTurn
from engine.rounds.trains import BuyTrains
from engine.state import Company, Owner, Train
from engine.titles.t1856.building import CheckDestinations, LayTrack1856
from engine.titles.t1856.cgr import CGRFormed, RepayOrMerge
from engine.titles.t1856.loans import next_loan, offers_with
from engine.titles.t1856.parts import CGR
from engine.titles.t1856.trains import BorrowDiesel, is_fledgling

LATE_INTEREST = "late_interest"


class Certificates1856(Certificates):
    def numbering(self, company: Company) -> dict[int, int]:
        more = range(20, 30) if company.unit < 10 else ()
        return dict.fromkeys([*range(1, 9), *more], 1)

    def watch(self, event: Event) -> None:
        if isinstance(event, CGRFormed):
            self.deal_cgr(event)
        elif not isinstance(event, UnitChanged) and not self.stays(event):
            super().watch(event)

    def stays(self, event: Event) -> bool:
        """Whether it tells of a share that was only named, to pay for the other half of the president's."""
        if not isinstance(event, ShareBought):
            return False
        left = self.game.shares.on_sale(self.game.companies[event.company], event.source)
        return len(self.pile(event.company, event.source)) == left

    def deal_cgr(self, event: CGRFormed) -> None:
        """From the highest number down. The president then gives the first two back for that certificate."""
        self.sizes[CGR] = self.numbering(self.game.companies[CGR])
        self.piles[CGR] = {"ipo": list(self.sizes[CGR])}
        self.presidents[CGR] = event.president
        for player, count in event.shares.items():
            self.move(CGR, "ipo", player, count - 2 if player == event.president else count, latest=True)
        self.move(CGR, "ipo", "pool", event.pool, latest=True)
        self.piles[CGR].setdefault("pool", []).sort()

    def wanted(self, company: Company) -> Counter[tuple[Holder, int]]:
        found = super().wanted(company)
        found["reserved", 1] = 0  # the other half of the president's certificate
        return found


class Trains1856(Trains):
    """The site leaves a borrowed train in its pool, and sells it from there. To us it is a new one."""

    def __init__(self, game: Game) -> None:
        self.lent: list[str] = []
        self.resold = ""  # the one that the action in hand buys
        super().__init__(game)

    def next_id(self, name: str) -> str:
        return self.resold or super().next_id(name)

    def number(self, train: Train) -> None:
        super().number(train)
        self.resold = ""


class Site1856(Site):
    certificates_kind = Certificates1856
    trains_kind = Trains1856
    trains: Trains1856

    def watch(self, event: Event) -> None:
        super().watch(event)
        if isinstance(event, TrainBorrowed):
            self.trains.lent.append(self.trains.next_id(event.train))
            self.trains.number(self.game.companies[event.company].trains[-1])

    def asks(self, step: Step, waits: bool) -> bool:
        game = self.game
        match step:
            case StockTurn(player):
                return any(kind_of(choice) is not BuyPrivate for choice in step.choices(game, player))
            case LayTrack1856():
                return step.is_open(game)
            case PlaceStations(name):
                return self.could_place(step, game.companies[name])
            case BorrowDiesel(name):
                return is_fledgling(game, name) and not game.companies[name].trains
            case PayDividend(name):
                return bool(game.companies[name].last_run) and not is_fledgling(game, name)
            case BuyTrains():
                return super().asks(step, step.offers(game, step.actors(game)[0]))
            case LastCall(name):
                loan = next_loan(game, game.companies[name])
                return any(private.id == "GLSC" for private in game.privates.of(name)) or self.could_buy(loan)
            case RepayOrMerge():
                return True
        return super().asks(step, waits)

    def could_buy(self, more: int) -> bool:
        """A private, with so much more in the treasury."""
        game = self.game
        cash = game.companies[game.state.operating or ""].cash + more
        for name, private in game.state.privates.items():
            prices = BuyPrivates().prices(game, name)
            if isinstance(private.owner, int) and prices and prices[0] <= cash:
                return True
        return False

    def could_place(self, step: PlaceStations, company: Company) -> bool:
        """A loan counts as cash, and the WSRC as the whole price."""
        game, more = self.game, next_loan(self.game, company)
        has_wsrc = any(private.id == "WSRC" for private in game.privates.of(company.id))
        return offers_with(game, step, max(company.unplaced, default=0) if has_wsrc else more)

    def actor(self, step: Step) -> Owner:
        return step.actors(self.game)[0] if isinstance(step, PayDebt) else super().actor(step)

    def answer(self, step: Step) -> Action:
        action = super().answer(step)
        if isinstance(step, RepayOrMerge):
            action.type, action.corporation = "merge", step.company
        elif isinstance(step, PayDividend):
            action.type, action.kind = "dividend", "withhold"
        return action

    def go_by(self, step: Step) -> None:
        if isinstance(step, CheckDestinations):
            action = self.by(step.company, "destination_connection")
            action.corporations = [company.id for company in step.found(self.game)]
            self.owed.append(action)
        super().go_by(step)
