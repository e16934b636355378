"""Battle commands: who is named, who acts, and what the chat is shown."""

import re

import pytest

from tests.playing import DUEL
from tgbot.campaign.seen import Audience
from tgbot.chat.dispatch import Dispatcher
from tgbot.game.audiences import view
from tgbot.messages.envelopes import Incoming
from tgbot.store import outbox
from tgbot.transports.terminal import CHAT, person
from tgbot.views.battle import scene

HEROES = ["Торин", "Мира"]


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("2 гоблина, орк", [["Гоблин 1", "Гоблин 2", "Орк"], HEROES]),
        ("два волка и огр", [["Волк 1", "Волк 2", "Огр"], HEROES]),
        ("гоблин x2 орк", [["Гоблин 1", "Гоблин 2", "Орк"], HEROES]),
        ("гоблин, гоблин", [["Гоблин 1", "Гоблин 2"], HEROES]),
        ("против двух крыс", [HEROES, ["Крыса 1", "Крыса 2"]]),
        ("партия, стражник против орка", [[*HEROES, "Стражник"], ["Орк"]]),
        ("торин ПРОТИВ Миры, дистанция 30 м", [["Торин"], ["Мира"]]),
        ("с орком, 30 метров", [["Орк"], HEROES]),
    ],
)
def test_who_fights(party, typed, sides):
    party.play(f"Мастер: /battle {typed}")
    assert party.sides() == sides


@pytest.mark.parametrize(
    "line",
    [
        "/battle бармаглот",
        "/battle 0 гоблинов",
        "/battle 999999 гоблинов",
        "/battle Торин против Торин",
        "/battle Торин Мира",
        "/battle Торин, орк",
        "/battle 2 скелета лучника",
        "/field Торин 1 против орк 2",
        "/npc Гоблин 2",
        "/battle орк против Торина против Миры",
        "/battle орк на 1",
        "/battle орк, дистанция 99999",
        "/field 10 гоблинов",
        "/field Торин на 1, Мира на 1 против орка",
        "/field Торин на 10 против орка",
        "/field орк, засада",
    ],
)
def test_a_battle_that_cannot_start(party, line):
    party.refused(f"Мастер: {line}")


def test_the_gms_own_creature_fights_as_a_fresh_copy_each_time(party):
    party.play("Мастер: /npc Барон здоровье 12 атака 2 руки меч, щит приёмы Рык (1д4, воля)")
    party.play("Мастер: /battle барон\nМастер: /hp Барон -5\nМастер: /stop\nМастер: /battle барона")
    baron = party["Барон"]
    assert (baron.health, baron.attack, baron.hands) == (12, 2, ("меч", "щит"))
    assert baron.techniques == "Рык (1д4, воля)"


def test_a_creature_can_be_modelled_on_another_and_a_built_in_one_changed(party):
    party.play("Мастер: /npc Атаман как разбойник здоровье 9\nМастер: /npc гоблин здоровье 5")
    party.play("Мастер: /battle атаман, гоблин")
    assert (party["Атаман"].health, party["Атаман"].hands) == (9, ("дубина",))
    assert party["Гоблин"].health == 5


def test_a_numbered_survivor_comes_back_with_its_wounds(party):
    party.play("Мастер: /battle 2 орка\nМастер: /hp Орк 2 -1\nМастер: /stop\nМастер: /battle орк 2")
    assert (party.sides()[0], party["Орк 2"].health) == (["Орк 2"], 5)


@pytest.mark.parametrize(
    ("typed", "target"),
    [("гоблина 2", 2), ("Гоблин 12", 12), ("второго гоблина", 2), ("по гоблину 1 мечом", 1)],
)
def test_a_copy_is_told_by_its_number(party, typed, target):
    party.play("Аня: /take меч в руки\n:dice 1 6\nМастер: /battle 12 гоблинов\n:dice 4 3")
    party.play(f"Аня: /attack {typed}")
    assert [c.name for c in party.record.game.characters if c.health == 2] == [f"Гоблин {target}"]


def test_the_last_goblin_standing_needs_no_number_but_a_dead_one_is_not_swapped(party):
    party.play(":dice 1 6\nМастер: /battle 2 гоблина\nМастер: /hp Гоблин 1 0")
    party.refused("Аня: /attack гоблина 1")
    party.refused("Аня: /attack гоблина 3")
    assert "Торин → Гоблин 2" in party.play("Аня: /attack гоблина")


@pytest.mark.parametrize(
    ("typed", "health"),
    [("", 16), ("Миру кинжалом", 17), ("кинжалом по Мире", 17), ("кулаком", 18)],
)
def test_the_weapon_can_be_named(party, typed, health):
    party.play("Аня: /set руки секира\nАня: /set пояс кинжал\n" + DUEL + ":dice 5 4")
    party.play(f"Аня: /attack {typed}")
    assert party["Мира"].health == health


def test_a_move_named_with_the_attack(party):
    party.play(":dice 6 1\nМастер: /battle Торин против Мира, дистанция 2")
    assert "Мира в 12 м" in party.play("Аня: /attack Миру, затем назад")


def test_the_gm_acts_for_the_next_npc_or_the_one_named(party):
    party.play(":dice 6 1\nМастер: /battle 3 гоблина")
    assert "Гоблин 3 → Мира" in party.play("Мастер: /attack Миру за гоблина 3")
    assert "Гоблин 1 → Торин" in party.play("Мастер: /attack Торина")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/attack Гоблин 3 Торина", "Гоблин 3 → Торин"),
        ("/attack Миру гоблином 3", "Гоблин 3 → Мира"),
        ("/move гоблин 3 назад", "Гоблин 3 отходит"),
        ("/move гоблин 3 к Торину", "Гоблин 3 проходит"),
        ("/end гоблин 3", "⏭ Гоблин 3 заканчивает"),
        ("/next гоблин 3", "⏭ Гоблин 3 заканчивает"),
    ],
)
def test_the_npc_that_the_gm_names_is_the_one_that_acts(party, line, told):
    party.play(":dice 6 1\nМастер: /battle 3 гоблина")
    assert told in party.play(f"Мастер: {line}")


@pytest.mark.parametrize("line", ["/undo 3", "/stop Мира", "/attack Миру в голову"])
def test_words_that_mean_nothing_are_not_dropped(party, line):
    party.play(":dice 6 1\nМастер: /battle 3 гоблина")
    assert "Не понимаю" in party.refused(f"Мастер: {line}")


def test_the_leader_answers_to_that_word_and_a_crowd_is_listed_short(party):
    assert "Гоблин 1–9 (по 3/3)" in party.play(":dice 1 6\nМастер: /battle 9 гоблинов, вожак орк")
    assert "Торин → Орк" in party.play("Аня: /attack вожака")


def test_back_and_forth_on_the_field(party):
    party.play(":dice 20 1\nМастер: /field Торин против Мира")
    assert "слот 4" in party.play("Аня: /move назад")
    assert "слот 1" in party.play("Аня: /move вперёд")


def test_the_shield_is_answered_by_its_owner_or_the_gm(party):
    party.play("Боря: /set руки щит\n" + DUEL + ":dice 6 5\nАня: /attack Миру")
    party.refused("Аня: /shield нет")
    party.refused("Боря: /drop щит")
    assert "действует мастер" in party.play("Мастер: /shield да")
    assert (party["Мира"].health, party["Мира"].hands) == (20, ())


def test_a_standing_shield_choice_skips_the_question(party):
    party.play("Боря: /set руки щит\nБоря: /shield никогда\n" + DUEL + ":dice 6 5\nАня: /attack")
    assert party["Мира"].health == 17


def test_auto_plays_ten_npcs_in_one_message(party):
    party.play(":dice 6 1\nМастер: /battle 10 крыс\n:dice" + " 1" * 20)
    (message,) = party.terminal.feed("Мастер: /auto")
    assert message.count("промах") == 10
    assert "Ход: Торин (Аня), Мира (Боря)" in message


def test_joining_and_fleeing(party):
    party.play(":dice 6 1\nМастер: /battle Торин против орка\nБоря: /join\nМастер: /join орк")
    party.play("Мастер: /join стражник к Торину\nАня: /flee")
    assert party.sides() == [["Мира", "Стражник"], ["Орк", "Орк 2"]]


def test_a_death_in_the_sheet_moves_the_battle_on(party):
    party.play(":dice 1 6\nМастер: /battle орк\nАня: /end")
    assert "Ход: Орк" in party.edit_in_sheet("Мира", health=0)


def sent(chat, who, text):
    Dispatcher(chat.door).handle(Incoming(CHAT, person(who), text))
    (message,) = outbox.drain(chat.door.db)
    return message


def test_the_picture_comes_at_the_start_with_each_round_and_on_request(party):
    party.dice.load([20, 1])
    lines = [
        ("Мастер", "/field Торин против Мира"),
        ("Аня", "/end"),
        ("Боря", "/end"),
        ("Боря", "/field"),
    ]
    messages = [sent(party, *line) for line in lines]
    assert [m.attachment and m.attachment.round for m in messages] == [1, None, 2, 2]
    called = [[span.text for span in m.spans if span.user] for m in messages]
    assert called == [["Аня"], ["Боря"], ["Аня"], []]


def test_field_buttons_are_just_the_legal_targets_and_steps(party):
    party.play("Мастер: /set Торин скорость 5")
    message = sent(party, "Мастер", "/field Торин на 1, Мира на 2 против орк на 1, волк на 4")
    labels = [key.label for row in message.keyboard for key in row]
    assert [label for label in labels if label[0] in "⚔👣"] == ["⚔️ Орк", "👣 На слот 4"]


@pytest.mark.parametrize("start", ["/battle", "/field"])
def test_hidden_numbers_show_nowhere(party, start):
    party.play("Мастер: /npc Босс здоровье 777 атака 13 меткость 23 блок 27 воля 17 скорость 1")
    party.play("Мастер: /settings скрывать да\nМастер: /set Торин меткость 60")
    lines = [
        ":dice 1 6 1 6",
        f"Мастер: {start} Босс против Торина",
        ":dice 6 5 1",
        "Аня: /attack",
        "Аня: /odds атака Босса",
        "Аня: /odds сила Босс воля",
        "Аня: /me Босс",
        "Мастер: /hp Босс -2",
        "Мастер: /next",
        ":dice 1 1",
        "Мастер: /morale",
        "Мастер: /undo",
        "Аня: /turn",
    ]
    shown = "\n".join(party.play(line) for line in lines)
    shown += str(scene.roster_rows(view(Audience.GROUP, party.record, party.door.ruleset).record))
    assert "777" in party.play("Мастер: /me Босс").partition("(лично мастеру)")[2]
    assert "мастер" in party.refused("Аня: /sim")
    assert party["Босс"].health < 775
    assert "лёгкие раны" in shown
    assert not re.search(r"77\d|\b(13|17|23|27)\b|%|брони", shown)
