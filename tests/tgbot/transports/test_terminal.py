import io
import sys

import pytest

from config.settings import WORKBOOK
from tests.playing import Chat
from tgbot.transports.terminal import play


def run(chat, folder, capsys, script=None):
    play(chat.door, folder, script, chat.clock, chat.dice)
    return capsys.readouterr().out


def test_a_script_is_echoed_and_runs_past_refusals_with_no_demo_party(tmp_path, capsys):
    script = tmp_path / "script.txt"
    lines = "Мастер: /start\r\n\r\n# a remark\r\nАня: /xp 9\r\n:dice 3 4\r\n  аня:/r 2д6\r\n"
    script.write_text(lines, "utf-8-sig")
    chat = Chat()
    shown = run(chat, tmp_path, capsys, script)
    assert shown.startswith("> Мастер: /start\n")
    assert "= 7" in shown.partition("> аня:/r 2д6")[2]
    assert chat.record.game.characters == ()


def test_piped_input_gets_the_demo_party_once_and_ends_cleanly(tmp_path, capsys, monkeypatch):
    chat = Chat()
    for _ in range(2):
        monkeypatch.setattr(sys, "stdin", io.StringIO("Аня: /coins +1\n/coins +1\n"))
        assert "Мастер: /battle" in run(chat, tmp_path, capsys)
    assert chat["Торин"].coins == 5 + 4
    assert (tmp_path / WORKBOOK).is_file()


@pytest.mark.parametrize("line", [":dice ноль", ":wait завтра", ":quit", "Аня: [Такой кнопки нет]"])
def test_a_line_that_means_nothing_is_explained(party, line):
    party.refused(line)
