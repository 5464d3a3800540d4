"""What is asked about mergers and option shares."""

from collections.abc import Iterator

from engine.game import Game
from engine.rounds.building import LayTrack
from engine.rounds.operating import OperatingRound
from engine.titles.t1862.halving import OptionShare
from engine.titles.t1862.mergers import ProposeAcquisition, ProposeMerger, RemoveStations
from engine.titles.t1862.moves import Acquire, KeepOption, MergeWith, RemoveStation, SellOption
from engine.titles.t1862.state import figures, own
from renderers.text.document import Bullets, Document, Paragraph
from renderers.text.figures import trains_of, you
from renderers.text.first_screen import question
from renderers.text.prompts import company_figures
from renderers.text.prompts.operating import outlook
from renderers.text.prompts.pictures import CLOSE_UP, picture_for
from renderers.text.wording import foreseen, listed, percent, place, prompt
from renderers.titles.t1862.forecast import Forecast

Proposal = MergeWith | Acquire


def proposals(step: ProposeMerger, game: Game, player: int) -> dict[str, list[Proposal]]:
    by_partner: dict[str, list[Proposal]] = {}
    for move in step.choices(game, player):
        if isinstance(move, Proposal):
            by_partner.setdefault(move.partner, []).append(move)
    return by_partner


def timing(game: Game, move: Proposal) -> str:
    """What becomes of the two turns."""
    to_come = move.partner in game.find(OperatingRound).waiting
    if isinstance(move, Acquire):
        return f"{move.partner} loses its turn in this round." if to_come else ""
    if to_come:
        return "The survivor goes on with this turn, and the trains of both."
    return f"{move.partner} has operated, so this turn would end without a run."


def partner_lines(step: ProposeMerger, game: Game, player: int) -> Iterator[str]:
    for name, moves in proposals(step, game, player).items():
        partner, outcomes = game.companies[name], [Forecast(game, player, move) for move in moves]
        assert partner.president is not None
        first = outcomes[0]
        results = {outcome.summary(): outcome.company.id for outcome in outcomes}
        shares = " ".join(
            f"{f'If {survivor} survives' if len(results) > 1 else 'Shares'}: {summary}."
            for summary, survivor in results.items()
        )
        yield (
            f"{name} ({you(game, partner.president, player)}; {game.money(partner.cash)}; "
            f"{trains_of(partner) or 'no train'}; {listed(own(game).permits[name])}): "
            f"new price {game.money(first.halving.price)}. {shares} {timing(game, moves[0])}"
        ).strip()


def partners(step: ProposeMerger, game: Game, player: int, lead: str) -> Document:
    terms = "Two old shares make one new one. The figures assume that options, at half the new price, are kept."
    return [Paragraph(lead), Bullets(tuple(partner_lines(step, game, player))), Paragraph(terms)]


@prompt.register
def _(step: ProposeMerger, game: Game, player: int) -> Document:
    """Most turns have no merger, so the track comes first."""
    track = game.find(LayTrack)
    building = prompt(track, game, player)
    asked, lays = question(building)
    may_merge = Paragraph(f"It may first merge with {listed(proposals(step, game, player), 'or')}.")
    return [*asked, may_merge, *lays, *partners(step, game, player, "If it merges before it builds:")]


@prompt.register
def _(step: ProposeAcquisition, game: Game, player: int) -> Document:
    return [
        company_figures(game, game.companies[step.company], player),
        Paragraph(f"It may end its turn (`done`), or acquire {listed(proposals(step, game, player), 'or')}."),
        *partners(step, game, player, "If it acquires:"),
    ]


@outlook.register
def _(step: ProposeAcquisition, game: Game, player: int) -> list[str]:
    names = listed(proposals(step, game, player), "or")
    if not names:
        return []
    return [f"Acquire: last of all it may merge with {names}. End your orders with `wait` to see the figures."]


@foreseen.register
def _(move: Proposal, game: Game, player: int) -> Document:
    outcome = Forecast(game, player, move, public=True)
    return [*outcome.document(), Paragraph(timing(game, move))]


@prompt.register
def _(step: OptionShare, game: Game, player: int) -> Document:
    company = game.companies[step.company]
    whose, cash = ("The treasury has", company.cash) if step.holder is None else ("You have", game.players[player].cash)
    what = "the director's certificate" if step.shares > 1 else "one share"
    worth = step.shares * game.market.price(company)
    ways = (
        f'"{words}" {effect}, leaving {game.money(left)}. Then: {Forecast(game, player, move).summary()}.'
        for move, words, effect, left in (
            (KeepOption(), "keep option", f"costs {game.money(step.cost)}", cash - step.cost),
            (SellOption(), "sell option", f"brings {game.money(step.value)}", cash + step.value),
        )
    )
    return [
        Paragraph(
            f"{whose} {game.money(cash)} and an option on {what} of {company.id}: {percent(step.shares)}, "
            f"or {game.money(worth)} at its price. Keep it or sell it."
        ),
        Bullets(tuple(ways)),
        Paragraph("The holdings assume that later holders keep their options if they can."),
    ]


@prompt.register
def _(step: RemoveStations, game: Game, player: int) -> Document:
    hexes = [move.hex for move in step.choices(game, player) if isinstance(move, RemoveStation)]
    london = figures(game).london_station_hexes
    return [
        Paragraph(f"{step.duty(game, player)} Its home must stay; any of these may go, for good:"),
        Bullets(tuple(f"London ({hex})" if hex in london else place(game, hex) for hex in hexes)),
    ]


picture_for.register(ProposeMerger, lambda step: CLOSE_UP)
picture_for.register(ProposeAcquisition, lambda step: ())
picture_for.register(RemoveStations, lambda step: CLOSE_UP)
