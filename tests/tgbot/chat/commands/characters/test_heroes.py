"""Making, changing and growing heroes by command."""

import pytest

from rules.model.character import Role


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ольга 1 0 2", "Ольга"),
        ("Ольга +1 +0 +2", "Ольга"),
        ("Ольга, 1, 0, 2", "Ольга"),
        ("  Ольга   Рыжая 1 0 2", "Ольга Рыжая"),
        ("Ольга 1,0,2", "Ольга"),
        ("Ольга 102", "Ольга"),
        ("1/0/2 Ольга", "Ольга"),
        ("Ольга воля 2 сила 1 ловкость 0", "Ольга"),
        ("Агент 7 1 0 2", "Агент 7"),
    ],
)
def test_creation_as_typed(party, typed, name):
    party.play(f"Вера: /new {typed}")
    assert (party[name].strength, party[name].dexterity, party[name].will) == (1, 0, 2)


@pytest.mark.parametrize("typed", ["Ольга 2 2 2", "Ольга 2 1", "торин 2 1 0", "2 1 0", "я" * 41])
def test_bad_creation(party, typed):
    party.refused(f"Вера: /new {typed}")


def test_a_second_hero_benches_the_first_until_use(party):
    party.play(
        "Аня: /new Бран 0 1 2\nАня: /coins +1\nМастер: /xp 1\nАня: /use Торина\nАня: /coins +5"
    )
    assert [(party[n].coins, party[n].xp) for n in ("Торин", "Бран")] == [(5, 0), (1, 1)]
    party.refused("Аня: /use Мира")


def test_only_an_ownerless_hero_can_be_claimed(party):
    party.refused("Вера: /claim Мира")
    party.edit_in_sheet("Мира", owner=None)
    party.play("Вера: /claim\nВера: [Мира]\nВера: /coins +2")
    assert party["Мира"].coins == 2


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("Торин макс. здоровье 40", "max_health", 40),
        ("торину МАКС ЗДОРОВЬЕ: 40", "max_health", 40),
        ("Торин здоровье 3/6", "health", 3),
        ("Торин здоровье 99", "health", 30),
        ("Торин защита воли 14", "will_defence", 14),
        ("Торин сила −1", "strength", -1),
        ("Торин руки меч; щит", "hands", ("меч", "щит")),
        ("Торин приемы Подсечка (1д4, воля)", "techniques", "Подсечка (1д4, воля)"),
        ("Торин заметки сила есть, мстит за Миру", "notes", "сила есть, мстит за Миру"),
        ("Торин заметки =1+1", "notes", "=1+1"),
        ("монеты 12 за Торина", "coins", 12),
        ("Торин ужин нет", "dinner", False),
    ],
)
def test_set(party, typed, field, value):
    party.play(f"Мастер: /set {typed}")
    assert getattr(party["Торин"], field) == value


@pytest.mark.parametrize(
    "typed",
    [
        "Торин",
        "Торин здоровье много",
        "Торин здоровье 2,5",
        "Торин уровень 5",
        "Торин рюкзак +мел",
        "Торин руки",
        "Торин руки секира, щит",
        "Торин имя мира",
        "Торин монеты -1",
        "Фродо здоровье 2",
    ],
)
def test_bad_set(party, typed):
    party.refused(f"Мастер: /set {typed}")


def test_a_hero_may_be_named_like_a_field(party):
    party.play("Вера: /new Воля 1 0 2\nМастер: /set Воля монеты 3")
    assert "Воля, Сила" in party.play("Вера: /check Воля сила")
    assert party["Воля"].coins == 3


@pytest.mark.parametrize(
    ("typed", "health"),
    [
        ("-2", 18),
        ("Торин – 2", 18),
        ("Торину +3", 23),
        ("−2 Торину", 18),
        ("7", 7),
        ("+2 зелье", 22),
        ("Аня -1", 19),
        ("-99", 0),
    ],
)
def test_hp(party, typed, health):
    party.play(f"Аня: /hp {typed}")
    assert party["Торин"].health == health


def test_hp_for_several(party):
    party.play("Мастер: /hp всем -1\nМастер: /hp Торин, Мира -2 обвал")
    assert (party["Торин"].health, party["Мира"].health) == (17, 17)
    party.refused("Аня: /hp всем -1")
    party.refused("Аня: /hp -1 Фродо")


def test_a_case_of_one_name_that_begins_another_is_asked_about(party):
    party.play("Вера: /new Тор 2 1 0")
    assert "[Торин] [Тор]" in party.refused("Мастер: /hp Тори -1")


def test_a_players_notes_may_name_anyone(party):
    party.play("Аня: /set заметки отомстит за Миру")
    assert party["Торин"].notes == "отомстит за Миру"


def test_a_copys_number_is_not_its_health(party):
    party.play("Мастер: /battle 2 орка")
    assert "6/6" in party.refused("Мастер: /hp Орк 2")
    party.play("Мастер: /hp орк 2 -1")
    assert (party["Орк 1"].health, party["Орк 2"].health) == (6, 5)


@pytest.mark.parametrize(
    ("typed", "xp"),
    [
        ("2", (2, 2)),
        ("+2 всем", (2, 2)),
        ("Мире 3", (0, 3)),
        ("1 за победу", (1, 1)),
        ("1 за Миру", (0, 1)),
        ("1 Торину и Мире", (1, 1)),
    ],
)
def test_awards(party, typed, xp):
    party.play(f"Мастер: /xp {typed}")
    assert (party["Торин"].xp, party["Мира"].xp) == xp


@pytest.mark.parametrize("typed", ["0", "4", "-1", "1,5", "много", "2 Торин, Фродо"])
def test_bad_awards(party, typed):
    party.refused(f"Мастер: /xp {typed}")


def test_a_spell_is_learnt_cast_once_and_restored_by_a_night(party):
    party.play("Аня: /levelup слот\nАня: /learn Исцеление (лечит 1д6)")
    party.refused("Аня: /learn Свет")
    party.play(":dice 4\nАня: /cast исцеление на Миру")
    assert party["Мира"].health == 24
    party.refused("Аня: /cast исцеление")
    party.play("Мастер: /rest\n:dice 2\nАня: /cast исцеление")
    assert party["Торин"].health == 23


def test_retirement_and_a_new_start(party):
    party.refused("Аня: /retire")
    party.play("Мастер: /set Торин опыт 42\nАня: /retire\nАня: /new Бран 2 1 0\nМастер: /xp 1")
    assert (party["Торин"].role, party["Торин"].xp, party["Бран"].xp) == (Role.RETIRED, 42, 1)
    party.refused("Аня: /hp Торин -1")


def test_a_removed_hero_leaves_their_things_behind(party):
    party.play("Аня: /take факел\nМастер: /remove Торина")
    assert [c.name for c in party.record.game.characters] == ["Мира"]
    assert party.record.game.ground == ("факел",)


def test_health_out_of_a_maximum_sets_both_or_is_refused(party):
    assert "Макс. здоровье" in party.refused("Аня: /set здоровье 2/10")
    party.play("Аня: /set здоровье 2/30\nМастер: /set Мира здоровье 35 из 40")
    assert [(c.health, c.max_health) for c in party.record.game.party] == [(2, 30), (35, 40)]
