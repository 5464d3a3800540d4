"""The opening sale of the privates."""

from engine.choices import Amounts
from engine.game import Game
from engine.moves import Bid, BuyPrivate
from engine.rounds.auction import AuctionTurn, PrivateAuction, RunOff, SetPar
from renderers.text.document import Bullets, Document, Paragraph, Table
from renderers.text.figures import you
from renderers.text.phone import without_blank_columns
from renderers.text.terms import private_name
from renderers.text.wording import listed, prompt, word


def private_card(game: Game, private: str) -> str:
    """What it pays and what it does."""
    card = game.edition.privates[private]
    blocks = f" Keeps track off {listed(card.blocks)} while a player owns it." if card.blocks else ""
    pays = f"Pays {game.money(card.income)} each operating round." if card.income else "Pays nothing."
    drawn = game.state.privates[private].presidency if private in game.state.privates else ""
    return " ".join((pays + blocks, *card.powers, f"In this game that is the {drawn}." if drawn else "")).strip()


def cash_of_others(game: Game, player: int) -> str:
    others = game.clockwise(player)[1:]
    return ", ".join(f"{game.name(other)} {game.money(game.players[other].cash)}" for other in others)


@prompt.register
def _(step: AuctionTurn, game: Game, player: int) -> Document:
    auction, choices = game.find(PrivateAuction), list(step.choices(game, player))
    unsold = auction.unsold(game)
    least = {c.move.lot: c.low for c in choices if isinstance(c, Amounts) and isinstance(c.move, Bid)}
    ways = [f"buy {c.private} for {game.money(c.price)}" for c in choices if isinstance(c, BuyPrivate)]
    if least:
        ways.append(f"bid on a later {word(game, 'private')}")
    rows = tuple(
        (
            lot,
            game.money(auction.price(game, lot)),
            game.money(game.edition.privates[lot].income),
            game.money(least[lot]) if lot in least else "",
            _bids(game, lot, player),
        )
        for lot in unsold
    )
    document: Document = [
        Paragraph(f"You may {listed([*ways, 'pass'], 'or')}. {_cash(game, player, '')}"),
        Paragraph("For sale, in this order:"),
        without_blank_columns(Table(("", "Price", "Pays", "Least bid", "Bids"), rows)),
    ]
    if least:
        document.append(Paragraph(_terms(game)))
    cards = tuple(f"{private_name(game, lot)}. {private_card(game, lot)}" for lot in unsold)
    return [*document, Paragraph("What each does:"), Bullets(cards)]


def _terms(game: Game) -> str:
    rules = game.rules
    until = "that private comes up for sale" if rules.beaten_bids_tie_up_money else "it is beaten"
    terms = f"A bid ties up your money until {until}."
    if rules.bid_step > 1:
        terms += f" Bids are multiples of {game.money(rules.bid_step)}."
    return terms


@prompt.register
def _(step: RunOff, game: Game, player: int) -> Document:
    bids = game.find(PrivateAuction).bids_on(game, player, step.lot)
    span = f"between {game.money(bids.low)} and {game.money(bids.high)}"
    return [
        Paragraph(f"{private_name(game, step.lot)} goes to one of its bidders. Bid {span}, or pass to drop out."),
        Bullets(
            (f"Bids: {_bids(game, step.lot, player)}.", private_card(game, step.lot), _cash(game, player, step.lot))
        ),
    ]


@prompt.register
def _(step: SetPar, game: Game, player: int) -> Document:
    company, par = game.companies[step.company], word(game, "par")
    prices = listed(map(game.money, game.shares.pars(company)), "or")
    floats = f"It floats when {game.by_players(game.rules.float_percent)}% is sold"
    capital = f", and then gets ten times its {par}" if game.rules.capitalisation == "full" else ""
    return [
        Paragraph(f"You are {word(game, 'president')} of {company.id}. Set its {par}: {prices}."),
        Paragraph(f"{floats}{capital}. You have {game.money(game.players[player].cash)}."),
    ]


def _bids(game: Game, lot: str, reader: int) -> str:
    bids = sorted(game.find(PrivateAuction).bids.get(lot, {}).items(), key=lambda bid: -bid[1])
    return ", ".join(f"{you(game, bidder, reader)} {game.money(amount)}" for bidder, amount in bids)


def _cash(game: Game, player: int, lot: str) -> str:
    cash, free = game.players[player].cash, game.find(PrivateAuction).free_cash(game, player, lot)
    bids = "other bids" if lot else "bids"
    tied = f", of which {game.money(cash - free)} is tied up in {bids}" if free < cash else ""
    return f"You have {game.money(cash)}{tied} ({cash_of_others(game, player)})."
