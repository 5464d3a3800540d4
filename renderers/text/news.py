"""Events as a few lines: one for each turn, with what is routine gathered up or left out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from engine import events as e
from engine.game import Game
from engine.state import Owner
from renderers.text.document import Bullets, Document
from renderers.text.sentences import sentence
from renderers.text.terms import payments, several_trains, shares, source_name, trains_named
from renderers.text.wording import capital, is_building, listed, place, word
from renderers.titles import look

MILESTONES = (e.RoundBegan, e.RoundEnded, e.TurnBegan, e.PhaseBegan, e.EndTriggered, e.GameEnded)
PHASE_EFFECTS = (e.TrainsRusted, e.TrainsObsolete, e.PrivateClosed)
FEW = 10  # turns, beyond which passes are left out
SHARED_VERBS = ("bought", "sold", "laid")
_PLACE = re.compile(r"(?: at |^upgraded |(?<=\)) and )([^(),]+ \([A-Za-c]+-?\d+\))")


class Said(NamedTuple):
    subject: str  # empty unless the sentence can be joined to others about the same player or company
    rest: str


def news(game: Game, events: Sequence[e.Event], reader: int | None = None) -> Document:
    return [Bullets(tuple(found))] if (found := lines(game, events, reader)) else []


def lines(game: Game, events: Sequence[e.Event], reader: int | None = None) -> list[str]:
    look(game)  # its sentences are registered when its module is loaded
    seen = [event for event in events if event.audience in (None, reader)]
    turns = list(_turns(list(_worth_telling(seen))))
    if len(turns) > FEW:
        turns = [turn for turn, following in pairwise([*turns, []]) if not _is_idle(turn, following)]
    told = (_joined(list(_sentences(game, turn))) for turn in turns)
    return [line for line in told if line]


def entry_line(game: Game, events: Sequence[e.Event], reader: int | None, player: int | None) -> str:
    """One entry of the log. What goes without saying in the news is said here, as it may be all that happened."""
    if told := lines(game, events, reader):
        return " ".join(told)
    skips = [event for event in events if isinstance(event, e.Skipped) and not event.forced]
    if any(isinstance(event, e.TurnBegan | e.RoundEnded) for event in events) and skips:
        return f"{capital(game.name(skips[0].company))} ended its turn."
    if skips:
        steps = listed(word(game, skip.step) for skip in skips)
        return f"{capital(game.name(skips[0].company))} skipped the {steps} step{'s' if skips[1:] else ''}."
    return "" if player is None else f"{game.name(player)} did nothing more."


def _is_idle(turn: list[e.Event], following: list[e.Event]) -> bool:
    """Passes that changed nothing, since somebody then went on with the round."""
    went_on = bool(following) and isinstance(_actor(following[0]), int)
    return went_on and all(isinstance(event, e.Passed) for event in turn)


def _worth_telling(events: list[e.Event]) -> Iterator[e.Event]:
    """Leaves out what the sentence of a neighbouring event says already."""
    for at, (before, event, after) in enumerate(zip([None, *events], events, [*events[1:], None], strict=False)):
        if any(_moves_home(event, later) for later in events[at + 1 : at + 3]):
            continue
        if isinstance(event, e.Skipped) and event.step == "track" and _built_in_turn(events, at):
            continue
        if isinstance(event, e.StationRemoved) and _closes_next(events, at):
            continue
        if _is_taken_up(event, after) or _is_taken_up(before, event):
            continue  # the deal itself is told next
        if isinstance(event, e.TrainDiscarded) and isinstance(after, e.TrainBought) and after.trade_in:
            continue
        if isinstance(event, e.DividendPaid) and isinstance(before, e.TrainsRan) and not event.revenue:
            continue
        if not (isinstance(event, e.PriceMoved) and event.old == event.new):
            yield event


def _is_taken_up(offer: e.Event | None, answer: e.Event | None) -> bool:
    return isinstance(offer, e.Offered) and isinstance(answer, e.OfferClosed) and answer.outcome == "accepted"


def _built_in_turn(events: list[e.Event], at: int) -> bool:
    for neighbours in (reversed(events[:at]), events[at + 1 :]):
        turn = takewhile(lambda event: not isinstance(event, e.TurnBegan | e.RoundBegan), neighbours)
        if any(map(is_building, turn)):
            return True
    return False


def _closes_next(events: list[e.Event], at: int) -> bool:
    """A company that closes takes its stations with it."""
    following = next((event for event in events[at:] if not isinstance(event, e.StationRemoved)), None)
    return isinstance(following, e.CompanyClosed) and following.company == _actor(events[at])


def _moves_home(first: e.Event, later: e.Event) -> bool:
    """The first tile on a home with two cities lifts the station, which is then placed again."""
    if not (isinstance(first, e.StationPlaced) and isinstance(later, e.StationPlaced)):
        return False
    return first.home and later.home and (first.company, first.hex) == (later.company, later.hex)


def _turns(events: list[e.Event]) -> Iterator[list[e.Event]]:
    """A company's turn, a player's turn, a string of passes, or a milestone with what it brought."""
    turn: list[e.Event] = []
    for event in events:
        if turn and _begins_line(turn, event):
            yield turn
            turn = []
        turn.append(event)
    yield turn


def _begins_line(turn: list[e.Event], event: e.Event) -> bool:
    first = turn[0]
    if isinstance(event, MILESTONES):
        return True
    if isinstance(first, e.PhaseBegan):
        return not isinstance(event, PHASE_EFFECTS)
    if isinstance(first, e.RoundBegan):
        return not isinstance(event, e.PrivatePaid)
    if isinstance(first, e.TurnBegan):
        return False
    if isinstance(first, e.Passed | e.DroppedOut) and type(event) is type(first):
        return False
    actor = _actor(event)
    return isinstance(first, e.Passed | e.EndTriggered) or (isinstance(actor, int) and actor != _actor(first))


def _actor(event: e.Event) -> Owner | None:
    found = (getattr(event, field, None) for field in ("player", "buyer", "by", "company"))
    return next((owner for owner in found if owner is not None), None)


def _subject(event: e.Event) -> Owner | None:
    """Whom its sentence begins with."""
    if isinstance(event, e.PresidentChanged) and event.president is not None:
        return event.president
    return getattr(event, "holder", _actor(event))


def _sentences(game: Game, turn: list[e.Event]) -> Iterator[Said]:
    for _, alike in groupby(turn, key=_likeness):
        events = list(alike)
        together = _together(game, events) if len(events) > 1 else ""
        for text in [together] if together else (sentence(event, game) for event in events):
            if text:
                yield _split(game, text, _subject(events[0]))


def _likeness(event: e.Event) -> object:
    match event:
        case e.Passed(forced=forced):
            return e.Passed, forced
        case e.DroppedOut(lot=lot, forced=forced):
            return e.DroppedOut, lot, forced
        case e.PrivatePaid() | e.PrivateClosed() | e.TrainsRusted() | e.TrainsObsolete():
            return type(event)
        case e.StationPlaced(home=True, cost=0) | e.StationRemoved():
            return type(event), _actor(event)
        case e.SharesSold() | e.PriceMoved():
            return type(event), _actor(event), event.company
    return event


def _together(game: Game, events: list[e.Event]) -> str:
    """One sentence for several events that are alike, or "" if each needs its own."""
    first, number = events[0], len(events)
    match first:
        case e.Passed() | e.DroppedOut():
            names = dict.fromkeys(game.name(x.player) for x in events if isinstance(x, e.Passed | e.DroppedOut))
            return listed(names) + sentence(first, game).removeprefix(game.name(first.player))
        case e.PrivatePaid():
            paid: Counter[Owner] = Counter()
            for event in events:
                assert isinstance(event, e.PrivatePaid)
                paid[event.owner] += event.amount
            return f"The {word(game, 'private')}s paid {payments(game, dict(paid))}." if paid.total() else ""
        case e.PrivateClosed():
            return f"{listed(event.private for event in events if isinstance(event, e.PrivateClosed))} closed."
        case e.TrainsRusted():
            rusted = [event for event in events if isinstance(event, e.TrainsRusted)]
            return f"Rust took {_by_company(game, rusted, 'from')}."
        case e.TrainsObsolete():
            doomed = [event for event in events if isinstance(event, e.TrainsObsolete)]
            return f"One last run is left for {_by_company(game, doomed, 'of')}."
        case e.StationPlaced() | e.StationRemoved():
            hexes = (x.hex for x in events if isinstance(x, e.StationPlaced | e.StationRemoved))
            did = "placed its home" if isinstance(first, e.StationPlaced) else "gave up its"
            places = listed(place(game, hex) for hex in hexes)
            return f"{game.name(first.company)} {did} {word(game, 'station')}s at {places}."
        case e.PriceMoved() if isinstance(last := events[-1], e.PriceMoved):
            return sentence(e.PriceMoved(first.company, first.old, last.new), game)
        case e.ShareBought(percent=10) if type(first) is e.ShareBought:
            bought = f"{shares(number, first.company)} from {source_name(game, first.source)}"
            return f"{game.name(first.player)} bought {bought} for {game.money(first.price)} each."
        case e.TrainBought(source="bank", contribution=0, trade_in=""):
            bought = several_trains(first.train, number, game)
            return f"{game.name(first.company)} bought {bought} for {game.money(first.price)} each."
    return ""


def _by_company(game: Game, events: Sequence[e.TrainsRusted | e.TrainsObsolete], of: str) -> str:
    """Companies with the same trains are named together."""
    owners: dict[str, list[str]] = {}
    for event in events:
        owners.setdefault(trains_named(event.trains, game), []).append(game.name(event.company))
    parts = []
    for trains, names in owners.items():
        each = " each" if len(names) > 1 else ""
        parts.append(f"{trains}{each} {of} {listed(names)}")
    return "; ".join(parts) if any(" and " in part for part in parts) else listed(parts)


def _split(game: Game, text: str, actor: Owner | None) -> Said:
    known = isinstance(actor, int) or actor in game.edition.charters
    name = game.name(actor) if known and actor is not None else ""
    if not name or not text.lower().startswith(f"{name.lower()} "):
        return Said("", text)
    subject, rest = name if isinstance(actor, int) else capital(name), text[len(name) + 1 :]
    simple = rest.endswith(".") and ": " not in rest and not rest.startswith("and ") and "; " not in rest
    return Said(subject, rest[:-1]) if simple else Said("", f"{subject} {rest}")


def _joined(said: list[Said]) -> str:
    parts = []
    for subject, group in groupby(said, key=lambda part: part.subject):
        rests = [part.rest for part in group]
        parts += [f"{subject} {listed(_deeds(rests))}."] if subject else rests
    return " ".join(parts)


def _with_there(rests: list[str]) -> Iterator[str]:
    """A place that has just been named is "there"."""
    for before, rest in pairwise(["", *rests]):
        named = _PLACE.findall(rest)
        yield rest.replace(f" at {named[0]}", " there") if len(named) == 1 and _PLACE.findall(before) == named else rest


def _deeds(rests: list[str]) -> Iterator[str]:
    """Two purchases share their verb: "bought this and that"."""
    for verb, alike in groupby(_with_there(rests), key=lambda rest: rest.partition(" ")[0]):
        deeds = list(alike)
        yield from [f"{verb} {listed(deed[len(verb) + 1 :] for deed in deeds)}"] if verb in SHARED_VERBS else deeds
