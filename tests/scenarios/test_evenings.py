"""Whole evenings in the terminal's script format, which `prival play --script` also runs.

The comment «# ? text» says that the last answer holds the text.
"""

from pathlib import Path

import pytest

from tests.playing import Chat

SCRIPTS = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("restarts", [False, True], ids=["straight", "restarted at every line"])
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_evening(script, restarts, tmp_path):
    chat, answer = Chat(tmp_path / "db"), ""
    for line in script.read_text("utf-8").splitlines():
        if line.startswith("# ? "):
            assert line.removeprefix("# ? ") in answer
        elif line and not line.startswith("#"):
            if restarts:
                chat.door.db.close()
                left, chat = chat.dice.faces, Chat(tmp_path / "db", now=chat.clock().isoformat())
                chat.dice.load(left)
            scripted, before = len(chat.dice.faces), chat.dice.rolled
            answer = chat.play(line)
            assert chat.dice.rolled - before <= scripted, f"a random die fell at {line}"


@pytest.mark.parametrize("script", ["battlefield_by_taps.txt", "first_evening.txt"])
def test_an_evening_needs_only_taps_and_names(script):
    lines = (Path(__file__).parent / script).read_text("utf-8").splitlines()
    said = [line.partition(": ")[2] for line in lines if line and line[0] not in "#:"]
    assert [text for text in said if not text.startswith("[")] == ["/start", "Торин", "Мира"]
