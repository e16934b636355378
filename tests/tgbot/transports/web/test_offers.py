"""Every button on every page works, and a page shows only what its reader may see."""

import re
from contextlib import suppress

import pytest

from tests.tgbot.game.audiences import twins
from tests.tgbot.transports.web import scenes
from tests.tgbot.transports.web.reading import Reader, game
from tgbot.chat.dispatch import Dispatcher


class TakenBack(Exception):
    pass


@pytest.mark.parametrize(
    ("scene", "name"),
    [
        ("FIELD", "Боря"),
        ("LINE", "Гоша"),
        ("MAGIC", "Вера"),
        ("MAGIC_FIELD", "Вера"),
        ("SHIELD", "Мастер"),
        ("AFTERMATH", "Аня"),
    ],
)
def test_whatever_is_offered_can_be_done_and_no_page_names_a_command(scene, name):
    chat, offered = game(getattr(scenes, scene)), {}
    reader = Reader(chat, name)
    for markup in reader.everywhere(alike=4):
        offered |= reader.page.controls
        own_words = re.sub(r'(?s)<ol class="card journal">.*?</ol>', "", markup.html)
        assert not re.search(r"[ (]/[a-z]+", own_words), reader.page.where
    assert len(offered) > 20
    for control in (each for each in offered.values() if not each.holes):
        with suppress(TakenBack), chat.door.db.transaction():
            Dispatcher(chat.door).use(chat.incoming(name, gm_screen=True), control)
            raise TakenBack


@pytest.mark.parametrize("battle", ["/field Торин против Барон", "/battle Торин против Барон"])
def test_no_page_gives_a_player_hidden_numbers(battle):
    chat = game(f"""{scenes.CAMP}
        Мастер: /npc Барон здоровье 7413 монеты 8642 руки меч (1д6+957) заметки предатель
        Мастер: /settings скрывать да
        :dice 6 1
        Мастер: {battle}
    """)
    gm = Reader(chat, "Мастер").tap("Барон").tap("Урон", amount="319")
    marks = ("7413", "7094", "319", "8642", "957", "предатель")
    player = Reader(chat, "Аня", f"screen=hero&who={chat['Барон'].id}")
    asked = [
        player.go(f"panel={kind}:{chat['Барон'].id}").text for kind in ("character", "encounter")
    ]
    seen = " ".join([*asked, *(page.text for page in player.go("screen=gm").everywhere())])
    assert "лёгкие раны" in seen
    assert [mark for mark in marks if mark in seen + gm.heard] == []
    whole = " ".join(page.html for page in gm.everywhere(alike=1))
    assert all(mark in whole for mark in ("7413", "7094", "8642", "957", "предатель"))


def test_a_secret_condition_reaches_the_gm_alone():
    chat = game(scenes.MAGIC_FIELD)
    gm = Reader(chat, "Мастер").tap("Орк").tap("Наложить состояние")
    told = (
        gm.tap("Наложить тайно", condition="Сглаз (броня −1)").tap("Мира").tap("Снять: Порча").heard
    )
    chat.play("Мастер: /effect Торин Метка (сила −1, тайно)")
    assert "Порча" not in told
    for name in ("Аня", "Боря"):
        seen = " ".join(page.html for page in Reader(chat, name).everywhere())
        assert "Слабость" in seen
        assert [secret for secret in ("Порча", "Сглаз", "Метка") if secret in seen] == []
    assert "Сглаз" in gm.go("screen=battle").tap("Орк").text


def test_what_the_gm_prepares_in_the_app_changes_no_byte_of_a_players_pages():
    chat = game(scenes.CAMP)
    Reader(chat, "Аня", "screen=party")
    before = [page.html for page in Reader(chat, "Аня").everywhere()]
    gm, heard = Reader(chat, "Мастер").tap("Бестиарий").tap("Новое существо"), []
    vampire = {"name": "Вампир", "health": "30", "hands": "когти (1д6)", "notes": "это староста"}
    heard.append(gm.tap("Сохранить втайне", **vampire).heard)
    gm.tap("Закрыть").tap("Справочник").tap("Новая запись")
    heard.append(gm.tap("Сохранить втайне", name="Перстень", tags="броня +2, цена 90").heard)
    gm.tap("Закрыть").tap("Торин").tap("Наложить состояние").tap("Слабость")
    heard.append(gm.tap("Наложить тайно").heard)
    assert heard == ["", "", ""]
    assert (chat["Вампир"].secret, chat["Вампир"].hands) == (True, ("когти (1д6)",))
    assert [page.html for page in Reader(chat, "Аня").everywhere()] == before
    heard = gm.tap("Бестиарий").tap("Вампир").tap("Показать группе").heard
    assert ("Вампир" in heard, "староста" in heard, chat["Вампир"].secret) == (True, False, False)
    gm.tap("Закрыть").tap("Справочник").tap("Перстень").tap("Показать группе")
    assert "Перстень" in Reader(chat, "Аня", "panel=shop:").text


@pytest.mark.parametrize("scene", twins.SCENES)
def test_no_page_tells_apart_two_games_that_differ_only_in_their_secrets(scene):
    one, other = (Reader(chat, "Боря").everywhere() for chat in twins.twins(scene))
    for page, twin in zip(one, other, strict=True):
        assert page.html == twin.html


def test_undo_takes_back_the_gms_own_curse_and_not_the_move_before_it():
    chat = game(f"{scenes.CAMP}\nБоря: /coins 9")
    gm = Reader(chat, "Мастер").tap("Торин").tap("Наложить состояние")
    gm.tap("Наложить тайно", condition="Порча (сила -1)")
    assert "втайне" in gm.text
    assert gm.tap("Отменить").heard == ""
    assert (chat["Торин"].conditions, chat["Мира"].coins) == ((), 9)


def test_what_people_type_stays_text():
    chat = game(f"""{scenes.FIELD}
        Мастер: /set Торин рюкзак <u x="1">'вещь'
        Мастер: /set Торин заметки </textarea><u>
        Мастер: /set Торин имя <u>"Тень"
    """)
    pages = list(Reader(chat, "Аня").everywhere())
    assert not any("<u" in page.html.replace("<use ", "") for page in pages)
    assert any("""<u x="1">'вещь'""" in page.text for page in pages)


@pytest.mark.parametrize("kind", ["bestiary", "creature", "book", "entry", "encounter", "writing"])
def test_a_panel_of_the_gms_opens_for_nobody_else(kind):
    chat, where = game(scenes.CAMP), f"panel={kind}:{'Омут' if kind == 'writing' else ''}"
    opened = ["panel=" in Reader(chat, name, where).page.where for name in ("Мастер", "Аня")]
    assert opened == [True, False]


def test_someone_elses_card_has_nothing_to_tap():
    card = Reader(game(scenes.CAMP), "Боря").tap("Партия").tap("Торин")
    assert "зелье лечения" in card.text
    assert not any("data-tap" in button.attributes for button in card.markup.buttons)
