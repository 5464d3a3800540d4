"""A turn in a stock round."""

from collections.abc import Iterator, Sequence
from typing import cast

from engine.choices import Amounts, Choice, kind_of
from engine.events import CompanyClosed, Floated, PresidentChanged
from engine.game import Game
from engine.moves import BuyPrivate, BuyShare, Par, SellShares
from engine.rounds.operating import OperatingRound
from engine.rounds.stock import StockRound, StockTurn
from engine.state import Company
from engine.title import Title
from renderers.text.consequences import after
from renderers.text.document import Bullets, Document, Figure, Heading, Paragraph
from renderers.text.figures import company_line, in_play, in_turn, next_trains, player_facts, stated, you
from renderers.text.prompts.auction import cash_of_others
from renderers.text.prompts.operating import company_details
from renderers.text.terms import source_name
from renderers.text.wording import count, listed, own_choice, prompt, share_amount, side_effect, stake, word
from renderers.titles import look

MOST_PARS = 12  # that are listed one by one
VERBS = {BuyShare: "buy", Par: "start a company", SellShares: "sell"}


@prompt.register(StockTurn)
def stock_turn(step: StockTurn, game: Game, player: int, more: Sequence[str] = (), on_starting: str = "") -> Document:
    """A title may add `more` that is legal, and a sentence on what starting a company brings with it."""
    choices = list(step.choices(game, player))
    duty = step.duty(game, player)
    legal = [*purchases(game, player, choices), *(f"{line} {on_starting}".strip() for line in starts(game, choices))]
    legal += [*more, *sales(game, player, choices), *_private_trades(game, choices)]
    if not duty:
        legal.append("End your turn: done." if step.bought or step.sold else f"Pass{_if_passing(game)}.")
    figures = own_figures(game, player), duty, _barred(game, player), _asked(step, choices, may_pass=not duty)
    return [Paragraph(" ".join(filter(None, figures))), Paragraph("You may:"), Bullets(tuple(legal))]


def _asked(step: StockTurn, choices: Sequence[Choice], may_pass: bool) -> str:
    kinds = set(map(kind_of, choices))
    verbs = [verb for kind, verb in VERBS.items() if kind in kinds]
    if may_pass:
        verbs.append("end your turn" if step.bought or step.sold else "pass")
    return f"Will you {listed(verbs, 'or')}?" if len(verbs) > 1 else ""


def own_figures(game: Game, player: int) -> str:
    facts = player_facts(game, game.players[player])
    head = f"You have {facts.pop('Cash')} and {facts.pop('Certificates')} certificates."
    del facts["Worth"], facts["Shares"]
    return " ".join([head, *(f"{fact}." for fact in stated(facts))])


def market_figures(game: Game, player: int) -> Document:
    """The table, once: as the sheet where pictures are shown, and otherwise in words."""
    acting = game.step.acts_for()
    companies = [c for c in in_play(game) if not c.minor or c.president == player]
    words = (
        *(company_line(game, company, player) for company in companies),
        *(company_details(game, game.companies[acting]) if acting in game.companies else ()),
        f"Cash: {cash_of_others(game, player)}; the bank {game.money(game.bank.cash)}.",
        f"{word(game, 'Priority')}: {you(game, game.state.priority, player)}.",
        *(() if game.state.operating else (next_trains(game),)),  # a company's turn has its own word on trains
    )
    return [Heading("The table"), *_order_of_play(game, companies), Figure(("sheet.png",), (Bullets(words),))]


def _order_of_play(game: Game, companies: Sequence[Company]) -> Document:
    for step in game.agenda:
        if isinstance(step, OperatingRound):
            return [Paragraph(f"Still to operate: {in_turn(game, step.waiting)}.")] if step.waiting else []
    round = cast(Title, game.title).operating_round()
    order = round.order(game, (company for company in companies if not company.minor))
    return [Paragraph(f"Operating order as it stands: {', '.join(order)}.")] if len(order) > 1 else []


def purchases(game: Game, player: int, choices: Sequence[Choice]) -> Iterator[str]:
    offers: dict[str, list[str]] = {}
    notes: dict[str, list[str]] = {}
    for move in choices:
        if isinstance(move, BuyShare) and (line := own_choice(move, game)):
            yield line
        elif isinstance(move, BuyShare):
            company = game.companies[move.company]
            what = f"{share_amount(game, company, move.size)} {company.id}"
            cost = game.shares.cost(company, move.source, move.size)
            offers.setdefault(what, []).append(f"from {source_name(game, move.source)} for {game.money(cost)}")
            notes.setdefault(what, []).extend(_effects(game, player, move))
    for what, ways in offers.items():
        note = f" ({listed(dict.fromkeys(notes[what]))})" if notes[what] else ""
        yield f"Buy {what} {listed(ways, 'or')}{note}."


def _effects(game: Game, player: int, move: BuyShare) -> Iterator[str]:
    trial = after(game, player, move)
    for event in trial.events:
        if isinstance(event, Floated):
            yield "that floats it"
        elif isinstance(event, PresidentChanged) and event.president == player:
            yield f"you become {word(game, 'president')}"
        elif clause := side_effect(event, game):
            yield clause
    company = trial.companies[move.company]
    if not company.floated:
        for more in range(1, company.ipo + company.treasury + 1):
            trial.shares.hand(trial.players[player], company, "ipo" if company.ipo else "treasury", 1)
            if trial.shares.floats(company):
                short = more + move.size
                lacking = count(short, "share") if game.shares.is_plain(company) else stake(game, company, short)
                yield f"it is {lacking} short of floating"
                return


def starts(game: Game, choices: Sequence[Choice]) -> Iterator[str]:
    """Companies that can start at the same prices share a line."""
    prices: dict[str, list[int]] = {}
    for move in choices:
        if isinstance(move, Par):
            prices.setdefault(move.company, []).append(move.price)
    alike: dict[tuple[tuple[int, ...], str], list[str]] = {}
    for company, pars in prices.items():
        alike.setdefault((tuple(pars), _cost_of_presidency(game, game.companies[company])), []).append(company)
    for (span, cost), companies in alike.items():
        at = listed(map(game.money, span), "or")
        if len(span) > MOST_PARS:
            at = f"any market price from {game.money(span[0])} to {game.money(span[-1])}"
        yield f"Start {listed(companies, 'or')} at {at} ({cost})."


def _cost_of_presidency(game: Game, company: Company) -> str:
    size = game.shares.president_shares(company)
    times = game.shares.amount(company, size, 100) / 100
    multiple = {1: "just", 2: "twice"}.get(int(times) if times.is_integer() else 0, f"{times:g} times")
    return f"the {word(game, 'president')}'s {stake(game, company, size)} costs {multiple} that"


def sales(game: Game, player: int, choices: Sequence[Choice]) -> Iterator[str]:
    """For each company: how many, for how much, where the price ends up, and who would take it over."""
    counts: dict[str, list[SellShares]] = {}
    for move in choices:
        if type(move) is SellShares:  # a title lists its own kinds of sale
            counts.setdefault(move.company, []).append(move)
    for name, ways in counts.items():
        company = game.companies[name]
        moves = list({move.count: move for move in ways}.values())
        outcomes = [after(game, player, move) for move in moves]
        for trial in outcomes:
            trial.shares.let_prices_fall()
        closed = [any(isinstance(event, CompanyClosed) for event in trial.events) for trial in outcomes]
        ends = [(trial, trial.companies[name]) for trial, gone in zip(outcomes, closed, strict=True) if not gone]
        prices = [trial.market.price(then) for trial, then in ends]
        notes = []
        if set(prices) - {game.market.price(company)}:
            steps = " / ".join(map(game.money, prices if len(set(prices)) > 1 else prices[:1]))
            notes.append(f"the price ends at {steps}")
        for move, (_, then) in zip(moves, ends, strict=False):
            if then.president != company.president:
                fate = "leaves it without a" if then.president is None else f"makes {game.name(then.president)}"
                notes.append(f"selling {share_amount(game, company, move.count)} {fate} {word(game, 'president')}")
                break
        if any(closed):
            fatal = moves[closed.index(True)]
            notes.append(f"selling {share_amount(game, company, fatal.count)} closes the company")
        if len(ways) > len(moves):
            notes.append("say which certificates, where there is a choice")
        note = f" ({'; '.join(notes)})" if notes else ""
        yield f"Sell {_on_offer(game, company, [move.count for move in moves])}{note}."


def giving_up(game: Game) -> str:
    fate = "That ends the game." if game.rules.bankruptcy == "ends_game" else look(game).bankruptcy
    return f"Declare yourself `bankrupt`, since no sale can raise enough. {fate}"


def _on_offer(game: Game, company: Company, counts: list[int]) -> str:
    most = counts[-1]
    amounts = listed((share_amount(game, company, number) for number in counts), "or")
    if not game.shares.is_plain(company):
        proceeds = " / ".join(game.money(game.shares.proceeds(company, number)) for number in counts)
        return f"{amounts} {company.id} for {proceeds}"
    price = game.money(game.shares.proceeds(company, most) // most)
    if most == 1:
        return f"1 {company.id} for {price}"
    if len(counts) == most:
        amounts = f"up to {most}"
    return f"{amounts} {company.id} for {price} each"


def _private_trades(game: Game, choices: Sequence[Choice]) -> list[str]:
    wanted = [c.move.private for c in choices if isinstance(c, Amounts) and isinstance(c.move, BuyPrivate)]
    owned = (f"{private} ({game.name(game.privates.seller(private))})" for private in wanted)
    return [f"Offer another player any price for {listed(owned, 'or')}."] if wanted else []


def _round(game: Game) -> StockRound | None:
    return next((step for step in game.agenda if isinstance(step, StockRound)), None)


def _barred(game: Game, player: int) -> str:
    round = _round(game)
    sold = dict.fromkeys(company for seller, company in (round.sold if round else ()) if seller == player)
    return f"Having sold {listed(sold)} in this round, you cannot buy back until the next." if sold else ""


def _if_passing(game: Game) -> str:
    round = _round(game)
    return ", which ends the round" if round and round.passes == len(game.clockwise(round.next)) - 1 else ""
