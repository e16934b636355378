"""What was made in private under format 2 becomes secret."""

import runpy
import sqlite3
from contextlib import closing

import pytest

from tests.playing import PARTY, Chat
from tgbot.store import outbox
from tgbot.store.database import MIGRATIONS
from tgbot.transports.terminal import person

MADE = """
    Мастер: /npc Лодочник здоровье 6
    Мастер: /npc Упырь здоровье 7413 заметки это староста
    Мастер: /define Талисман (броня +2)
    Мастер: /define Фляга (цена 3)
    Мастер: /give Мире Талисман
    Боря: /put Талисман надето
    Мастер: /define Кубок (цена 90)
"""
IN_PRIVATE = ("Упырь", "/define Талисман", "/define Кубок")


@pytest.fixture
def upgraded(tmp_path):
    """Format 2 stored the same for a private command, but for the mark on its journal entry."""
    Chat(path := tmp_path / "prival.db").play(PARTY + MADE)
    with closing(sqlite3.connect(path)) as db, db:
        for words in IN_PRIVATE:
            db.execute(
                "UPDATE journal SET backstage = 1, out_of_sight = 1 WHERE instr(line, ?)", (words,)
            )
        step = next(each for each in MIGRATIONS[2] if each.name == "prepared.py")
        runpy.run_path(str(step))["migrate"](db)
    return Chat(path)


def test_the_gm_is_told_once_and_players_find_nothing(upgraded):
    (notice,) = outbox.drain(upgraded.door.db)
    assert notice.chat_id == person("Мастер").id
    assert all(part in notice.text for part in ("Упырь, Талисман, Кубок", "истории версий"))
    heard = " ".join(upgraded.play(f"Аня: {line}") for line in ("/bestiary", "/shop", "/define"))
    assert all(name in heard for name in ("Лодочник", "Фляга"))
    assert not any(name in heard for name in ("Упырь", "Талисман", "Кубок"))


def test_nothing_is_lost(upgraded):
    assert "это староста" in upgraded.play("Мастер (лично): /me Упырь")
    assert "броня 8" in upgraded.play("Боря: /me")
    assert "90" in upgraded.play("Мастер (лично): /define Кубок")
    assert "Отменено: /define Кубок" in upgraded.play("Мастер (лично): /undo")
