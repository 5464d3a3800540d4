"""The page in Chromium, on a phone and on a desk. Any error, breach of its policy or request to elsewhere fails."""

import shutil
import subprocess
import sys
from itertools import islice

import pytest

from bot import orders
from engine.game import Game
from tests.club import Club
from tests.pages import filmed, page_of, until_a_lay
from tests.players import play_out

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")]
expect = playwright.expect
expect.set_options(timeout=30_000)

PHONE, DESK = 390, 1280
both = pytest.mark.parametrize("width", [PHONE, DESK])


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def east(tmp_path_factory):
    """A game of 1830 in which a lay is due, and the address of its page."""
    game, chronicle = until_a_lay("1830", tiles=8)
    path = tmp_path_factory.mktemp("page") / "game.html"
    path.write_text(page_of(chronicle), encoding="utf-8")
    return game, path.as_uri()


@pytest.fixture
def visit(browser):
    faults, contexts = [], []

    def visit(address, width, **options):
        size = {"width": width, "height": 760}
        contexts.append(browser.new_context(viewport=size, has_touch=width == PHONE, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        own = address.partition("#")[0]
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(address)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("body.ready")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def turn_to(page, tab):
    page.click(f"nav [data-tab={tab}]")


def window_of(page):
    """The middle of the map that is shown, and how wide it is."""
    x, y, width, height = map(float, page.get_attribute("#board", "viewBox").split())
    return complex(x + width / 2, y + height / 2), width


@pytest.mark.parametrize(("width", "scheme"), [(PHONE, "dark"), (DESK, "light")])
def test_every_part_fits_the_window_and_can_be_read(visit, east, width, scheme):
    page = visit(east[1], width, color_scheme=scheme)
    for tab in ("sheet", "market", "supply", "log", "charts"):
        turn_to(page, tab)
        expect(page.locator(f"#{tab} h2").first).to_be_attached()
        assert page.eval_on_selector(f"#{tab}", "panel => panel.clientWidth > 300")
        assert page.eval_on_selector(f"#{tab}", "panel => panel.scrollWidth <= panel.clientWidth"), tab
    colours = page.eval_on_selector_all(
        "body, .market li", "all => all.map(getComputedStyle).map(look => [look.color, look.backgroundColor])"
    )
    light = [[sum(map(int, colour[4:-1].split(","))) / 3 for colour in pair] for pair in colours]
    assert (light[0][1] < 100) == (scheme == "dark")
    assert min(abs(ink - ground) for ink, ground in light) > 80
    assert len({ground for _, ground in colours[1:]}) == 4  # plain, yellow, orange and brown


@both
def test_stepping_through_the_game_and_a_link_to_a_moment(visit, east, width):
    page = visit(east[1], width)
    latest = page.locator("#board path").count()
    lay = page.locator("#log li", has_text="laid tile").first.get_attribute("id")
    page.goto(f"{east[1]}#{lay}")
    expect(page.locator("#caption")).to_contain_text("laid tile")
    expect(page.locator("#board .outline.changed")).to_have_count(1)
    laid = page.locator("#board .track").count()
    page.click("[data-do=back]")
    assert page.locator("#board .track").count() == laid - 1
    page.keyboard.press(".")
    page.wait_for_url(f"**#{lay}")
    page.locator("#slider").fill("0")
    expect(page.locator("#caption")).to_contain_text("The game began")
    page.click("[data-do=latest]")
    assert page.locator("#board path").count() == latest


def test_a_run_is_drawn_and_the_figures_that_changed_are_outlined(visit, east):
    page = visit(east[1], DESK)
    turn_to(page, "log")
    page.locator("#log a", has_text=" ran ").last.click()
    expect(page.locator("#board .route").first).to_be_attached()
    page.locator("#log a", has_text="bought a 2-train").first.click()
    assert page.locator("#sheet td.moved").all_text_contents()[-1] == "2T"


@both
def test_a_lay_is_tried_in_place_and_its_order_is_copied(visit, east, width):
    game, address = east
    page = visit(address, width, permissions=["clipboard-read", "clipboard-write"])
    page.click(".due")
    hex = page.locator(".sites button").first.get_attribute("data-hex")
    page.locator(".sites button").first.click()
    ground = page.locator(f"#board [data-hex={hex}]")
    before = ground.inner_html().strip()
    page.locator("[data-try]").first.click()
    assert ground.inner_html().strip() != before
    expect(page.locator(".order")).to_contain_text("runs $")
    page.click("[data-copy]")
    expect(page.locator("#toast")).to_contain_text("Copied")
    played = orders.play(game, game.decisions[0].player, page.evaluate("navigator.clipboard.readText()"))
    assert played.moves[0].hex == hex
    page.keyboard.press("Escape")
    assert ground.inner_html().strip() == before


@both
def test_a_company_shows_its_charter_and_a_hex_its_upgrades(visit, east, width):
    game, address = east
    page = visit(address, width)
    name = next(company.id for company in game.companies.values() if company.last_run)
    turn_to(page, "sheet")
    page.click(f'.companies [data-company="{name}"]')
    expect(page.locator("#card")).to_contain_text(game.edition.charters[name].name)
    expect(page.locator("#board .route").first).to_be_attached()
    page.click("[data-do=close]"), page.click("[data-do=fit]")
    page.click("#board [data-hex=D10]")
    expect(page.locator("#details h2")).to_contain_text("D10")
    expect(page.locator("#card .tiles li").first).to_contain_text("59")


def test_the_map_follows_the_wheel_a_drag_and_the_keyboard(visit, east):
    page = visit(east[1], DESK)
    _, whole = window_of(page)
    page.mouse.move(350, 350), page.mouse.wheel(0, -500)
    page.wait_for_selector(f'#board:not([viewBox*=" {whole} "])')
    middle, near = window_of(page)
    assert near < whole / 2
    page.mouse.down(), page.mouse.move(250, 350, steps=3), page.mouse.up()
    assert (window_of(page)[0] - middle).real > 100
    expect(page.locator("#card")).to_be_hidden()
    page.focus("#board"), page.keyboard.press("0")
    assert window_of(page)[1] == whole
    page.keyboard.press("ArrowRight")
    first = page.text_content("#details h2")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#details h2")).not_to_have_text(first)


def test_two_fingers_zoom_the_map(visit, east):
    page = visit(east[1], PHONE)
    page.tap("[data-do=fit]")
    _, whole = window_of(page)
    screen = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 40), ("touchMove", 80), ("touchMove", 120)):
        fingers = [{"x": 195 + side * apart, "y": 350} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert window_of(page)[1] == pytest.approx(whole / 3, rel=0.1)
    expect(page.locator("#card")).to_be_hidden()


def test_without_a_script_the_map_and_the_tables_can_be_read(visit, east):
    page = visit(east[1], PHONE, java_script_enabled=False)
    for part in ("#board", ".holdings", ".companies", ".market", "#supply table", "#log li >> nth=-1"):
        expect(page.locator(part)).to_be_visible()
    expect(page.locator("#slider")).to_be_hidden()


def test_a_name_is_text_at_every_moment(visit, tmp_path):
    name = "<img src=x onerror=alert(1)></script>"
    game = Game.new("1830", [name, "Bob"])
    (tmp_path / "game.html").write_text(page_of(filmed(game, islice(play_out(game, 1), 12))), encoding="utf-8")
    page = visit((tmp_path / "game.html").as_uri(), DESK)
    for _ in range(12):
        page.keyboard.press(",")
    expect(page.locator(".holdings")).to_contain_text(name)
    assert page.locator("img").count() == 0


def test_a_live_page_says_when_the_game_has_moved_on(visit, tmp_path, monkeypatch):
    club = Club(tmp_path)
    ann, _ = club.start("1830", "Ann", "Bob")
    (tmp_path / "none.toml").touch()
    monkeypatch.setenv("TURNTABLE_CONFIG", str(tmp_path / "none.toml"))
    monkeypatch.setenv("TURNTABLE_DB", str(club.settings.db))
    with subprocess.Popen([sys.executable, "-m", "bot.cli", "view", "1"], stdout=subprocess.PIPE, text=True) as server:
        try:
            page = visit(server.stdout.readline().split()[0], PHONE)
            expect(page.locator("#newer")).to_be_hidden()
            ann.say("buy SV")
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            page.click("#newer")
            expect(page.locator("#caption")).to_contain_text("Ann bought")
        finally:
            server.terminate()
