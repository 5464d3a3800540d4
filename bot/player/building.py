"""Track and stations. They are judged by the company's own run and network, which is quicker than a valuation."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.player.hints import Advice, hints_for
from bot.player.network import fading, lures, network_worth
from bot.player.outlook import Outlook
from bot.player.runs import best_run
from bot.player.trials import made, play_on
from engine.board.faces import End, Face, face_of
from engine.game import Game
from engine.moves import LayTile, PlaceStation
from engine.state import Company

Building = LayTile | PlaceStation

MOST_TRIED = 8  # by a search for the best run; the rest are only glanced at
MOST_ON_A_HEX = 2
NETWORK = 0.6  # what a better network counts for, beside revenue now
HOLDING = 0.3  # the part of a city's value that a station is worth for keeping the way open
LEAST_FOR_A_STATION = 8  # a round; there are few of them
TRAIN_MONEY = 3  # times as dear as other money


class Tried(NamedTuple):
    worth: float
    move: Building
    revenue: int
    cost: int


class Builder:
    def __init__(self, game: Game, seat: int, company: Company) -> None:
        self.game, self.seat, self.company = game, seat, company
        self.trains = [train.name for train in company.trains] or self._first_trains()
        self.gauge = game.routes.gauge(self.trains[0]) if self.trains else None
        self.run = best_run(game, company, self.trains)
        self.on_run = {hex for route in self.run.routes for hex, _ in route.path}
        self.network = network_worth(game, game.board, company.id, self.gauge)
        reach = game.board.reach(company.id, self.gauge)
        self.entered, self.reached = set(reach.entered), {hex for hex, _ in reach.stops}
        outlook = Outlook(game)
        self.span = 1 + outlook.span(5)  # rounds over which it pays
        self.cost_weight = 0.5 if outlook.rounds > 2 else 0.1

    def _first_trains(self) -> list[str]:
        """What a company with none is likely to buy."""
        game, hints = self.game, hints_for(self.game.setup.title)
        for card in game.depot.on_sale():
            for form in card.forms:
                if game.depot.hauls(form.name) and hints.can_use(game, self.company, form.name):
                    return [form.name] * (2 if self.company.cash > 3 * card.price else 1)
        return []

    def choose(self, moves: Sequence[Building], must: bool) -> Advice | None:
        """The best, unless none is worth its cost and none has to be made."""
        best = max(map(self._try, self._shortlist(moves)), key=lambda tried: tried.worth)
        if best.worth <= 0 and not must:
            return None
        return Advice(best.move, self._reason(best))

    def _shortlist(self, moves: Sequence[Building]) -> list[Building]:
        chosen, on_hex = [], Counter[str]()
        for move in sorted(moves, key=self._glance, reverse=True):
            on_hex[move.hex] += 1
            if on_hex[move.hex] <= MOST_ON_A_HEX:
                chosen.append(move)
        return chosen[:MOST_TRIED]

    def _glance(self, move: Building) -> float:
        """A rough worth, from the hex and its neighbours alone."""
        game, old = self.game, self.game.board.face(move.hex)
        if isinstance(move, PlaceStation):
            return self._city_value(move) + 5 * len(old.exits)
        face = face_of(game.edition.tiles[move.tile], move.rotation)
        dearer = self._value_of(face) - self._value_of(old)
        worth = 2.0 * dearer + 10 if move.hex in self.on_run and face.stops else dearer
        opened = self._opened(move.hex, old, face) & self._usable_ends(face)
        worth += fading((self._promise(move.hex, edge) for edge in opened), 0.5)
        return worth - self._burden(game.track.cost(move.hex, face)) / self.span

    def _value_of(self, face: Face) -> int:
        return max((self.game.edition.value(stop, self.game.state.phase) for stop in face.stops.values()), default=0)

    def _usable_ends(self, face: Face) -> set[End]:
        """Those of the track that the company's trains can run on."""
        return {end for piece in face.pieces if piece.carries(self.gauge) for end in (piece.a, piece.b)}

    def _opened(self, hex: str, old: Face, new: Face) -> set[int]:
        """The sides that the company could leave the hex by, and could not before."""
        if new.stops:
            return {edge for edge in new.exits - old.exits if (hex, edge) not in self.entered}
        ways_in = [edge for edge in new.exits if (hex, edge) in self.entered]
        before, after = ({far for edge in ways_in for _, far in face.leads.get(edge, ())} for face in (old, new))
        return {far for far in after - before if isinstance(far, int)} or set(new.exits - old.exits)

    def _promise(self, hex: str, edge: int) -> float:
        """What lies that way."""
        game = self.game
        if (side := game.edition.grid.across.get((hex, edge))) is None:
            return 0
        beyond = game.board.face(side[0])
        lure = next((lure for lure, goal in lures(game.edition, game.phase, side[0]) if goal not in self.reached), 0)
        if side[1] not in beyond.exits:
            return lure / 2 if beyond.exits else lure
        if side in self.entered:
            return 2
        return 10 + lure + self._value_of(beyond)

    def _city_value(self, move: PlaceStation) -> int:
        city = self.game.board.face(move.hex).stops.get(move.city)
        return self.game.edition.value(city, self.game.state.phase) if city else 0

    def _try(self, move: Building) -> Tried:
        after = made(self.game, self.seat, move)
        play_on(after, lambda game: game.step.interrupts)
        company = after.companies.get(self.company.id, self.company)
        revenue, cost = best_run(after, company, self.trains).revenue, self.company.cash - company.cash
        network = network_worth(after, after.board, company.id, self.gauge)
        income = revenue - self.run.revenue + NETWORK * (network - self.network)
        if isinstance(move, PlaceStation):
            income += self._holding(move) - LEAST_FOR_A_STATION
        return Tried(income * self.span - self._burden(cost), move, revenue, cost)

    def _holding(self, move: PlaceStation) -> float:
        """The last space in a city both keeps it open and shuts the others out."""
        worth = HOLDING * self._city_value(move)
        is_last = self.game.stations.free_slots((move.hex, move.city)) <= 1
        return worth if is_last and move.hex in self.on_run else worth / 2

    def _burden(self, cost: int) -> float:
        train = self.game.depot.cheapest() or 0
        if not self.company.trains and self.company.cash - cost < train:
            return cost * TRAIN_MONEY
        return cost * self.cost_weight

    def _reason(self, best: Tried) -> str:
        money, name = self.game.money, self.game.name(self.company.id)
        cost = f"for {money(best.cost)}" if best.cost > 0 else "at no cost"
        run = f"{name}'s best run" if self.company.trains else f"the run that {name} could make with new trains"
        if best.revenue > self.run.revenue:
            return f"It raises {run} from {money(self.run.revenue)} to {money(best.revenue)}, {cost}."
        aim = "builds toward better stops" if isinstance(best.move, LayTile) else "holds a city for later runs"
        if not best.revenue:
            return f"It {aim}, {cost}, though {name} has no route yet."
        return f"It {aim}, {cost}, and leaves {run} at {money(best.revenue)}."
