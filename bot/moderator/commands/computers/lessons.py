"""Each kind of decision, in two or three sentences that hold in every title."""

from engine import moves
from engine.choices import kind_of
from engine.game import Game

_AUCTION = (
    "The opening auction",
    "What is sold here pays its owner a small income or gives a head start, and some of it has a special power. "
    "Bid what it is worth to you, but keep most of your cash: starting a railway company takes several shares.",
)
_PRIVATES = (
    "Trading privates",
    "A private pays a small income until it closes, which is usually in the middle of the game. "
    "Selling yours to a company that you run moves the company's money to your own pocket, but leaves it less for "
    "trains.",
)
_LESSONS: dict[type[moves.Move], tuple[str, str]] = {
    moves.Bid: (
        "Bidding",
        "A bid must beat the one before it, and you pay only if you win. "
        "Pass once the price is more than the thing will bring you.",
    ),
    moves.Par: (
        "Starting a company",
        "You set its share price, the par, and buy the president's certificate. "
        "It floats, and begins to operate, once enough of its shares are sold. "
        "A higher par gives it more money for trains, so choose the highest at which you can afford to float it.",
    ),
    moves.BuyShare: (
        "Buying shares",
        "A share pays you its part of each dividend, and counts at its market price when the game ends. "
        "Whoever holds the most is president, and makes the company's moves. "
        "Cash earns nothing, so keep it in shares of companies that will pay.",
    ),
    moves.SellShares: (
        "Selling shares",
        "You get the market price, and the price then usually falls. "
        "Sell to pay for something better, or to leave a company that is about to lose its trains.",
    ),
    moves.LayTile: (
        "Laying track",
        "Your company extends its line with a tile, or later upgrades one, and pays for rough ground from its own "
        "cash. Join its station to other cities and towns, since a train earns the value of each stop that it makes.",
    ),
    moves.PlaceStation: (
        "Placing a station",
        "Every route must touch one of the company's stations, and a city that is full of other companies' stations "
        "blocks the way through. You have only a few, so save them for rich cities that you need.",
    ),
    moves.Run: (
        "Running trains",
        "Each train runs one route, and its number says how far it may go. "
        "`run best` finds the routes that earn the most, so you need never work them out.",
    ),
    moves.Dividend: (
        "Paying or withholding",
        "`pay` shares the revenue among the shareholders, and usually raises the share price. "
        "`withhold` keeps it in the company, and usually lowers the price. "
        "Pay, unless the company needs the money for its next train.",
    ),
    moves.BuyTrain: (
        "Buying trains",
        "A company earns nothing without a train, and if it must buy one that it cannot afford, its president pays. "
        "Trains are sold from the smallest up, and the first of a larger kind may rust old ones out of the game. "
        "`trains` shows what rusts when.",
    ),
    moves.Discard: (
        "Too many trains",
        "The limit on trains falls as the game goes on, and this company is over it. "
        "Give up the one that earns least or rusts first.",
    ),
    moves.Exchange: (
        "Exchanging a private",
        "This private can be given up for a share. You lose its income, so wait until the share pays more.",
    ),
    moves.Issue: (
        "A company's own shares",
        "A company may sell its own shares to raise money now. It gives up their dividends, and its price may fall.",
    ),
    moves.Accept: (
        "An offer",
        "Another player proposes a trade that needs your consent. Nothing happens unless you `accept`.",
    ),
    moves.Bankrupt: (
        "Bankruptcy",
        "The company must have a train, and neither its cash, nor yours, nor your shares can pay for one. "
        "That puts you out, and in many titles it ends the game.",
    ),
}


def lessons_for(game: Game, player: int) -> dict[str, str]:
    """Those for what the player can do now, by their names."""
    if game.state.round.kind == "Auction":
        return dict([_AUCTION])
    kinds = set(map(kind_of, game.choices(player)))
    found = [lesson for kind, lesson in _LESSONS.items() if any(issubclass(each, kind) for each in kinds)]
    if moves.BuyPrivate in kinds and game.state.operating:
        found.append(_PRIVATES)
    return dict(found)
