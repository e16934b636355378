"""What words are obeyed as, and what is said of those that are not."""

import pytest

from tests.playing import DUEL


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
        ("Мастер: /hp Мира -2 тайно", "только у бросков"),
        ("Мастер: /hp Мира -2 за Торина", "один раз"),
        ("Мастер: /hp Торин -2 /hp Мира -3", "с новой строки"),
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
        ("Аня: /take факел Мире", "«Мире»"),
        ("Аня: /set рюкзак стрелы 20", "«20»"),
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
