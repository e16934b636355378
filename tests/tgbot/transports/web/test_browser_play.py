"""The app in a real Chromium: forms, stale pages, a battle, and coming back."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM
from tests.tgbot.transports.web.browser import cut_off, tap, tell


@pytest.fixture
def thorin(served):
    return lambda: served.bot.thorin(served.chat)


def drum(page, label, times):
    """Real taps on one spot, as fast as they go."""
    page.locator("[data-repeats]").and_(page.get_by_role("button", name=label)).click(
        click_count=times
    )


def test_a_returning_player_is_led_to_what_happened_and_a_roll_erases_nothing(served, visit):
    served.bot.now += timedelta(hours=2)
    for line in ("/give серебряный ключ Торину", "/battle кобольд", "/stop", "/check Торин воля"):
        served.chat.ask(GM, line)
    served.bot.now += timedelta(hours=5)
    page = visit(ANYA)
    tap(page, "Воля: Торин", "Что было без вас")
    for told in ("серебряный ключ", "Кобольд", "Ждут вас"):
        expect(page.locator("#recap, #awaited").get_by_text(told).first).to_be_visible()
    tell(page, "back_button_pressed")
    expect(page.locator("#portrait")).to_be_visible()
    expect(page.locator("#returned")).to_be_hidden()


def test_a_page_whose_connection_is_dead_spends_nothing(served, visit, thorin):
    gm = visit(GM)
    cut_off(gm)
    served.chat.ask(GM, "/xp 1")
    tap(gm, "Опыт +1")
    expect(gm.locator("#toast")).to_contain_text("Пока вы выбирали")
    served.bot.dice.load([1, 6])
    served.chat.ask(GM, "/battle Торин против орка")
    page = visit(ANYA)
    tap(page, "Торин")
    cut_off(page)
    served.bot.dice.load([6, 1])
    for line in ("/stop", "/battle Торин против волка"):
        served.chat.ask(GM, line)
    tap(page, "Бежать")
    expect(page.locator("#toast")).to_contain_text("Пока вы выбирали")
    assert thorin().xp == 1
    assert served.bot.record(served.chat).game.fighter(thorin().id)


def test_saving_a_text_that_was_changed_meanwhile_asks_first(page, served, thorin):
    notes = page.get_by_role("textbox", name="Приметы")
    notes.fill("шрам")
    cut_off(page)
    served.chat.ask(GM, "/set Торин заметки проклят")
    tap(page, "Сохранить", "Сохранить")  # the first is stale, and brings the other text
    expect(page.get_by_role("alertdialog")).to_contain_text("проклят")
    assert thorin().notes == "проклят"
    tap(page, "Объединить", "Сохранить")
    assert thorin().notes == "проклят\nшрам"


def test_a_closed_panel_forgets_its_draft(page):
    scene = page.get_by_role("textbox", name="Где мы")
    tap(page, "Партия")
    for close in (lambda: tap(page, "Закрыть"), lambda: tell(page, "back_button_pressed")):
        tap(page, "Сцена")
        expect(scene).to_have_value("")
        scene.fill("черновик")
        close()
    tap(page, "Сцена")
    expect(scene).to_have_value("")


def test_enter_picks_neither_harm_nor_openness(visit, thorin):
    gm, sent = visit(GM), []
    gm.on("request", lambda request: request.url.endswith("/tap") and sent.append(request))
    tap(gm, "Торин")
    gm.get_by_role("spinbutton", name="Сколько").fill("50")
    gm.keyboard.press("Enter")
    tap(gm, "Наложить состояние")
    gm.get_by_role("textbox", name="Название").fill("Порча")
    gm.keyboard.press("Enter")
    tap(gm, "Наложить тайно")
    assert (len(sent), thorin().health, thorin().conditions) == (1, 4, ("Порча (тайно)",))


def test_every_tap_on_a_repeating_button_counts(served, visit, thorin):
    served.chat.ask(GM, "/set Торин монеты 100")
    page = visit(ANYA)
    drum(page, "Здоровье −1", 3)
    expect(page.locator(".vitals")).to_contain_text("1/4")
    tap(page, "Монеты", "Лавка")
    expect(page.get_by_role("dialog").get_by_role("button", name="Зелье лечения")).to_contain_text(
        "лечит"
    )
    page.get_by_role("spinbutton", name="Сколько штук").fill("20")
    tap(page, "Стрела")
    page.wait_for_timeout(450)
    drum(page, "Стрела", 10)
    expect(page.locator("#toast")).to_contain_text("в кошельке 70")
    assert len(thorin().backpack) == 30


def test_the_ticks_of_an_award_stay(served, visit):
    served.chat.ask(BORYA, "/new Мира 0 2 1")
    gm = visit(GM)
    gm.get_by_role("checkbox", name="Мира").uncheck()
    tap(gm, "Опыт +1", "Опыт +2")
    assert [hero.xp for hero in served.bot.record(served.chat).game.party] == [3, 0]


def test_the_gm_starts_a_battle_that_a_player_is_called_to(page, visit, served):
    gm = visit(GM)
    tap(gm, "Собрать бой", "Больше: Гоблин", "Больше: Гоблин", "Оценить риск")
    expect(gm.locator("output")).to_contain_text("Симуляция")
    gm.get_by_role("radio", name="Поле со слотами").check()
    expect(gm.locator("output")).to_be_empty()
    gm.get_by_role("radio", name="Бой на 2д6").check()
    served.bot.dice.load([6, 1])
    tap(gm, "Начать бой")
    expect(gm.locator("#ground")).to_contain_text("Гоблин 2")
    served.bot.dice.load([6, 5])
    tap(page, "ваш ход", "Гоблин 1", "Атака")
    served.chat.wait_for("Гоблин 1 погибает")
    expect(gm.locator("#out")).to_contain_text("Гоблин 1")


def test_an_order_is_weighed_from_the_slot_that_it_steps_to(served, visit):
    served.bot.dice.load([1, 19, 20])
    served.chat.ask(GM, "/field Торин на 5, стражник на 2 против орк на 2")
    page = visit(ANYA)
    attack = page.get_by_role("dialog").get_by_role("button", name="Атака")
    tap(page, "Орк")
    expect(attack).to_contain_text("7,0%")
    tap(page, "Закрыть", "Слот 4", "Шагнуть", "Орк")
    expect(attack).to_contain_text("38,3%")
