from collections.abc import Sequence

from engine.board.faces import face_of
from engine.choices import Choice
from engine.game import Game
from engine.moves import LayTile
from engine.rounds.building import LayTrack
from engine.titles.t1853.contracts import ContractBids
from engine.titles.t1853.dealing import BuyAvailable, DealingRound, DealingTurn, DrawnCard
from engine.titles.t1853.operating import BuyOnCredit, BuyTrains1853, LayTrack1853
from engine.titles.t1853.parts import figures, own
from engine.titles.t1853.port import HireBuilder
from engine.titles.t1853.stock import ElephantSale, ExtraRound
from renderers.text.document import Bullets, Document, Paragraph, Table
from renderers.text.figures import company_line
from renderers.text.first_screen import question
from renderers.text.prompts.auction import cash_of_others
from renderers.text.prompts.operating import choices_in
from renderers.text.prompts.pictures import MAP, picture_for
from renderers.text.prompts.stock import own_figures, purchases, sales
from renderers.text.prompts.trains import train_turn
from renderers.text.wording import listed, place, prompt, train


@prompt.register
def _(step: ContractBids, game: Game, player: int) -> Document:
    limits, hexes = figures(game), game.edition.grid.hexes
    least, most = game.by_players(limits.least_contract_cities), game.by_players(limits.most_contract_cities)
    pars = ", ".join(f"{name} {game.money(game.shares.pars(company)[0])}" for name, company in game.companies.items())
    stars = {hex.id: "*" for hex in hexes.values() if "ganges" in hex.icons}
    rows = tuple(
        (f"{city.name} {city.hex}{stars.get(city.hex, '')}", str(city.bond), "/".join(city.companies))
        for city in limits.contract_cities
    )
    rules = (
        f"At most {limits.most_ganges_cities} of the cities may be on the Ganges (*).",
        f"For each city you buy one share of a company that it offers, at par: {pars}.",
        "The bond is at least the sum of their values. You get it back only when track joins them all.",
        "The bond and the shares come out of your cash.",
        "Seats go by bond, and the highest takes the Elephant.",
        *([f"A city that offers {frozen} brings no share."] if (frozen := own(game).frozen) else []),
    )
    return [
        Paragraph(
            f"You have {game.money(game.players[player].cash)}. Send your sealed contract bid, privately: {least} to "
            f"{most} cities that you undertake to join, a share for each, and a bond. You may replace it until the "
            "last one is in."
        ),
        Bullets(rules),
        Table(("City", "Value", "Shares"), rows),
    ]


@prompt.register
def _(step: DealingTurn, game: Game, player: int) -> Document:
    round, choices = game.find(DealingRound), list(step.choices(game, player))
    legal = [f"Draw one of the {len(round.deck)} cards left, then buy it or put it up."] if round.deck else []
    for move in choices:
        if isinstance(move, BuyAvailable):
            price = game.money(game.companies[move.company].par or 0)
            legal.append(f"Buy {move.company} for {price} ({round.available.count(move.company)} available).")
    legal += purchases(game, player, choices)
    legal += sales(game, player, choices)
    duty = step.duty(game, player)
    if not duty:
        legal.append("Pass.")
    needed = game.by_players(game.rules.float_percent) // 10
    return [
        Paragraph(f"{own_figures(game, player)} When this round ends, a company with {needed} shares sold floats."),
        Paragraph(duty or ""),
        Paragraph("You may:"),
        Bullets(tuple(legal)),
    ]


@prompt.register
def _(step: DrawnCard, game: Game, player: int) -> Document:
    if not step.card:  # a deputy sees no secret
        return [Paragraph("Buy the share that was drawn, or put it up for anybody to buy.")]
    company = game.companies[step.card]
    return [
        Paragraph(f"You drew {step.card}. Buy it for {game.money(company.par or 0)}, or put it up for anybody to buy."),
        Paragraph(f"{own_figures(game, player)} {company_line(game, company, player)}"),
    ]


@prompt.register
def _(step: ElephantSale, game: Game, player: int) -> Document:
    return [
        Paragraph(
            "You hold the Elephant: it may call an extra operating round, and begins the next stock round. "
            "Keep it, or make one offer of it to another player."
        ),
        Paragraph(f"Cash: you {game.money(game.players[player].cash)}; {cash_of_others(game, player)}."),
    ]


@prompt.register
def _(step: ExtraRound, game: Game, player: int) -> Document:
    return [Paragraph("You hold the Elephant, and may call one more operating round before the stock round, for free.")]


def _metre_tiles(game: Game, choices: Sequence[Choice]) -> list[str]:
    tiles = dict.fromkeys(game.edition.tiles[move.tile] for move in choices if isinstance(move, LayTile))
    return [tile.id for tile in tiles if all(piece.gauge == "metre" for piece in face_of(tile, 0).pieces)]


@prompt.register
def _(step: LayTrack1853, game: Game, player: int) -> Document:
    choices, fee = choices_in(step, game, player), game.money(figures(game).builder_fee)
    usual, notes = prompt.dispatch(LayTrack)(step, game, player), []
    if step.hirer:
        asked, options = question(usual)
        duty = Paragraph(f"{step.duty(game, player)} {step.hirer} pays for it, and {fee} besides.")
        usual = [*asked, duty, *options]
    elif any(isinstance(move, LayTile) for move in choices):
        if metre := _metre_tiles(game, choices):
            notes.append(f"Metre gauge: {listed(metre)}.")
        if step.yellow_lays(game) > 1:
            notes.append("Two tiles need lines from two different bases that share no track.")
    if builders := [move.company for move in choices if isinstance(move, HireBuilder)]:
        goal = place(game, figures(game).hiring[step.company])
        notes.append(f"It may hire {listed(builders, 'or')} to build to {goal}, for the terrain and {fee} a hex.")
    return [*usual, *([Paragraph(" ".join(notes))] if notes else [])]


@prompt.register
def _(step: BuyTrains1853, game: Game, player: int) -> Document:
    cash = game.companies[step.company].cash
    credit = [
        f"Buy {train(move.train)} on credit, owing {game.money(move.price - cash)}. All income then repays that first."
        for move in step.choices(game, player)
        if isinstance(move, BuyOnCredit)
    ]
    return train_turn(step, game, player, credit)


picture_for.register(ContractBids, lambda step: MAP)
