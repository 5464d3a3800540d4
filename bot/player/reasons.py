"""Why a move was chosen, in one sentence with the figures."""

from typing import Protocol

from bot.player import runs
from bot.player.floating import launches
from engine.game import Game
from engine.moves import Accept, Bid, BuyShare, BuyTrain, Decline, Discard, Dividend, Exchange, Move, Par, SellShares

RUINOUS = 10_000  # such a figure is a veto, not a forecast


class Judged(Protocol):
    @property
    def move(self) -> Move: ...
    @property
    def after(self) -> Game: ...
    @property
    def gain(self) -> float: ...


def reason_for(game: Game, seat: int, best: Judged, second: Judged | None) -> str:
    if isinstance(best.move, Decline):
        return "Accepting would not leave you clearly better off, by my reckoning of the income to come."
    if second and isinstance(best.move, Dividend):
        verdict = f"that it is about {_round(game, best.gain - second.gain)} better for you than the next best choice"
    elif best.gain >= 0:
        verdict = f"that it gains you about {_round(game, best.gain)} in the long run"
    else:
        verdict = "it the least costly choice that you have"
    return f"{_effect(game, seat, best)}; I reckon {verdict}."


def reason_to_pass(game: Game, seat: int, best: Judged | None) -> str:
    company = game.companies.get(game.step.acts_for() or "")
    purse = f"your {game.money(game.players[seat].cash)}"
    if company:
        purse = f"{game.name(company.id)}'s {game.money(company.cash)}"
    if best is None:
        return f"There is nothing here worth doing with {purse}."
    if -RUINOUS < best.gain < -1:
        return f"Even the best use of {purse} here would lose you about {_round(game, -best.gain)} in the long run."
    return f"Nothing that can be done here with {purse} would gain more than it costs."


def reason_to_float(game: Game, share: BuyShare) -> str:
    launch = launches(game)[share.company]
    shares = "1 more share" if launch.shares == 1 else f"{launch.shares} more shares"
    return f"{share.company} earns nothing until it floats, which takes {shares} for {game.money(launch.cost)}."


def reason_to_swap(game: Game, seat: int, sale: Judged, wanted: Judged) -> str:
    raised = game.money(sale.after.players[seat].cash - game.players[seat].cash)
    aim = getattr(wanted.move, "company", "a better purchase")
    gain = _round(game, wanted.gain)
    return f"It raises {raised} toward {aim}, and I reckon that the change is worth about {gain} to you."


def _round(game: Game, amount: float) -> str:
    return game.money(round(amount) if amount < 20 else 5 * round(amount / 5))


def _effect(game: Game, seat: int, trial: Judged) -> str:
    after, money, name = trial.after, game.money, game.step.acts_for() or ""
    cash = after.players[seat].cash - game.players[seat].cash
    company, later = game.companies.get(name), after.companies.get(name)
    match trial.move:
        case Dividend() if company and later:
            kept, price = money(later.cash), money(after.market.price(later))
            return f"It pays you {money(cash)}, and leaves {name} with {kept} and a price of {price}"
        case BuyTrain(price=price) if company and later:
            before, then = runs.revenue(game, company), runs.revenue(after, later)
            if before == then:
                return f"For {money(price)} {game.name(name)} has it for later, though its run stays at {money(then)}"
            return f"For {money(price)} it takes {game.name(name)}'s best run from {money(before)} to {money(then)}"
        case Discard() if later:
            return f"{game.name(name)} can still run for {money(runs.revenue(after, later))}"
        case Exchange(private, company=received):
            return f"It trades {private} for a share of {received}"
        case Bid(amount=amount):
            return f"If it wins, it costs you {money(amount)}"
        case Par(started, price):
            return f"It makes you president of {started} at {money(price)} a share"
        case BuyShare(bought) if game.companies[bought].floated and not game.companies[bought].last_run:
            return f"It costs {money(-cash)}, and {bought} has {money(game.companies[bought].cash)} to start with"
        case BuyShare(bought) if game.companies[bought].floated:
            return f"It costs {money(-cash)}, and {bought} last ran for {money(game.companies[bought].revenue)}"
        case BuyShare(bought):
            return f"It costs {money(-cash)}, and helps to float {bought}"
        case SellShares(sold):
            return f"It raises {money(cash)}, and {sold} last ran for {money(game.companies[sold].revenue)}"
        case Accept() if not cash:
            return "Accepting costs you no cash"
    if cash:
        return f"It {'brings' if cash > 0 else 'costs'} you {money(abs(cash))}"
    if company and later and later.cash != company.cash:
        return f"It takes {game.name(name)}'s cash from {money(company.cash)} to {money(later.cash)}"
    return f"It leaves your cash at {money(game.players[seat].cash)}"
