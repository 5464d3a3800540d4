"""Questions about a position: a share is on offer, a price, cash, who presides, which train is next."""

import operator
import re
from typing import Literal

from msgspec import Struct

from bot import orders
from bot.moderator.letter import Refusal
from bot.moderator.standing.words import MONEY, NAME, SOURCE, amount, company_in, player_in, source_in
from engine.game import Game
from engine.game.shares import PLACES, SOURCES
from engine.moves import Source
from renderers.text.wording import train

_TESTS = {"at most": operator.le, "at least": operator.ge, "below": operator.lt, "above": operator.gt}
_TESTS |= {"exactly": operator.eq}
_SAID = {
    "at most": "at most|no more than|at or below|<=|≤|or less|or lower|or below|or under",
    "at least": r"at least|no less than|at or above|>=|≥|or more|or higher|or above|or over|\+",
    "below": "below|under|less than|lower than|cheaper than|<",
    "above": "above|over|more than|higher than|>",
    "exactly": "exactly|=",
}
_ANY_TEST = "|".join(_SAID.values())
_OR_SO = r"or (?:less|lower|below|under|more|higher|above|over)|\+"
_FIGURE = rf"(?:at )?(?:(?P<test>{_ANY_TEST}) ?)?(?P<figure>{MONEY})(?: ?(?P<tail>{_OR_SO}))?"
_IS = r"(?: is| are|'s| am|'m)(?P<no> not| no longer|n't)?(?: still)?"
_WHO = r"(?P<who>[^,;:]{1,40}?)"
_TRAIN = r"(?:an? |the )?(?P<train>[\d½./+]+ ?[a-z]?(?:[- ]train)?|diesel|d)"
# A name at the end of a condition runs up to the orders or the next condition.
UP_TO_ORDERS = r"(?=$|[,;:.]| (?:then|and|or|else|buy|sell|dump|pass|par|start|lay|run|pay|withhold|bid|done)\b)"

Kind = Literal["offer", "price", "cash", "treasury", "president", "train"]
_FORMS: list[tuple[Kind, str]] = [
    ("train", rf"(?:the )?next train{_IS} {_TRAIN}"),
    ("train", rf"{_TRAIN}{_IS} (?:the )?next(?: train)?"),
    ("cash", rf"(?:i (?:still )?have|i've got|my cash(?: is)?|cash(?: is)?) {_FIGURE}(?: in cash| cash)?"),
    ("offer", rf"there(?: is| are|'s)(?: still)? (?:(?P<no>no )|an?y? )?(?P<name>{NAME})(?: shares?)?"
     rf" (?:left )?(?:in (?P<source>{SOURCE})|on offer|available|for sale)"),
    ("offer", rf"(?:(?P<none>no )|an?y? )?(?P<name>{NAME})(?: shares?)?{_IS}"
     rf" (?:(?:left |available )?in (?P<source>{SOURCE})|on offer|available|for sale|on sale)"),
    ("president", rf"{_WHO}(?:{_IS} (?:the )?(?:president|director) of|(?: still)? (?:presides?(?: over)?|runs?))"
     rf" (?P<name>{NAME}){UP_TO_ORDERS}"),
    ("treasury", rf"(?P<name>{NAME})(?: (?:still )?has|(?:'s)? cash(?: is)?) {_FIGURE}"),
    ("price", rf"(?:the )?(?:(?:share )?price of )?(?P<name>{NAME})(?:(?:'s)?(?: share)? price)?"
     rf"(?: is(?: still)?| costs| (?:falls|drops|rises|goes))? {_FIGURE}"),
]  # fmt: skip


class Condition(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    name: str = ""  # a company or a train
    player: int | None = None
    source: Source | None = None
    test: str = ""
    figure: int = 0
    negated: bool = False

    def holds(self, game: Game) -> bool:
        return self._is_so(game) != self.negated

    def _is_so(self, game: Game) -> bool:
        if self.kind == "train":
            return game.depot.on_sale()[:1] == [game.depot.card(self.name)]
        if self.kind == "cash":
            return bool(_TESTS[self.test](game.players[self.player or 0].cash, self.figure))
        company = game.companies.get(self.name)
        if company is None or not (company.started or company.minor):
            return False
        if self.kind == "offer":
            return any(game.shares.on_sale(company, source) for source in SOURCES if self.source in (None, source))
        if self.kind == "president":
            return company.president == self.player
        figure = company.cash if self.kind == "treasury" else game.market.price(company)
        return bool(_TESTS[self.test](figure, self.figure))

    def text(self, game: Game) -> str:
        verb, figure = "is not" if self.negated else "is", f"{self.test} {game.money(self.figure)}"
        match self.kind:
            case "train":
                return f"the next train {verb} {train(self.name, game)}"
            case "cash":
                return f"my cash is {figure}"
            case "treasury":
                return f"{game.name(self.name)} has {figure}"
            case "offer":
                return f"{self.name} {verb} {f'in {PLACES[self.source]}' if self.source else 'on offer'}"
            case "president":
                return f"{game.name(self.player or 0)} {verb} president of {game.name(self.name)}"
        return f"{self.name} is {figure}"


def read_condition(game: Game, player: int, text: str) -> tuple[Condition, str] | None:
    """The condition that the text begins with, and the rest of the text."""
    doubt = None
    for kind, form in _FORMS:
        if match := re.match(rf"(?:{form})(?![\w%])", text, re.IGNORECASE):
            try:
                return _condition(game, player, kind, match.groupdict("")), text[match.end() :]
            except Refusal as unknown:
                doubt = doubt or unknown
    if doubt and not re.search(r"(?i)\b(?:sells?|sold|buys|bought|starts|bids|passes)\b", text):
        raise doubt
    return None


def _condition(game: Game, player: int, kind: Kind, said: dict[str, str]) -> Condition:
    negated = bool(said.get("no") or said.get("none"))
    if kind == "train":
        names = (orders.name_of(game, "train", said["train"] + ending) for ending in ("", "T"))
        if (name := next(filter(None, names), None)) is None:
            raise Refusal(f"There is no “{said['train']}” train in this game, so nothing was kept.")
        return Condition(kind, name, negated=negated)
    company = company_in(game, said["name"]) if "name" in said else ""
    if kind in ("offer", "price") and game.companies[company].minor:
        raise Refusal(f"There are no shares in {game.name(company)}, so nothing was kept.")
    if kind == "offer":
        return Condition(kind, company, source=source_in(said["source"]) if said["source"] else None, negated=negated)
    if kind == "president":
        return Condition(kind, company, player_in(game, player, said["who"]), negated=negated)
    words = (said["tail"] or said["test"]).lower()
    usual = "exactly" if kind == "price" else "at least"
    test = next((test for test, forms in _SAID.items() if re.fullmatch(forms, words)), usual)
    return Condition(kind, company, player if kind == "cash" else None, test=test, figure=amount(said["figure"]))
