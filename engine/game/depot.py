"""The supply of trains, the phases that they start, and the limit on owning them."""

from engine.components import TrainCard
from engine.errors import IllegalMove
from engine.events import PhaseBegan, TrainBought, TrainDiscarded, TrainExported, TrainsObsolete, TrainsRusted
from engine.game.policy import Policy
from engine.moves import BuyTrain
from engine.state import Company, Train


class Depot(Policy):
    """The rules of the supply of trains, of phases and of rust. It is `game.depot`."""

    def card(self, train: str) -> TrainCard:
        """The card that a train of this name or label is printed on."""
        if (name := train.rstrip("*")) not in self.edition.trains:
            raise IllegalMove(f"There is no {name}-train in this game.")
        return self.edition.trains[name][0]

    def on_sale(self) -> list[TrainCard]:
        """The new trains that the bank sells now: the next in order, and any released out of order."""
        left = [card for card in self.edition.box.trains if self.state.depot[card.name] != 0]
        following = next((card for card in left if not card.available_on), None)
        phase = self.state.phase
        return [card for card in left if card is following or self.edition.has_come(card.available_on, phase)]

    def has_sold(self, card: str) -> bool:
        """Whether the first of these trains has been bought, or the phase that it starts has come without it."""
        for phase in self.edition.box.phases:
            if phase.starts_on == card:
                return self.edition.has_come(phase.name, self.state.phase)
        if card not in self.edition.cards:
            return False
        if self.state.depot[card] is not None:
            return self.state.depot[card] != self.edition.cards[card].count
        owned = [train for company in self.game.companies.values() for train in company.trains]
        return any(self.card(train.name).name == card for train in owned + self.state.train_pool)

    def sells_one_a_turn(self) -> bool:
        rule = self.rules.bank_trains_per_turn
        if rule.startswith("one_until_"):
            return not self.has_sold(rule.removeprefix("one_until_"))
        return rule == "one"

    def trade_opens(self) -> str:
        """Where companies trade trains only from the second phase: what that is called, or "" once it has come."""
        return "the green phase" if self.game.phase.tile_colours == ("yellow",) else ""

    def cheapest(self) -> int | None:
        """The price of the bank's cheapest train, new or used, that would meet the duty to own one."""
        cards = self.on_sale() + [self.card(train.name) for train in self.state.train_pool]
        return min((card.price for card in cards if self.hauls(card.name)), default=None)

    def hauls(self, train: str) -> bool:
        """Whether it runs a route of its own."""
        return True

    def limit(self, company: Company) -> int:
        return self.game.phase.minor_train_limit if company.minor else self.game.phase.train_limit

    def counted(self, company: Company) -> list[Train]:
        """Its trains that count towards the limit."""
        return [train for train in company.trains if not (train.obsolete or self.card(train.name).outside_train_limit)]

    def over_limit(self, company: Company) -> bool:
        return len(company.trains) > self.limit(company) and len(self.counted(company)) > self.limit(company)

    def has_room(self, company: Company, train: str) -> bool:
        limit = self.limit(company)
        return len(company.trains) < limit or self.card(train).outside_train_limit or len(self.counted(company)) < limit

    def check_room(self, company: Company, train: str) -> None:
        if not self.has_room(company, train):
            raise IllegalMove(f"{self.game.name(company.id)} is at the train limit, which is {self.limit(company)}.")

    def stock_of(self, source: str) -> list[Train]:
        """The used trains that could be had from the pool or a company."""
        trains = self.state.train_pool if source == "pool" else self.game.company(source).trains
        return [train for train in trains if train.tradable and not train.obsolete]

    def buy(self, company: Company, move: BuyTrain, contribution: int = 0) -> None:
        """Pay for a train and take it. The company has the money by now."""
        game, card = self.game, self.card(move.train)
        if move.trade_in:
            self.discard(company, next(train for train in company.trains if train.name == move.trade_in))
        if move.source == "bank":
            left = self.state.depot[card.name]
            self.state.depot[card.name] = left and left - 1
            train = self.new_train(move)
        else:
            train = next(train for train in self.stock_of(move.source) if train.label == move.train)
            (self.state.train_pool if move.source == "pool" else game.companies[move.source].trains).remove(train)
        game.pay(company, game.companies.get(move.source, game.cashier), move.price)
        company.trains.append(train)
        game.emit(TrainBought(company.id, train.label, move.source, move.price, contribution, move.trade_in))
        for private in list(self.state.privates):
            if game.privates.presidency(private) == company.id and not self.edition.privates[private].stays_open:
                game.privates.close(private)
        if move.source == "bank":
            self.after_sale(card)

    def next_export(self) -> TrainCard | None:
        """The bank's next train, if it is one that leaves the game unsold when a set of operating rounds ends."""
        return next((card for card in self.on_sale()[:1] if card.exported), None)

    def export(self) -> None:
        """It starts its phase, and rusts others, as if it had been bought."""
        if card := self.next_export():
            left = self.state.depot[card.name]
            self.state.depot[card.name] = left and left - 1
            self.game.emit(TrainExported(card.name))
            self.after_sale(card)

    def new_train(self, move: BuyTrain) -> Train:
        return Train(move.train)

    def outlasts_rust(self, train: Train) -> bool:
        return False

    def check_discard(self, company: Company, train: str) -> None:
        """Whether it may choose this one, when it is over the limit."""
        if all(each.name != train for each in self.counted(company)):
            raise IllegalMove(f"{self.game.name(company.id)} has no {train}-train that counts towards the limit.")

    def discard(self, company: Company, train: Train) -> None:
        company.trains.remove(train)
        if not train.obsolete:
            self.state.train_pool.append(train)
        self.game.emit(TrainDiscarded(company.id, train.name))

    def scrap(self, company: Company, trains: list[Train]) -> None:
        if trains:
            company.trains[:] = [train for train in company.trains if train not in trains]
            self.game.emit(TrainsRusted(company.id, tuple(train.name for train in trains)))

    def after_sale(self, card: TrainCard) -> None:
        """A train rusts others whether or not it starts a phase. After the first, it finds none left to rust."""
        phase = next((phase for phase in self.edition.box.phases if phase.starts_on == card.name), None)
        if self.has_sold(card.name):
            phase = None
        if phase:
            self.state.phase = phase.name
            self.game.board.close(self.edition.closed_stops(phase.name))
            self.game.emit(PhaseBegan(phase.name))
        for old in self.edition.box.trains:
            if card.name in (old.rusts_on, old.obsolete_on):
                self._retire(old, last_run=card.name == old.obsolete_on)
        if phase and "privates_close" in phase.flags:
            self.game.privates.close_all()

    def _retire(self, card: TrainCard, last_run: bool) -> None:
        self.state.depot[card.name] = 0
        self.state.train_pool[:] = [train for train in self.state.train_pool if self.card(train.name) is not card]
        for company in self.game.companies.values():
            old = [train for train in company.trains if self.card(train.name) is card]
            if not last_run:
                self.scrap(company, [train for train in old if not self.outlasts_rust(train)])
            elif in_service := [train for train in old if not train.obsolete]:
                for train in in_service:
                    train.obsolete = True
                self.game.emit(TrainsObsolete(company.id, tuple(train.name for train in in_service)))
