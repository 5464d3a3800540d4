"""The position as plain data, in the shape of `turntable show --json`. Seats are numbered from 1."""

from typing import Any

from engine.game import Game
from engine.state import Company, Holder, Place, Player


def summary(game: Game) -> dict[str, Any]:
    state = game.state
    shown = [company for company in game.companies.values() if company.started or company.floated]
    following = next(iter(game.depot.on_sale()), None)
    found = {
        "phase": state.phase,
        "bank": game.bank.cash,
        "priority": _seat(state.priority),
        "players": {_seat(player.id): _player(game, player) for player in game.players},
        "companies": {company.id: _company(game, company) for company in shown},
        "tiles": {hex: list(state.tiles[hex]) for hex in sorted(state.tiles)},
        "next_train": following and following.name,
        "pool_trains": [train.label for train in state.train_pool],
        "round": state.round.label,
        "waiting_on": [game.name(decision.player) for decision in game.decisions],
    }
    if state.result:
        scores = {_seat(player): score for player, score in state.result.scores.items()}
        found["result"] = {"reason": state.result.reason, "finished": True, "net_worth": scores}
    game.title.describe(game, found)
    return found


def _seat(player: int) -> str:
    return str(player + 1)


def _place(place: Place) -> str:
    """A company that holds shares goes by its id."""
    if isinstance(place, int):
        return _seat(place)
    return "market" if place == "pool" else place


def _holdings(game: Game, holder: Holder) -> dict[str, int]:
    held = (company for company in game.companies.values() if company.id in holder.shares)
    return {company.id: game.shares.held_percent(holder, company) for company in held}


def _player(game: Game, player: Player) -> dict[str, Any]:
    found: dict[str, Any] = {
        "name": player.name,
        "cash": player.cash,
        "shares": _holdings(game, player),
        "privates": [private.id for private in game.privates.of(player.id)],
        "minors": [c.id for c in game.companies.values() if c.minor and c.president == player.id],
    }
    if player.bankrupt:
        found["bankrupt"] = True
    if player.loans:
        found["loans"] = player.loans
    return found


def _company(game: Game, company: Company) -> dict[str, Any]:
    spots = sorted(station.spot for station in game.board.stations_of(company.id))
    found: dict[str, Any] = {
        "cash": company.cash,
        "price": game.market.price(company) if company.cell else None,
        "president": None if company.president is None else _place(company.president),
        "trains": [train.label for train in company.trains],
        "stations": [hex for hex, _ in spots],
        "station_spots": [[hex, int(city[1:])] for hex, city in spots],
        "privates": [private.id for private in game.privates.of(company.id)],
    }
    if company.loans:
        found["loans"] = company.loans
    if company.shares:
        found["shares"] = _holdings(game, company)
    if company.certificates:
        found |= _certificates(game, company)
    elif company.minor:
        return found
    return found | {
        "cell": company.cell and list(company.cell),
        "par": company.par,
        "floated": company.floated,
        "ipo": game.shares.percent(company, company.ipo),
        "treasury": game.shares.percent(company, company.treasury),
        "market": game.shares.percent(company, company.pool),
        "stations_left": len(company.unplaced),
    }


def _certificates(game: Game, company: Company) -> dict[str, Any]:
    """Only for a company that has not the usual ten shares."""
    large = [[game.shares.percent(company, each.size), _place(each.place)] for each in company.large]
    return {
        "unit": company.unit,
        "reserved": game.shares.percent(company, company.reserved),
        "large_certificates": sorted(large),
    }
