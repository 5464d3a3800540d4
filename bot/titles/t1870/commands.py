"""The words of 1870's standing orders."""

from bot.moderator.letter import Refusal
from bot.moderator.standing.commands import standing_order
from bot.moderator.standing.order import Order
from bot.moderator.standing.words import LEADING_NAME, MONEY, NAME, UP_TO, amount, company_of
from engine.game import Game


@standing_order(
    rf"(?:(?P<never>never)|(?P<always>always)|(?=(?:price[- ])?protect[^,;\n]* {UP_TO} {MONEY})) ?(?:price[- ])?protect"
    rf"(?: (?!{UP_TO} )(?P<name>{NAME}))??(?(never)|(?: (?:for )?{UP_TO} (?P<limit>{MONEY}))?)",
    "never protect",
    "never protect MP",
    "protect MP up to 200",
    "always protect MP",
)
def protecting(
    game: Game, player: int, never: str = "", always: str = "", name: str = "", limit: str = ""
) -> list[Order]:
    """In 1870, answer every sale of that company, or of any of yours: protect it if that costs no more than the sum,
    and otherwise let it fall."""
    if game.setup.title != "1870":
        raise Refusal(f"{game.setup.title} has no price protection.")
    from bot.titles.t1870.standing import Protecting

    company = company_of(game, player, name) if name else ""
    if never:
        return [Protecting(company, 0)]
    return [Protecting(company, amount(limit) if limit else None)]


@standing_order(
    rf"(?P<name>{LEADING_NAME}) ?: ?(?:on|when) (?:connecting|connection|connected|it connects)[,:]? "
    r"(?:destination (?:on|to) (?:the )?(?:map|(?P<charter>charter)),? (?:and |then )?)?"
    r"(?:run(?: best)?(?:,|,? and|,? then)? )?(?P<dividend>pay(?: ?out)?|withhold)",
    "MP: on connecting, run best and pay",
    "MP: on connecting, destination to charter, run best and withhold",
)
def on_connecting(game: Game, player: int, name: str, dividend: str, charter: str = "") -> list[Order]:
    """In 1870, make a company's connection run whenever it comes. Its station goes on the map unless you say not."""
    if game.setup.title != "1870":
        raise Refusal(f"{game.setup.title} has no connection runs.")
    from bot.titles.t1870.standing import OnConnecting

    kind = "withhold" if dividend.lower() == "withhold" else "pay"
    order = OnConnecting(company_of(game, player, name), kind, "charter" if charter else "map")
    if order.is_done(game, player):
        raise Refusal(f"{order.company} has made its connection run already, so nothing was kept.")
    return [order]
