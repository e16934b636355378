"""A refused message runs, once, when it is corrected. One that ran never runs again."""

from datetime import timedelta

import pytest

from tests.tgbot.transports.telegram.running import ANYA, BORYA, GM


def xp_in_the_end(bot, chat):
    chat.post(ANYA, "/r д6 конец")
    chat.wait_for("конец")
    return bot.thorin(chat).xp


@pytest.mark.parametrize("refused", ["/xp 9", "/опытт 1"])
def test_a_correction_runs_once(bot, refused):
    chat = bot.party()
    message = chat.post(GM, refused)
    for text in ("/xp 8", "/xp 1", "/xp 3"):
        chat.edit(message, text)
    assert xp_in_the_end(bot, chat) == 1
    assert len(chat.heard) == 2 + 3 + 1


@pytest.mark.parametrize("first", ["/xp 1", "просто болтаю"])
def test_an_edit_of_what_was_not_refused_gets_silence(bot, first):
    chat = bot.party()
    chat.edit(chat.post(GM, first), "/xp 3")
    assert xp_in_the_end(bot, chat) == first.startswith("/")


def test_neither_a_late_edit_nor_one_of_no_word_is_a_correction(bot):
    chat = bot.party()
    message = chat.post(GM, "/xp 9")
    chat.wait(3)
    chat.edit(message, "/xp 9")
    bot.now += timedelta(minutes=11)
    chat.edit(message, "/xp 1")
    assert (xp_in_the_end(bot, chat), len(chat.heard)) == (0, 4)


def test_a_correction_survives_a_restart(bot):
    chat = bot.party()
    message = chat.post(GM, "/xp 9")
    chat.wait(3)
    bot.stop()
    chat.edit(message, "/xp 1")
    bot.now += timedelta(hours=1)
    bot.start()
    assert xp_in_the_end(bot, chat) == 1


def test_a_message_that_ran_by_its_questions_button_is_done(bot):
    chat = bot.party()
    chat.ask(BORYA, "/new Торвальд 2 1 0")
    message = chat.post(GM, "/xp 1 Тор")
    question = chat.wait(4)[-1]
    chat.ask(ANYA, "/r д6")  # by now the bot has noted what its question answers
    chat.press(GM, question, "Торин")
    chat.edit(message, "/xp 1 Торин")
    assert xp_in_the_end(bot, chat) == 1


@pytest.mark.parametrize("first", ["всем по 9 опыта", "молодцы, всем по 2 опыта", "всем по 1"])
def test_a_phrase_is_corrected_as_a_command_is(bot, first):
    chat = bot.party()
    named = "@prival_bot "
    message = chat.post(GM, named + first)
    for text in ("всем по 1 опыту", "всем по 3 опыта"):
        chat.edit(message, named + text)
    assert xp_in_the_end(bot, chat) == 1
