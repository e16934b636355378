"""A secret goes only to someone who has the right to it when it is sent."""

from datetime import timedelta

import pytest

from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM


@pytest.fixture
def chat(bot):
    """Боря is a second GM."""
    chat = bot.party()
    chat.ask(GM, "/gm", reply_to_message=chat.message(BORYA, text="привет"))
    return chat


def told(bot, user):
    """All that this person finds on opening their private chat."""
    private = bot.telegram.private(user)
    private.post(user, "/r 2д6 последнее")
    private.wait_for("последнее")
    return "\n".join(private.texts)


def test_a_removed_gm_gets_none(bot, chat):
    told(bot, BORYA)
    bot.telegram.private(BORYA).heard.clear()
    chat.remove(BORYA, announce=False)
    chat.ask(ANYA, "/secret 2д6 кража")
    assert "кража" in told(bot, GM)
    assert "кража" not in told(bot, BORYA)


@pytest.mark.parametrize("how", ["removed", "removed unseen", "dismissed", "forgotten"])
def test_one_that_was_kept_for_later_is_checked_then(bot, chat, how):
    sends = bot.telegram.calls["sendMessage"]
    chat.ask(ANYA, "/secret 2д6 кража")
    bot.telegram.until(lambda: bot.telegram.calls["sendMessage"] == sends + 3)  # two were refused
    if how == "dismissed":
        chat.ask(GM, "/gm Боря нет")
    elif how == "forgotten":
        chat.press(GM, chat.ask(GM, "/forget"), "удалить")
    else:
        chat.members_hidden = how == "removed unseen"
        chat.remove(BORYA, announce=chat.members_hidden)
    assert "кража" not in told(bot, BORYA)


def test_a_gm_whom_telegram_will_not_look_up_gets_them(bot, chat):
    chat.members_hidden = True
    chat.ask(ANYA, "/secret 2д6 кража")
    assert "кража" in told(bot, BORYA)


def test_a_gm_who_came_back_gets_them_again(bot, chat):
    chat.members_hidden = True
    chat.remove(BORYA)
    bot.telegram.push(message=chat.message(GM, new_chat_members=[BORYA]))
    chat.ask(ANYA, "/secret 2д6 кража")
    assert "кража" in told(bot, BORYA)


def unseen_for_a_day(bot, chat):
    """Telegram looks nobody up, and of the two GMs only the first has been in the group today."""
    chat.ask(BORYA, "/settings отдых нет")
    chat.members_hidden = True
    bot.now += timedelta(hours=25)
    chat.post(GM, "я тут")


def test_secrets_wait_for_an_unconfirmed_gm_who_was_not_seen_for_a_day(bot, chat):
    unseen_for_a_day(bot, chat)
    chat.ask(ANYA, "/secret 2д6 кража")
    chat.ask(ANYA, "/secret 2д6 побег")
    assert "кража" in told(bot, GM)
    heard = told(bot, BORYA)
    assert "кража" not in heard
    bot.telegram.private(BORYA).wait_for("подождут")

    chat.post(BORYA, "всем привет")
    private = bot.telegram.private(BORYA)
    private.wait_for("побег")
    assert [text for text in private.texts if "подождут" in text or "кража" in text][1:] == [
        private.wait_for("кража")["text"]
    ]


def test_such_a_gm_cannot_ask_for_them_either(bot, chat):
    bot.telegram.private(GM).ask(GM, "/npc Вампир здоровье 31")
    unseen_for_a_day(bot, chat)
    chat.remove(BORYA, announce=False)
    private = bot.telegram.private(BORYA)
    assert "подождут" in private.ask(BORYA, "/me Вампир")["text"]
    assert "подождут" not in private.ask(BORYA, "/game")["text"]


def test_a_command_in_the_group_vouches_for_a_gm_after_a_restart(bot, chat):
    unseen_for_a_day(bot, chat)
    chat.ask(BORYA, "/party")
    bot.stop()
    bot.start()
    chat.ask(ANYA, "/secret 2д6 кража")
    assert "кража" in told(bot, BORYA)


@pytest.mark.parametrize("told_by", ["a service message", "a change of status"])
def test_npcs_call_the_gm_who_is_still_there(bot, chat, told_by):
    chat.remove(GM, announce=told_by == "a service message")
    if told_by == "a change of status":
        was, now = ({"user": GM, "status": status} for status in ("member", "left"))
        change = {"chat": {"id": chat.id, "type": chat.type}, "from": GM, "date": 1}
        bot.telegram.push(chat_member=change | {"old_chat_member": was, "new_chat_member": now})
    chat.ask(BORYA, "/battle Торин против волка, засада")
    assert chat.ask(ANYA, "/end")["called"] == ["Боря"]


def test_a_reply_in_private_goes_to_the_game_of_its_message(bot, chat):
    other = bot.telegram.group(BORYA, ANYA)
    other.ask(BORYA, "/start")
    other.ask(ANYA, "/new Ольга 2 1 0")
    private = bot.telegram.private(ANYA)
    private.ask(ANYA, "/help")
    chat.ask(GM, "/whisper Торин стук")
    other.ask(BORYA, "/whisper Ольга шорох")
    for letter, hero in (("стук", "Торин"), ("шорох", "Ольга")):
        message = private.wait_for(letter)["message"]
        private.wait(3)
        assert hero in private.ask(ANYA, "/me", reply_to_message=message)["text"]
