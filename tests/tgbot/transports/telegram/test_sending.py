"""Answers arrive, once and in order, and a chat in trouble holds up no other."""

import os
import time

import pytest

from tests.servers.proxy import Proxy
from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM
from tgbot.messages.envelopes import Document, Outgoing
from tgbot.messages.text import compose
from tgbot.store import outbox
from tgbot.transports.telegram import transport
from tgbot.transports.telegram.outgoing import rendering


def queue(bot, chat, *texts, **more):
    def post(door):
        for text in texts:
            door.post(Outgoing(chat_id=chat.id, spans=compose([text]), **more))

    bot.telegram.until(lambda: bot.telegram.calls["getUpdates"])
    bot.inside(post)


def settle(bot):
    while bot.inside(lambda door: outbox.chats(door.db)):
        time.sleep(0.005)


def interrupt(bot):
    """Stop without the usual wait for answers that are on their way."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(transport, "STOP_SECONDS", 0)
        bot.stop()


def test_failed_answers_are_sent_again_in_order(bot, telegram):
    chat = telegram.group(GM)
    telegram.fail("sendMessage", 502, times=3)
    queue(bot, chat, "раз", "два")
    settle(bot)
    assert chat.texts == ["раз", "два"]


def test_a_throttled_group_holds_up_no_other_and_its_answer_survives_a_restart(bot, telegram):
    held, other = telegram.group(GM), telegram.group(GM)
    telegram.fail("sendMessage", 429, retry_after=600)
    held.post(GM, "/r 2д6")
    telegram.until(lambda: telegram.calls["sendMessage"])
    other.ask(GM, "/r 2д6")
    interrupt(bot)
    assert not held.heard
    bot.start()
    held.wait_for("= ")


def test_a_short_budget_joins_messages_and_drops_none(idle_bot, telegram):
    bot, chat = idle_bot.start(group_messages_per_minute=20), telegram.group(GM)
    texts = [f"ход {number}" for number in range(60)]
    queue(bot, chat, *texts)
    settle(bot)
    assert chat.texts == ["\n\n".join(texts)]


def test_a_battle_that_outruns_the_budget_is_joined_under_its_latest_buttons(bot, telegram):
    chat = bot.party()
    chat.ask(BORYA, "/new Мира 0 2 1")
    chat.ask(GM, "/battle Торин против Мира")
    bot.stop()
    telegram.fail("sendMessage", 429, retry_after=600)
    for _ in range(30):
        chat.post(GM, "/next")
    bot.start()
    telegram.until(lambda: not telegram.unconfirmed)
    while bot.inside(lambda door: sum(outbox.counts(door.db, chat.id))) < 30:
        time.sleep(0.005)
    interrupt(bot)
    bot.start(group_messages_per_minute=20)
    settle(bot)
    assert len(chat.heard) <= 4 + 3
    assert chat.heard[-1]["reply_markup"]["inline_keyboard"]


def test_the_whole_bot_keeps_to_its_messages_a_second(idle_bot, telegram):
    bot = idle_bot.start(messages_per_second=2)
    chats = [telegram.group(GM) for _ in range(3)]
    began = time.perf_counter()
    for chat in chats:
        queue(bot, chat, "ночь")
    assert max(chat.wait(1)[0]["at"] for chat in chats) > began + 1


def test_a_long_answer_is_split_and_markup_stays_text(bot, telegram):
    chat = telegram.group(GM)
    text = "\n".join(f"<b>Тень_*<3 &amp; {number}" for number in range(400))
    queue(bot, chat, text)
    settle(bot)
    assert (len(chat.heard), "\n".join(chat.texts)) == (3, text)
    assert not any("parse_mode" in sent for sent in chat.heard)


@pytest.mark.parametrize("status", [400, 403])
def test_a_refused_message_blocks_nothing(bot, telegram, status):
    chat = telegram.group(GM)
    telegram.fail("sendMessage", status, "Not this one")
    queue(bot, chat, "раз", "два")
    settle(bot)
    assert chat.texts == ["два"]


def test_a_refused_joined_message_is_tried_in_parts(idle_bot, telegram):
    bot, chat = idle_bot.start(group_messages_per_minute=20), telegram.group(GM)
    telegram.fail("sendMessage", 400, "Not this one", times=2)
    texts = [f"ход {number}" for number in range(30)]
    queue(bot, chat, *texts)
    settle(bot)
    assert chat.texts == ["\n\n".join(texts[1:])]


def test_answers_stay_in_their_topic_until_it_is_closed(bot, telegram):
    chat, topic = telegram.group(GM), {"message_thread_id": 7, "is_topic_message": True}
    assert chat.ask(GM, "/r 2д6", **topic)["message_thread_id"] == 7
    chat.closed_topics.add(7)
    assert "message_thread_id" not in chat.ask(GM, "/r 2д6", **topic)


def test_a_closed_general_topic_jams_nothing(bot):
    chat = bot.party()
    chat.ask(ANYA, "/coins +1", message_thread_id=7, is_topic_message=True)
    chat.closed_topics.add(None)
    assert chat.ask(GM, "/r 2д6")["message_thread_id"] == 7
    chat.closed_topics.add(7)
    queue(bot, chat, "некуда")
    chat.post(GM, "/r 2д6 дальше", message_thread_id=8, is_topic_message=True)
    assert chat.wait_for("дальше")["message_thread_id"] == 8


def test_a_group_that_forbids_photos_and_documents_gets_text(bot):
    chat = bot.party()
    chat.forbidden |= {"photo", "document"}
    field = chat.ask(GM, "/field гоблин")
    assert "Раунд 1" in field["text"]
    assert "Гоблин" in field["text"]
    assert field["reply_markup"]["inline_keyboard"]
    assert "/new Торин" in chat.ask(GM, "/log файл")["text"]
    assert "Разрешите" in chat.ask(GM, "/export")["text"]


def test_a_secret_is_kept_until_the_gm_opens_their_chat(bot, telegram):
    chat, private = bot.party(), telegram.private(GM)
    bot.dice.load([77])
    chat.ask(ANYA, "/secret д100")
    bot.stop()
    bot.start()
    private.post(GM, "привет")
    private.wait_for("= 77")
    assert "77" not in "".join(chat.texts)


def test_a_button_works_after_a_restart_and_only_for_its_owner(bot):
    chat = bot.party()
    request = chat.ask(GM, "/check Торин воля")
    bot.stop()
    bot.start()
    assert request["entities"][0]["user"]["id"] == ANYA["id"]
    assert chat.press(BORYA, request, "")["text"]
    bot.dice.load([6, 5])
    chat.press(ANYA, request, "")
    assert chat.wait_for("= 11") is request


def test_a_battlefield_comes_as_one_picture_with_buttons(bot):
    sent = bot.party().ask(GM, "/field гоблин")
    assert sent["photo"].startswith(b"\x89PNG")
    assert sent["reply_markup"]["inline_keyboard"]


def test_a_simulation_delays_no_other_chat(bot, telegram):
    chat, other = bot.party(), telegram.group(BORYA)
    chat.post(GM, "/sim 2 гоблина")
    roll = other.ask(BORYA, "/r 2д6")
    assert roll["at"] < chat.wait_for("%")["at"]


def test_a_failed_attachment_leaves_its_text(bot, telegram, monkeypatch):
    monkeypatch.setattr(rendering, "render", lambda *_: 1 / 0)
    chat = telegram.group(GM)
    queue(bot, chat, "Журнал", attachment=Document(filename="log.txt", text="…"))
    assert "ошибки" in chat.wait_for("Журнал")["text"]


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_polling_and_sending_go_through_a_proxy(idle_bot, telegram, scheme):
    with Proxy(telegram.url) as proxy:
        idle_bot.start(proxy=f"{scheme}://{proxy.address}")
        telegram.group(GM).ask(GM, "/r 2д6")
        idle_bot.stop()
    assert b"getUpdates" in proxy.carried
    assert b"sendMessage" in proxy.carried


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [
        ("all_proxy", "socks5h://"),
        ("http_proxy", "socks5://"),
        ("all_proxy", "socks://"),
        ("http_proxy", ""),
    ],
)
def test_a_proxy_in_the_environment_is_used(idle_bot, telegram, monkeypatch, variable, scheme):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with Proxy(telegram.url) as proxy:
        monkeypatch.setenv(variable, f"{scheme}{proxy.address}")
        idle_bot.start()
        telegram.group(GM).ask(GM, "/r 2д6")
        idle_bot.stop()
    assert b"sendMessage" in proxy.carried
