import asyncio
import time

import pytest
import time_machine
from aiohttp import web
from pydantic import ValidationError

from bot.channels.channel import TryLater
from bot.channels.mail.channel import MailChannel
from config.mail import MailSettings
from tests.servers.mail import HOST, PASSWORD, free_port, needs_dovecot


async def findings(bot, **changes):
    return await MailChannel(MailSettings(**bot.servers.settings(**changes)), bot.db).check()


@pytest.mark.slow
@pytest.mark.parametrize(("smtp", "imap"), [("tls", "starttls"), ("starttls", "tls")])
async def test_either_kind_of_tls_is_found_and_its_certificate_checked(launch, smtp, imap):
    if imap == "tls":
        needs_dovecot()
    bot = await launch(smtp, imap, listen=False)
    assert [finding.ok for finding in await findings(bot)] == [True, True]
    assert (await bot.tell()).recipient == "ann@example.com"
    bot.servers.logins.clear()
    for changes in (
        {"ca_file": None},
        {"ca_file": None, "smtp_security": smtp, "imap_security": imap},
        {"smtp_host": "localhost", "imap_host": "localhost"},
    ):
        assert all(not f.ok and "certificate" in f.text for f in await findings(bot, **changes))
    assert bot.servers.logins == []


async def test_a_server_without_tls_never_gets_the_password(launch):
    heard = []

    async def clear_imap(reader, writer):
        writer.write(b"* OK ready\r\n")
        while data := await reader.read(9999):
            heard.append(data)
            writer.write(b"tls BAD unknown\r\n")
        writer.close()

    bot = await launch("clear", None)
    async with await asyncio.start_server(clear_imap, HOST, 0) as server:
        found = await findings(bot, imap_port=server.sockets[0].getsockname()[1])
    assert all("offers no TLS" in finding.text for finding in found)
    with pytest.raises(TryLater, match="offers no TLS"):
        await bot.tell()
    assert heard and PASSWORD.encode() not in b"".join(heard) and bot.servers.logins == []


@pytest.mark.slow
async def test_the_doctor_names_the_setting_to_fix(launch):
    bot = await launch(listen=False)
    assert all("mail.password" in f.text and "wr0ng" not in f.text for f in await findings(bot, password="wr0ng"))
    assert "mail.folder" in (await findings(bot, folder="No such"))[0].text
    assert all("mail.ca_file" in f.text for f in await findings(bot, ca_file=__file__))
    await bot.servers.stop_smtp()
    await bot.servers.stop_imap()
    imap, smtp = await findings(bot)
    assert "mail.imap_port" in imap.text and "mail.smtp_port" in smtp.text and not imap.ok and not smtp.ok


async def test_a_refused_password_is_not_tried_again_at_once(launch):
    bot = await launch(imap=None, password="wrong")
    for _ in range(5):
        with pytest.raises(TryLater, match="refused the login"):
            await bot.tell()
    assert len(bot.servers.logins) <= 2  # one for each mechanism


@pytest.mark.slow
async def test_oauth_tokens_are_refreshed(launch):
    needs_dovecot()
    asked, tokens = [], ["revoked", PASSWORD, PASSWORD]

    async def grant(request):
        asked.append((await request.post())["refresh_token"])
        if not tokens:
            return web.json_response({"error": "invalid_grant"}, status=400)
        return web.json_response({"access_token": tokens.pop(0), "expires_in": 3600, "refresh_token": f"r{len(asked)}"})

    port = free_port()
    oauth = {"token_url": f"https://{HOST}:{port}/token", "client_id": "turntable", "refresh_token": "r0"}
    bot = await launch(listen=False, password=None, oauth=oauth)
    app = web.Application()
    app.router.add_post("/token", grant)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, HOST, port, ssl_context=bot.servers.tls).start()
    try:
        with pytest.raises(TryLater, match="refused the OAuth token"):
            await bot.tell()
        await bot.tell()
        assert [finding.ok for finding in await bot.channel.check()] == [True, True]
        assert asked == ["r0", "r1"]
        with time_machine.travel(time.time() + 3600):
            assert [finding.ok for finding in await bot.channel.check()] == [True, True]
        tokens += ["revoked"] * 2
        assert all("OAuth token" in f.text for f in await findings(bot, password=None, oauth=oauth))
        tokens.clear()
        assert all("invalid_grant" in f.text for f in await findings(bot, password=None, oauth=oauth))
        assert asked[:4] == ["r0", "r1", "r2", "r3"]
    finally:
        await runner.cleanup()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"password": None}, "mail.password"),
        ({"password": ""}, "mail.password"),
        ({"address": "Bot <bot@example.org>"}, "bare address"),
        ({"imap_prot": 1}, "imap_prot"),
        ({"oauth": {"token_url": "http://example.org", "client_id": "x", "refresh_token": "hunter2"}}, "https://"),
    ],
)
def test_a_wrong_setting_is_named_without_showing_a_secret(change, named):
    settings = {"address": "bot@example.org", "password": "hunter2", "imap_host": "i", "smtp_host": "s"}
    assert "hunter2" not in repr(MailSettings(**settings))
    with pytest.raises(ValidationError, match=named) as raised:
        MailSettings(**settings | change)
    assert "hunter2" not in str(raised.value)
