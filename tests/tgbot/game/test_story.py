"""The scene and the notes."""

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
