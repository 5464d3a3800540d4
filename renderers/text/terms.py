"""What rounds, shares, privates, trains and phases are called, in sentences, prompts and tables alike."""

from engine.components import NO_LIMIT, Phase
from engine.game import Game
from engine.state import Owner
from renderers.text.wording import count, listed, train, train_noun, word
from renderers.titles import look

ROUNDS = {"Auction": "the auction", "SR": "stock round", "OR": "operating round"}
ENDINGS = {
    "bank": "the bank has run out of money",
    "stock_market": "a share price has reached the top of the market",
    "bankrupt": "a player has gone bankrupt",
    "manually_ended": "the table has ended it",
    "stalled": "nobody has a move left to make",
}


def round_name(game: Game, label: str) -> str:
    """A round's label in full. One whose name begins with "the" comes only once, and needs no number."""
    kind, _, number = label.rpartition(" ") if label[-1:].isdigit() else (label, "", "")
    name = (ROUNDS | dict(look(game).rounds)).get(kind, kind)
    return name if name.startswith("the ") else f"{name} {number}".strip()


def ending(game: Game, reason: str) -> str:
    return (ENDINGS | dict(look(game).endings)).get(reason, reason.replace("_", " "))


def last_round(after: str) -> str:
    return {"turn": "this turn", "round": "this operating round", "set": "this set of operating rounds"}[after]


def source_name(game: Game, source: str) -> str:
    if source == "reserved":
        return "the reserve"
    return f"the {word(game, 'IPO' if source == 'ipo' else source)}"


def seller_name(game: Game, source: str) -> str:
    """Where a train comes from."""
    return {"bank": "the bank", "pool": source_name(game, "pool")}.get(source) or game.name(source)


def shares(number: int, company: str) -> str:
    return count(number, f"{company} share")


def some_of(company: str, number: int, unit: int) -> str:
    """So many shares of `unit` per cent each: "2 PRR shares" if they are the usual, or else "15% of CGR"."""
    return shares(number, company) if unit == 10 else f"{number * unit}% of {company}"


def private_name(game: Game, private: str) -> str:
    name = game.edition.privates[private].name
    if name == private:
        return private
    return f"{name[:-1]}, {private})" if name.endswith(")") else f"{name} ({private})"


def lot_name(game: Game, lot: str) -> str:
    return game.name(lot) if lot in game.edition.charters and lot not in game.edition.privates else lot


def trains_named(names: tuple[str, ...], game: Game | None = None) -> str:
    """Numbers of trains are spelt, as "2 4-trains" is hard to read."""
    return listed(several_trains(name, names.count(name), game) for name in dict.fromkeys(names))


def several_trains(name: str, number: int, game: Game | None = None) -> str:
    spelt = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}.get(number, str(number))
    if number == 1:
        return train(name, game)
    note = look(game).train_note(name) if game else ""
    return f"{spelt} {train_noun(name.rstrip('*'), game)}s{note}"


def payments(game: Game, paid: dict[int, int] | dict[str, int] | dict[Owner, int]) -> str:
    return ", ".join(f"{game.name(owner)} {game.money(amount)}" for owner, amount in paid.items() if amount)


def price_of(game: Game, cost: int) -> str:
    return game.money(cost) if cost else "nothing"


def per_kind(phase: Phase) -> str:
    """What follows the train limit."""
    return " of each kind" if "limit_per_kind" in phase.flags else ""


def phase_changes(game: Game, name: str) -> list[str]:
    """What is new in a phase, apart from rust."""
    phases = game.edition.box.phases
    new = game.edition.phases[name]
    old = phases[max(phases.index(new) - 1, 0)]
    changes = [f"{colour} tiles may be laid" for colour in new.tile_colours if colour not in old.tile_colours]
    if new.train_limit == NO_LIMIT != old.train_limit:
        changes.append("there is no train limit")
    elif (new.train_limit, per_kind(new)) != (old.train_limit, per_kind(old)):
        in_all = " in all" if per_kind(old) else ""
        changes.append(f"the train limit is {new.train_limit}{per_kind(new) or in_all}")
    if new.minor_train_limit and new.minor_train_limit != old.minor_train_limit:
        changes.append(f"a minor may own {count(new.minor_train_limit, 'train')}")
    if new.operating_rounds != old.operating_rounds:
        changes.append(f"later sets have {count(new.operating_rounds, 'operating round')}")
    flags = look(game).flags
    return changes + [flags.get(flag, flag.replace("_", " ")) for flag in new.flags if flag not in old.flags]
