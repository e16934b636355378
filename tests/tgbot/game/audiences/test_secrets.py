"""What a GM prepares stays secret until it is revealed."""

from dataclasses import replace

import pytest

from tgbot.chat.dispatch import Dispatcher
from tgbot.store import outbox
from tgbot.transports.terminal import CHAT, person

BOSS = "Мастер (лично): /npc Упырь здоровье 7413 руки клыки (1д3) заметки это староста"


def aloud(chat, script):
    """All that the group hears, buttons included."""
    heard = []
    for line in filter(str.strip, script.splitlines()):
        heard += chat.terminal.play(line.strip())
        assert not chat.terminal.faults, line
        for message in outbox.drain(chat.door.db):
            if message.chat_id == CHAT:
                heard += [message.text, *(key.label for row in message.keyboard for key in row)]
    return "\n".join(heard)


def test_a_boss_a_ring_and_a_curse_are_prepared_fought_and_revealed(party):
    preparing = f"""
        {BOSS}
        Мастер (лично): /define Перстень (воля -2, тайно)
        Мастер (лично): /effect Торин Сглаз (секретно, броня -1)
    """
    assert aloud(party, preparing) == ""
    fight = """
        Мастер: /give Перстень Мире
        Боря: /put Перстень надето
        :dice 6 1
        Мастер: /battle партия против Упыря, засада
        :dice 5 5 5
        Аня: /attack Упыря
        Боря: /me
        Боря: /me Упырь
        Боря: /log
        Мастер: /stop
    """
    heard = aloud(party, fight)
    assert "Упырь" in heard
    assert not any(mark in heard for mark in ("741", "740", "староста", "Сглаз", "тайно", "−2"))
    heard = aloud(party, "Мастер: /reveal Упырь, перстень, сглаз\nБоря: /me Упырь\nБоря: /me")
    assert all(mark in heard for mark in ("7413", "Сглаз (броня -1)", "Перстень −2"))
    assert "староста" not in heard
    assert "староста" in party.play("Мастер (лично): /bestiary Упырь")


def test_what_is_secret_stays_so_when_it_is_changed_in_the_group(party):
    party.play(f"{BOSS}\nМастер (лично): /define Оберег (броня +1)")
    changes = "Мастер: /npc Упырь атака 3 заметки боится колокола\nМастер: /define Оберег цена 5"
    heard = aloud(party, f"{changes}\nАня: /log\nАня: /shop\nМастер: /undo\nМастер: /undo")
    assert not any(mark in heard for mark in ("Упырь", "колокол", "Оберег")), heard
    assert party["Упырь"].attack == 0


def test_an_edit_in_private_hides_an_open_creature_and_only_changes_a_built_in_one(party):
    party.play(
        "Мастер: /npc Лодочник 6\nМастер (лично): /npc Лодочник атака 1\n"
        "Мастер (лично): /npc Орк здоровье 99"
    )
    assert "Не знаю" in party.play("Аня: /me Лодочник")
    assert "99" not in party.play("Аня: /me Орк")
    assert "99" in party.play("Мастер (лично): /me Орк")


def test_a_secret_thing_shows_its_tags_once_given_and_a_guess_at_its_name_gets_nothing(party):
    party.play("Мастер (лично): /define Оберег (броня +2, цена 9)\nАня: /take Оберег надето")
    assert "броня 6" in party.play("Аня: /me")
    assert "броня +2" in aloud(party, "Мастер: /give Мире Оберег\nБоря: /put оберег надето")
    party.play("Мастер (лично): /define Оберег (броня +3)")
    assert "броня 9" in party.play("Боря: /me")
    assert "Оберег" not in party.play("Боря: /shop")


@pytest.mark.parametrize(
    "words",
    [
        "Оборотень (секретно, воля -1)",
        "Оборотень (таино, воля -1)",
        "Оборотень (воля -1 втайне)",
        "Оборотень (Тайна, воля -1)",
        "Оборотень (воля -1) по секрету",
        "тйано Оборотень (воля -1)",
    ],
)
def test_a_condition_is_secret_by_any_such_word_and_stays_so(party, words):
    lines = (
        f"Мастер (лично): /effect Мира {words}\nМастер (лично): /effect Мира оборотень на 3 ночи"
    )
    assert "боротень" not in aloud(party, f"{lines}\nБоря: /me\nМастер (лично): /undo\nБоря: /log")
    party.play("Мастер (лично): /effect Мира оборотень на 3 ночи")
    (borne,) = party["Мира"].conditions
    assert "воля -1" in borne
    assert "3 ночи" in borne


@pytest.mark.parametrize("seat", ["Мастер", "Мастер (лично)"])
@pytest.mark.parametrize(
    "line",
    [
        "/scene тайно логово",
        "/scene логово (секретно)",
        "/give Торину письмо тайно",
        "/xp 1 втайне",
        "/hp Мира -1 таино",
        "/battle орк по секрету",
        "/set Мира заметки тайно оборотень",
    ],
)
def test_a_command_that_cannot_be_secret_is_refused(party, seat, line):
    assert "ничего не делаю" in party.refused(f"{seat}: {line}")
    assert (party.record.scene, party.record.notes) == ("", ())


@pytest.mark.parametrize(
    "line", ["/scene Мы тайно пробираемся в замок", "/take тайный ключ", "/new Тайро 2 1 0"]
)
def test_story_is_no_secrecy(party, line):
    before = party.record
    party.play(f"Аня: {line}")
    assert (party.record.scene, party.record.game) != (before.scene, before.game)


def test_a_question_that_would_name_secrets_is_asked_in_private(party):
    party.play(f"{BOSS}\nМастер (лично): /npc Упырица 5")
    assert "Упыр" not in aloud(party, "Мастер: /battle Упыр")
    party.play("Мастер (лично): [Упырица]")
    assert ["Упырица"] in party.sides()


def test_an_ordinary_refusal_stays_in_the_group(party):
    party.play(BOSS)
    assert "Гендальф" in aloud(party, "Мастер: /xp 1 Гендальфу")


def test_a_secret_condition_moves_no_number_until_a_roll(party):
    party.play("Мастер (лично): /effect Мира Сглаз (тайно, броня -2, воля -1)")
    assert "27,8%" in party.play("Боря: /odds воля")
    assert "броня 6" in party.play("Боря: /me")
    assert "= 8" in party.play(":dice 4 4\nБоря: /check воля")


def test_the_end_of_a_secret_at_night_is_not_heard(party):
    party.play("Мастер: /rest полный\nМастер (лично): /effect Мира Сглаз (тайно, 2 ночи)")
    journal = party.play("Аня: /log")
    for _ in range(2):
        assert all("(лично мастеру)" in each for each in party.terminal.feed(":wait 24h"))
    assert party.play("Аня: /log") == journal
    assert not party["Мира"].conditions


def test_a_gm_of_two_games_is_told_which_one_a_secret_is_from(party):
    other = party.incoming("Мастер", "/start", chat_title="Вторая", is_admin=True)
    for text in ("/start", "/me"):
        Dispatcher(party.door).handle(replace(other, chat_id=CHAT - 1, text=text))
    Dispatcher(party.door).handle(replace(other, chat_id=CHAT - 1, text="/secret д6"))
    (letter,) = [m for m in outbox.drain(party.door.db) if m.chat_id == person("Мастер").id]
    assert letter.text.startswith("🎮 Вторая")


def test_a_revealed_creature_does_not_name_the_secret_that_its_weapon_brings(party):
    party.play("Мастер (лично): /npc Упырь руки клыки (1д3, Укус)")
    party.play("Мастер (лично): /define Укус (воля -1, тайно)")
    heard = aloud(party, "Мастер: /reveal Упырь\nАня: /me Упырь")
    assert "клыки" in heard
    assert "Укус" not in heard


def test_a_secret_entry_is_read_back_to_its_gm(party):
    assert "броня +2" in party.play("Мастер (лично): /define Кубок (броня +2, цена 90)")


@pytest.mark.parametrize("tag", ["по секрету", "в тайне", "только для мастера"])
@pytest.mark.parametrize(
    "line", ["/give Мире {}", "/give всем по {}", "/give {} в общак", "/take {} за Миру"]
)
def test_a_things_tags_reach_the_rules_word_for_word(party, line, tag):
    heard = aloud(party, f"Мастер (лично): {line.format(f'гребень (воля -1, {tag})')}")
    assert "гребень" in heard
    assert "воля" not in heard.lower()
    game = party.record.game
    assert f"гребень (воля -1, {tag})" in party["Мира"].belongings + game.purse
