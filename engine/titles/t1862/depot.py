"""Train limits by type, and warranties."""

from engine.errors import IllegalMove
from engine.game import Game
from engine.game.depot import Depot
from engine.moves import BuyTrain
from engine.state import Company, Train
from engine.titles.t1862.events import WarrantiesWorn


def kind_of(game: Game, train: str) -> str:
    """Freight, express or local."""
    return game.edition.trains[train.rstrip("*")][1].kind


def limit_is_per_kind(game: Game) -> bool:
    return "limit_per_kind" in game.phase.flags


def used_price(game: Game, train: str) -> int:
    """What a company pays another: face value for a train of the present phase, otherwise half."""
    card = game.depot.card(train)
    return card.price if card.name == game.state.phase else card.price // 2


def wear_warranties(game: Game, company: Company) -> None:
    """Each train loses one. That is the end of a rusted train which has no other."""
    worn = [train for train in company.trains if train.warranties]
    for train in worn:
        train.warranties -= 1
    if worn:
        game.emit(WarrantiesWorn(company.id, tuple(train.label for train in worn)))
    bare = (train for train in worn if not train.warranties)
    rusts_on = ((train, game.depot.card(train.name).rusts_on) for train in bare)
    game.depot.scrap(company, [train for train, card in rusts_on if card and game.depot.has_sold(card)])


class Depot1862(Depot):
    def new_train(self, move: BuyTrain) -> Train:
        _, form = self.edition.trains[move.train]
        return Train(move.train, form.free_warranties + move.warranties)

    def outlasts_rust(self, train: Train) -> bool:
        return train.warranties > 0

    def over_limit(self, company: Company) -> bool:
        """The limit only restricts buying."""
        return False

    def has_room(self, company: Company, train: str) -> bool:
        kinds = [kind_of(self.game, owned.name) for owned in company.trains]
        counted = kinds.count(kind_of(self.game, train)) if limit_is_per_kind(self.game) else len(kinds)
        return counted < self.limit(company)

    def check_room(self, company: Company, train: str) -> None:
        self.card(train)  # refuses a train that the game lacks
        if not self.has_room(company, train):
            what = f"{kind_of(self.game, train)} trains" if limit_is_per_kind(self.game) else "trains in all"
            raise IllegalMove(f"{company.id} is at the train limit, which is {self.limit(company)} {what}.")
