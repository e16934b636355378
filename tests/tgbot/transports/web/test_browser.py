"""The app in a real Chromium, at a phone's size: the frame, the connection and the layout."""

import re

import pytest
from playwright.sync_api import expect

from tests.tgbot.transports.telegram.running import ANYA, GM
from tests.tgbot.transports.web import tour
from tests.tgbot.transports.web.browser import THEMES, cut_off, flaws, tap, tell


def test_a_change_keeps_the_readers_place_and_typing(page, served):
    notes = page.get_by_role("textbox", name="Приметы")
    notes.fill("Ищу бра")
    top = notes.bounding_box()["y"]
    served.chat.ask(GM, "/set Торин монеты 731")
    expect(page.locator(".coins")).to_contain_text("731")
    assert notes.bounding_box()["y"] == top
    page.keyboard.type("та")
    tap(page, "Партия", "Герой")
    expect(notes).to_have_value("Ищу брата")
    page.get_by_role("button", name="Сохранить").click()
    served.chat.wait_for("Ищу брата")
    expect(page.locator("#toast")).to_be_visible()
    served.chat.ask(GM, "/set Торин заметки Нашёл")
    expect(notes).to_have_value("Нашёл")


def test_a_double_tap_rolls_once_and_a_retry_shows_the_dice_of_a_lost_answer(page, served):
    served.bot.dice.load([1, 2, 5, 6, 3, 3])
    page.get_by_role("button", name="Сила").first.dblclick(delay=60)
    expect(page.locator("#toast")).to_contain_text("[1, 2]")
    page.route("**/tap", lambda route: route.fetch() and route.abort(), times=1)
    tap(page, "Сила")
    expect(page.locator("#toast")).to_contain_text("[5, 6]")
    assert list(served.bot.dice.faces) == [3, 3]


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
    cut_off(page)
    assert page.evaluate("events.at(-1)") == ["web_app_setup_back_button", {"is_visible": True}]
    tell(page, "back_button_pressed")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.evaluate("events.at(-1)") == ["web_app_setup_back_button", {"is_visible": False}]


@pytest.mark.parametrize("host", ["web.telegram.org", "webk.telegram.org"])
def test_the_page_speaks_to_either_web_client(context, served, host):
    """Both origins are answered here, with no network."""
    link = served.link(ANYA).replace(served.origin, "https://prival.example")
    client = f"""<iframe src="{link}"></iframe><script>window.heard = [];
        onmessage = ({{ data }}) => heard.push(JSON.parse(data).eventType)</script>"""

    def relay(route):
        if "version=&" not in f"{route.request.url}&" and "/page?" in route.request.url:
            return  # a waiting request would hold the test
        url = route.request.url.replace("https://prival.example", served.origin)
        route.fulfill(response=route.fetch(url=url))

    page = context.new_page()
    page.add_init_script("delete window.TelegramWebviewProxy")
    page.route(f"https://{host}/", lambda r: r.fulfill(body=client, content_type="text/html"))
    page.route("https://prival.example/**", relay)
    page.goto(f"https://{host}/")
    expect(page.frame_locator("iframe").get_by_role("heading", name="Торин")).to_be_visible()
    assert page.evaluate("heard").count("web_app_ready") == 1


def test_the_ability_buttons_are_legible_in_either_theme(page):
    def luminance(colour):
        shares = (int(channel) / 255 for channel in re.findall(r"\d+", colour))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    read = "(node) => [getComputedStyle(node).color, getComputedStyle(node).backgroundColor]"
    for theme in (None, *THEMES.values()):
        tell(page, "theme_changed", {"theme_params": theme})
        text, fill = page.locator(".abilities button").first.evaluate(read)
        assert luminance(text) / luminance(fill) >= 4.5


def test_a_toast_leaves_the_close_button_and_undo_free(visit):
    gm = visit(GM)
    on_top = """(node) => { const { x, y, width, height } = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(x + width / 2, y + height / 2)); }"""
    tap(gm, "Ночь")
    assert gm.get_by_role("button", name="Ночь").evaluate(on_top)
    gm.evaluate("scrollTo(0, 0)")
    assert gm.get_by_role("button", name="Отменить").evaluate(on_top)
    tap(gm, "Собрать бой", "Начать бой")
    expect(gm.locator("#toast")).to_contain_text("противника")
    assert gm.get_by_role("button", name="Закрыть").evaluate(on_top)


def test_a_new_heros_page_opens_at_its_top(page):
    tap(page, "Другой герой")
    assert page.evaluate("scrollY") > 0
    page.get_by_role("textbox", name="Имя").fill("Брок")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Брок")).to_be_visible()
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("scene", ["FULL_FIELD", "LINE", "MAGIC_FIELD", "AFTERMATH"])
def test_crowded_screens_fit_a_phone_and_a_thumb(new_tab, tmp_path, scene):
    with tour.staged(tmp_path, scene) as links:
        stops = tour.STOPS[scene]
        found = [flaws(page) for page in tour.walk(new_tab(), links, stops, "light")]
    assert found == [[]] * len(stops)
