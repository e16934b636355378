"""The host's clock was a year ahead while the game went on, and is put right."""

import asyncio

import pytest

from tests.playing import DUEL, PARTY, Chat
from tgbot.app.ticks import Rewinder


def put_right(path, script):
    Chat(path, now="2028-01-11T12:00+03:00").play(PARTY + script)
    chat = Chat(path)
    asyncio.run(Rewinder(chat.door).tick())
    return chat


@pytest.mark.parametrize(
    ("script", "wait", "told"),
    [
        pytest.param("", "16h", "Ночной отдых", id="a night"),
        pytest.param("Мастер: /safe да", "24h", "Сутки в безопасном месте", id="a safe day"),
        pytest.param(f"Мастер: /settings напоминание 3\n{DUEL}", "3h", "⏰", id="a reminder"),
        pytest.param(
            f"Мастер: /settings отдых нет\nМастер: /settings срок 3\n{DUEL}",
            "3h",
            "Срок вышел",
            id="a deadline, with nights off",
        ),
    ],
)
def test_a_timer_is_not_left_a_year_off(tmp_path, script, wait, told):
    chat = put_right(tmp_path / "db", script)
    assert chat.play(":wait 1h") == ""
    assert told in chat.play(f":wait {wait}")
