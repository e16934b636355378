"""A button works once, for the right person, while it is still true."""

from tests.playing import DUEL, PARTY, Chat
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.store import buttons
from tgbot.transports.terminal import CHAT, person


def tap(chat, who, data, chat_id=CHAT):
    return Dispatcher(chat.door).handle(Incoming(chat_id, person(who), press=data)).toast


def data_of(chat, label):
    return buttons.newest_labelled(chat.door.db, CHAT, label)


def test_a_double_tap_counts_once(party):
    party.play(DUEL + ":dice 5 4")
    attack = data_of(party, "⚔️ Мира")
    assert tap(party, "Аня", attack) == ""
    assert "уже сработала" in tap(party, "Аня", attack)
    assert party["Мира"].health == 18


def test_somebody_elses_button_changes_nothing_and_stays_usable(party):
    party.play(DUEL)
    assert "не ваш персонаж" in party.refused("Боря: [⚔️ Мира]")
    party.play(":dice 5 4\nАня: [⚔️ Мира]")
    assert party["Мира"].health == 18


def test_a_button_stays_stale_when_undo_brings_its_moment_back(party):
    party.play(DUEL)
    old = data_of(party, "⚔️ Мира")
    party.play("Аня: /end\nМастер: /undo")
    assert "устарела" in tap(party, "Аня", old)
    assert party["Мира"].health == 20


def test_one_players_pick_leaves_the_others_buttons_alive(party):
    party.play("Мастер: /xp 2")
    hers, his_second = data_of(party, "Мира: Воля"), data_of(party, "Торин: Воля")
    party.play("Аня: [Торин: Сила]\nМастер: /hp Мира -1")
    assert "устарела" in tap(party, "Аня", his_second)
    tap(party, "Боря", hers)
    assert (party["Торин"].strength, party["Торин"].will, party["Мира"].will) == (3, 0, 2)


def test_a_large_party_shares_one_set_of_picks_a_tap_each(party):
    party.play("Вера: /new Ольга 1 0 2\nМастер: /set Торин опыт 12\nМастер: /xp 2\nМастер: /xp 3")
    party.play("Мастер: /set Торин опыт 19\nМастер: /xp 1")
    strength = data_of(party, "Сила +1")
    toasts = [tap(party, who, strength) for who in ("Аня", "Аня", "Боря")]
    assert [bool(toast) for toast in toasts] == [False, True, False]
    assert (party["Торин"].strength, party["Мира"].strength) == (3, 1)


def test_buttons_and_prompts_outlive_a_restart(tmp_path):
    Chat(tmp_path / "db").play(PARTY + "Мастер: /check Торин сила\nВера: /new")
    again = Chat(tmp_path / "db")
    assert "= 10" in again.play(":dice 4 4\nАня: [Бросить]")
    again.play("Вера: Ольга\nВера: [Сила +0, Ловкость +1]")
    assert again["Ольга"].will == 2


def test_forged_data_and_another_chats_button_do_nothing(party):
    party.play("Мастер: /xp")
    award = data_of(party, "Опыт +1")
    for data, chat_id in (("xp 3", CHAT), (f"{award}99", CHAT), (award, -2)):
        assert "не работает" in tap(party, "Мастер", data, chat_id)
    assert party["Торин"].xp == 0


def test_a_shared_button_acts_for_whoever_presses_it(party):
    party.play(":dice 1 6\nМастер: /battle огр\n:dice 5 4")
    assert "Мира → Огр" in party.play("Боря: [⚔️ Огр]")


def test_a_question_is_for_the_one_who_asked(party):
    party.play(":dice 1 6\nМастер: /battle 2 гоблина")
    assert "[Гоблин 1] [Гоблин 2]" in party.refused("Аня: /attack гоблина")
    assert "другому участнику" in party.refused("Боря: [Гоблин 2]")
    assert "Торин → Гоблин 2" in party.play("Аня: [Гоблин 2]")


def test_later_talk_is_not_taken_for_a_name(party):
    party.play("Вера: /new")
    assert party.play("Аня: Ольга") == ""
    assert party.play("Вера: а как тут вообще всё это работает") == ""
    assert party.play(":wait 1h\nВера: привет") == ""
