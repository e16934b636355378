import pytest


@pytest.mark.parametrize("line", [":dice ноль", ":wait завтра", ":quit", "Аня: [Такой кнопки нет]"])
def test_a_line_that_means_nothing_is_explained(party, line):
    party.refused(line)


def test_a_line_can_be_said_in_a_private_chat(party):
    assert party.play("аня (лично): /inv").startswith("(лично: аня)\n🎒 Торин")
    assert party.play("Аня: /inv").startswith("🎒 Торин")
