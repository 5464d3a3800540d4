"""A sentence for each of the events that all titles share, and a clause for each move that needs consent."""

from engine import events as e
from engine.game import Game
from engine.moves import BuyPrivate, BuyTrain, LayTile, PlaceStation
from renderers.text.terms import (
    ENDINGS,
    ROUNDS,
    ending,
    last_round,
    lot_name,
    payments,
    per_kind,
    phase_changes,
    price_of,
    private_name,
    round_name,
    seller_name,
    several_trains,
    shares,
    some_of,
    source_name,
    trains_named,
)
from renderers.text.wording import count, listed, place, proposal, sentence, tile_name, train, word

# `sentence` and `proposal` come from here with these registered. The rest were released here, and are now in `terms`.
__all__ = [
    "ENDINGS",
    "ROUNDS",
    "SKIPS",
    "ending",
    "last_round",
    "lot_name",
    "payments",
    "per_kind",
    "phase_changes",
    "price_of",
    "private_name",
    "proposal",
    "round_name",
    "seller_name",
    "sentence",
    "several_trains",
    "shares",
    "source_name",
    "trains_named",
]

SKIPS = {"track": "laid no track"}  # the other steps are skipped too often to be news


def _for(game: Game, cost: int) -> str:
    return f" for {game.money(cost)}" if cost else ""


@sentence.register
def _(event: e.RoundBegan, game: Game) -> str:
    name = round_name(game, event.round)
    return f"{name[0].upper()}{name[1:]} began."


@sentence.register
def _(event: e.RoundEnded | e.TurnBegan, game: Game) -> str:
    return ""


@sentence.register
def _(event: e.Passed, game: Game) -> str:
    return f"{game.name(event.player)} {'could only pass' if event.forced else 'passed'}."


@sentence.register
def _(event: e.Skipped, game: Game) -> str:
    if event.step not in SKIPS or getattr(event, "begun", False):
        return ""
    return f"{game.name(event.company)} {SKIPS[event.step]}."


@sentence.register
def _(event: e.BidMade, game: Game) -> str:
    return f"{game.name(event.player)} bid {game.money(event.amount)} on {lot_name(game, event.lot)}."


@sentence.register
def _(event: e.DroppedOut, game: Game) -> str:
    did = "could not afford to stay in" if event.forced else "dropped out of"
    return f"{game.name(event.player)} {did} the bidding on {lot_name(game, event.lot)}."


@sentence.register
def _(event: e.LotDiscounted, game: Game) -> str:
    return f"Nobody wanted {lot_name(game, event.lot)}, so its price fell to {game.money(event.price)}."


@sentence.register
def _(event: e.PrivateBought, game: Game) -> str:
    buyer, private = game.name(event.buyer), private_name(game, event.private)
    if not event.price:
        return f"{buyer} got {private} for nothing."
    seller = "" if event.seller is None else f" from {game.name(event.seller)}"
    return f"{buyer} bought {private}{seller} for {game.money(event.price)}."


@sentence.register
def _(event: e.PrivatePaid, game: Game) -> str:
    return f"{event.private} paid {game.name(event.owner)} {game.money(event.amount)}." if event.amount else ""


@sentence.register
def _(event: e.PrivateClosed, game: Game) -> str:
    return f"{private_name(game, event.private)} closed."


@sentence.register
def _(event: e.PrivateLasts, game: Game) -> str:
    return f"{private_name(game, event.private)} stays open, and pays {game.money(event.income)} from now on."


@sentence.register
def _(event: e.CompanyStarted, game: Game) -> str:
    paying = f" (paying {game.money(event.cost)})" if event.cost else ""
    return f"{game.name(event.player)} started {event.company} at {game.money(event.par)}{paying}."


@sentence.register
def _(event: e.ShareBought, game: Game) -> str:
    bought = f"{some_of(event.company, 1, event.percent)} from {source_name(game, event.source)}"
    return f"{game.name(event.player)} bought {bought} for {game.money(event.price)}."


@sentence.register
def _(event: e.ShareGiven, game: Game) -> str:
    got = some_of(event.company, 1, event.percent)
    return f"{game.name(event.player)} got {got} through {lot_name(game, event.reason)}."


@sentence.register
def _(event: e.SharesSold, game: Game) -> str:
    sold = some_of(event.company, event.count, event.unit)
    return f"{game.name(event.player)} sold {sold} for {game.money(event.proceeds)}."


def _own_shares(event: e.SharesIssued | e.SharesRedeemed) -> str:
    return count(event.count, "share" if event.unit == 10 else f"{event.unit}% share")


@sentence.register
def _(event: e.UnitChanged, game: Game) -> str:
    return f"A share of {event.company} became {event.unit}%."


@sentence.register
def _(event: e.SharesIssued, game: Game) -> str:
    return f"{event.company} issued {_own_shares(event)} for {game.money(event.proceeds)}."


@sentence.register
def _(event: e.SharesRedeemed, game: Game) -> str:
    return f"{event.company} redeemed {_own_shares(event)} for {game.money(event.cost)}."


@sentence.register
def _(event: e.PresidentChanged, game: Game) -> str:
    president, company = word(game, "president"), game.name(event.company)
    if event.president is None:
        return f"{company} was left without a {president}."
    instead = "" if event.former is None else f" in place of {game.name(event.former)}"
    return f"{game.name(event.president)} became {president} of {company}{instead}."


@sentence.register
def _(event: e.Floated, game: Game) -> str:
    return f"{game.name(event.company)} floated{f' with {game.money(event.capital)}' if event.capital else ''}."


@sentence.register
def _(event: e.CompanyClosed, game: Game) -> str:
    return f"{game.name(event.company)} closed."


@sentence.register
def _(event: e.PriceMoved, game: Game) -> str:
    if event.new == event.old:
        return ""
    moved = "rose" if event.new > event.old else "fell"
    return f"{event.company} {moved} from {game.money(event.old)} to {game.money(event.new)}."


@sentence.register
def _(event: e.TileLaid, game: Game) -> str:
    where, using = place(game, event.hex), f" using {event.using}" if event.using else ""
    first = game.edition.tiles[event.tile].colour == "yellow"
    tile = tile_name(game, event.tile)
    did = f"laid tile {tile} at {where}" if first else f"upgraded {where} to tile {tile}"
    return f"{game.name(event.company)} {did}{using}{_for(game, event.cost)}."


@sentence.register
def _(event: e.StationPlaced, game: Game) -> str:
    station = f"{'its home' if event.home else 'a'} {word(game, 'station')}"
    return f"{game.name(event.company)} placed {station} at {place(game, event.hex)}{_for(game, event.cost)}."


@sentence.register
def _(event: e.StationRemoved, game: Game) -> str:
    return f"{game.name(event.company)} gave up its {word(game, 'station')} at {place(game, event.hex)}."


@sentence.register
def _(event: e.TrainsRan, game: Game) -> str:
    if not event.routes:
        return f"{game.name(event.company)} made no run."
    subsidy = f" (plus {game.money(event.subsidy)} in {word(game, 'subsidy')})" if event.subsidy else ""
    return f"{game.name(event.company)} ran for {game.money(event.revenue)}{subsidy}."


@sentence.register
def _(event: e.DividendPaid, game: Game) -> str:
    company = game.name(event.company)
    if not event.revenue:
        return f"{company} earned nothing."
    if event.kind == "withhold":
        return f"{company} withheld {game.money(event.revenue)}."
    kept = f"{word(game, 'treasury')} {game.money(event.to_company)}" if event.to_company else ""
    shared = ", ".join(filter(None, (payments(game, event.to_players), payments(game, event.to_companies), kept)))
    if game.edition.charters[event.company].minor:
        return f"{company} split it ({shared})."
    half = "half, " if event.kind == "half" else ""
    return f"{company} paid {half}{game.money(event.per_share)} a share{f' ({shared})' if shared else ''}."


@sentence.register
def _(event: e.TrainBought, game: Game) -> str:
    seller = "" if event.source == "bank" else f" from {seller_name(game, event.source)}"
    helped = ""
    if event.contribution:
        helped = f" ({game.money(event.contribution)} of it from its {word(game, 'president')})"
    traded = f" with {train(event.trade_in, game)} traded in" if event.trade_in else ""
    price = game.money(event.price)
    return f"{game.name(event.company)} bought {train(event.train, game)}{seller} for {price}{traded}{helped}."


@sentence.register
def _(event: e.TrainGiven, game: Game) -> str:
    return f"{game.name(event.company)} got {train(event.train, game)} with {event.reason}."


@sentence.register
def _(event: e.TrainExported, game: Game) -> str:
    return f"The bank exported {train(event.train, game)}."


@sentence.register
def _(event: e.TrainDiscarded, game: Game) -> str:
    return f"{game.name(event.company)} gave up {train(event.train, game)}."


@sentence.register
def _(event: e.TrainsRusted, game: Game) -> str:
    return f"{game.name(event.company)} lost {trains_named(event.trains, game)} to rust."


@sentence.register
def _(event: e.TrainsObsolete, game: Game) -> str:
    return f"{game.name(event.company)} has one last run with {trains_named(event.trains, game)}."


@sentence.register
def _(event: e.PhaseBegan, game: Game) -> str:
    changes = phase_changes(game, event.phase)
    return f"Phase {event.phase} began{f': {listed(changes)}' if changes else ''}."


@sentence.register
def _(event: e.PlayerBankrupt, game: Game) -> str:
    forfeit = f", forfeiting {game.money(event.forfeited)}" if event.forfeited else ""
    return f"{game.name(event.player)} went bankrupt{forfeit}."


@sentence.register
def _(event: e.EndTriggered, game: Game) -> str:
    return f"The end is in sight: {ending(game, event.reason)}."


@sentence.register
def _(event: e.GameEnded, game: Game) -> str:
    top = max(event.scores.values())
    winners = [game.name(player) for player, score in event.scores.items() if score == top]
    won = "wins" if len(winners) == 1 else "share the win"
    return f"The game is over: {ending(game, event.reason)}. {listed(winners)} {won} with {game.money(top)}."


@sentence.register
def _(event: e.Offered, game: Game) -> str:
    terms = proposal(game.codec.move(event.move), game, event.company, event.by)
    return f"{game.name(event.by)} made offer {event.offer} to {game.name(event.to)}: {terms}."


@sentence.register
def _(event: e.OfferClosed, game: Game) -> str:
    did = "withdrew" if event.outcome == "withdrawn" else event.outcome
    return f"{game.name(event.player)} {did} offer {event.offer}."


@sentence.register
def _(event: e.CashCorrected, game: Game) -> str:
    change = f"{'+' if event.amount > 0 else ''}{game.money(event.amount)}"
    return f"The cash of {game.name(event.holder)} was corrected by {change}."


@sentence.register
def _(event: e.Renamed, game: Game) -> str:
    return f"The seat of {event.old} is now played by {event.new}."


@proposal.register
def _(move: BuyTrain, game: Game, company: str | None, by: int) -> str:
    bought = f"{train(move.train, game)} from {seller_name(game, move.source)}"
    return f"{game.name(company or by)} buys {bought} for {game.money(move.price)}"


@proposal.register
def _(move: BuyPrivate, game: Game, company: str | None, by: int) -> str:
    return f"{game.name(company or by)} buys {private_name(game, move.private)} for {game.money(move.price)}"


@proposal.register
def _(move: LayTile, game: Game, company: str | None, by: int) -> str:
    return f"{game.name(company or by)} lays tile {tile_name(game, move.tile)} at {place(game, move.hex)}"


@proposal.register
def _(move: PlaceStation, game: Game, company: str | None, by: int) -> str:
    return f"{game.name(company or by)} places a {word(game, 'station')} at {place(game, move.hex)}"
