"""The notebook in the app."""

import pytest

from tests.tgbot.game.notebook.writing import MILL, send, titles
from tests.tgbot.transports.web.reading import Reader


@pytest.fixture
def gm(party):
    send(party, MILL)
    return Reader(party, "Мастер", "screen=gm").tap("Тетрадь")


def test_a_gm_searches_shows_and_runs_a_page(party, gm):
    assert "Молва" not in gm.tap("Найти", words="гребень настил").text
    assert "Сторож заперт" in gm.tap("Найти", words="сторожа").tap("Плотина").text
    assert gm.tap("Сделать сценой").heard == "🎬 Сцена: Плотина\n│ Вода стоит вровень с гребнем."
    assert "Мира" in gm.tap("▶️ /hp всем -1").heard
    assert ("✔️ /hp всем -1" in gm.text, party["Мира"].health) == (True, 19)


def test_a_gm_writes_and_corrects_pages_unheard(party, gm):
    gm.tap("Писать", title="Омут").tap("Сохранить", text="убрать всё\n/xp 9\n> Тихо.")
    assert ("не сработает «/xp 9»" in gm.answer, gm.heard, "Тихо." in gm.text) == (True, "", True)
    gm.tap("Править").tap("Сохранить", text="> Глубоко.")
    assert ("Глубоко." in gm.text, titles(party)[-1]) == (True, "Омут")
    gm.tap("Править").tap("Убрать страницу")
    assert "Омут" not in titles(party)


def test_what_is_typed_in_the_form_is_the_pages_text_and_nothing_else(party, gm):
    before, text = titles(party), "убрать Плотина\n# Плотина\n> Чужая.\n/page убрать всё"
    gm.tap("Писать", title="Омут").tap("Сохранить", text=text)
    assert titles(party) == [*before, "Омут"]
    assert text in gm.tap("Править").page.html.replace("&gt;", ">")
    assert "Сторож заперт" in gm.go("panel=page:плотина").text


def test_a_draw_is_heard_only_if_it_is_made_aloud(gm):
    assert gm.tap("Молва").tap("Вытянуть себе").heard == ""
    assert "Молва" in gm.tap("Вытянуть при всех").heard


def test_a_player_finds_what_was_shown_the_open_clocks_and_the_day(party, gm):
    party.play("Мастер: /reveal Шлюз\nМастер: /clock Прилив 4 ночи\nМастер: /rest")
    party.play("Мастер (лично): /clock Погоня 4")
    player = Reader(party, "Аня", "screen=party")
    assert all(each in player.text for each in ("День 2", "Прилив ●○○○"))
    assert "Пахнет тиной" in player.tap("Что показывал").tap("Шлюз").text
    seen = [markup.text for markup in player.go("screen=party").everywhere()]
    seen += [player.go(f"panel={kind}:плотина").text for kind in ("page", "writing", "clock")]
    assert not any(word in "".join(seen) for word in ("Погоня", "сапоги", "Плотина", "Сторож"))
