"""How the game is likely to go on: how long it has left, and when each train will be on sale and will rust."""

from functools import lru_cache
from math import ceil
from statistics import fmean

from bot.player.hints import hints_for
from engine.box.edition import Edition
from engine.components import Phase, TrainCard
from engine.game import Game
from engine.rounds.operating import OperatingRound
from engine.state import Company, Train

FURTHEST = 12  # operating rounds that are looked at
NEVER = 99
LONGEST_RUN = 9  # stops that even a diesel is counted on for
EARLY_PATIENCE, LATE_PATIENCE = 0.8, 0.95  # what money is worth a round later: early on, it would have bought shares


class Outlook:
    """It is taken once for a decision, so that all the moves are judged against the same future."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.due: dict[str, float] = {}  # by train: the rounds until the first is bought
        self.on_sale: list[TrainCard] = []  # by round from now
        self._sell_trains()
        self.rounds = min(FURTHEST, _rounds_left(game))  # after the one that is being played
        if flag := hints_for(game.setup.title).last_phase_flag:
            self.rounds = min(self.rounds, self.until(flag) + game.phase.operating_rounds + 1)
        self.stop_values = [stop_value(game.edition, self._phase_in(round)) for round in range(FURTHEST + 2)]
        certificates = fmean(game.shares.certificates(each) / game.shares.limit_for(each) for each in game.players)
        patience = EARLY_PATIENCE + (LATE_PATIENCE - EARLY_PATIENCE) * min(1, certificates) ** 2
        self.weights = [patience ** (round + 1) for round in range(FURTHEST + 2)]

    def _sell_trains(self) -> None:
        """The more companies there are, the faster the trains go; the dearer they are, the slower."""
        game, time = self.game, 0.0
        buyers = sum(1 if each.floated else 0.5 for each in game.companies.values() if not each.minor)
        pace = min(2.2, max(0.7, buyers / 5))
        starters = {phase.starts_on for phase in game.edition.box.phases}
        line = [card for card in game.edition.box.trains if not card.available_on or card.name in starters]
        for card in line:
            left, each = game.state.depot[card.name], (0.7 + card.price / 1000) / pace
            self.due[card.name] = 0 if game.depot.has_sold(card.name) else time + each
            time += NEVER if left is None else left * each
            while left != 0 and len(self.on_sale) < min(time - 0.5, FURTHEST + 2):
                self.on_sale.append(card)
        self.on_sale += line[-1:] * (FURTHEST + 2 - len(self.on_sale))

    def _phase_in(self, round: int) -> Phase:
        """Track takes a round to catch up with the phase."""
        phases = self.game.edition.box.phases
        later = phases[phases.index(self.game.phase) + 1 :]
        begun = [phase for phase in later if self.due.get(phase.starts_on, NEVER) + 1 <= round]
        return begun[-1] if begun else self.game.phase

    def until(self, flag: str) -> int:
        """The rounds until a phase with this flag."""
        if flag in self.game.phase.flags:
            return 0
        flagged = (phase for phase in self.game.edition.box.phases if flag in phase.flags)
        return min((ceil(self.due.get(phase.starts_on, NEVER)) for phase in flagged), default=NEVER)

    def until_permanent(self) -> int:
        """The rounds until trains are sold that never rust."""
        return next((round for round, card in enumerate(self.on_sale) if self.life_of(card) >= NEVER), NEVER)

    def life_of(self, card: TrainCard) -> int:
        """How many more runs such a train will make."""
        if card.obsolete_on:
            return round(self.due.get(card.obsolete_on, NEVER)) + 1
        return max(1, round(self.due.get(card.rusts_on, NEVER)))

    def life(self, train: Train) -> int:
        if train.obsolete:
            return 1
        return max(train.warranties, self.life_of(self.game.depot.card(train.name)))

    def runs_left(self, company: Company) -> int:
        for step in self.game.agenda:
            if isinstance(step, OperatingRound) and company.id in step.waiting:
                return self.rounds + 1
        return self.rounds

    def span(self, rounds: int) -> float:
        """What an income of one a round is worth now, if it lasts so long."""
        return sum(self.weights[: min(rounds, self.rounds)])


def _rounds_left(game: Game) -> int:
    round, ending, in_a_set = game.state.round, game.state.ending, game.phase.operating_rounds
    operating = round.kind == "OR"
    in_this_set = round.parts - round.part if operating else in_a_set
    if ending and ending.after == "set":
        return in_this_set
    if ending:
        return 0 if operating else 1
    paid_out = max(sum(company.revenue for company in game.companies.values()), game.edition.box.bank / 12)
    beyond = max(0, game.bank.cash / paid_out - in_this_set)
    return in_this_set + ceil(beyond / in_a_set) * in_a_set


@lru_cache(maxsize=256)
def stop_value(edition: Edition, phase: Phase) -> float:
    """What a stop on a fair route pays: something between the cities of the two newest colours."""
    means = []
    for colour in phase.tile_colours:
        stops = [stop for tile in edition.box.tiles if tile.colour == colour for stop in tile.stops]
        if cities := [edition.value(stop, phase.name) for stop in stops if stop.kind == "city"]:
            means.append(fmean(cities))
    return fmean(means[-2:] or [20])


@lru_cache(maxsize=1024)
def size_of(edition: Edition, train: str) -> float:
    """How many stops' worth a train earns."""
    reach = edition.trains[train][1].reach
    stops = LONGEST_RUN if reach.stops == "unlimited" else reach.stops
    if reach.hexes:
        stops = 1.5 + reach.hexes / 2
    if reach.pays:
        stops = reach.pays
    towns = 0.5 if reach.towns == "free" else reach.extra_towns / 4
    return (min(stops, LONGEST_RUN) + towns) * reach.multiplier
