"""Orders, deadlines and reminders take effect exactly once, wherever the process is killed."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from tests.servers.telegram import person

GM, ANYA, BORYA = person(101, "Мастер"), person(102, "Аня"), person(103, "Боря")
CAMPAIGNS = 12
HASTY = """
from tgbot.app import run
run.NIGHT_TICK_SECONDS = 0.05
"""


def stored(prival, query, *values):
    with closing(sqlite3.connect(prival.folder / "data" / "prival.db")) as db, db:
        return db.execute(query, values).fetchall()


def entries(prival, text):
    """How many entries of each campaign's journal hold this text."""
    query = "SELECT count(*) FROM journal WHERE instr(text, ?) GROUP BY campaign_id"
    return [count for (count,) in stored(prival, query, text)]


def duels(prival, telegram, *more):
    """Торин is awaited in every chat."""
    prival.start()
    chats = [telegram.group(GM, ANYA, BORYA) for _ in range(CAMPAIGNS)]
    lines = [
        (GM, "/start"),
        (ANYA, "/new Торин 2 1 0"),
        (BORYA, "/new Мира 0 2 1"),
        (GM, "/set Мира макс. здоровье 99\n/hp Мира = 99\n/battle Торин против Мира, засада"),
        *more,
    ]
    for number, (user, text) in enumerate(lines, 1):
        for chat in chats:
            chat.post(user, text)
        for chat in chats:
            chat.wait(number)
    telegram.until(lambda: not telegram.unconfirmed)
    return chats


def kill_as_they_come(prival, chats, text):
    def told():
        return sum(any(text in each for each in chat.texts) for chat in chats)

    for count in (1, CAMPAIGNS // 2, CAMPAIGNS):
        prival.kill()
        prival.launch(patch=HASTY)
        prival.telegram.until(lambda count=count: told() >= count, lambda: prival.log)


def age(prival, field):
    """As if the bot had been down for five hours."""
    prival.kill()
    then = datetime.now(UTC) - timedelta(hours=5)
    query = "UPDATE campaigns SET state = json_set(state, ?, ?), due_at = ?"
    stored(prival, query, f"$.calendar.{field}", then.isoformat(), then.timestamp())


def test_a_deadline(prival, telegram):
    chats = duels(prival, telegram, (GM, "/settings срок 3"))
    age(prival, "turn_since")
    kill_as_they_come(prival, chats, "Срок вышел")
    assert entries(prival, "Срок вышел") == entries(prival, "Торин → Мира") == [1] * CAMPAIGNS


def test_an_order(prival, telegram):
    chats = duels(prival, telegram, (BORYA, "/order шаг назад; конец"))
    prival.kill()
    for chat in chats:
        chat.post(ANYA, "/end")
    kill_as_they_come(prival, chats, "по приказу")
    assert entries(prival, "по приказу") == [1] * CAMPAIGNS


def test_a_reminder(prival, telegram):
    chats = duels(prival, telegram, (GM, "/settings напоминание 3"))
    age(prival, "waiting_since")
    kill_as_they_come(prival, chats, "⏰")
    # Each one stored takes a keyboard, after those of the four answers above.
    made = stored(prival, "SELECT count(*) FROM keyboards GROUP BY chat_id")
    assert made == [(5,)] * CAMPAIGNS


def test_a_move_sent_while_the_bot_was_down_beats_the_deadline(prival, telegram):
    chats = duels(prival, telegram, (GM, "/settings срок 3"))
    age(prival, "turn_since")
    chats[0].post(ANYA, "/end")
    prival.start()
    telegram.until(lambda: any("Ход: Мира" in text for text in chats[0].texts), lambda: prival.log)
    assert not any("Срок вышел" in text for text in chats[0].texts)
