"""The app in a real Chromium, at a phone's size."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.tgbot.transports.telegram.running import ANYA, GM
from tests.tgbot.transports.web import tour
from tests.tgbot.transports.web.browser import THEMES, chromium, flaws, installed, phone

# Stands in for the Telegram client around the page.
CLIENT = """window.events = [];
window.TelegramWebviewProxy = {postEvent: (name, data) => events.push([name, JSON.parse(data)])};"""

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not installed():
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("no Chromium: install it (apt-get install chromium), or name one in CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture
def context(browser):
    """Whatever a test does, no script fails, no policy is broken and no other host is asked."""
    context, trouble = phone(browser), []
    context.add_init_script(CLIENT)
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("console", lambda line: "Security Policy" in line.text and trouble.append(line.text))
    context.route(
        re.compile(r"^(?!http://127\.0\.0\.1:)"), lambda r: trouble.append(r) or r.abort()
    )
    yield context
    context.close()
    assert trouble == []


@pytest.fixture
def page(context, served):
    page = context.new_page()
    page.goto(served.link(ANYA))
    expect(page.get_by_role("heading", name="Торин")).to_be_visible()
    return page


def tell(page, event, data=None):
    page.evaluate("([name, data]) => Telegram.WebView.receiveEvent(name, data)", [event, data])


def test_a_change_keeps_the_readers_place_and_typing(page, served):
    notes = page.get_by_role("textbox", name="Приметы")
    notes.fill("Ищу бра")
    top = notes.bounding_box()["y"]
    served.chat.ask(GM, "/set Торин монеты 731")
    expect(page.locator(".coins")).to_contain_text("731")
    assert notes.bounding_box()["y"] == top
    page.keyboard.type("та")
    for tab in ("Партия", "Герой"):
        page.locator("#tabs").get_by_role("button", name=tab).click()
        expect(page.locator("[aria-current]")).to_contain_text(tab)
    expect(notes).to_have_value("Ищу брата")
    page.get_by_role("button", name="Сохранить").click()
    served.chat.wait_for("Ищу брата")
    expect(page.locator("#toast")).to_be_visible()
    served.chat.ask(GM, "/set Торин заметки Нашёл")
    expect(notes).to_have_value("Нашёл")


def test_a_double_tap_and_a_lost_answer_each_count_once(page, served):
    page.get_by_role("button", name="Здоровье −1").dblclick(delay=60)
    expect(page.locator(".vitals")).to_contain_text("3/4")
    page.wait_for_timeout(500)
    page.route("**/tap", lambda route: route.fetch() and route.abort(), times=1)
    page.get_by_role("button", name="Здоровье −1").click()
    expect(page.locator("#toast")).to_contain_text("уже засчитано")
    assert served.bot.thorin(served.chat).health == 2


def test_the_page_catches_up_after_a_restart_and_empties_for_someone_removed(page, served):
    served.bot.stop()
    expect(page.locator("#link")).to_contain_text("Нет связи")
    served.chat.post(GM, "/set Торин монеты 731")
    served.start()
    expect(page.locator(".coins")).to_contain_text("731")
    expect(page.locator("#link")).to_be_hidden()
    served.chat.remove(ANYA)
    served.chat.ask(GM, "/set Торин монеты 732")
    expect(page.locator("#gate")).to_contain_text("Не нахожу игры")
    assert "Торин" not in page.content()


def test_telegrams_theme_insets_and_back_button(page):
    assert page.evaluate("events.slice(0, 2).map(([name]) => name)") == [
        "web_app_ready",
        "web_app_expand",
    ]
    tell(page, "theme_changed", {"theme_params": THEMES["dark"]})
    expect(page.locator("body")).to_have_css("background-color", "rgb(14, 22, 33)")
    tell(page, "safe_area_changed", {"top": 20, "bottom": 34})
    tell(page, "content_safe_area_changed", {"top": 46})
    expect(page.locator("main")).to_have_css("padding-top", "66px")
    expect(page.locator("#tabs")).to_have_css("padding-bottom", "34px")
    page.get_by_role("button", name="Монеты").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate("events.at(-1)") == ["web_app_setup_back_button", {"is_visible": True}]
    tell(page, "back_button_pressed")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.evaluate("events.at(-1)") == ["web_app_setup_back_button", {"is_visible": False}]


def test_the_gm_starts_a_battle_that_a_player_is_called_to(context, page, served):
    gm = context.new_page()
    gm.goto(served.link(GM))
    gm.get_by_role("button", name="Собрать бой").click()
    gm.get_by_role("button", name="Больше: Гоблин").click(click_count=2)
    gm.get_by_role("button", name="Оценить риск").click()
    expect(gm.locator("output")).to_contain_text("Симуляция")
    served.bot.dice.load([6, 1])
    gm.get_by_role("button", name="Начать бой").click()
    expect(gm.locator("#ground")).to_contain_text("Гоблин 2")
    page.locator("#tabs").get_by_role("button", name="ваш ход").click()
    page.get_by_role("button", name="Гоблин 1").click()
    served.bot.dice.load([6, 5])
    page.get_by_role("button", name="Атака: без оружия").click()
    served.chat.wait_for("Гоблин 1 погибает")
    expect(gm.locator("#out")).to_contain_text("Гоблин 1")


@pytest.mark.parametrize("scene", ["FULL_FIELD", "LINE", "MAGIC_FIELD", "AFTERMATH"])
def test_crowded_screens_fit_a_phone_and_a_thumb(context, tmp_path, scene):
    with tour.staged(tmp_path, scene) as links:
        stops = tour.STOPS[scene]
        found = [flaws(page) for page in tour.walk(context, links, stops, "light")]
    assert found == [[]] * len(stops)
