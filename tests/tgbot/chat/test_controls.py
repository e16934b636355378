"""A control runs typed actions, and what is typed for it is a value."""

import re
from importlib.resources import files

import pytest

from rules.model import actions as do
from tests.playing import DUEL
from tgbot.actions import WritePages
from tgbot.campaign.notebook import markdown
from tgbot.campaign.notebook.page import Page
from tgbot.chat.call import Mistake
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.controls import Control, Hole, Reads


def use(chat, who, control, **typed):
    return Dispatcher(chat.door).use(chat.incoming(who), control, typed)


def test_a_reply_to_a_prompt_is_never_grammar(party):
    party.play("Мастер: /effect Мира\nМастер: [Наложить]\nМастер: [Своё]\nМастер: Всем должен")
    assert (party["Мира"].conditions, party["Торин"].conditions) == (("Всем должен",), ())


def test_nobody_is_asked_for_text_only_to_be_denied(party):
    party.play("Мастер: /effect Мира наложить")
    assert "только мастер" in party.refused("Аня: [Своё]")
    assert not party.record.prompts


@pytest.mark.parametrize(("typed", "left"), [("5", 15), ("−5", 15), (" пять ", 15)])
def test_a_number_fills_a_hole(party, typed, left):
    wound = Control("", do.ChangeHealth(party["Торин"].id, 0), (Hole("amount", Reads.LOSS),))
    use(party, "Аня", wound, amount=typed)
    assert party["Торин"].health == left


@pytest.mark.parametrize("typed", ["", "5 всем", "2,5"])
def test_what_is_no_number_changes_nothing(party, typed):
    wound = Control("", do.ChangeHealth(party["Торин"].id, 0), (Hole("amount", Reads.LOSS),))
    with pytest.raises(Mistake):
        use(party, "Аня", wound, amount=typed)
    assert party["Торин"].health == 20


def test_a_gm_who_taps_a_shared_button_is_asked_for_whom(party):
    party.play(":dice 1 6\nМастер: /battle орк")
    assert "За кого?" in party.play("Мастер: [Конец хода]")
    assert "За игрока действует мастер" in party.play("Мастер: [🎭 Мира]")
    assert party.battle.find(party["Мира"].id).done


def test_an_answer_is_for_the_command_that_asked(party):
    post = party.incoming("Мастер", "/hp -2\n/coins +5")
    Dispatcher(party.door).handle(post)
    party.play("Мастер: [🎭 Мира]\nМастер: [🎭 Торин]")
    assert [(party[n].health, party[n].coins) for n in ("Мира", "Торин")] == [(18, 0), (20, 5)]


def test_a_fight_is_with_the_party_as_it_is_at_the_tap(party):
    party.play("Мастер: /bestiary орк\nВера: /new Эльга 0 1 2\nМастер: [Бой ×1]")
    assert party.sides() == [["Орк"], ["Торин", "Мира", "Эльга"]]


def test_more_of_an_order_is_offered_from_where_its_steps_lead(party):
    party.play("Мастер: /set Торин скорость 3\nМастер: /npc Пень здоровье 30 скорость 9")
    party.play("Мастер: /field Торин на 1 против Пень на 1")
    offered = party.play("Аня: /order шаг 2")
    assert "На слот 3" in offered
    assert "На слот 4" not in offered


def test_the_bestiary_has_pages(party):
    for letter in "абвгдежзиклмнопрстуф":
        party.play(f"Мастер: /npc Тварь {letter}{letter}")
    pages = party.play("Аня: /bestiary"), party.play("Аня: [Дальше]")
    assert "Страница 2 из 2" in pages[1]
    shown = {name for page in pages for name in re.findall(r"\[([^‹›\]]+)\]", page)}
    assert len(shown) == 20 + len(party.door.ruleset.bestiary)


def test_each_of_fifty_heroes_gets_a_button_and_a_cut_list_says_so(party):
    for number in range(48):
        party.play(f"Игрок{number}: /new Герой №{number} 2 1 0")
    assert party.play("Мастер: /check все воля").count("[🎲 Бросить") == 50
    assert "24 из 50" in party.play("Аня: /party")
    assert "24 из 50" in party.play("Мастер: /coins +1")


def test_a_new_hero_is_offered_only_after_the_battle_that_killed_one(party):
    assert "Создать героя" in party.play(DUEL + "Мастер: /hp Мира 0")
    assert "Создать героя" not in party.play("Мастер: /battle орк\nМастер: /stop")


def test_an_npc_is_not_taken_off_an_autopilot_that_it_is_not_on(party):
    party.play(":dice 1 6\nМастер: /battle огр")
    assert "и так выключен" in party.refused("Мастер: /auto огр нет")
    party.play("Мастер: /settings авто да")
    assert "/settings авто нет" in party.refused("Мастер: /auto огр нет")


@pytest.mark.parametrize(
    ("said", "trap"),
    [
        ("1д3 яма", "Яма (1д3)"),
        ("волчья яма 1д3", "Волчья яма (1д3)"),
        ("2 урона шипы яд", "Шипы (2 урона, Яд)"),
        ("1д6 огнём огненная руна", "Огненная руна (1д6 огнём)"),
    ],
)
def test_a_trap_needs_no_commas(party, said, trap):
    party.play(f"Мастер: /trap все ловкость {said}")
    assert party["Мира"].owed[0].trap == trap


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/battle 3 гоблина, дистанция далеко", "Дистанция — от 0"),
        ("/battle 2-3 гоблина", "одно целое число"),
        ("/battle 3 гоблина с луками", "не понимаю «с луками»"),
        ("/field гоблин сзади", "Место задают слотом"),
        ("/field 45 гоблинов", "9 слотов, а бойцов 45"),
        ("/field 2 гоблина на 1", "один боец"),
        ("/set Торин удача 5", "Поля «удача» нет"),
        ("/set Торин, Мира монеты 5", "одного персонажа"),
        ("/set Торин сила 2 ловкость 1", "одно поле"),
        ("/set сила Торин 2", "Имя пишут перед полем"),
        ("/зажечь", "Команды /зажечь нет. Все команды"),
    ],
)
def test_a_refusal_names_the_true_cause(party, line, cause):
    assert cause in party.refused(f"Мастер: {line}")


def test_ones_own_name_may_bring_the_bonuses(party):
    party.play("Вера: /new\nВера: [Своё имя]\nВера: Ольга 0 1 2")
    assert (party["Ольга"].will, party["Ольга"].owner) == (2, party.incoming("Вера").sender.id)


def test_the_adventure_asks_before_it_replaces_a_page(party):
    written = markdown.read(files("config").joinpath("adventure.md").read_text("utf-8"))
    title = written.pages[1].title
    party.play(f"Мастер (лично): /page # {title}")
    assert title not in party.refused("Аня: [Первое приключение]")
    assert "заменит" in party.refused("Мастер (лично): /adventure")
    assert "на один вечер" in party.play("Мастер (лично): [Заменить и начать]")


def test_a_page_from_a_form_has_its_lines_tried(party):
    hole = Hole("pages.0.text", optional=True, name="text")
    saving = Control("", WritePages((Page("Склеп", "", level=2),)), (hole,))
    typed = {"text": "/npc Упырь здоровье 9\n/stop всё\n# Вход\n> Темно"}
    with party.door.db.transaction():
        change = Dispatcher(party.door).use(party.incoming("Мастер", gm_screen=True), saving, typed)
    assert [(p.title, p.level) for p in change.notebook.pages()] == [("Склеп", 2)]
    assert party["Упырь"].secret
    assert "не сработает «/stop всё»" in change.reply.text
