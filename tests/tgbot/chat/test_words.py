"""What words are obeyed as, and what is said of those that are not."""

import pytest

from tests.playing import DUEL
from tgbot.chat import posts, unknown


def both(chat, field):
    return getattr(chat["Торин"], field), getattr(chat["Мира"], field)


@pytest.mark.parametrize(
    ("typed", "xp"),
    [
        ("1 всем кроме Миры", (1, 0)),
        ("кроме Миры 1", (1, 0)),
        ("партии без Торина два опыта", (0, 2)),
        ("1 @Anya_P", (1, 0)),
        ("1 торрину", (1, 0)),
        ("Торину 1 и Мире", (1, 1)),
        ("2 за спасение мельника", (2, 2)),
        ("1 без лишних слов", (1, 1)),
        ("1 только Мире", (0, 1)),
        ("для Торина 1", (1, 0)),
        ("каждому по одному", (1, 1)),
    ],
)
def test_who_gets_experience(party, typed, xp):
    party.terminal.dispatcher.handle(party.incoming("Аня", "/r д6", username="anya_p"))
    assert "⚠️" not in party.play(f"Мастер: /xp {typed}")
    assert both(party, "xp") == xp


@pytest.mark.parametrize(
    ("typed", "health"),
    [
        ("Мира 2 урона от ловушки", 18),
        ("Мире урон 2", 18),
        ("Мира получает два урона", 18),
        ("Мира минус 2", 18),
        ("вылечить Миру на 2", 22),
        ("Мира -1д6", 17),
        ("Мира 1д6+1 урона", 16),
        ("Мира +1д6 зелье", 23),
        ("Мира 2", 2),
        ("Мира до 2", 2),
        ("Мира 2урона", 18),
        ("Мира минус двенадцать", 8),
        ("Мира двадцать пять", 25),
        ("Мира полное", 30),
        ("вылечить Миру полностью", 30),
        ("всех кроме Торина до максимума", 30),
    ],
)
def test_how_much_health(party, typed, health):
    assert "⚠️" not in party.play(f":dice 3\nМастер: /hp {typed}")
    assert both(party, "health") == (20, health)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Мастер: /xp 1 тарину", "[Торин]"),
        ("Мастер: /xp 1 @nobody", "@nobody"),
        ("Мастер: /xp 1 кроме Фродо", "Фродо"),
        ("Мастер: /xp 1 лучнику", "лучнику"),
        ("Мастер: /xp 1 Торину кроме Миры", "и так не в списке"),
        ("Мастер: /xp 1д3", "Сколько"),
        ("Мастер: /xp гоблина 1", "НПС"),
        ("Мастер: /hp Мира +2 урона", "отнять это или прибавить"),
        ("Мастер: /hp Мира 1д6", "Отнять или прибавить"),
        ("Мастер: /hp Мира -2 тайно", "не подходит"),
        ("Мастер: /hp Мира -2 за Торина", "один раз"),
        ("Мастер: /hp Торин -2 /hp Мира -3", "с новой строки"),
        ("Мастер: /hp Мира -2 Торин -3", "каждому свою команду"),
        ("Мастер: /hp Мира макс 40", "макс. здоровье"),
        ("Мастер: /hp Торин вылечил Миру на 2", "одно имя здесь лишнее"),
        ("Мастер: /hp Торин половину", "целое число"),
        ("Мастер: /hp быстро -2", "жду здесь имя"),
        ("Мастер: /hp всем врагам -1", "все НПС в бою"),
        ("Мастер: /inv у меня", "нет своего героя"),
        ("Мастер: /battle 1д4 Миры против орка", "1д4 волка"),
        ("Аня: /r 20", "[🎲 д20]"),
        ("Аня: /r 2в6+1", "[🎲 2д6+1]"),
        ("Аня: /r 2д6+сила", "/check сила"),
        ("Аня: /вернулся", "[/отлучка нет]"),
        ("Вера: /новый герой", "[/создать]"),
        ("Аня: /сила", "[/проверка сила]"),
        ("Аня: /hp Мира -1д6", "не ваш"),
        ("Аня: /check сила помеха", "Помехи"),
        ("Аня: /check сила против Миры", "/vs"),
        ("Аня: /levelup атака +2", "одно улучшение"),
        ("Аня: /take всё", "ничего нет"),
        ("Аня: /выстрел орка", "[/атака орка]"),
        ("Аня: /ывапролд", "/help"),
    ],
)
def test_a_refusal_names_its_cause(party, line, cause):
    assert cause in party.refused(line)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Мастер: /hp Мира 2 от ловушки", "без знака"),
        ("Мастер: /hp Мира -2 и ещё 1д6 огнём", "«1д6»"),
        ("Мастер: /xp 1 за спасение Миры", "«Миры»"),
        ("Аня: /check сила или ловкость", "«ловкость»"),
        ("Аня: /take меч +1", "«+1»"),
        ("Аня: /take несколько факелов", "«несколько»"),
        ("Аня: /take верёвку и крюк", "через запятую"),
        ("Аня: /r два д6", "«два»"),
        ("Аня: /take факел Мире", "«Мире»"),
        ("Аня: /set рюкзак лук (20)", "«20»"),
    ],
)
def test_what_was_not_counted_is_named_last(party, line, named):
    warning = party.play(line).splitlines()[-1]
    assert warning.startswith("⚠️")
    assert named in warning


@pytest.mark.parametrize(
    ("words", "total", "verdict"),
    [
        ("сложность 5", 5, "Успех"),
        ("со сложностью 6", 5, "нужно 6"),
        ("+6", 11, "Успех"),
        ("−1 скользко, бонус 3", 7, "Провал"),
        ("преимущественно плечом", 5, "Провал"),
        ("«у них численное преимущество, +5»", 5, "Провал"),
        ("не с преимуществом", 5, "Провал"),
        ("не тайно", 5, "Провал"),
        ("выбиваю дверь с преимуществом", 10, "Успех"),
    ],
)
def test_how_a_check_is_rolled(party, words, total, verdict):
    answer = party.play(f":dice 1 2 6\nАня: /check сила {words}")
    assert f"= {total}\n" in answer
    assert verdict in answer
    assert "⚠️" not in answer


def test_a_roll_that_the_gm_asks_for_keeps_its_terms(party):
    party.play("Мастер: /check все воля +1 сложность 4 кроме Миры")
    assert "Кнопки" in party.play("Боря: [Бросить: Мира]")
    assert "= 4\n✅" in party.play(":dice 1 2\nАня: [Бросить: Торин]")


@pytest.mark.parametrize("line", ["/check воля тайно", "/r тайно 2д6", "/vs сила Мира сила втайне"])
def test_a_roll_called_secret_goes_to_the_gm_alone(party, line):
    private, group = party.terminal.feed(f"Аня: {line}")
    assert "(лично мастеру)" in private
    assert "= " in private
    assert "= " not in group


def test_a_hero_is_left_out_of_a_battle(party):
    party.play("Мастер: /battle партия без Миры против орка")
    assert party.sides() == [["Торин"], ["Орк"]]


def test_things_are_counted_moved_and_picked_up(party):
    party.play("Аня: /take стрелы 20 (мелочь), меч, мел, ключ от комнаты 7")
    party.play("Аня: /take меч в руки\nАня: /drop стрелы 19\nАня: /drop мел")
    assert party["Торин"].hands == ("меч",)
    assert party["Торин"].backpack == ("стрела (мелочь)", "ключ от комнаты 7")
    party.play("Боря: /take всё, кроме стрел")
    assert party["Мира"].backpack == ("мел",)
    party.play("Боря: /take все стрелы")
    assert (len(party["Мира"].backpack), party.record.game.ground) == (20, ())


def test_a_battle_cry_is_story_and_a_title_is_not(party):
    party.play("Аня: /take меч «Жало» в руки «Пригодится, +1 к храбрости!»")
    assert party["Торин"].hands == ("меч «Жало»",)
    party.play(DUEL + ":dice 5 4\nАня: /атака «Миру» «за мельника, без пощады!»")
    assert party["Мира"].health == 17


def test_someone_named_in_the_reason_is_not_hurt(party):
    assert "⚠️ Не учтено: «Торин»" in party.play("Мастер: /hp Мира -2, Торин промахнулся")
    assert both(party, "health") == (20, 18)


@pytest.mark.parametrize(("way", "coins"), [("Отнять", 2), ("Прибавить", 12), ("Ровно", 5)])
def test_so_much_each_is_asked_about(party, way, coins):
    party.play("Мастер: /coins всем 7")
    party.refused("Мастер: /coins всем по 5")
    party.play(f"Мастер: [{way}]")
    assert both(party, "coins") == (coins, coins)


@pytest.mark.parametrize(
    ("whom", "health"),
    [("гоблинам", [2, 2, 6]), ("всем врагам", [2, 2, 5]), ("врагам кроме орка", [2, 2, 6])],
)
def test_a_plural_is_all_of_them(party, whom, health):
    party.play(f"Мастер: /battle 2 гоблина, орк\nМастер: /hp {whom} -1")
    assert [party[name].health for name in ("Гоблин 1", "Гоблин 2", "Орк")] == health
    assert both(party, "health") == (20, 20)


def test_a_number_before_damage_is_the_amount_and_not_the_goblin(party):
    party.play("Мастер: /battle 2 гоблина\nМастер: /hp гоблину 2 урона\nМастер: [Гоблин 1]")
    assert (party["Гоблин 1"].health, party["Гоблин 2"].health) == (1, 3)


def test_foes_in_the_plural_are_counted_by_a_button(party):
    assert "сколько" in party.refused("Мастер: /battle гоблины")
    party.play("Мастер: [×3]")
    assert len(party.sides()[0]) == 3


@pytest.mark.parametrize(("side", "first"), [("Первая", ["Торин", "Мира"]), ("Вторая", ["Волк"])])
def test_an_ambush_that_may_be_either_sides_is_asked_about(party, side, first):
    party.refused("Мастер: /battle партия против волка из засады")
    assert f"преимущество на атаки: {first[0]}" in party.play(f"Мастер: [{side}]")
    assert party.sides()[0] == first


@pytest.mark.parametrize(("words", "metres"), [("вплотную", 2), ("в 30 метрах", 30)])
def test_a_distance_in_plain_words(party, words, metres):
    assert f"‹{metres} м›" in party.play(f"Мастер: /battle орк {words}")


@pytest.mark.parametrize(
    ("typed", "count"), [("3факела", 3), ("ещё два факела", 2), ("себе пару факелов", 2)]
)
def test_a_count_as_it_is_spoken(party, typed, count):
    party.play(f"Аня: /take {typed}")
    assert party["Торин"].backpack == ("факел",) * count


@pytest.mark.parametrize(
    ("line", "place", "things"),
    [
        ("/put нож из рюкзака в левую руку", "hands", ("меч", "нож")),
        ("/put меч в ножны", "belt", ("меч",)),
        ("/put меч за спину", "backpack", ("нож", "меч")),
        ("/put убрать меч", "backpack", ("нож", "меч")),
        ("/put убрать меч на пояс", "belt", ("меч",)),
        ("/take кольчугу и надеть", "worn", ("кольчуга",)),
    ],
)
def test_where_a_thing_goes(party, line, place, things):
    party.play(f"Аня: /take нож\nАня: /take меч в руки\nАня: {line}")
    assert getattr(party["Торин"], place) == things


def test_a_latin_letter_in_a_keyword_is_read_as_its_twin(party):
    assert "Сила" in party.play("Аня: /check cила")


@pytest.mark.parametrize("whose", ["у меня", "я", "Торин . ,", "( ( ( ( ( ( ( ( (Торин"])
def test_a_name_that_is_known_only_as_a_whole_ends_the_list(party, whose):
    assert "20/30" in party.play(f"Аня: /hp {whose}")


def test_an_allys_name_is_the_ally_and_not_a_fresh_copy(party):
    party.play("Мастер: /npc Прохор здоровье 5\nМастер: /ally Прохор\nМастер: /hp Прохор -2")
    assert "Прохор (3/5)" in party.play("Мастер: /battle Торин и Прохор против орка")
    party.play("Мастер: /hp врагам -1")
    assert (party["Прохор"].health, party["Орк"].health) == (3, 5)
    party.play("Мастер: /stop\nМастер: /battle орк без Прохора")
    assert party.sides() == [["Орк"], ["Торин", "Мира"]]


def test_a_name_in_brackets_is_no_stand_in(party):
    party.play("Мастер: /take Кольцо (выкуп за Миру) за Торина")
    assert party["Торин"].backpack == ("Кольцо (выкуп за Миру)",)
    assert "За кого" in party.refused("Мастер: /take Кольцо (выкуп за Миру)")


@pytest.mark.parametrize(("typed", "count"), [("всем по факелу", 1), ("каждому по 2 факела", 2)])
def test_one_each(party, typed, count):
    party.play(f"Мастер: /give {typed}")
    assert both(party, "backpack") == (("факел",) * count,) * 2


def test_a_number_after_a_preposition_is_no_count(party):
    assert "⚠️" in party.play("Аня: /take амулет за 5")
    assert party["Торин"].backpack == ("амулет за 5",)


def test_each_word_that_people_try_leads_to_a_command():
    offered = {line for lines in unknown.MEANINGS.values() for line in lines}
    assert [line for line in offered if not posts.command_in(line)] == []


def test_experience_for_one_hero_is_given_by_a_button(party):
    party.play("Мастер: /xp Мире\nМастер: [2]")
    assert both(party, "xp") == (0, 2)
