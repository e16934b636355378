"""Forum topics, and the comments under a channel's posts."""

from datetime import timedelta

import pytest

from tests.servers.telegram import person
from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM

CHANNEL = {"id": -9, "type": "channel", "title": "Вести"}
AS_CHANNEL = {"from": person(136817688, "Channel") | {"is_bot": True}, "sender_chat": CHANNEL}


def topic(number):
    return {"message_thread_id": number, "is_topic_message": True}


@pytest.mark.parametrize("idle", ["/r д20 кто за пиццей", "/check сила", "/coins +1"])
def test_a_battle_stays_in_its_topic(bot, idle):
    chat = bot.party()
    chat.ask(BORYA, "/new Мира 0 2 1")
    chat.ask(GM, "/battle Торин против Мира, засада", **topic(5))
    assert chat.ask(BORYA, idle, **topic(6))["message_thread_id"] == 6
    seen = len(chat.heard)
    bot.telegram.private(ANYA).ask(ANYA, "/end")
    assert chat.wait(seen + 1)[-1]["message_thread_id"] == 5


def test_a_roll_alone_moves_no_announcements(bot):
    chat = bot.party()
    chat.ask(ANYA, "/coins +1", **topic(5))
    chat.ask(BORYA, "/r д20", **topic(6))
    assert bot.record(chat).thread_id == 5


def test_comments_are_answered_under_their_post(bot):
    chat = bot.party()
    post = chat.message(
        person(777000, "Telegram"), text="Глава 1", sender_chat=CHANNEL, is_automatic_forward=True
    )
    under = {"message_thread_id": post["message_id"]}
    answer = chat.ask(GM, "/gm", reply_to_message=post, **under)
    assert bot.record(chat).gms == (GM["id"],)
    chat.ask(ANYA, "/coins +5", reply_to_message=answer["message"], **under)
    chat.ask(GM, "/undo", reply_to_message=post, **under)
    assert bot.thorin(chat).coins == 0
    bot.telegram.private(GM).ask(GM, "/xp 1")
    roots = [sent["reply_parameters"]["message_id"] for sent in chat.wait(6)[2:]]
    assert roots == [post["message_id"]] * 4


def test_who_writes_as_a_channel_says_so_once_a_day_and_presses_their_own_buttons(bot):
    chat = bot.party()
    chat.ask(GM, "/settings отдых нет")
    question = chat.ask(BORYA, "/new Мира", **AS_CHANNEL)
    assert "«Вести»" in question["text"]
    chat.press(BORYA, question, "Это я")
    bonuses = chat.wait(5)[-1]
    assert not chat.press(BORYA, bonuses, bonuses["reply_markup"]["inline_keyboard"][0][0]["text"])
    chat.post(BORYA, "/coins +7", **AS_CHANNEL)
    chat.wait_for("0 → 7")
    assert bot.record(chat).game.characters[-1].owner == BORYA["id"]

    bot.now += timedelta(hours=25)
    chat.post(BORYA, "/coins +7", **AS_CHANNEL)
    bot.telegram.until(lambda: "«Вести»" in chat.texts[-1])
