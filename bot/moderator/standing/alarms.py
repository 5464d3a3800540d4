"""What a player would want to see before an order of theirs is played."""

from collections.abc import Collection

from bot.moderator.standing.order import Alarm
from bot.moderator.standing.rounds import company_started, present_lot
from engine.events import Event, PhaseBegan, PresidentChanged, PrivatePaid, ShareBought, ShareGiven, SharesSold
from engine.game import Game
from engine.mechanics.nationalising import Nationalised


def sale(words: str, also: str = "") -> Alarm:
    def rings(game: Game, player: int, event: Event) -> str | None:
        watched = (*game.players[player].shares, also)
        if isinstance(event, SharesSold) and event.player != player and event.company in watched:
            return f"{game.name(event.player)} sold {event.percent}% of {event.company}"
        return None

    return Alarm(words, rings)


def threat(words: str, buying: str = "") -> Alarm:
    """Whoever is `buying` a company is already defending it."""

    def rings(game: Game, player: int, event: Event) -> str | None:
        if isinstance(event, PresidentChanged) and event.former == player:
            return f"you are no longer president of {event.company}"
        if not isinstance(event, ShareBought | ShareGiven) or event.player == player or event.company == buying:
            return None
        company = game.companies.get(event.company)
        if company is None or company.president != player:
            return None
        theirs, mine = (game.holder(each).shares.get(company.id, 0) for each in (event.player, player))
        in_one_turn = max((move.size for move in game.shares.purchases(company)), default=1)
        if game.market.has(company, "several"):
            in_one_turn = max(in_one_turn, company.pool)
        if theirs + in_one_turn <= mine:
            return None
        theirs, mine = game.shares.percent(company, theirs), game.shares.percent(company, mine)
        holdings = f"{game.name(event.player)} holds {theirs}% to your {mine}%"
        return f"your presidency of {company.id} is threatened, as {holdings}"

    return Alarm(words, rings)


def nationalising(game: Game) -> list[Alarm]:
    def rings(game: Game, player: int, event: Event) -> str | None:
        if isinstance(event, Nationalised) and event.owner == player:
            return f"{game.name(event.player)} nationalised your {event.percent}% of {event.company}"
        return None

    return (
        [Alarm("somebody nationalises a certificate of yours", rings)]
        if "nationalising" in game.title.mechanics
        else []
    )


def president_changed(event: Event, companies: Collection[str]) -> str | None:
    if isinstance(event, PresidentChanged) and event.company in companies:
        return f"{event.company} has {'no' if event.president is None else 'a new'} president"
    return None


def _new_phase(game: Game, player: int, event: Event) -> str | None:
    return f"phase {event.phase} has begun" if isinstance(event, PhaseBegan) else None


def _all_passed(game: Game, player: int, event: Event) -> str | None:
    """In an auction the privates pay only when everybody has passed, which could go on for ever."""
    stalled = isinstance(event, PrivatePaid) and present_lot(game)
    return "everybody has passed, and the privates have paid" if stalled else None


def stalled_auction(game: Game) -> list[Alarm]:
    lot = present_lot(game)
    if lot is None or lot.name not in game.edition.privates:
        return []
    return [Alarm("everybody passes and the privates pay", _all_passed)]


NEW_PHASE = Alarm("a new phase begins", _new_phase)
START = Alarm("somebody else starts a company", lambda game, player, event: company_started(event, game, player))
