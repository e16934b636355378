"""The scheduler's part in the night."""

from datetime import timedelta

import pytest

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


def sick_at_night(bot):
    """At 04:00 the illness kills Торин, unless it is taken off before."""
    chat = wounded_party(bot)
    chat.ask(GM, "/effect Торин Хворь (3 урона за ночь)")
    bot.telegram.private(GM).ask(GM, "/help")
    return chat


def go_down(bot, how):
    if how == "stopped":
        bot.stop()
    else:
        bot.telegram.down = True
        bot.telegram.push(poll={})  # ends the long poll
        bot.telegram.until(lambda: not bot.inside(lambda door: door.listening))


@pytest.mark.parametrize("how", ["stopped", "cut off"])
@pytest.mark.parametrize("where", ["in the group", "in private"])
def test_a_cure_sent_before_a_missed_night_comes_before_it(idle_bot, monkeypatch, how, where):
    monkeypatch.setattr(run, "NIGHT_TICK_SECONDS", 0.005)
    chat = sick_at_night(bot := idle_bot.start())
    go_down(bot, how)
    bot.now += timedelta(hours=11)
    (chat if where == "in the group" else bot.telegram.private(GM)).post(
        GM, "/effect Торин снять Хворь"
    )
    bot.now += timedelta(hours=9)
    chat.post(ANYA, "/coins +7")
    bot.now += timedelta(hours=1)
    bot.telegram.down = False
    if how == "stopped":
        bot.start()
    chat.wait_for("0 → 7")
    assert bot.thorin(chat).health == 2


def test_a_pause_sent_before_a_missed_night_stops_it(bot):
    chat = sick_at_night(bot)
    bot.stop()
    bot.now += timedelta(hours=11)
    chat.post(GM, "/settings пауза да")
    bot.now += timedelta(hours=10)
    bot.start()
    bot.telegram.until(lambda: bot.inside(lambda door: door.listening))
    chat.ask(ANYA, "/coins +7")
    assert (bot.thorin(chat).health, bot.record(chat).calendar.last_night) == (1, None)


def test_a_turn_that_began_during_downtime_gets_its_whole_deadline(bot):
    chat = bot.party()
    chat.ask(GM, "/settings срок 3")
    bot.stop()
    chat.post(GM, "/battle Торин против волка, засада")
    bot.now += timedelta(hours=5)
    bot.start()
    chat.wait_for("Ход")
    assert bot.record(chat).calendar.turn_since == bot.now


def test_nights_wait_for_telegram_no_longer_than_it_keeps_a_message(idle_bot, monkeypatch):
    monkeypatch.setattr(run, "NIGHT_TICK_SECONDS", 0.005)
    chat = wounded_party(bot := idle_bot.start())
    go_down(bot, "cut off")
    bot.now += timedelta(days=3)
    bot.telegram.until(lambda: bot.thorin(chat).health > 1)
    assert bot.thorin(chat).health == 3
    bot.telegram.down = False
    bot.telegram.until(lambda: bot.thorin(chat).health == 4)
