"""What is said to the whole table: the titles, the start of a game, a report of play, and the final scores."""

import re
from collections.abc import Collection, Sequence

from engine.box import catalogue
from engine.box.reading import read_components
from engine.components import Components
from engine.events import Event
from engine.game import Game
from renderers.text.document import Aside, Bullets, Document, Heading, Paragraph, Table
from renderers.text.news import news
from renderers.text.sheet import sheet
from renderers.text.terms import ending
from renderers.text.turn import headline
from renderers.text.wording import capital, count, listed


def titles() -> Document:
    boxes = [read_components(catalogue.components_text(name)) for name in catalogue.names()]
    assumed: Document = []
    for box in sorted((box for box in boxes if box.assumed), key=lambda box: len(box.assumed)):
        assumed += [Heading(f"Assumed for {box.title}"), Bullets(tuple(map(capital, box.assumed)))]
    return [
        Heading("The titles that I moderate"),
        Bullets(tuple(map(_title_line, boxes))),
        Paragraph('"rules" and a title gives its rules, options and assumptions. "new" and a title starts a game.'),
        *assumed,
        Aside("The games belong to their designers and publishers. Please own a copy of those that you play."),
    ]


def _title_line(box: Components) -> str:
    name = box.full_title if box.full_title.startswith(box.title) else f"{box.title}: {box.full_title}"
    players = f"{min(box.starting_cash)} to {max(box.starting_cash)} players"
    sentences = f"{name}, by {box.designer}; {players}.", catalogue.listing(box.title).blurb, fidelity(box)
    return " ".join(filter(None, sentences))


def fidelity(box: Components) -> str:
    if box.reconstruction:
        return "A reconstruction: no full copy of it was to hand, so it may differ from your box."
    return f"Faithful, but for {count(len(box.assumed), 'small detail')}." if box.assumed else "Faithful."


def assumptions(box: Components, options: Collection[str] | None = None) -> Document:
    """Given the options in play, it leaves out what was assumed about the others."""
    idle = [] if options is None else [_key(option.id) for option in box.options if option.id not in options]
    assumed = [text for text in box.assumed if _key(text.partition(":")[0]) not in idle]
    if not assumed:
        return []
    return [
        Paragraph(f"{fidelity(box)} This is what was assumed:"),
        Bullets(tuple(map(capital, assumed))),
        Aside(f'An owner of the box can put it right: see "turntable title export {box.title}".'),
    ]


def _key(label: str) -> str:
    """An assumption is about the option whose id its label spells: "The seat auction" is `seat_auction`."""
    return re.sub(r"^the |[\W_]", "", label.lower())


def variations(game: Game) -> Document:
    """How this table departs from the plain game."""
    setup, box = game.setup, game.edition.box
    items = [f"Option {option.id}: {option.effect}" for option in box.options if option.id in setup.options]
    items += (f"House rule: {key} {value}".replace("_", "-") + "." for key, value in setup.house_rules)
    if not catalogue.is_shipped(setup.title, setup.components):
        items.append("This game has its own copy of the components, which is not the one that I now come with.")
    return [Bullets(tuple(items))] if items else [Paragraph("No options and no house rules.")]


def announcement(game: Game, name: str = "") -> Document:
    box = game.edition.box
    seats = ", ".join(map(game.name, game.state.seats))
    cash = game.money(game.by_players(box.starting_cash))
    return [
        Heading(f"{name or box.title} has begun"),
        Paragraph(
            f"This is {box.full_title}, by {box.designer}. The seats, in order: {seats}. Each starts with {cash} and "
            f"may hold {game.shares.certificate_limit()} certificates. The game has {game.money(box.bank)} in all."
        ),
        *variations(game),
        *assumptions(box, game.setup.options),
        Paragraph("I will tell you when it is your turn. `help` explains the orders, and `rules` this game."),
    ]


def report(game: Game, name: str = "", events: Sequence[Event] = ()) -> Document:
    """For a forum or a mailing list, so it holds only what an onlooker may know."""
    document: Document = [Heading(headline(game, name)), *news(game, events)]
    return document + (final_scores(game) if game.over else []) + sheet(game)[game.over :]


def final_scores(game: Game) -> Document:
    result = game.state.result
    scores = result.scores if result else {player.id: game.shares.worth(player) for player in game.players}
    ranked = sorted(game.state.seats, key=lambda player: -scores[player])
    top = scores[ranked[0]]
    rows = tuple(
        (
            f"{1 + sum(other > scores[player] for other in scores.values())}. {game.name(player)}",
            game.money(scores[player]),
            game.money(game.players[player].cash),
            game.money(scores[player] - game.players[player].cash),
        )
        for player in ranked
    )
    table = Table(("", "Worth", "Cash", "Holdings"), rows)
    if result is None:
        return [Heading("If the game ended now"), table]
    winners = [game.name(player) for player in ranked if scores[player] == top]
    verdict = f"{listed(winners)} share the win with {game.money(top)}."
    if len(winners) == 1:
        lead = f", {game.money(top - scores[ranked[1]])} ahead of {game.name(ranked[1])}" if ranked[1:] else ""
        verdict = f"{winners[0]} wins with {game.money(top)}{lead}."
    over = f"The game ended in {game.state.round.label} because {ending(game, result.reason)}."
    return [Heading("Final scores"), Paragraph(f"{verdict} {over}"), table, Paragraph("Thank you all for playing.")]
