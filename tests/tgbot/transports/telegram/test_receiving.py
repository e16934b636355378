"""Every update counts once, in its chat's order."""

import itertools
import sqlite3
import time

import pytest
from aiohttp import ClientSession

from tests.servers.telegram import BOT
from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM
from tgbot.chat.dispatch import Dispatcher
from tgbot.store import updates
from tgbot.transports.telegram import poller


def test_a_redelivered_update_counts_once(bot, telegram):
    chat = bot.party()
    update = chat.post(ANYA, "/coins +1")
    telegram.until(lambda: not telegram.unconfirmed)
    telegram.push(**update)
    bot.stop()
    bot.start()
    chat.post(ANYA, "/r 2д6 после")
    chat.wait_for("после")
    assert (bot.thorin(chat).coins, len(chat.heard)) == (1, 4)


@pytest.mark.parametrize("count", [1, 5])
def test_no_call_is_made_before_the_commands_are_on_the_disk(bot, monkeypatch, count):
    chat, steps, request = bot.party(), [], ClientSession.request

    def noted(*args, **kwargs):
        steps.append("call")
        return request(*args, **kwargs)

    def post_at_once(door):
        door.db._connection.set_trace_callback(steps.append)
        for _ in range(count):
            chat.post(ANYA, "/coins +1")

    monkeypatch.setattr(ClientSession, "request", noted)
    bot.inside(post_at_once)
    chat.wait(2 + count)
    waits, unsafe, at_calls = False, False, []
    for step in steps:
        if step.startswith("PRAGMA synchronous"):
            waits = step.endswith("FULL")
        elif step.startswith("INSERT INTO outbox"):
            unsafe = True
        elif waits and step.startswith(("COMMIT", "PRAGMA user_version")):
            unsafe = False
        elif step == "call":
            at_calls.append(unsafe)
    assert len(at_calls) >= count
    assert not any(at_calls)


def test_update_ids_may_start_anew(bot, telegram, monkeypatch):
    monkeypatch.setattr(poller, "POLL_SECONDS", 0)
    chat = bot.party()
    used = chat.post(ANYA, "/coins +1")["update_id"]
    chat.wait(3)
    polls = telegram.calls["getUpdates"]
    telegram.until(lambda: telegram.calls["getUpdates"] > polls + 2)
    telegram.update_ids = itertools.count(used)
    chat.ask(ANYA, "/coins +1")
    assert bot.thorin(chat).coins == 2


def test_edits_and_talk_get_silence(bot, telegram):
    chat = bot.party()
    telegram.push(edited_message=chat.message(ANYA, text="/coins +1"))
    chat.post(ANYA, "всем привет")
    chat.post(ANYA, "/coins@other_bot +1")
    assert "конец" in chat.ask(ANYA, "/r 2д6 конец")["text"]
    assert bot.thorin(chat).coins == 0


def test_talk_that_waits_behind_a_command_is_not_stored(bot, telegram):
    chat = telegram.group(GM, ANYA)
    with telegram.stalled("getChatAdministrators"):
        chat.post(GM, "/start")
        chat.post(GM, "пароль от вайфая")
        telegram.until(lambda: not telegram.unconfirmed)
        (held,) = bot.inside(lambda door: list(updates.held(door.db)))
    assert "/start" in held


def test_a_slow_chat_holds_up_no_other_and_keeps_its_order_over_a_restart(bot, telegram):
    slow, other = telegram.group(GM, ANYA), telegram.group(BORYA)
    with telegram.stalled("getChatAdministrators"):
        for user, line in [(GM, "/start"), (ANYA, "/new Торин 2 1 0"), (ANYA, "/coins +3")]:
            slow.post(user, line)
        other.ask(BORYA, "/r 2д6")
        telegram.until(lambda: not telegram.unconfirmed)
        bot.stop()
    assert not slow.heard
    bot.start()
    slow.wait(3)
    assert bot.thorin(slow).coins == 3
    assert not bot.inside(lambda door: updates.held(door.db))


def test_a_fault_is_logged_and_answered_once(bot, monkeypatch, caplog):
    def broken(self, incoming):
        raise sqlite3.IntegrityError("a bug")

    chat = bot.party()
    with monkeypatch.context() as patch:
        patch.setattr(Dispatcher, "handle", broken)
        assert "ошибки в боте" in chat.ask(ANYA, "/coins +1")["text"]
    chat.ask(ANYA, "/coins +2")
    assert (bot.thorin(chat).coins, len(chat.heard)) == (2, 4)
    assert "a bug" in caplog.text


def test_an_unreachable_telegram_is_waited_out(idle_bot, telegram, caplog):
    chat = telegram.group(GM)
    telegram.down, telegram.webhook = True, "left by an earlier program"
    idle_bot.start()
    telegram.until(lambda: "Cannot reach Telegram" in caplog.text)
    telegram.fail("getUpdates", 502, times=2)
    telegram.fail("getUpdates", 409, "Conflict: terminated by other getUpdates request")
    telegram.down = False
    assert "= " in chat.ask(GM, "/r 2д6")["text"]
    assert "roll" in telegram.menus[()]


def test_a_flood_is_refused_once_and_only_for_its_author(idle_bot, telegram, monkeypatch):
    monkeypatch.setattr(poller, "COMMANDS_PER_MINUTE", 3)
    bot = idle_bot.start(group_messages_per_minute=100)
    chat, later = bot.party(), int(time.time()) + 60
    for _ in range(8):
        chat.post(ANYA, "/coins +1", date=later)
    chat.post(BORYA, "/r 2д6 сосед", date=later)
    chat.post(ANYA, "/coins +10", date=later + 60)
    chat.wait(2 + 3 + 1 + 1 + 1)
    assert ["в минуту" in text for text in chat.texts[2:]] == [False] * 3 + [True, False, False]
    assert bot.thorin(chat).coins == 13


def test_a_new_group_is_told_how_to_begin(bot, telegram):
    chat = telegram.group(GM)
    telegram.push(message=chat.message(GM, new_chat_members=[BOT]))
    assert "/start@prival_bot" in chat.wait(1)[0]["text"]


def test_inline_rolls_are_fresh_and_show_nothing_beforehand(bot, telegram):
    sent = []
    for face in (71, 83):
        bot.dice.load([face])
        answer = telegram.inline(ANYA, "д100")
        offer = answer["results"][0]
        assert answer["cache_time"] == 0
        assert str(face) not in offer["title"] + offer["description"]
        assert f"= {face}" in offer["input_message_content"]["message_text"]
        sent.append(offer["id"])
    assert sent[0] != sent[1]


def test_a_name_sent_before_it_was_asked_for_is_not_taken_for_talk(bot):
    chat = bot.party()
    bot.stop()
    chat.post(BORYA, "/new")
    chat.post(BORYA, "Мира")
    bot.start()
    assert chat.wait_for("Мира")["reply_markup"]["inline_keyboard"]
    chat.press(BORYA, chat.heard[2], "Своё имя")
    assert chat.wait_for("Ответьте на это сообщение")["reply_markup"]["force_reply"]


def test_an_update_that_the_library_cannot_read_is_passed_over(bot, telegram, caplog):
    chat = bot.party()
    bot.stop()
    chat.post(ANYA, "/coins +1")
    odd = telegram.push(message=chat.message(ANYA, document={}))
    chat.post(ANYA, "/coins +2")
    bot.start()
    chat.wait(4)
    assert bot.thorin(chat).coins == 3
    assert f"Passing over update {odd['update_id']}" in caplog.text
