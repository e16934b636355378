"""A night counts exactly once. Торин starts at 20 health at noon on 11 January, in Moscow."""

import pytest

from tests.playing import DUEL, NOON, PARTY, Chat
from tgbot.game.clock import run_due
from tgbot.store import outbox
from tgbot.transports.terminal import CHAT


def nights(chat):
    return chat["Торин"].health - 20


def test_the_first_night_is_when_its_time_next_comes(party):
    assert party.play(":wait 959m") == ""
    assert "Торин +1 (21/30)" in party.play(":wait 1m")
    assert party.play(":wait 23h") == ""


def test_missed_nights_share_one_silent_note(tmp_path):
    Chat(tmp_path / "db").play(PARTY + "Боря: /dinner нет")
    later = Chat(tmp_path / "db", now="2027-01-14T12:00+03:00")
    for _ in range(2):
        run_due(later.door, later.door.campaign_in(CHAT))
    (note,) = outbox.drain(later.door.db)
    assert note.silent
    assert note.text == "🌙 Ночной отдых, 3 ночи: Торин +3 (23/30), Мира +2 (22/30)."


def test_no_note_when_nobody_healed(party):
    assert party.play(DUEL + ":wait 48h") == ""
    assert nights(party) == 0


def test_a_clock_set_back_repeats_no_night(tmp_path):
    Chat(tmp_path / "db").play(PARTY + ":wait 24h")
    again = Chat(tmp_path / "db", now=NOON)
    again.play("Мастер: /settings отдых 05:00\n:wait 24h")
    assert nights(again) == 1


@pytest.mark.parametrize("day", ["2027-03-27", "2027-10-30"])
@pytest.mark.parametrize("at", ["00:00", "02:30"])
def test_a_change_of_clocks_neither_loses_nor_doubles_one(day, at):
    chat = Chat(now=f"{day}T12:00+02:00", zone="Europe/Berlin")
    chat.play(PARTY + f"Мастер: /settings отдых {at}\n" + ":wait 1h\n" * 72)
    assert nights(chat) == 3


@pytest.mark.parametrize(
    ("setting", "hours"),
    [
        pytest.param("отдых 23:00", 35, id="a later time on a date that has had its night"),
        pytest.param("пояс America/New_York", 24, id="west: 04:00 there is now, on the same date"),
        pytest.param("пояс Владивосток", 9, id="east: the next date comes sooner"),
    ],
)
def test_a_new_time_or_zone_never_doubles_a_date(party, setting, hours):
    party.play(f":wait 24h\nМастер: /settings {setting}\n:wait {hours * 60 - 1}m")
    assert nights(party) == 1
    party.play(":wait 1m")
    assert nights(party) == 2


def test_a_new_time_counts_from_the_change_on(party):
    party.play("Мастер: /settings отдых 11:00\n:wait 22h")
    assert nights(party) == 0


def test_a_pause_has_no_nights_and_makes_none_up(party):
    party.play("Мастер: /settings пауза да\n:wait 72h\nМастер: /settings пауза нет")
    assert nights(party) == 0
    party.play(":wait 24h")
    assert nights(party) == 1


def test_a_night_by_hand_is_on_top_of_the_schedule(party):
    party.play("Мастер: /rest\n:wait 24h")
    assert nights(party) == 2


def test_rations_run_out(party):
    party.play("Мастер: /settings пайки да\nАня: /take паёк x2\n:wait 72h")
    assert (nights(party), party["Торин"].backpack, party["Мира"].health) == (2, (), 20)


@pytest.mark.parametrize(
    ("between", "health"),
    [("Мастер: /safe да", 30), ("Мастер: /safe нет", 21), (DUEL + "Мастер: /stop", 21)],
)
def test_a_safe_day_needs_no_battle_and_no_leaving(party, between, health):
    party.play(f"Мастер: /safe да\n:wait 12h\n{between}\n:wait 12h")
    assert party["Торин"].health == health


def test_a_reminder_comes_once_and_keeps_quiet_at_night(party):
    party.play("Мастер: /settings напоминание 12\n" + DUEL)
    assert party.play(":wait 20h") == ""
    assert "Торин (Аня)" in party.play(":wait 1h")
    assert party.play(":wait 24h") == ""


def test_a_reminder_missed_in_downtime_waits_for_the_morning(party):
    party.play("Мастер: /settings напоминание 1\n" + DUEL)
    assert party.play(":wait 14h") == ""
    assert "Торин (Аня)" in party.play(":wait 7h")


def test_nights_and_a_safe_day_that_are_made_up_together_are_told_in_their_order(party):
    lines = party.play("Мастер: /safe да\n:wait 72h").splitlines()
    assert [line[0] for line in lines if "Торин" in line] == ["🌙", "🏕"]
    assert "Торин +1 (21/30)" in lines[0]
    assert "Торин +9 (30/30)" in lines[1]


def test_a_night_that_kills_rings_and_can_be_taken_back(party):
    party.play("Мастер: /hp Мира 1\nМастер: /effect Мира Хворь (5 урона за ночь)")
    party.terminal.play(":wait 24h")
    run_due(party.door, party.door.due()[0])
    (message,) = outbox.drain(party.door.db)
    assert "погибает" in message.text
    assert not message.silent
    assert "Отменено: ночь" in party.play("Мастер: [Вернуть]")
    assert party["Мира"].health == 1
    party.play(":wait 1h")
    assert party["Мира"].alive
