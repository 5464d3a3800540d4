"""The body of a `next:` order: moves, some of which may depend on conditions."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot import orders
from bot.moderator.letter import Refusal
from bot.moderator.standing.conditions import Condition, read_condition
from bot.moderator.standing.happenings import Deed, Happening, read_deed
from bot.orders.reading.orders import written
from engine.game import Game
from renderers.text.wording import train

MOST_CONDITIONS = 12
_IF = re.compile(r"(?:^|[,;.]? (?:and |then )?)if ", re.IGNORECASE)
_ELSE = re.compile(r"[,;.]? (?:or else|else|otherwise|if not)\b[,:]? ?", re.IGNORECASE)
_JOINT = re.compile(r",? (and|or) (?:if )?", re.IGNORECASE)
_IT = re.compile(r"^(?:it |(?=(?:is|costs|has) ))", re.IGNORECASE)  # if NYC is in the pool and costs 70
_IT_FIRST = re.compile(r"^(?:it is|it'?s|one is) ", re.IGNORECASE)
_THAT_ONE = re.compile(r"\b(buy|sell) (?:one|it|1|a share|one share)(?=$|[,;.]| (?:and|then)\b)", re.IGNORECASE)


class Branch(Struct, frozen=True):
    moves: str
    conditions: tuple[Condition, ...] = ()
    either: bool = False  # one of the conditions is enough
    deeds: tuple[Deed, ...] = ()  # further conditions, on what others have done

    @property
    def is_conditional(self) -> bool:
        return bool(self.conditions or self.deeds)

    def applies(self, game: Game, happened: Collection[Happening] = ()) -> bool:
        holds = [condition.holds(game) for condition in self.conditions]
        holds += ((deed.happening in happened) != deed.negated for deed in self.deeds)
        return any(holds) if self.either else all(holds)

    def text(self, game: Game) -> str:
        tests = [deed.text(game) for deed in self.deeds] + [condition.text(game) for condition in self.conditions]
        asked = (" or " if self.either else " and ").join(tests)
        return f"if {asked} then {self.moves}" if asked else self.moves


class Plan(Struct, frozen=True):
    first: str = ""  # played in any case, before the conditions are looked at
    branches: tuple[Branch, ...] = ()  # the first that applies is played

    def text(self, game: Game) -> str:
        return ", ".join(filter(None, [self.first, ", else ".join(branch.text(game) for branch in self.branches)]))

    def chosen(self, game: Game, player: int, happened: Collection[Happening] = ()) -> str:
        """The moves to play now, which are none if they all hang on conditions that do not hold."""
        if self.first and self.branches:
            game = orders.play(game, player, self.first, typed=False, advice=False).game
        moves = next((branch.moves for branch in self.branches if branch.applies(game, happened)), "")
        return ", ".join(filter(None, [self.first, moves]))

    @property
    def happenings(self) -> list[Happening]:
        return list(dict.fromkeys(deed.happening for branch in self.branches for deed in branch.deeds))

    @property
    def parts(self) -> list[str]:
        return [part for part in (self.first, *(branch.moves for branch in self.branches)) if part]


def read_plan(game: Game, player: int, lines: list[str]) -> Plan:
    """Raises Refusal, ours or that of the move language."""
    text = re.sub(r"(?i)(\bthen|\belse|\botherwise|[,;:]),(?= )", r"\1", ", ".join(line.rstrip(".!") for line in lines))
    if not (split := _IF.search(text)) or all(orders.kind_of(line, game) == "orders" for line in lines):
        return Plan(_checked(game, "\n".join(lines)))
    first, conditional = text[: split.start()], text[split.end() :]
    if _IT_FIRST.match(conditional) and (company := _last_company(game, first)):  # buy NYC if it is in the pool
        conditional = _IT_FIRST.sub(f"{company} is ", conditional)
    clauses = _ELSE.split(f"if {conditional}")
    if len(re.findall(r"(?i)\b(?:if|and|or)\b", text)) > 4 * MOST_CONDITIONS or len(clauses) > MOST_CONDITIONS:
        raise Refusal(f"One order may have {MOST_CONDITIONS} conditions, so nothing was kept.")
    branches = [_branch(game, player, clause) for clause in clauses]
    if not branches[0].moves and len(orders.read(game, first).orders) == 1:  # buy NYC if NYC is in the pool
        first, branches[0] = "", replace(branches[0], moves=_checked(game, first))
    if not all(branch.moves for branch in branches) or not all(branch.is_conditional for branch in branches[:-1]):
        raise Refusal("Put it as `if NYC is in the pool buy one, else pass`. Nothing was kept.")
    return Plan(first and _checked(game, first), tuple(branches))


def _last_company(game: Game, text: str) -> str:
    senses = (sense for order in orders.read(game, text).orders[-1:] for sense in order.senses)
    return next((sense.arguments["company"] for sense in senses if "company" in sense.arguments), "")


def _branch(game: Game, player: int, text: str) -> Branch:
    if not text.lower().startswith("if "):
        return Branch(text and _checked(game, text))
    found = list(_conditions(game, player, text[3:]))
    joints = {joint for joint, _, _ in found[1:]}
    if len(joints) > 1:
        raise Refusal("Join conditions with `and` or with `or`, not both. Nothing was kept.")
    conditions = tuple(test for _, test, _ in found if isinstance(test, Condition))
    deeds = tuple(test for _, test, _ in found if isinstance(test, Deed))
    if any(deed.negated for deed in deeds[:-1]) and not deeds[-1].negated and joints == {"or"}:
        raise Refusal("After `nobody` or `not`, `or` can be read in two ways. Join whole conditions with `and`.")
    moves = re.sub(r"(?i)^[,:]? ?(?:then\b[,:]? ?)?", "", found[-1][2])
    moves = _THAT_ONE.sub(lambda match: _that_one(match, conditions), moves)
    return Branch(moves and _checked(game, moves), conditions, joints == {"or"}, deeds)


def _conditions(
    game: Game, player: int, text: str, joint: str = "", last: Happening | None = None
) -> Iterator[tuple[str, Condition | Deed, str]]:
    """Each with the word that joins it to the last, and the text that follows it."""
    if (found := read_condition(game, player, text) or read_deed(game, player, text, last)) is None:
        raise Refusal(
            f"I cannot read a condition in “{text[:100]}”, so nothing was kept. I know `NYC is in the pool`, "
            "`NYC is at most 80`, `I have at least 200`, `Bob is president of PRR`, `the next train is a 4` "
            "and `Bob sells PRR`."
        )
    test, rest = found
    yield joint, test, rest
    if more := _JOINT.match(rest):
        rest = rest[more.end() :]
        if isinstance(test, Deed):
            last = test.happening
        elif test.kind in ("offer", "price", "treasury"):
            rest = _IT.sub(f"{game.name(test.name)} ", rest)
        yield from _conditions(game, player, rest, more[1].lower(), last)


def _that_one(match: re.Match[str], conditions: tuple[Condition, ...]) -> str:
    """`buy one` is of what the conditions speak of, if that is one thing."""
    about = [each for each in conditions if each.name and each.kind != "treasury" and not each.negated]
    if len({each.name for each in about}) != 1:
        raise Refusal(f"Say what to {match[1].lower()}: “{match[0]}” is not clear. Nothing was kept.")
    if about[0].kind == "train":
        return f"{match[1]} {train(about[0].name)}"
    sources = {each.source for each in about if each.source and match[1].lower() == "buy"}
    order = f"{match[1]} 1 {about[0].name}"
    return f"{order} from {sources.pop()}" if len(sources) == 1 else order


def _checked(game: Game, text: str) -> str:
    reading = orders.read(game, text)
    if reading.ignored or not reading.orders:
        raise Refusal(f"I cannot read “{(reading.ignored or [text])[0][:100]}” as moves, so nothing was kept.")
    return written(order.text for order in reading.orders)
