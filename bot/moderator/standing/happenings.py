"""The things that others do, which `pass unless` waits for and a `next:` order may depend on."""

import re

from msgspec import Struct

from bot.moderator.letter import Refusal
from bot.moderator.standing.conditions import UP_TO_ORDERS, Condition, read_condition
from bot.moderator.standing.words import NAME, company_in, lot_in, player_in
from engine.events import BidMade, CompanyStarted, Event, Floated, Passed, ShareBought, SharesSold
from engine.game import Game
from renderers.text.terms import lot_name

MOST_WARNINGS = 12
_VERBS = {"sell": "sells", "sold": "sells", "dump": "sells", "buy": "buys", "bought": "buys", "bid": "bids"}
_VERBS |= {"pass": "passes", "start": "starts", "par": "starts", "float": "floats"}
_PAST = {"sells": "sold", "buys": "bought", "starts": "started", "bids": "bid on"}
_ANYONE = re.compile(r"(?:some|any) ?(?:one|body)(?: else)?|another player", re.IGNORECASE)
_ANYTHING = re.compile(r"(?:some|any)thing|(?:an?y? )?(?:new )?(?:company|corporation|shares?)", re.IGNORECASE)
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<what>{NAME}) (?:(?:is|gets|are) (?=sold|dumped|bought|started|parred|floated)|(?=floats))(?P<verb>\w+)",
        rf"(?:(?P<who>.+?) )?(?P<verb>sells|dumps|buys|starts|pars|bids|floats|passes)"
        rf"(?: (?:on |any |a share of |shares (?:of|in) )?(?P<what>{NAME})(?: shares?)?)?",
    )
]
_NOBODY = re.compile(r"^no[- ]?(?:body|one)(?: else)?$", re.IGNORECASE)
_DEED = re.compile(
    r"(?:(?P<who>[^,;:]{1,40}?) )??(?:(?P<no>does ?n[o']t|did ?n[o']t|has ?n[o']t) |has )?"
    r"(?P<verb>sells|sold|dumps|dumped|buys|bought|starts|started|pars|floats|floated|passes|passed"
    r"|(?(no)(?:sell|dump|buy|start|float|pass)|(?!)))\b"  # without `does not`, these would be orders
    rf"(?:{UP_TO_ORDERS}| (?:any |a share of |shares (?:of|in) )?(?P<what>{NAME})(?: shares?)?{UP_TO_ORDERS})",
    re.IGNORECASE,
)
_PASSIVE = re.compile(
    rf"(?P<what>{NAME}) (?:is|gets|was)(?P<no> not|n't)? (?P<verb>sold|dumped|bought|started|floated)\b", re.IGNORECASE
)
_ANOTHER = re.compile(NAME + UP_TO_ORDERS, re.IGNORECASE)  # if Bob sells PRR or NYC


class Happening(Struct, frozen=True):
    verb: str
    who: int | None = None  # None is anybody else
    what: str = ""  # a company or a lot; "" is any

    def text(self, game: Game) -> str:
        what = lot_name(game, self.what) if self.what else ""
        if self.verb == "floats":
            return f"{what or 'a company'} floats"
        if self.verb == "bids" and what:
            what = f"on {what}"
        elif self.verb not in ("bids", "passes"):
            what = what or "a company"
        return f"{'someone' if self.who is None else game.name(self.who)} {self.verb} {what}".strip()

    def seen(self, game: Game, player: int, event: Event) -> str | None:
        match self.verb, event:
            case "floats", Floated(company=what):
                return f"{what} floated" if self.what in ("", what) else None
            case "passes", Passed(player=who) if who != player and self.who in (None, who):
                return f"{game.name(who)} passed"
            case (
                ("sells", SharesSold(player=who, company=what))
                | ("buys", ShareBought(player=who, company=what) | CompanyStarted(player=who, company=what))
                | ("starts", CompanyStarted(player=who, company=what))
                | ("bids", BidMade(player=who, lot=what))
            ) if who != player and self.who in (None, who) and self.what in ("", what):
                return f"{game.name(who)} {_PAST[self.verb]} {lot_name(game, what)}"
        return None


def read_warnings(game: Game, player: int, text: str) -> tuple[tuple[Happening, ...], tuple[Condition, ...]]:
    happenings: list[Happening] = []
    conditions: list[Condition] = []
    parts = re.split(r"(?i),? or (?!less|lower|more|higher|below|above|under|over)(?:unless )?|, ", text)
    if len(parts) > MOST_WARNINGS:
        raise Refusal(f"One order may wait for {MOST_WARNINGS} things, so nothing was kept.")
    for part in parts:
        if (found := read_condition(game, player, part)) and not found[1]:
            conditions.append(found[0])
        else:
            happenings.append(_happening(game, player, part, happenings[-1] if happenings else None))
    return tuple(happenings), tuple(conditions)


class Deed(Struct, frozen=True, omit_defaults=True):
    """A condition: that something has happened since the order was given, or has not."""

    happening: Happening
    negated: bool = False

    def text(self, game: Game) -> str:
        text, verb = self.happening.text(game), self.happening.verb
        if not self.negated:
            return text
        if text.startswith("someone "):
            return text.replace("someone", "nobody", 1)
        return text.replace(f" {verb}", f" does not {'pass' if verb == 'passes' else verb[:-1]}", 1)


def read_deed(game: Game, player: int, text: str, last: Happening | None) -> tuple[Deed, str] | None:
    """The one that the text begins with, and the rest of the text."""
    if match := _PASSIVE.match(text):
        happening = _happening(game, player, f"{match['what']} is {match['verb']}", None)
        negated = bool(match["no"])
    elif (match := _DEED.match(text)) and (match["who"] or last):
        happening = _done_by(game, player, match, last)
        negated = bool(match["no"] or _NOBODY.fullmatch(match["who"] or ""))
    elif last and (match := _ANOTHER.match(text)):
        happening, negated = _happening(game, player, match[0], last), False
    else:
        return None
    if happening.who == player:
        raise Refusal("A condition can be on what others do, but not on what you do, so nothing was kept.")
    return Deed(happening, negated), text[match.end() :]


def _done_by(game: Game, player: int, match: re.Match[str], last: Happening | None) -> Happening:
    who = _NOBODY.sub("someone", match["who"] or "")
    verb = next(verb for stem, verb in _VERBS.items() if match["verb"].lower().startswith(stem))
    if verb == "floats" and not match["what"]:  # NYC floats
        return Happening(verb, None, company_in(game, who))
    return _happening(game, player, " ".join(filter(None, [who, verb, match["what"]])), last)


def _happening(game: Game, player: int, text: str, last: Happening | None) -> Happening:
    """What a part leaves out is as in the last: `someone sells B&O or PRR or buys NYC`."""
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if match:
        verb = next(verb for stem, verb in _VERBS.items() if match["verb"].lower().startswith(stem))
        name, what = match.groupdict().get("who"), match["what"] or ""
        who = last.who if last and not name and "who" in match.groupdict() else None
        who = player_in(game, player, name) if name and not _ANYONE.fullmatch(name) else who
    elif last:
        verb, who, what = last.verb, last.who, text
    else:
        raise Refusal(
            f"I cannot watch for “{text[:100]}”, so nothing was kept. I know `someone sells B&O`, `Bob buys PRR`, "
            "`someone starts a company`, `someone bids`, `NYC floats`, `NYC is in the pool` and `NYC is below 70`."
        )
    if not what or _ANYTHING.fullmatch(what):
        return Happening(verb, who)
    return Happening(verb, who, lot_in(game, what) if verb == "bids" else company_in(game, what))
