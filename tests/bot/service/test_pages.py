"""The live pages over HTTP, on loopback."""

import asyncio
import re
import signal
import socket

import aiohttp
import pytest
import tomli_w
from aiohttp.test_utils import TestClient, TestServer

from bot.moderator.notices import pages
from bot.service.lock import only_server
from bot.service.web.site import Site
from tests.bot.service.test_serve import host  # noqa: F401
from tests.club import Club
from tests.pages import Reading

PATH = re.compile(r"/game/\d+-[0-9a-f]{32}")


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path, web={"url": "https://example.org/18xx"}, backup={"every_hours": 0})
    club.start("1876-30", "Ann", "Bob", "Cy")
    return club


@pytest.fixture
async def client(club):
    async with TestClient(TestServer(Site(club.settings).application())) as client:
        yield client


def path_in(club):
    return PATH.search(club.members[0].say("status"))[0]


def assert_guarded(response):
    headers = response.headers
    assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == ("no-referrer", "nosniff")
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert "noindex" in headers["X-Robots-Tag"] and "Set-Cookie" not in headers


@pytest.mark.slow
async def test_a_page_follows_its_game(club, client):
    path = path_in(club)
    first = await client.get(f"/18xx{path}")
    assert_guarded(first)
    assert Reading(await first.text()).entries == [1]
    edition = await (await client.get(f"{path}/edition")).text()
    assert f'data-edition="{edition}"' in await first.text()
    assert await (await client.get(path, headers={"Accept-Encoding": "identity"})).text() == await first.text()
    known = {"If-None-Match": first.headers["ETag"]}
    assert (await client.get(path, headers=known)).status == 304
    club.members[0].say("pass")
    assert Reading(await (await client.get(path, headers=known)).text()).entries == [1, 2]
    assert await (await client.get(f"{path}/edition")).text() != edition


async def test_every_wrong_address_gets_the_same_answer(club, client):
    old = path_in(club)
    assert (await client.get(old)).status == 200
    club.members[0].say("renew page")
    path = path_in(club)
    club.members[0].say("new 1830", game=None)
    wrong = [old, f"{old}/edition", "/", "/game/", "/game/1", "/game/1-", path[:-1], path.replace("/1-", "/2-")]
    wrong += [path.replace("/1-", f"/{'9' * digits}-") for digits in (1, 18, 400)]
    answers = [await client.get(each) for each in wrong]
    assert {each.status for each in answers} == {404}
    assert len({await each.text() for each in answers}) == 1
    assert_guarded(answers[0])
    assert (await client.get(path)).status == 200


async def test_nothing_can_be_sent_to_it(club, client):
    path = path_in(club)
    before = list(club.store.db.conn.iterdump())
    assert {(await client.request(verb, path, data="pass")).status for verb in ("POST", "PUT", "DELETE")} == {405}
    await client.get(path, params={"order": "pass"})
    assert list(club.store.db.conn.iterdump()) == before


async def test_a_burst_draws_the_page_once_and_a_fault_is_not_kept(club, client, monkeypatch):
    path, live, drawn = path_in(club), pages.live, []

    def fails_at_first(*arguments):
        drawn.append(arguments)
        assert len(drawn) > 1, "a fault"
        return live(*arguments)

    monkeypatch.setattr(pages, "live", fails_at_first)
    failed = await client.get(path)
    assert (failed.status, "Traceback" in await failed.text()) == (500, False)
    answers = await asyncio.gather(*(client.get(path) for _ in range(30)))
    assert ({each.status for each in answers}, len(drawn)) == ({200}, 2)


async def test_health_is_the_verdict_of_status_alone(club, client):
    club.store.db.conn.execute("DELETE FROM outbox").connection.commit()
    stopped = await client.get("/health")
    assert (stopped.status, await stopped.text()) == (503, "not ok\n")
    with only_server(club.settings.db):
        running = await client.get("/health")
    assert (running.status, await running.text()) == (200, "ok\n")


@pytest.mark.slow
async def test_serve_serves_what_its_notices_link_to_and_stops_with_it(host):  # noqa: F811
    discord = host.discord
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        settings = {"workers": 1, "discord": discord.settings, "web": {"listen": port}}
        (host.folder / "s.toml").write_text(tomli_w.dumps(settings))
        status, printed = await host.run("serve")
        assert (status, printed.count("\n"), "web.listen" in printed) == (1, 1, True)
    served = await host.start("serve")
    ann, bob = discord.person("Ann"), discord.person("Bob")
    await discord.connected(timeout=60)
    for person, order in [(ann, "new 1830"), (bob, "join"), (ann, "start seats Ann, Bob")]:
        await person.order(order)
    post = await discord.expect(lambda post: PATH.search(post.text), timeout=60)
    link = re.search(r"\(<(.*)>\)", post.text)[1]
    assert link.startswith(f"http://127.0.0.1:{port}/")
    async with aiohttp.ClientSession() as session:
        assert Reading(await (await session.get(link)).text()).entries == [1]
        assert (await session.get(f"http://127.0.0.1:{port}/health")).status == 200
    served.send_signal(signal.SIGTERM)
    status, log = await host.output(served)
    assert (status, "Traceback" in log, link[-32:] in log) == (0, False, False)


@pytest.mark.slow
async def test_view_needs_no_settings(host, club):  # noqa: F811
    (host.folder / "s.toml").write_text("")
    host.environment["TURNTABLE_DB"] = str(club.settings.db)
    viewing = await host.start("view")
    link = (await asyncio.wait_for(viewing.stdout.readline(), 60)).split()[0].decode()
    async with aiohttp.ClientSession() as session:
        assert "Ann" in await (await session.get(link)).text()
    viewing.send_signal(signal.SIGINT)
    status, printed = await host.output(viewing)
    assert (status, "Traceback" in printed, link.startswith("http://127.0.0.1:")) == (0, False, True), printed
