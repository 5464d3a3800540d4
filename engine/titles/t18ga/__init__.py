"""18GA, by Mark Derrick."""

from engine.events import Event, PrivateBought, TrainGiven
from engine.game import Game
from engine.powers import BuyPrivates, ExtraTileWithTrack, FreeStation
from engine.state import Train
from engine.title import Title


class Title18GA(Title):
    powers = (
        BuyPrivates(),
        ExtraTileWithTrack("MRC"),
        FreeStation("W&SR", hex="I9"),
    )

    def set_up(self, game: Game) -> None:
        game.stations.place_homes(game.companies["ACL"])  # so that nobody else ever runs through Jacksonville
        super().set_up(game)

    def react(self, game: Game, event: Event) -> None:
        if isinstance(event, PrivateBought) and event.private == "OSR" and isinstance(event.buyer, str):
            company = game.companies[event.buyer]
            if not game.depot.has_sold("4") and len(company.trains) < game.depot.limit(company):
                company.trains.append(Train("2", tradable=False))
                game.emit(TrainGiven(company.id, "2", "OSR"))


TITLE = Title18GA()
