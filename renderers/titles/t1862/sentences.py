"""A sentence for each of 1862's own events."""

from engine.game import Game
from engine.state import Owner
from engine.titles.t1862 import events as e
from engine.titles.t1862.moves import Acquire, MergeWith
from renderers.text.terms import payments, trains_named
from renderers.text.wording import count, is_building, listed, percent, place, proposal, sentence


def holder_name(game: Game, holder: Owner) -> str:
    return game.name(holder) if isinstance(holder, int) else f"{holder}'s treasury"


@sentence.register
def _(event: e.CompaniesDealt, game: Game) -> str:
    by_phase: dict[str, list[str]] = {}
    for name, phase in event.available.items():
        by_phase.setdefault(phase, []).append(f"{name} ({event.permits[name]})")
    waves = " ".join(f"From phase {phase}: {', '.join(names)}." for phase, names in by_phase.items())
    return f"The companies and their permits were dealt. {waves} Out of the game: {', '.join(event.removed)}."


@sentence.register
def _(event: e.CharterOffered, game: Game) -> str:
    return f"{game.name(event.player)} offered {event.company} in Parliament at {game.money(event.bid)}."


@sentence.register
def _(event: e.CharterWon, game: Game) -> str:
    return f"{game.name(event.player)} won the {event.company} charter for {game.money(event.price)}."


@sentence.register
def _(event: e.StationsBought, game: Game) -> str:
    return f"{event.company} bought {count(event.count, 'station')} for {game.money(event.cost)}."


@sentence.register
def _(event: e.TownAdded, game: Game) -> str:
    return f"{event.company} added a town at {place(game, event.hex)}."


@sentence.register
def _(event: e.LondonLinked, game: Game) -> str:
    return f"{event.company} built its link to London."


is_building.register(e.TownAdded | e.LondonLinked, lambda event: True)


@sentence.register
def _(event: e.Fined, game: Game) -> str:
    text = f"{game.name(event.player)} was fined {game.money(event.fine)} for not floating {event.company}"
    if event.credit:
        text += f"; its shares counted for {game.money(event.credit)}"
    return f"{text}{f', and {game.money(event.owed)} is still owed' if event.owed else ''}."


@sentence.register
def _(event: e.FineSettled, game: Game) -> str:
    if event.forgiven:
        return f"{game.name(event.player)} had nothing left to sell, and was forgiven {game.money(event.forgiven)}."
    return f"{game.name(event.player)} paid {game.money(event.paid)} of the fine."


@sentence.register
def _(event: e.RevenueToppedUp, game: Game) -> str:
    return f"{event.company} added {game.money(event.amount)} of its own (the George Hudson manoeuvre)."


@sentence.register
def _(event: e.WarrantiesBought, game: Game) -> str:
    bought = count(event.count, "extra warranty", "extra warranties")
    return f"{event.company} paid {game.money(event.cost)} for {bought}."


@sentence.register
def _(event: e.WarrantiesWorn, game: Game) -> str:
    last = tuple(train for train in event.trains if "*" not in train)
    warranties = "warranties" if len(last) > 1 else "warranty"
    return f"{event.company} used up the last {warranties} of {trains_named(last, game)}." if last else ""


@sentence.register
def _(event: e.MergerBegan, game: Game) -> str:
    price, par = game.money(event.price), game.money(event.par)
    return f"{event.survivor} began to absorb {event.absorbed} (new price {price}, par {par})."


@sentence.register
def _(event: e.RefinancingBegan, game: Game) -> str:
    return f"{event.company} began to refinance, which halves every holding."


@sentence.register
def _(event: e.HoldingHalved, game: Game) -> str:
    gains = [f"{percent(event.after)} of {event.company}"] if event.after else []
    if event.option:
        gains.append("an option")
    if event.compensation:
        gains.append(game.money(event.compensation))
    given = count(event.before, "old share")
    return f"{holder_name(game, event.holder)} exchanged {given} for {listed(gains) or 'nothing'}."


@sentence.register
def _(event: e.OptionSettled, game: Game) -> str:
    did = "had to sell" if event.forced else "sold"
    if event.kept:
        did = "kept"
    return f"{holder_name(game, event.holder)} {did} the {event.company} option for {game.money(event.amount)}."


@sentence.register
def _(event: e.Merged, game: Game) -> str:
    trains = ", ".join(event.trains) or "no train"
    return (
        f"{event.survivor} absorbed {event.absorbed}, and has {game.money(event.cash)}, {trains}, "
        f"and {'permits' if len(event.permits) > 1 else 'a permit'} for {listed(event.permits)}."
    )


@sentence.register
def _(event: e.Refinanced, game: Game) -> str:
    return f"{event.company} received {game.money(event.capital)} of new capital."


@sentence.register
def _(event: e.CompanyBankrupt, game: Game) -> str:
    if not (paid := payments(game, event.to_players)):
        return f"{event.company} went bankrupt."
    return f"{event.company} went bankrupt: the bank paid {game.money(event.per_share)} a share ({paid})."


@sentence.register
def _(event: e.LnerFormed, game: Game) -> str:
    gone = f" {listed(event.removed)} left the game." if event.removed else ""
    return f"The LNER formed, and the certificate limit became {event.certificate_limit}.{gone}"


@proposal.register
def _(move: MergeWith | Acquire, game: Game, company: str | None, by: int) -> str:
    verb = "acquires" if isinstance(move, Acquire) else "merges with"
    return f"{company} {verb} {move.partner}, and {move.survivor} survives"
