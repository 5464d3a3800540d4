import pytest

from tests.club import CHANNEL, Club, text_of

UNVERIFIED = {"verified": False, "game": None}


def seats(club):
    return [(seat.name, seat.joined) for seat in club.table.seats]


def test_a_game_by_mail_from_invitation_to_first_turn(club):
    ann, bob, cy, dee = (club.member(name) for name in ("Ann", "Bob", "Cy", "Dee"))
    ann.say('new 1830 "Friday", invite Bob <BOB@example.org>, cy@example.org and dee@example.org', **UNVERIFIED)
    assert [notice.kind for notice in bob.notices] == ["invitation"]
    assert "Ann invites you to #1 Friday" in bob.news()
    bob.say("Hi Ann,\n\njoin as Bobby\n\nThanks, Bob")
    cy.say("I'm in!")
    dee.say("decline")
    ann.say("start seats Cy, Ann and Bobby")
    assert [player.name for player in club.game.players] == ["Cy", "Ann", "Bobby"]
    assert [notice.kind for notice in cy.notices][-1] == "turn"
    assert not any("@" in text_of(parcel.notice) for parcel in club.parcels)


def test_a_game_in_discord_is_one_notice_at_the_table_for_each_message(club):
    ann, cy = club.member("Ann", discord=True), club.member("Cy", discord=True)
    ann.say("new 1830, invite @Cy", private=False, reply_via="post 1")
    [opened] = club.channel.unread()
    assert (opened.kind, opened.reply_via, opened.ping) == ("reply", "post 1", (cy.address,))
    cy.say("join", private=False, game=None)
    ann.say("start seats Cy, Ann", private=False)
    started = club.channel.unread()[-1]
    assert started.ping == (cy.address,)
    assert "buy SV" in [button.order for button in started.buttons]
    assert ann.notices == cy.notices == []
    assert club.table.place == CHANNEL


@pytest.mark.parametrize(
    "order",
    [
        'new 1830 "Friday" with optional_6_train, bank 9000, no advice, not playing',
        "New 1830 “Friday” with Optional-6-Train and bank $9,000, advice off, I'm not playing.",
        "please start a new game of 1830 called Friday, not playing, without advice, with optional 6 train; bank=9000",
    ],
)
def test_new_reads_options_house_rules_and_switches(club, order):
    club.member("Ann").say(order)
    table = club.table
    assert (table.name, table.advice, table.seats) == ("Friday", False, [])
    assert (table.plan.options, table.plan.house_rules) == (["optional_6_train"], {"bank": "9000"})


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("new 1999", "The titles are"),
        ("new 1830 with dragons", "no option 'dragons'"),
        ("new 1830 with free money", "no option 'free money'. Its options are"),
        ("new 1853 with all variants", "mik2-prices, jerkich-variants. `house rules` lists"),
        ("new 1830 with bnak 9000", "'bnak' is not a house rule"),
        ("new 1830 with bank 100", "100"),
        ("new 1830, seed 7", "Only the operator"),
        ("new 1830, invite Bob", "how to reach “Bob”"),
        ("new 1830, invite games@example.org", "my own"),
    ],
)
def test_a_game_that_cannot_be_opened_leaves_nothing(club, order, why):
    assert why in club.member("Ann").refused(order)
    assert (club.store.last_game(), len(club.parcels)) == (0, 1)


def test_house_rules_are_announced_and_played_by(club):
    ann, bob = club.start(
        "1830 with sell buy order sell buy, no advance-bids and starting cash of $1,000", "Ann", "Bob"
    )
    assert "sell-buy-order" in "".join(map(text_of, bob.notices))
    assert (club.game.rules.sell_buy_order, club.game.players[0].cash) == ("sell_buy", 1000)
    ann.refused("bid 165 on CA")
    assert "advance-bids: yes or no" in ann.say("help house rules")


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("Jerkich variants", ["random-draw", "port", "nwr", "jerkich-variants"]),
        ("Jerkich's variants", ["random-draw", "port", "nwr", "jerkich-variants"]),
        ("the Random Draw variant and the port option", ["random-draw", "port"]),
        ("MIK 2 prices", ["mik2-prices"]),
    ],
)
def test_options_are_named_as_players_speak_of_them(club, words, options):
    club.member("Ann").say(f"new 1853 with {words}")
    assert club.table.plan.options == options


def test_names_are_unique_and_never_addresses(club):
    ann, other, bob = club.member("Ann"), club.member("Other"), club.member("Bob")
    other.name, bob.name = "ANN", "bob@example.org"
    ann.say("new 1830")
    other.say("join")
    assert "already" in bob.refused("join as ann")
    bob.say("join")
    assert [seat.name for seat in club.table.seats] == ["Ann", "ANN 2", "bob"]


def test_only_the_host_starts_and_only_with_enough_players(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    ann.say("new 1830, invite bob@example.org, cy@example.org")
    assert "Too few" in ann.refused("start")
    bob.say("join")
    for order in ("start", "cancel game", "uninvite Ann", "invite eve@example.org"):
        assert "Only the host" in bob.refused(order)
    assert "no answer from Cy" in ann.refused("start")
    ann.say("confirm")
    assert sorted(seats(club)) == [("Ann", True), ("Bob", True)]
    assert "being played" in club.member("Cy").refused("join")


def test_leaving_uninviting_and_cancelling(club):
    ann, bob, cy = club.member("Ann"), club.member("Bob"), club.member("Cy")
    ann.say("new 1830")
    bob.say("join game 1", game=None), cy.say("join")
    bob.say("leave"), ann.say("uninvite cy")
    assert seats(club) == [("Ann", True)]
    assert "taken you off" in cy.news()
    ann.say("cancel game")
    assert "cancelled" in bob.refused("join")


def test_a_full_table_takes_nobody_else(club):
    club.member("Ann").say("new 1830")
    for name in "BCDEF":
        club.member(name).say("join")
    assert "full" in club.member("G").refused("join")


def test_an_address_gets_one_invitation_until_it_confirms(club):
    ann, bob, eve = club.member("Ann"), club.member("Bob"), club.member("Eve")
    ann.say("new 1830, invite bob@example.org, eve@example.org")
    bob.say("join"), ann.say("say Come on, Eve"), ann.say("cancel game")
    assert "may not write to Eve" in ann.say("new 1830, invite bob@example.org, eve@example.org")
    assert [notice.kind for notice in eve.notices] == ["invitation"]
    assert bob.notices[-1].kind == "invitation"


def test_forged_mail_seats_nobody_and_is_answered_only_a_few_times(club):
    club.member("Ann").say("new 1830")
    eve = club.member("Eve")
    assert "reply `join`" in eve.say("join game 1", **UNVERIFIED)
    assert seats(club) == [("Ann", True)]
    for _ in range(5):
        eve.send("help", **UNVERIFIED)
    assert len(eve.notices) == 3


def test_the_operator_decides_who_may_host(tmp_path):
    club = Club(tmp_path, hosts=["ann@*"])
    ann, bob = club.member("Ann"), club.member("Bob")
    assert "has not named you" in bob.refused("new 1830")
    ann.refused("new 1830, invite bob@example.org", **UNVERIFIED)
    ann.send("confirm", **UNVERIFIED)
    assert club.store.last_game() == 0
    ann.say("confirm")
    assert bob.notices[-1].kind == "invitation"


def test_limits_on_games_and_invitations(tmp_path):
    ann = Club(tmp_path, limits={"games_forming": 2, "invitations_per_day": 2}).member("Ann")
    assert "2 people a day" in ann.refused("new 1830, invite a@example.org, b@example.org, c@example.org")
    ann.say("new 1830"), ann.say("new 1830")
    assert "You host 2 games" in ann.refused("new 1830")


def test_a_rematch_invites_the_same_people_to_the_same_rules(club):
    ann, bob = club.start("1830 with bank 9000", "Ann", "Bob")
    assert "still being played" in bob.refused("rematch")
    ann.refused("end game"), ann.say("confirm"), bob.say("accept")
    assert {"worth", "export"} <= {sketch.kind for sketch in ann.parcels[-1].sketches}
    bob.say("rematch")
    assert (club.table.id, club.table.plan.house_rules) == (2, {"bank": "9000"})
    assert seats(club) == [("Bob", True), ("Ann", False)]
