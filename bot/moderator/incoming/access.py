"""Which game a message is about, and whether its sender may do that there."""

from bot.messages import Button
from bot.moderator.case import Case
from bot.moderator.letter import Refusal
from bot.moderator.registry import ANY_STAGE, Who
from bot.store.records import Question
from renderers.text.document import Bullets, Orders

MOST_LISTED = 20
_WRONG_STAGE = {
    "forming": "{} has not started yet. Its host sends `start` once everyone has joined.",
    "playing": "{} is being played.",
    "over": "{} is over. Send `rematch` to play again.",
    "cancelled": "{} was cancelled.",
}


def choose_game(case: Case, stages: tuple[str, ...]) -> None:
    """Open the sender's one game at these stages, unless the message has named one. Otherwise, ask."""
    if case.has_table:
        return
    # A finished game is meant only if there is no other, and one at the wrong stage only to say so.
    games = (
        _candidates(case, [stage for stage in stages if stage != "over"])
        or _candidates(case, stages)[-1:]
        or _candidates(case, ANY_STAGE)[-1:]
    )
    if not games:
        raise Refusal(
            "You are in no game that I know of. To join one, name it; or start your own:",
            Orders(("join game 12", "new 1830")),
        )
    if len(games) > 1:
        raise _which_game(case, games[-MOST_LISTED:])
    case.open(games[0])


def _candidates(case: Case, stages: list[str] | tuple[str, ...]) -> list[int]:
    store, place = case.draft.store, case.message.place
    mine = store.games_of(case.person.addresses, *stages)
    here = store.games_of([place], *stages) if place else []
    return [game for game in mine if game in here] or here or mine


def _which_game(case: Case, games: list[int]) -> Refusal:
    labels = {game: case.at(game).label for game in games}
    options = {game: f"game {game}: {case.message.text}" for game in games}
    refusal = Refusal(
        f"Which game is that for? Answer with its number. Next time, you can begin with `game {games[-1]}:`.",
        Bullets(tuple(labels.values())),
        question=Question(options, typed=case.message.typed),
    )
    refusal.letter.buttons += (Button(label, str(game)) for game, label in labels.items())
    return refusal


def admit(case: Case, who: Who, stages: tuple[str, ...]) -> None:
    """Find the game, and refuse unless it is at one of these stages and the sender is such a person."""
    if who == "anyone":
        return
    choose_game(case, stages)
    table, place = case.table, case.message.place
    at_the_table = who == "onlooker" and place is not None and place == table.place
    if who != "visitor" and not at_the_table and not is_member(case):
        if case.message.sender.channel == "terminal":
            case.seat_named(case.message.name)  # which says who the players are
        raise Refusal(f"You are not in game {table.id}.")
    if table.stage not in stages:
        raise Refusal(_WRONG_STAGE[table.stage].format(f"Game {table.id}" if is_outsider(case) else case.label))
    if who == "host" and not case.is_host:
        raise Refusal(f"Only the host, {table.host_name}, can do that.")
    if who in ("player", "mover") and not (case.seat if who == "player" else case.mover).joined:
        raise Refusal("Send `join` first.")


def is_outsider(case: Case) -> bool:
    """The sender has no part in the game and may be nobody at all, and so learns not even its name."""
    return not case.message.verified and not is_member(case)


def is_member(case: Case) -> bool:
    return bool(case.own_seat) or any(map(case.is_sender, case.table.addresses))
