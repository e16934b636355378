import pytest


@pytest.mark.parametrize("line", [":dice ноль", ":wait завтра", ":quit", "Аня: [Такой кнопки нет]"])
def test_a_line_that_means_nothing_is_explained(party, line):
    party.refused(line)


def test_a_line_can_be_said_in_a_private_chat(party):
    assert party.play("аня (лично): /inv").startswith("(лично: аня)\n🎒 Торин")
    assert party.play("Аня: /inv").startswith("🎒 Торин")


def test_a_line_can_reply_to_the_newest_message(party):
    party.play("Вера: /new\n:wait 1h")
    assert party.play("Вера: Ольга") == ""
    assert "Ольга" in party.play("Вера (в ответ): Ольга")
    party.play("Аня: /coins +5\nАня: /me")
    party.refused("Мастер (в ответ): /undo")
    party.play("Аня: /coins +1\nМастер (в ответ): /undo")
    assert party["Торин"].coins == 5
