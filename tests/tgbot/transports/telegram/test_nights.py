"""The scheduler's part in the night."""

from datetime import timedelta

from tests.tgbot.transports.telegram.running import ANYA, GM
from tgbot.app import run


def wounded_party(bot):
    chat = bot.party()
    chat.ask(GM, "/set Торин здоровье 1")
    return chat


def test_a_tick_brings_the_night_with_a_silent_note(idle_bot, monkeypatch):
    monkeypatch.setattr(run, "NIGHT_TICK_SECONDS", 0.02)
    bot = idle_bot.start()
    chat = wounded_party(bot)
    bot.now += timedelta(days=1)
    assert chat.wait(4)[3]["disable_notification"]
    assert bot.thorin(chat).health == 2


def test_a_missed_night_comes_before_the_commands_that_waited(bot):
    chat = wounded_party(bot)
    bot.stop()
    bot.now += timedelta(days=1)
    chat.post(ANYA, "/hp Торин -1")
    bot.start()
    chat.wait(5)
    assert bot.thorin(chat).health == 1


def test_nights_and_reminders_set_by_a_clock_far_ahead_come_back(idle_bot, monkeypatch):
    monkeypatch.setattr(run, "NIGHT_TICK_SECONDS", 0.02)
    bot, today = idle_bot, idle_bot.now
    bot.now += timedelta(days=3650)
    chat = wounded_party(bot.start())
    chat.ask(GM, "/settings напоминание 2")
    chat.ask(GM, "/battle гоблин")
    bot.now = today
    bot.telegram.until(lambda: bot.record(chat).calendar.waiting_since == today)
    bot.now += timedelta(hours=3)
    chat.wait(6)
    chat.ask(GM, "/stop")
    bot.now += timedelta(days=1)
    chat.wait(8)
    assert bot.thorin(chat).health == 2
