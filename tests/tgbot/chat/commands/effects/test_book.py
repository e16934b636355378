"""«Справочник» and house rules belong to one campaign."""

import pytest

from rules.model import house
from tests.playing import PARTY, Chat, default_rules
from tgbot.views.effects.house import RULES, shown


def test_tags_beside_a_name_take_nothing_from_the_book(party):
    party.play("Мастер: /effect Мира Яд (сила -1)")
    assert party["Мира"].conditions == ("Яд (сила -1)",)


def test_a_condition_that_is_on_keeps_its_tags(party):
    party.play("Мастер: /define Кора (броня +1)\nМастер: /effect Мира кора")
    party.play("Мастер: /define Кора (броня +3)\nМастер: /effect Торин кора")
    assert party["Мира"].conditions + party["Торин"].conditions == (
        "Кора (броня +1)",
        "Кора (броня +3)",
    )


def test_a_built_in_entry_is_reset_and_never_gone(party):
    party.play("Мастер: /define Меч цена 12")
    assert "Меч — 12" in party.play("Аня: /shop")
    party.play("Мастер: /define удалить меч")
    assert "Меч — 10" in party.play("Аня: /shop")
    party.refused("Мастер: /define удалить меч")


def test_a_spell_named_like_a_thing_is_told_as_a_spell(party):
    assert "тратится" not in party.play("Мастер: /define Щит веры (броня +2, 3 раунда, союзник)")


def test_the_starter_set_is_understood_whole(party):
    for name in default_rules().definitions:
        answer = party.play(f"Аня: /define {name}")
        assert name in answer
        assert not any(sign in answer for sign in ("⚠️", "только описание"))


def test_a_house_rule_is_in_force_listed_and_reset(party):
    check = ":dice 4 3\nАня: /check сила"
    party.play("Мастер: /house порог 9")
    assert "Успех" in party.play(check)
    assert "порог 9" in party.play("Аня: /house")
    assert "9" in party.play("Аня: /rules броски")
    assert "Провал" in party.play(f"Мастер: /house сброс\n{check}")


def test_a_house_rule_stays_in_its_campaign(party):
    party.play("Мастер: /house порог 9")
    assert "Провал" in Chat().play(f"{PARTY}:dice 4 3\nАня: /check сила")


def test_a_smaller_backpack_loses_nothing(party):
    party.play("Аня: /take факел x8\nМастер: /house рюкзак 5")
    party.refused("Аня: /take мел")
    party.play("Аня: /drop факел x1")
    assert (len(party["Торин"].backpack), len(party.record.game.ground)) == (7, 1)


@pytest.mark.parametrize("key", RULES)
def test_every_number_reads_back_as_it_is_shown(party, key):
    usual = shown(house.value_of(default_rules(), key))
    assert "и так" in party.play(f"Мастер: /house {RULES[key].name} {usual}")


@pytest.mark.parametrize(
    "line",
    [
        "Аня: /house порог 9",
        "Аня: /define Кора (броня +1)",
        "Мастер: /house порог много",
        "Мастер: /house порог +1",
        "Мастер: /house скорость 0",
        "Мастер: /house уровни 5 3",
        "Мастер: /house порог 9, гравитация 2",
    ],
)
def test_refused(party, line):
    party.refused(line)


def test_a_price_takes_no_other_tag_with_it(party):
    answer = party.play("Мастер: /define Оберег броня +1 цена 30")
    assert all(part in answer for part in ("броня +1", "30 монет"))


def test_a_secret_entry_is_the_gms_alone(party):
    party.play("Мастер (лично): /define Порча (атака -2, тайно, цена 1)\nАня: /coins +5")
    for line in ("/define", "[Вещи]", "/shop", "/buy пор", "/log", "/define Порч"):
        assert "Порча" not in party.play(f"Аня: {line}")
    assert "В справочнике нет" in party.play("Аня: /define Порча")
    assert "Порча" in party.play("Мастер (лично): /define")


@pytest.mark.parametrize(
    "line", ["/define порчу", "/define Порча (воля -1)", "/define удалить порчу"]
)
def test_a_gm_in_the_group_is_answered_in_private(party, line):
    party.play("Мастер (лично): /define Порча (атака -2, тайно)")
    answers = party.terminal.feed(f"Мастер: {line}")
    assert ["лично" in each for each in answers if "Порча" in each] == [True]


def test_a_tag_that_does_nothing_on_a_thing_is_named_at_once(party):
    assert "⚠️" in party.play("Мастер: /define Кольцо жадности (броня -1, 2 раунда)")


def test_a_number_in_words(party):
    assert "10 → 9" in party.play("Мастер: /house порог девять")


@pytest.mark.parametrize(
    "script",
    [
        "Мастер: /trap Мира воля 1д6, порча\nБоря: /owed\n:dice 1 1\nБоря: /check воля",
        "Мастер: /give Вино Мире\nБоря: /inv\nБоря: /define вино\nБоря: /drink вино\nБоря: /me",
    ],
    ids=["a trap", "a potion"],
)
def test_what_brings_a_secret_does_not_name_it(party, script):
    party.play("Мастер (лично): /define Порча (сила -1, тайно), Вино (зелье, порча)")
    lines = [*script.splitlines(), "Боря: /log", "Боря: /define", "Боря: [Заклинания и зелья]"]
    heard = [said for line in lines for said in party.terminal.feed(line) if "(лично" not in said]
    assert "порч" not in "".join(heard).lower()
    assert party["Мира"].conditions[0].startswith("Порча")


@pytest.mark.parametrize("thing", ["Эль (зелье, воля -2, тайно)", "коготь (яд тайно)"])
def test_a_secret_in_a_things_own_brackets_is_kept(party, thing):
    private, aloud = party.terminal.feed(f"Мастер: /give Мире {thing}")
    assert "тайно" in private
    assert "(" not in aloud
    assert party["Мира"].belongings == (thing,)
