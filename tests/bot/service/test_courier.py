import asyncio

import pytest

from bot.channels.channel import HeldBack, Refused, TryLater, Undeliverable
from bot.messages import Address, Notice
from bot.service.courier import Courier
from bot.store.database import open_database
from bot.store.outbox import Outbox
from bot.store.records import Parcel, Sketch, key_of

ANN, BOB = Address("mail", "ann@example.org"), Address("mail", "bob@example.org")


class Post:
    """A courier whose channel fails as it is told to, on a clock that stands still."""

    def __init__(self, path):
        self.outbox = Outbox(open_database(path))
        self.now, self.failures, self.sent, self.bounced = 0, {}, [], []
        self.slow, self.tried, self.drawn, self.reported = set(), [], [], []
        self.courier = None

    def add(self, name, to=ANN, kind="report", game=1, sketches=()):
        self.outbox.add(Parcel(Notice(name, to, kind, name, [], game=game), sketches), self.now)

    async def send(self, notice, files, retry):
        self.tried.append(notice.id)
        if notice.id in self.slow:
            await asyncio.Event().wait()
        if failure := self.failures.pop(notice.id, None):
            raise failure
        self.sent.append(notice.id + "?" * retry)

    async def unreachable(self, address, reason):
        self.bounced.append(address)

    async def shut_out(self, notice):
        self.reported.append(notice.id)

    async def illustrate(self, parcel):
        if parcel.sketches:
            self.drawn.append(parcel.notice.id)
        return parcel

    def start(self):
        self.courier = Courier(
            self.outbox, {"mail": self}, self.illustrate, self.unreachable, lambda: self.now, self.shut_out
        )
        self.task = asyncio.create_task(self.courier.run())

    async def after(self, seconds):
        self.now += seconds
        self.courier.wake()
        for _ in range(50):
            await asyncio.sleep(0)
        return self.sent


@pytest.fixture
async def post(tmp_path):
    post = Post(tmp_path / "games.db")
    post.start()
    yield post
    post.task.cancel()
    await post.courier.finish(0)


@pytest.mark.parametrize("failure", [TryLater("busy"), ValueError("a bug")])
async def test_a_failure_holds_up_its_own_destination_alone(post, failure):
    post.failures["a1"] = failure
    post.add("a1"), post.add("a2", kind="turn"), post.add("b1", BOB)
    assert await post.after(0) == ["b1"]
    assert await post.after(2) == ["b1", "a1?", "a2"]


async def test_a_turn_notice_passes_reports_that_the_quota_holds_back(post):
    post.failures["r1"] = HeldBack("quota", 3600)
    post.add("r1"), post.add("r2"), post.add("t1", kind="turn")
    assert await post.after(0) == ["t1"]
    post.add("t2", kind="turn"), post.add("r3")
    assert await post.after(60) == ["t1", "t2"]
    assert await post.after(3600) == ["t1", "t2", "r1?", "r2", "r3"]


async def test_an_address_that_refuses_is_reported_and_not_tried_again(post):
    post.failures["a1"] = Undeliverable("no such user")
    post.add("a1")
    assert (await post.after(1000), post.bounced, post.outbox.backlog()) == ([], [ANN], [])


async def test_what_was_waiting_at_a_crash_may_have_gone_out_before(post):
    post.task.cancel()
    post.add("old")
    post.start()
    post.add("new")
    assert await post.after(0) == ["old?", "new"]


async def test_only_the_latest_status_is_sent(post):
    post.add("s1", kind="status"), post.add("t1", kind="turn"), post.add("s2", kind="status")
    assert await post.after(0) == ["t1", "s2"]


async def test_no_game_waits_for_another_that_has_the_same_destination(post):
    post.failures["a1"], post.slow = TryLater("busy"), {f"slow{game}" for game in range(3, 43)}
    post.add("a1"), post.add("a2")
    for game in range(3, 43):
        post.add(f"slow{game}", game=game)
    post.add("b1", game=2), post.add("help", game=None)
    assert await post.after(0) == ["b1", "help"]


async def test_a_summary_waits_for_earlier_notices_and_holds_up_no_later_one(post):
    post.failures["t1"], post.slow = TryLater("busy"), {f"s{game}" for game in range(1, 100)}
    post.add("t1", kind="turn"), post.add("s1", kind="status")
    await post.after(0)
    assert post.tried == ["t1"]
    await post.after(2)
    assert post.tried == ["t1", "t1", "s1"]
    for game in range(2, 100):
        post.add(f"s{game}", kind="status", game=game)
    await post.after(0)
    post.add("t2", kind="turn")
    assert await post.after(0) == ["t1?", "t2"]


async def test_pictures_are_drawn_once_and_before_their_turn_in_the_queue(post):
    post.failures["a1"] = TryLater("busy")
    post.add("a1"), post.add("a2", sketches=(Sketch("turn", 1, 1),))
    assert (await post.after(0), post.drawn) == ([], ["a2"])
    assert (await post.after(2), post.drawn) == (["a1?", "a2"], ["a2"])


async def test_a_lasting_refusal_is_reported_and_kept_unless_the_game_has_moved_away(post):
    post.outbox.db.execute("INSERT INTO members VALUES (?, 1)", [key_of(ANN)])
    post.add("stays"), post.add("moved", game=2), post.add("outage", BOB)
    for seconds, reported in (0, []), (300, []), (300, ["stays"]):
        post.failures = {"stays": Refused("no access"), "moved": Refused("no access"), "outage": TryLater("down")}
        assert (await post.after(seconds), post.reported) == ([], reported)
    assert sorted(await post.after(300)) == ["outage?", "stays?"]
    assert not post.bounced and not post.outbox.backlog()
