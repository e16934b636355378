"""A private seat over the Bot API: it lasts as long as its person is in the group."""

import pytest

from tests.tgbot.transports.telegram.running import ANYA, GM


@pytest.mark.parametrize(("announced", "hidden"), [(False, False), (True, True)])
def test_who_left_the_group_has_no_seat_until_they_return(bot, announced, hidden):
    chat, private = bot.party(), bot.telegram.private(ANYA)
    chat.members_hidden = hidden
    assert "Торин" in private.ask(ANYA, "/me")["text"]
    chat.remove(ANYA, announce=announced)
    chat.ask(GM, "/r д6")
    assert "Торин" not in private.ask(ANYA, "/coins +5")["text"]
    assert bot.thorin(chat).coins == 0
    chat.statuses[ANYA["id"]] = "member"
    chat.ask(ANYA, "/r д6")
    assert "0 → 5" in private.ask(ANYA, "/coins +5")["text"]
    chat.wait_for("0 → 5")


def test_a_whisper_waits_until_its_chat_is_opened(bot):
    chat, private = bot.party(), bot.telegram.private(ANYA)
    bot.telegram.private(GM).ask(GM, "/whisper Торин сундук дышит")
    bot.stop()
    bot.start()
    assert private.heard == []
    private.post(ANYA, "/start")
    private.wait_for("сундук дышит")
    assert "дышит" not in "".join(chat.texts)


def test_an_anonymous_gm_is_not_named_by_what_they_do_in_private(bot):
    chat = bot.party()
    chat.statuses[4242424242], chat.anonymous = "administrator", {GM["id"]}
    chat.ask(GM, "/coins Торин +1")
    bot.telegram.private(GM).ask(GM, "/xp 1")
    assert chat.wait_for("Опыт +1")["text"].startswith("✉️ Администратор,")
