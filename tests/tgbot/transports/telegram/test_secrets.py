"""A secret goes only to someone who has the right to it when it is sent."""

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
