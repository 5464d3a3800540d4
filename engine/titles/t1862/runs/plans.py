"""What a train might do, known at first only by what it is paid. The track is settled when that proves worth it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.moves import Route
from engine.routes.budget import Budget
from engine.routes.lines import legs_of
from engine.titles.t1862.runs.atlas import Atlas, Way
from engine.titles.t1862.runs.ways import route_of


class Plan:
    """`touch` and `hexes` hold all that any way of carrying it out could visit."""

    __slots__ = ("ends", "hexes", "pay", "touch")
    pay: int
    touch: int
    hexes: int
    ends: int  # the stops at which no other freight may end

    @property
    def repeats(self) -> bool:
        """Whether a second train could gain anything by the same plan, by taking another way."""
        return False

    def reaches(self, stops: int) -> bool:
        """Like `touch`, but after a closer look where that can tell more."""
        return bool(self.touch & stops)

    def refine(self, taken: int) -> Iterator[tuple[list["Plan"], int]]:
        """Each way to make it more exact, with the stops that this takes as freight joints."""
        raise NotImplementedError


class Settled(Plan):
    __slots__ = ("train", "way")

    def __init__(self, train: str, way: Way, stops: int) -> None:
        self.train, self.way, self.touch, self.hexes = train, way, way[0] & stops, way[2]

    @property
    def route(self) -> Route:
        return route_of(self.train, self.way)


class Trip(Plan):
    """One train's routes that are paid alike."""

    __slots__ = ("train", "ways")

    def __init__(self, train: str, pay: int, ways: list[Way], stops: int) -> None:
        touch = hexes = 0
        for way in ways:
            touch |= way[0]
            hexes |= way[2]
        self.train, self.ways = train, ways
        self.pay, self.touch, self.hexes, self.ends = pay, touch & stops, hexes, 0

    @property
    def repeats(self) -> bool:
        return len(self.ways) > 1

    def refine(self, taken: int) -> Iterator[tuple[list[Plan], int]]:
        seen = set()
        for way in self.ways:
            if (key := (way[0] & self.touch, way[2])) not in seen:
                seen.add(key)
                yield [Settled(self.train, way, self.touch)], 0


def trips(atlas: Atlas, train: str, ways: list[Way]) -> list[Plan]:
    """An express's or a local's. One that visits more stops than it may score has a plan for each that it leaves."""
    alike: dict[int, list[Way]] = {}
    for way in ways:
        alike.setdefault(way[1], []).append(way)
    if pays := atlas.routes.reach_of(train).pays:
        visiting, alike = alike, {}
        for pay, same in visiting.items():
            start, first, second = same[0][5:]
            stops = [atlas.pay(start), *[span.to.pay for span in legs_of(first) + legs_of(second)]]
            for unpaid in combinations(stops, max(0, len(stops) - pays)):
                alike.setdefault(pay - sum(unpaid), []).extend(same)
    return [Trip(train, pay, same, atlas.stops) for pay, same in alike.items()]


def is_joined(home: int, plans: Sequence[Plan]) -> bool:
    apart = [plan.touch for plan in plans]
    while apart:
        left = []
        for touch in apart:
            if touch & home:
                home |= touch
            else:
                left.append(touch)
        if len(left) == len(apart):
            return False
        apart = left
    return True


def settle(home: int, plans: list[Plan], beat: int, budget: Budget) -> Iterator[tuple[int, list[Route]]]:
    """Ever better ways to carry the plans out as one network, each with more subsidised hexes than `beat`."""

    def choose(done: list[Settled], todo: list[Plan], taken: int) -> Iterator[tuple[int, list[Route]]]:
        nonlocal beat
        hexes = 0
        for plan in (everything := [*done, *todo]):
            hexes |= plan.hexes
        if hexes.bit_count() <= beat or not is_joined(home, everything):
            budget.spend(5)
        elif not todo:
            beat = hexes.bit_count()
            yield beat, [plan.route for plan in done]
        else:
            for parts, joints in todo[0].refine(taken):
                if isinstance(parts[0], Settled):
                    yield from choose([*done, parts[0]], todo[1:], taken)
                else:
                    yield from choose(done, parts[1:] + todo[1:] + parts[:1], taken | joints)
                if hexes.bit_count() <= beat:
                    return

    return choose([], sorted(plans, key=lambda plan: not plan.ends), sum(plan.ends for plan in plans))
