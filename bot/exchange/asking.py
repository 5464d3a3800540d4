"""When the site waits for an answer at the steps that all titles share. It is more easily satisfied than we are."""

from collections.abc import Iterator

from engine.board.reach import Reach
from engine.errors import IllegalMove
from engine.game import Game
from engine.game.step import CompanyStep, Step
from engine.moves import BuyPrivate, Spot
from engine.powers import BuyPrivates, CompanyPower, ExtraTile, ExtraTileWithTrack, FreeStation, PlaceFreeStation
from engine.rounds.auction import AuctionTurn, RunOff
from engine.rounds.building import LayTrack, PlaceStations
from engine.rounds.operating import LastCall
from engine.rounds.running import RunTrains
from engine.rounds.stock import StockTurn
from engine.rounds.trains import BuyTrains
from engine.state import Company


def asks(game: Game, step: Step, waits: bool) -> bool:
    """`waits` is whether we do. At any step not named here, so does the site."""
    match step:
        case AuctionTurn() | RunOff():
            return True
        case StockTurn(player):
            if waits and not game.players[player].always_ask:
                return True
            return could_trade_private(game, step) or step.offers(game, player)
        case RunTrains(name):
            return waits or could_run(game, game.companies[name])
        case CompanyStep() if not step.actors(game):
            return False
        case LayTrack():
            return step.may_lay(game) or could_lay_extra_tile(game, step)
        case PlaceFreeStation(name):
            return bool(game.companies[name].unplaced)
        case PlaceStations(name):
            return waits or could_use_free_station(game, game.companies[name])
        case BuyTrains(name):
            return waits or could_buy_train(game, game.companies[name])
        case LastCall():
            return BuyPrivates().offers(game, step.actors(game)[0]) or has_tile_to_lay(game)
    return waits


def unused_powers(game: Game) -> list[CompanyPower]:
    """Those of the company that is operating."""
    return [power for power in game.title.powers if isinstance(power, CompanyPower) and power.is_ready(game)]


def could_trade_private(game: Game, turn: StockTurn) -> bool:
    """It does not look at the certificate limit."""
    rules = game.rules
    if not rules.privates_between_players or game.state.round.number < rules.privates_traded_from_round:
        return False
    if turn.bought or game.players[turn.player].cash < 1:
        return False
    for private in game.state.privates.values():
        is_anothers = isinstance(private.owner, int) and private.owner != turn.player
        if is_anothers and game.edition.privates[private.id].company_price:
            return True
    return False


def could_lay_extra_tile(game: Game, step: LayTrack) -> bool:
    """By a private that the company has or could buy. It does not look at whether the hex is still empty."""
    for power in game.title.powers:
        if not isinstance(power, ExtraTileWithTrack):
            continue
        least, _ = game.edition.privates[power.private].company_price or (0, 0)
        if power.is_ready(game) or BuyPrivates().allows(game, step.actors(game)[0], BuyPrivate(power.private, least)):
            return True
    return False


def has_tile_to_lay(game: Game) -> bool:
    """By a private that is good at any point of the turn. Again the hex need not be empty."""
    return any(isinstance(power, ExtraTile) and power.during is CompanyStep for power in unused_powers(game))


def could_use_free_station(game: Game, company: Company) -> bool:
    """Such a private stands in for the money, even where only some other city has room."""
    hexes = {power.hex for power in unused_powers(game) if isinstance(power, FreeStation)}
    if not hexes or any(station.hex in hexes for station in game.board.stations_of(company.id)):
        return False
    cities = (spot for spot in game.board.reach(company.id).stops if spot[1].startswith("c"))
    return any(has_space(game, company, spot) for spot in cities)


def has_space(game: Game, company: Company, spot: Spot) -> bool:
    try:
        game.stations.check_space(company, spot)
    except IllegalMove:
        return False
    return True


def stops_in_reach(game: Game, company: Company) -> Iterator[Spot]:
    """Those to which track leads from one of its stations, whether or not a route could have both."""
    for station in game.routes.stations(company):
        reach = Reach(game.board, company.id, [station])
        yield from (spot for spot in reach.each_stop() if spot != station)


def could_run(game: Game, company: Company) -> bool:
    return bool(game.routes.runners(company)) and any(stops_in_reach(game, company))


def could_buy_used_train(game: Game, company: Company) -> bool:
    if not has_room(game, company) or company.cash < game.rules.least_train_price:
        return False
    return any(game.depot.stock_of(seller) for seller in game.companies if seller != company.id)


def could_buy_train(game: Game, company: Company) -> bool:
    """It looks only at room and money, and not at whether the bank would sell."""
    cards = game.depot.on_sale() + [game.depot.card(train.name) for train in game.state.train_pool]
    if has_room(game, company) and any(card.price <= company.cash for card in cards):
        return True
    return could_buy_used_train(game, company)


def has_room(game: Game, company: Company) -> bool:
    return len(game.depot.counted(company)) < game.depot.limit(company)
