"""Seeded players leave random standing orders among random moves, in every title."""

import random
from collections import Counter

import pytest

from bot import orders
from bot.moderator import history
from bot.moderator.notices.exports import export
from bot.moderator.standing import rounds
from bot.moderator.standing.book import Book
from engine.events import BidMade, ShareBought
from engine.moves import BuyShare, Pass
from engine.titles.t18eu.parts import BuyMinor
from engine.titles.t1862.events import OptionSettled
from renderers.text.terms import lot_name
from tests.bot.moderator.standing.tables import play_until
from tests.club import Club, text_of
from tests.players import assert_conserved, choose
from tests.titles import every_title

TELLING = ("standing order", "autopass", "or less", "pass unless", "always run", "until it floats", "bid on", "next:")

NEVER = {"Bankrupt", "BuyOnCredit", "BuyWithHelp", "CloseMinors", "PanicSell", "Refinance", "SellTreasuryShares"}


def some_order(game, player, chance):
    unsold = rounds.still_to_sell(game.title, game)
    up = [lot.name for lot in rounds.lots(game) if lot.leader is not None or lot.offer]
    lot = lot_name(game, chance.choice(up or unsold or [*game.companies]))
    started = [company.id for company in game.companies.values() if company.started]
    name, money = chance.choice(started or [*game.companies]), chance.randrange(1, 240)
    mine = game.name(chance.choice([c.id for c in game.companies.values() if c.president == player] or [name]))
    in_auction = [f"bid on {lot} up to {money}", f"take {lot} at {money // 2} or less", f"pass on {lot}"]
    in_stock_round = [
        f"buy {name} up to {chance.randint(2, 6)}0% at {money} or less",
        f"buy {name} until it floats, then pass",
        f"next: if {name} is on offer and I have {money} buy one, else pass",
        f"pass unless someone buys {name}",
    ]
    in_operating_round = [f"{mine}: always run best and pay", f"next {mine}: run, withhold, buy train"]
    routine = [f"always keep option up to {money}", "always keep Elephant", "never call extra OR"]
    wanted = in_auction if rounds.is_auction_turn(game) else in_stock_round + in_operating_round
    return chance.choice([*wanted * 3, "autopass", "autopass", chance.choice(routine)])


def check_within_limits(game, player, book, moves, events):
    """One of the orders that stood allows all that was spent."""
    kinds = {}
    for order in book.standing:
        kinds.setdefault(type(order).__name__, []).append(order)
    assert not any(type(move).__name__ in NEVER or getattr(move, "with_cash", False) for move in moves)
    if "NextTurn" in kinds:
        return
    for event in events:
        if isinstance(event, BidMade):
            assert any(order.lot == event.lot and event.amount <= order.limit for order in kinds["BidUpTo"])
        elif isinstance(event, ShareBought):
            held = game.players[player].shares.get(event.company, 0)
            assert any(
                order.company == event.company
                and event.price <= (order.price or event.price)
                and (held < order.shares or not (order.shares or game.companies[event.company].floated))
                for order in kinds["BuyUntil"]
            )
        elif isinstance(event, OptionSettled) and event.kept:
            assert event.amount <= kinds["SettleOptions"][0].limit
    for move in moves:
        if type(move).__name__ in ("BuyPrivate", BuyMinor.__name__):
            assert any(move.price <= order.limit for order in kinds["TakeAt"])
    allowed = {"Pass", "Run", "Dividend", "Bid", BuyShare.__name__, "BuyPrivate", "BuyMinor", "KeepOption"}
    assert {type(move).__name__ for move in moves} <= allowed


@pytest.mark.slow
@pytest.mark.parametrize("title", every_title())
def test_never_illegal_never_above_the_limit_and_never_shown(club, title, seed=3, messages=45):
    chance, tally = random.Random(f"{title} {seed}"), Counter()
    members = club.start(title, "Ann", "Bob", "Cy", seed=seed)
    for number in range(2 * messages):
        if number == messages:
            play_until(club, lambda game: game.over or game.state.round.number >= 3, seed)
        case = club.case
        game, seen = case.game, case.table.position
        if game.over:
            break
        books = [Book.of(seat) for seat in case.table.seats]
        club.parcels.clear()
        if by_order := chance.random() < 0.5:
            player = chance.randrange(len(members))
            members[player].send(some_order(game, player, chance))
            books[player].orders += Book.of(club.table.seats[player]).orders
            for order in books[player].orders:
                order.ended *= order.ended < seen
        else:
            player = game.decisions[0].player
            members[player].say(orders.spell(game, choose(game, player, chance, greedy=True)), typed=False)

        case = club.case
        entries = history.since(case, seen)[::-1]
        for entry in entries:
            moves, before = history.moves_of(case, entry), game.copy()
            events = [event for move in moves for event in game.play(entry.player, move)]  # or else it was illegal
            assert game.save() == case.game_at(entry.number).save()
            if by_order or entry is not entries[0]:
                check_within_limits(before, entry.player, books[entry.player], moves, events)
                tally["passes" if moves == [Pass()] else "moves"] += 1
        assert_conserved(game)

        for other, member in enumerate(members):
            own = {order.text(game) for order in (*books[other].orders, *Book.of(case.table.seats[other]).orders)}
            theirs = {order.text(game) for book in books for order in book.orders} - own
            said = "\n".join(map(text_of, member.notices)) if other != player or not by_order else ""
            assert not [text for text in theirs if f"`{text}`" in said]
            assert own or "standing order" not in said
            assert entries or other == player or not said

    public = members[0].say("log") + members[0].say("status")
    public += "".join(export(club.case, format, with_seed=False) for format in ("json", "csv"))
    assert not [words for words in TELLING if words in public.lower().replace("bids on", "")]
    assert tally["passes"] and tally["moves"], tally


def test_an_onlooker_is_told_the_same_as_if_the_moves_had_been_typed(tmp_path):
    def told(folder, typed):
        folder.mkdir()
        ann, bob, cy = Club(folder).start("18EU", "Ann", "Bob", "Cy")
        if not typed:
            bob.say("bid on minor 7 up to 135, pass on minor 9")
        ann.say("bid 100 on minor 7")
        if typed:
            bob.say("bid 105 on minor 7")
        news = cy.news()
        cy.say("export")
        return news, cy.say("log"), export(cy.club.case, "orders", with_seed=False)

    assert told(tmp_path / "typed", True) == told(tmp_path / "standing", False)
