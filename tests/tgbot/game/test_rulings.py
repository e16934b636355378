"""Rulings that show only in the chat."""

import pytest

from tests.playing import DUEL


@pytest.mark.parametrize(
    "line",
    [
        "Аня: /take Клинок (броня +много)",
        "Аня: /set Торин пояс Клинок (броня +много)",
        "Мастер: /set Торин приёмы Клинок (броня +много)",
        "Мастер: /set Торин слоты заклинаний 1\nАня: /learn Клинок (броня +много)",
    ],
)
def test_a_tag_that_is_not_understood_is_named(party, line):
    assert "\n⚠️ Клинок: не понимаю «броня +много»" in party.play(line)


def test_description_gets_no_warning(party):
    assert "⚠" not in party.play("Аня: /take Амулет (от бабушки)")


def test_only_the_gm_brings_back_one_who_fled(party):
    party.play(":dice 1 6\nМастер: /battle гоблин\nАня: /flee")
    assert "мастер" in party.refused("Аня: /join").lower()
    assert "вступает" in party.play("Мастер: /join Торин")


def test_a_gift_says_where_it_went(party):
    assert "→ в рюкзак" in party.play("Аня: /take мел\nАня: /give мел Мире")


def test_a_ration_eaten_at_full_health_is_announced(party):
    party.play("Мастер: /rest полный\nАня: /take паёк\nМастер: /settings пайки да")
    assert "паёк: Торин" in party.play(":wait 24h")


def test_the_odds_of_a_spell_follow_the_battle(party):
    party.play("Мастер: /set Торин заклинания Шар (1д6, дальний)\n" + DUEL)
    answer = party.play("Аня: /odds заклинание Шар в Миру")
    assert "100%" in answer
    assert "3,5" in answer
