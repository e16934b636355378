"""The scene, the notes and the recap."""

import pytest

from tgbot.game.story import MOST_NOTES, NOTE_LENGTH, SCENE_LENGTH


def test_the_scene_is_kept_as_typed_and_can_be_undone(party):
    party.play("Аня: /scene Мельница: 3 гоблина, «тайно» и /stop")
    assert "Мельница: 3 гоблина, «тайно» и /stop" in party.play("Боря: /scene")
    party.play("Боря: /scene убрать\nМастер: /undo")
    assert party.record.scene.startswith("Мельница")


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("убрать 2", "АВ"),
        ("Удалить №1", "БВ"),
        ("вычеркнуть 1, 3", "Б"),
        ("убрать б", "АВ"),
        ("убрать все", ""),
    ],
)
def test_notes_are_struck_out(party, typed, left):
    party.play(f"Аня: /note А\nАня: /note Б\nБоря: /note В\nАня: /note {typed}")
    assert party.record.notes == tuple(left)


def test_a_plan_to_remove_somebody_is_a_note_and_says_so(party):
    assert "⚠️ Записал как новую" in party.play("Аня: /note убрать стражу")


def test_a_notes_button_never_strikes_out_another(party):
    party.play("Аня: /note Альфа\nАня: /note Бета\nАня: /note\nБоря: /note убрать 1")
    assert "устарела" in party.play("Аня: [Альфа]")
    assert party.record.notes == ("Бета",)


def test_limits(party):
    party.play("\n".join(f"Аня: /note дело {number}" for number in range(MOST_NOTES - 1)))
    assert "уже есть, номер 2" in party.play("Аня: /note Дело 1")
    assert str(NOTE_LENGTH) in party.play(f"Аня: /note {'я' * (NOTE_LENGTH + 1)}")
    assert str(SCENE_LENGTH) in party.play(f"Аня: /scene {'я' * (SCENE_LENGTH + 1)}")
    assert "нет" in party.play("Аня: /note убрать 99")
    assert "Заметок уже 20" in party.play("Аня: /note последнее\nАня: /note лишнее")
    assert (len(party.record.notes), party.record.scene) == (MOST_NOTES, "")


def test_a_recap_tells_what_was_missed_and_what_is_awaited(party):
    answer = party.play("""
        Аня: /r д6 давнее
        Боря: /coins +1
        Мастер: /scene Старая мельница
        Аня: /note Найти мельника
        Мастер: /npc Пень здоровье 1
        :dice 6 1
        Мастер: /battle партия против Пня
        :dice 6 5
        Аня: /attack Пня
        Мастер: /hp Мира -5
        Мастер: /coins Торин +7
        Мастер: /undo
        Мастер: /check Мира воля
        Боря: /recap
    """)
    for told in ("Старая мельница", "Найти мельника", "Пень погибает", "Мира: здоровье 20 → 15"):
        assert told in answer
    for untold in ("давнее", "[6, 5]", "монеты"):
        assert untold not in answer
    assert "Мира, Воля" in party.play("Боря: [Бросить]")


def test_a_recap_has_the_buttons_of_the_turn(party):
    party.play(":dice 6 1\nМастер: /battle Торин против Мира")
    assert "[⚔️ Мира]" in party.play("Аня: /recap")


def test_a_recap_fits_a_screen_however_much_was_missed(party):
    party.play(f"Боря: /coins +1\nАня: /scene {'слово ' * 100}")
    party.play("\n".join(f"Аня: /note {number} {'дело ' * 55}" for number in range(MOST_NOTES)))
    party.play("\n".join(f"Аня: /r д6 {'шаг ' * 40}" for _ in range(100)))
    answer = party.play("Боря: /recap")
    assert len(answer) < 1300
    assert len(answer.splitlines()) < 22


def test_a_recap_hides_what_the_journal_hides(party):
    party.play("Боря: /coins +1\nМастер: /npc Барон здоровье 777\nМастер: /hp Барон -13")
    answer = party.play("Мастер: /settings скрывать да\nБоря: /recap")
    assert "Барон" in answer
    assert not any(number in answer for number in ("777", "764"))
