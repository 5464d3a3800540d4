"""Words are found by the type of an event, a step or a move. A title's module registers its own here."""

from collections.abc import Iterable
from functools import singledispatch

from engine.errors import with_article
from engine.events import Event, TileLaid
from engine.game import Game
from engine.game.step import Step
from engine.moves import Move
from engine.state import SHARES, Company
from renderers.text.document import Document
from renderers.titles import look


@singledispatch
def sentence(event: Event, game: Game) -> str:
    """What happened, as a sentence, or "" if it goes without saying.

    The game may have moved on since, so take from it only names, components and the currency.
    """
    raise NotImplementedError(f"{type(event).__name__} has no sentence")


@singledispatch
def is_building(event: Event) -> bool:
    """Whether it uses a turn's track, so that nobody says "laid no track" beside it."""
    return isinstance(event, TileLaid)


@singledispatch
def prompt(step: Step, game: Game, player: int) -> Document:
    """What the awaited player is asked: the question, the figures that bear on it, and what is legal."""
    raise NotImplementedError(f"{type(step).__name__} has no prompt")


@singledispatch
def proposal(move: Move, game: Game, company: str | None, by: int) -> str:
    """A move that needs consent, as a clause: "PRR buys a 3-train from NYC for $1". Like `sentence`, it is timeless."""
    raise NotImplementedError(f"{type(move).__name__} has no proposal")


@singledispatch
def foreseen(move: Move, game: Game, player: int) -> Document:
    """A title's own account of what an offered move would do, where the figures straight after it do not tell."""
    return []


@singledispatch
def own_choice(move: Move, game: Game) -> str:
    """The line in a stock turn's prompt for a title's own kind of purchase, or in any for a power's move."""
    return ""


@singledispatch
def side_effect(event: Event, game: Game) -> str:
    """A clause for an event of a title's own that a purchase would bring about."""
    return ""


def word(game: Game, usual: str) -> str:
    """The title's own word for "president", "station", "pool", "IPO", "treasury", "private", "par" or a gauge."""
    own = look(game).words.get(usual.lower(), look(game).words.get(usual, usual))
    return capital(own) if usual[0].isupper() and not usual.isupper() else own


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower(label: str) -> str:
    """Unless it is a name such as IPO or B&O."""
    return label.lower() if label[1:].islower() and label[0].isupper() and label[:2].isalpha() else label


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def stake(game: Game, company: Company, shares: int) -> str:
    """So many of its shares, in per cent."""
    return f"{game.shares.percent(company, shares)}%"


def share_amount(game: Game, company: Company, shares: int) -> str:
    """As in an order: a number, or a per cent wherever a number might be taken for so many certificates."""
    return str(shares) if game.shares.is_plain(company) else stake(game, company, shares)


def percent(shares: int) -> str:
    """The same, in a title whose companies all have ten shares."""
    return f"{shares * 100 // SHARES}%"


def place(game: Game, hex: str) -> str:
    """A hex with its name, if it has one: "Albany (E19)"."""
    name = game.edition.grid.hexes[hex].name
    return f"{name} ({hex})" if name else hex


def tile_name(game: Game, tile: str) -> str:
    """The number that is printed on it."""
    return game.edition.tiles[tile].variant_of or tile


def train(name: str, game: Game | None = None) -> str:
    """A train with its article: "a 3-train", "an 8-train". Give the game, for its title's own words."""
    note = look(game).train_note(name) if game else ""
    return with_article(train_noun(name.rstrip("*"), game)) + note


def new_train(game: Game, card: str) -> str:
    """The same for a card in the bank, which may have several forms: "an A-train (1F, 2L or 2E)"."""
    forms = listed((form.name for form in game.edition.cards[card].variants), "or")
    return with_article(card_noun(game, card)) + (f" ({forms})" if forms else "")


def card_noun(game: Game, card: str) -> str:
    return f"{card}-train" if game.edition.cards[card].variants else train_noun(card, game)


def train_noun(name: str, game: Game | None = None) -> str:
    usual = "diesel" if name == "D" else f"{name}-train"
    return look(game).trains.get(name, usual) if game else usual
