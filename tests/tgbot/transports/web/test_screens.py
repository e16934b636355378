"""An evening by taps."""

import pytest

from tests.playing import PARTY
from tests.tgbot.transports.web import scenes
from tests.tgbot.transports.web.reading import Reader, game


@pytest.fixture
def camp():
    return game(scenes.CAMP)


def ids(chat, *names):
    return ",".join(chat[name].id for name in names)


@pytest.mark.parametrize(
    ("scene", "name", "screen"),
    [("CAMP", "Аня", "hero"), ("CAMP", "Мастер", "gm"), ("FIELD", "Аня", "battle")],
)
def test_the_app_opens_where_the_game_is(scene, name, screen):
    page = Reader(game(getattr(scenes, scene)), name).page
    assert (page.where, page.back) == (f"screen={screen}", None)


def test_an_ability_shows_its_odds_and_rolls_into_the_chat(camp):
    anya = Reader(camp, "Аня")
    assert anya.markup.button("Сила").label == "Сила +3 успех 58,3%"
    camp.dice.load([4, 3])
    assert "[4, 3] + 3 = 10" in anya.tap("Сила").heard


def test_a_newcomer_makes_a_hero_and_readies_them(camp):
    gosha = Reader(camp, "Гоша").tap("Создать", name="Брок", abilities="1,0,2")
    gosha.tap("Выбрать", text="Следопыт").tap("Латник")
    brok = camp["Брок"]
    assert (brok.will, brok.specialisations, brok.worn) == (2, "Следопыт", ("латы",))
    assert "Улучшение" not in gosha.text


def test_a_thing_goes_round_the_party(camp):
    anya = Reader(camp, "Аня").tap("зелье лечения")
    assert "не удержит всё сразу" in anya.markup.button("В руки").label
    assert anya.tap("Отдать: Мира").page.where == "screen=hero"
    Reader(camp, "Боря").tap("зелье лечения").tap("Выбросить")
    Reader(camp, "Аня").tap("Партия").tap("зелье лечения").tap("Взять на пояс")
    assert "зелье лечения" in camp["Торин"].belt


def test_forms_reach_their_commands(camp):
    anya = Reader(camp, "Аня").tap("Взять", items="стрелы x2")
    anya.tap("Монеты").tap("Отдать: Мира", amount="7").tap("Монеты").tap("Потратить", amount="5")
    anya.tap("Сохранить", notes="Долг за Миру\n/coins +100")
    thorin = camp["Торин"]
    assert (thorin.coins, thorin.notes) == (30, "Долг за Миру\n/coins +100")
    assert len(thorin.backpack) == 7
    anya.tap("Взять", items="5 монет, шляпа надето").tap("Сохранить", notes="")
    assert (camp["Торин"].coins, camp["Торин"].worn[-1]) == (35, "шляпа")
    assert camp["Торин"].notes == ""


def test_a_target_shows_exact_odds_or_the_reason_why_not():
    chat = game(scenes.FIELD)
    anya = Reader(chat, "Аня")
    assert "47,5%" in anya.markup.button("Орк").label
    assert "Попадание: 86,3%" in chat.play("Аня: /odds прицел орка")
    assert "86,3%" in anya.tap("Орк").markup.button("Прицельный удар").label
    assert "за чужой спиной" in anya.tap("Закрыть").tap("Разбойник").text
    assert "disabled" in anya.markup.button("Прицельный удар").attributes
    assert "%" not in anya.text.partition("Действует")[2]
    assert "не на соседнем" not in anya.tap("Закрыть").tap("Слот 3").tap("Шагнуть").text
    assert chat.battle.find(chat["Торин"].id).place == 3


def test_the_shield_question_is_its_owners():
    chat = game(scenes.SHIELD)
    assert "Пожертвовать щитом" not in [b.label for b in Reader(chat, "Боря").markup.buttons]
    Reader(chat, "Аня").tap("Пожертвовать щитом")
    assert (chat["Торин"].hands, chat["Торин"].health) == (("меч",), 4)


def test_the_gm_builds_a_fight_plays_it_and_takes_it_back(camp):
    gm = Reader(camp, "Мастер").tap("Собрать бой")
    goblin = next(f["data-of"] for f in gm.markup.inputs if f.get("aria-label") == "Гоблин")
    chosen = {"heroes": ids(camp, "Торин", "Мира"), "foes": f"{goblin},{goblin}", "system": "true"}
    risk = gm.send("Оценить риск", **chosen)
    assert (risk.looked, risk.attachment.on_field, camp.terminal.feed("")) == (True, True, [])
    assert "противника" in gm.send("Начать бой", **chosen | {"foes": ""}).html
    assert "героя" in gm.send("Начать бой", **chosen | {"heroes": ""}).html
    camp.dice.load([1, 2, 20, 19])
    assert gm.tap("Начать бой", **chosen).page.where == "screen=battle"
    assert sorted(map(sorted, camp.sides())) == [["Гоблин 1", "Гоблин 2"], ["Мира", "Торин"]]
    gm.tap("Мастер").tap("Подкрепление").tap("Ввести в бой", foes=goblin)
    assert sorted(map(len, camp.sides())) == [2, 3]
    gm.tap("Гоблин 3").tap("Урон", amount="2")
    assert camp["Гоблин 3"].health == 1
    gm.tap("Закрыть").tap("Мастер").tap("Отменить")
    assert camp["Гоблин 3"].health == 3


def test_the_gm_awards_rests_and_asks_for_rolls(camp):
    gm = Reader(camp, "Мастер").tap("Опыт +3", heroes=ids(camp, "Торин", "Эльга"))
    gm.tap("Полный отдых").tap("В убежище")
    assert camp.record.game.safe_since == camp.clock()
    assert [camp[name].xp for name in ("Торин", "Мира", "Эльга")] == [5, 2, 5]
    assert camp["Торин"].health == 6
    assert "Мира" in gm.tap("Попросить бросок").tap("Воля", heroes=ids(camp, "Мира")).heard
    gm.tap("Скрывать числа НПС")
    assert camp.record.settings.hidden


def test_conditions_show_what_is_left_and_change_the_numbers():
    anya = Reader(game(scenes.MAGIC), "Аня")
    assert "Яд 2 раунда Благословение до ночи" in anya.text
    assert "Сила +4 успех 72,2%" in anya.text


def test_an_owed_roll_waits_on_the_card_until_it_is_made():
    chat = game(scenes.MAGIC)
    borya = Reader(chat, "Боря")
    assert "80,6%" in borya.markup.button("Ловкость: Мира").label
    chat.dice.load([6, 6, 6])
    assert "Ждём бросок" not in borya.tap("Ловкость: Мира").text
    Reader(chat, "Мастер").tap("Больше не ждать")
    assert chat["Эльга"].owed == ()


def test_a_power_takes_several_targets():
    chat = game(scenes.MAGIC_FIELD)
    vera = Reader(chat, "Вера").tap("Орк")
    assert "47,5%" in vera.markup.button("Стужа").label
    assert "Гоблин 2 38,3%" in vera.tap("Искры").text
    heard = vera.tap("Применить", targets=ids(chat, "Орк", "Гоблин 2")).heard
    assert ("→ Орк" in heard, "→ Гоблин 2" in heard) == (True, True)


def test_an_order_is_tapped_together_and_runs_in_its_turn():
    chat = game(scenes.FIELD)
    borya = Reader(chat, "Боря").tap("Орк")
    assert "Приказ на следующий ход" in borya.text
    borya.tap("Атака: лук").tap("Слот 6").tap("Шагнуть")
    assert "Атака → Орк; шаг на слот 6" in borya.text
    assert "по приказу" in Reader(chat, "Аня").tap("Конец хода").heard
    assert chat.battle.find(chat["Мира"].id).place == 6
    assert "Отменить приказ" not in borya.refresh().text


def test_a_hero_is_left_to_the_autopilot(camp):
    anya = Reader(camp, "Аня").tap("В отлучке")
    assert camp.record.away == (camp["Торин"].id,)
    anya.tap("В отлучке")
    assert camp.record.away == ()


def test_the_scene_the_notes_and_what_was_missed(camp):
    anya = Reader(camp, "Аня", "screen=party").tap("Сцена").tap("Сохранить", text="Брод\nНочь")
    anya.tap("Записать", text="Найти паром").tap("Вычеркнуть: Найти паром")
    assert (camp.record.scene, "Найти паром" in camp.record.notes) == ("Брод\nНочь", False)
    camp.play("Мастер: /hp Торин -1\nМастер: /check Мира воля")
    assert "Кого ждём Бросок: Мира" in anya.refresh().text


def test_what_the_gm_prepares_in_private_is_on_no_players_page(camp):
    camp.play("Мастер (лично): /npc Ульфгар здоровье 9\nМастер (лично): /define Сглаз (воля −1)")
    seen = " ".join(page.html for page in Reader(camp, "Аня").everywhere())
    assert ("Ульфгар" in seen, "Сглаз" in seen) == (False, False)
    assert "Ульфгар" in Reader(camp, "Мастер").tap("Собрать бой").text


def test_a_panel_closes_when_its_subject_has_gone(camp):
    anya = Reader(camp, "Аня").tap("кинжал")
    assert anya.page.back == "screen=hero"
    camp.play("Аня: /drop кинжал")
    assert anya.refresh().page.where == "screen=hero"


@pytest.mark.parametrize("name", ["Аня", "Боря", "Мастер"])
@pytest.mark.parametrize(
    "script",
    [
        pytest.param("Мастер: /hp Торин 0", id="a dead hero"),
        pytest.param("Мастер: /ally волк\nМастер: /hp всем 0\nМастер: /hp Волк 0", id="all dead"),
        pytest.param("Мастер: /field орк\nМастер: /hp Торин 0", id="fallen in battle"),
        pytest.param("Мастер: /set Торин опыт 42\nАня: /retire", id="retired"),
        pytest.param(
            "Мастер: /battle орк\nМастер: /effect все, орк Камень (пропуск хода)", id="stalled"
        ),
    ],
)
def test_every_page_opens_whatever_has_become_of_the_heroes(script, name):
    pages = Reader(game(PARTY + script), name).everywhere(alike=2)
    assert all(page.text for page in pages)


def test_a_dead_heros_player_makes_another():
    anya = Reader(game(f"{PARTY}Мастер: /hp Торин 0"), "Аня")
    assert "среди павших" in anya.text
    assert "Новый герой" in anya.text
    assert "среди павших" in Reader(anya.chat, "Мастер").markup.button("Торин").label


def test_a_secret_put_on_from_the_page_leaves_no_trace_in_the_group(camp):
    gm = Reader(camp, "Мастер", f"screen=gm&panel=condition:{camp['Торин'].id}")
    log = camp.play("Аня: /log")
    gm.tap("Наложить тайно", condition="Порча (сила -1)")
    assert camp["Торин"].conditions
    assert gm.heard == ""
    assert camp.play("Аня: /log") == log


def test_what_is_typed_is_the_value_of_its_field_and_nothing_else(camp):
    anya = Reader(camp, "Аня").tap("Взять", items="кожаный пояс").tap("Партия")
    anya.tap("Записать", text="Найти паром").tap("Записать", text="Убрать всё")
    gm = Reader(camp, "Мастер").tap("Торин").tap("Наложить состояние")
    gm.tap("Наложить открыто", condition="Всем должен")
    assert camp.record.notes == ("Найти паром", "Убрать всё")
    assert "кожаный пояс" in camp["Торин"].backpack
    assert (camp["Торин"].conditions, camp["Мира"].conditions) == (("Всем должен",), ())


def test_the_thing_that_was_tapped_is_the_one_that_goes(camp):
    camp.play("Аня: /set пояс кинжал\nАня: /set рюкзак кинжал")
    Reader(camp, "Аня", "panel=thing:belt:кинжал").tap("Выбросить")
    assert (camp["Торин"].belt, camp["Торин"].backpack) == ((), ("кинжал",))


def test_the_common_purse_and_selling(camp):
    camp.play("Аня: /coins 37\nБоря: /coins 0\nВера: /coins 0")
    anya = Reader(camp, "Аня").tap("Монеты").tap("В общак", amount="10").tap("зелье").tap("В общак")
    borya = Reader(camp, "Боря", "screen=party").tap("Взять монеты", amount="1")
    borya.tap("Поделить", amount="9").tap("зелье лечения").tap("Взять в рюкзак")
    assert [camp[name].coins for name in ("Торин", "Мира", "Эльга")] == [30, 4, 3]
    assert ("зелье лечения" in camp["Мира"].backpack, camp.record.game.purse) == (True, ())
    price = anya.tap("меч").markup.button("Продать").label.split()[1]
    anya.tap("Продать")
    assert (camp["Торин"].hands, camp["Торин"].coins) == (("щит",), 30 + int(price))


def test_an_orders_second_step_is_judged_from_where_the_first_leads():
    chat = game(scenes.FIELD)
    borya = Reader(chat, "Боря").tap("Слот 6").tap("Шагнуть").tap("Слот 3").tap("Шагнуть")
    assert "шаг на слот 6; шаг на слот 3" in borya.text.lower()


def test_a_power_shows_no_chance_beyond_its_reach_and_health_where_it_heals():
    chat = game(
        f"{scenes.FIELD}\nМастер: /set Эльга приёмы Вал (1д4, по фронту), Сеча (1д4, 2 цели)"
    )
    vera = Reader(chat, "Вера").tap("Разбойник")
    assert "не достаёт" in vera.markup.button("Вал").label
    assert "%" not in vera.markup.button("Вал").label
    inputs = vera.tap("Закрыть").tap("Орк").tap("Сеча").markup.inputs
    assert [each["value"] for each in inputs if "disabled" in each] == [chat["Разбойник"].id]
    healing = vera.tap("Закрыть").tap("Герой").tap("Исцеление")
    assert healing.markup.button("Торин").label == "Торин ❤️ 4/6"


def test_the_builder_takes_the_allies_that_are_ticked():
    chat = game(scenes.MAGIC)
    gm = Reader(chat, "Мастер").tap("Собрать бой")
    assert chat["Клык"].id in gm.markup.button("Начать бой").form["heroes"]
    gm.tap("Начать бой", heroes=ids(chat, "Торин", "Мира"), foes="npc-orc")
    assert sorted(map(sorted, chat.sides())) == [["Мира", "Торин"], ["Орк"]]


def test_a_newcomer_keeps_the_kits_and_is_told_how_many_picks_are_left():
    chat = game(f"{PARTY}Мастер: /give кинжал Торину\nМастер: /set Торин опыт 6")
    anya = Reader(chat, "Аня")
    assert f"осталось: {chat['Торин'].picks.count('talent')}" in anya.text
    assert "Набор снаряжения" not in anya.tap("Воин").text


def test_the_shops_rows_stay_as_they_are_when_coins_run_short(camp):
    anya = Reader(camp, "Аня", "panel=shop:")
    rich = anya.markup.button("Кожаная броня").label
    camp.play("Аня: /coins 3")
    poor = anya.refresh().markup.button("Кожаная броня")
    assert (poor.label, "disabled" in poor.attributes) == (rich, True)


def test_the_whole_journal_is_read_a_page_at_a_time(camp):
    camp.play("\n".join(f"Боря: /coins {number}" for number in range(1, 30)))
    anya = Reader(camp, "Аня").tap("Партия").tap("Весь журнал")
    assert "Торин" not in anya.text.partition("Весь журнал")[2]
    assert "Торин" in anya.tap("Раньше").text.partition("Весь журнал")[2]
