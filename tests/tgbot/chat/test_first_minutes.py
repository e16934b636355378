"""What a new group meets first."""

import re

import pytest

from tests.playing import DUEL, Chat
from tgbot.store import outbox


def test_a_first_hero_and_a_first_blow_take_taps_alone():
    chat = Chat()
    assert "[✨ Создать героя]" in chat.play("Мастер: /start\nМастер: [Начать бой]")
    chat.play("Аня: [Создать героя]\nАня: [🎲]\nАня: [Сила +2]\nАня: [Воин]\nАня: [Атака +1]")
    chat.play("Мастер: [Начать бой]\nМастер: [Гоблин]\n:dice 1 6 6 5\nМастер: [Бой ×1]")
    assert "Гоблин погибает" in chat.play("Аня: [Гоблин]")


def test_a_battle_with_no_heroes_offers_to_make_one():
    assert "[✨ Создать героя]" in Chat().play("Мастер: /start\nМастер: /battle орк")


def test_help_shows_what_this_person_can_do_now(party):
    def offered(who):
        return [
            line.split()[0] for line in party.play(f"{who}: /help").splitlines() if " — " in line
        ]

    assert offered("Вера")[:2] == ["/new", "/r"]
    assert offered("Аня")[:2] == ["/levelup", "/me"]
    assert "/battle" in offered("Мастер")
    party.play(DUEL)
    assert ("/attack" in offered("Аня"), "/auto" in offered("Аня")) == (True, False)
    assert "/auto" in offered("Мастер")


def test_the_gms_help_begins_with_asking_for_a_roll_and_ends_with_forgetting(party):
    page = party.play("Мастер: /help мастеру")
    examples = [line for line in page.splitlines() if line.startswith("/")]
    names = [line.split()[0] for line in examples]
    assert (examples[0], examples[-1]) == ("/check все воля", "/forget")
    assert {"/hp", "/give", "/rest", "/page", "/settings"} < set(names)
    assert len(names) == len(set(names))


def test_start_in_private_says_what_the_bot_is_and_how_to_add_it():
    chat = Chat()
    chat.terminal.dispatcher.handle(chat.incoming("Аня", "/start", private=True, is_admin=True))
    (answer,) = outbox.drain(chat.door.db)
    assert "Добавить в группу" in answer.text


@pytest.mark.parametrize("line", ["/help", "/rules"])
def test_pages_lead_round_to_the_first_and_back_to_the_list(party, line):
    listed = party.play(f"Аня: {line}")
    titles = [t for t in re.findall(r"\[(.+?)\]", listed) if t != "📖 Правила"]
    pages = [party.play(f"Аня: [{titles[0]}]")] + [party.play("Аня: [›]") for _ in titles]
    assert [page.splitlines()[0].partition(" ")[2] for page in pages] == [*titles, titles[0]]
    assert party.play("Аня: [К списку]") == listed


def test_help_follows_the_turn_and_the_rolls_that_are_owed(party):
    party.play(DUEL + "Мастер: /check Мира воля")
    moving, waiting = party.play("Аня: /help"), party.play("Боря: /help")
    assert [line in moving for line in ("/attack", "/order", "/owed")] == [True, False, False]
    assert [line in waiting for line in ("/attack", "/order", "/owed")] == [False, True, True]


def test_help_in_private_says_nothing_of_administrators():
    answer = Chat().play("Аня (лично): /help")
    assert "/game" in answer
    assert "администратор" not in answer


def test_a_kit_waits_for_a_newcomer_who_was_given_things_first(party):
    party.play("Мастер: /set Торин руки лук\nМастер: /xp 1\nАня: /kit воин")
    assert party["Торин"].hands == ("лук",)
    assert {"меч", "щит"} <= set(party["Торин"].backpack)
    assert "уже в снаряжении" in party.refused("Аня: /kit лучник")
