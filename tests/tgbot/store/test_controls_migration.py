"""Buttons and prompts of format 2 become controls."""

import json
import re
import runpy
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

import tgbot.store
from rules.model import actions as do
from rules.model.character import Place, Talent
from tests.playing import PARTY, Chat
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import When
from tgbot.messages.controls import Control, Say
from tgbot.store import buttons
from tgbot.transports.terminal import CHAT

STEP = Path(tgbot.store.__file__).with_name("schema") / "3" / "controls.py"
THING = [["§", "Лес"]]
CAST = [
    {"id": "a-1", "name": "Торин", "belt": ["Лес"]},
    {"id": "a-2", "name": "Орк"},
    {"id": "a-3", "name": "орк"},
]


def rewritten(buttons, state):
    with closing(sqlite3.connect(":memory:")) as db:
        keyboard = "SELECT 1 id, -1 chat_id, NULL campaign_id, ? buttons"
        db.execute(f"CREATE TABLE keyboards AS {keyboard}", (json.dumps(buttons),))
        campaign = "SELECT 1 id, -1 chat_id, ? state"
        db.execute(f"CREATE TABLE campaigns AS {campaign}", (json.dumps(state),))
        migration()(db)
        row = db.execute("SELECT buttons, state FROM keyboards, campaigns").fetchone()
        return map(json.loads, row)


@cache
def migration():
    return runpy.run_path(str(STEP))["migrate"]


def migrated(line, choices=(), game=None, **more):
    old = {"label": "Прежняя", "line": line, "choices": choices, **more}
    (new,), _ = rewritten(
        [old], {"game": game or {"characters": CAST, "battle": {"fighters": CAST[:2]}}}
    )
    return Control.of(json.dumps(new))


def offer(party, line, choices=(), **more):
    """Put a button of format 2 in the chat. «{Торин}» in its line is that character's «#<id>»."""
    game, db = party.record.game, party.door.db
    line = line.format_map({each.name: f"#{each.id}" for each in reversed(game.characters)})
    control = migrated(line, choices, game.model_dump(mode="json"), **more)
    buttons.add(db, CHAT, party.door.campaign_in(CHAT), [[control]], party.clock())


SPELL, BLOW = do.Cast("a-1", "Лес"), do.Attack("a-1", "", "Лес")


@pytest.mark.parametrize(
    ("line", "choices", "does"),
    [
        ("kit § за #a-1", THING, do.Equip("a-1", "Лес")),
        ("owed #7 § за #a-1", THING, do.MakeOwedRoll("a-1", 7, "Лес")),
        ("owed #7 за #a-1", [], do.MakeOwedRoll("a-1", 7)),
        ("undo #12 #13", [], ask.Undo((12, 13))),
        ("game #3", [], ask.ChooseGame(3)),
        ("define раздел Заклинания и зелья", [], menus.Book("Заклинания и зелья")),
        ("import да 7", [], ask.AnswerImport(True, 7)),
        ("import нет 7", [], ask.AnswerImport(False, 7)),
        ("cast § за #a-1", THING, ask.ShowMoves("a-1", SPELL)),
        ("cast § за #a-1", [*THING, ["?target", ""]], SPELL),
        ("cast § за #a-1", [*THING, ["?target", "a-2"]], do.Cast("a-1", "Лес", "a-2")),
        ("cast § за #a-3", THING, do.Cast("a-3", "Лес")),
        ("attack § за #a-1", THING, ask.ShowMoves("a-1", BLOW)),
        ("attack #a-2 § за #a-1", THING, do.Attack("a-1", "a-2", "Лес")),
        ("attack #a-2 за #a-3", [], do.Attack("a-3", "a-2")),
        ("order attack § за #a-1", THING, ask.ShowMoves("a-1", BLOW, When.ORDER)),
        ("order ещё drink § за #a-1", THING, ask.GiveOrder("a-1", (do.Drink("a-1", "Лес"),), True)),
        ("fetch § за #a-1", THING, do.Fetch("a-1", "Лес")),
        ("drop § за #a-1", THING, do.Drop("a-1", "Лес", 1)),
        ("spend § за #a-1", THING, do.Spend("a-1", "Лес")),
        ("put § на себя за #a-1", THING, do.Put("a-1", "Лес", 1, Place.WORN)),
        ("put § за #a-1", THING, menus.Thing("a-1", "Лес", Place.BELT)),
        ("give § за #a-1", THING, menus.Recipients("a-1", "Лес", Place.BELT)),
        ("give § #a-2 за #a-1", THING, do.Give("a-1", "a-2", "Лес", 1)),
        ("effect #a-1 снять §", THING, do.TakeOff("a-1", "Лес")),
        ("effect #a-1 §", THING, do.PutOn("a-1", "Лес")),
        ("field 2 #npc-orc", [], do.StartBattle(((do.Recruit("npc-orc"),) * 2, ()), True)),
    ],
)
def test_a_line_that_nobody_would_type_is_an_action(line, choices, does):
    control = migrated(line, choices, watches=["battle"], user=5)
    assert control == Control("Прежняя", (does,), seen=("battle",), user=5)


@pytest.mark.parametrize(
    ("line", "choices", "typed"),
    [
        ("check Сила за {Торин}", [], "Аня: /check сила"),
        ("attack {Волк}", [], "Аня: /attack волка"),
        ("order attack {Волк} кулаком за {Торин}", [], "Аня: /order атака волка кулаком"),
        ("move назад за {Торин}", [], "Аня: /move назад"),
        ("take §", [["§", "кожаный пояс"]], "Аня: /take кожаный пояс"),
        ("buy §", [["§", "Факел"]], "Аня: /buy факел"),
        ("xp 2 {Торин} {Мира}", [], "Мастер: /xp 2 Торину и Мире"),
        ("join 2 #npc-goblin к {Волк}", [], "Мастер: /join 2 гоблина к волку"),
        ("hp 1д6 за {Мира}", [["?way", "Отнять"]], "Мастер: /hp Мира -1д6"),
    ],
)
def test_a_button_does_what_it_did(line, choices, typed):
    tapped, told = Chat(), Chat()
    for chat in (tapped, told):
        chat.play(f"{PARTY}\nАня: /coins +5")
        chat.play("Боря: /set рюкзак кожаный пояс\nБоря: /drop кожаный пояс")
        if re.match("attack|order|move|join", line):
            chat.play(":dice 1 6\nМастер: /battle волк, 1 м")
    before = state(told)
    told.play(typed)
    offer(tapped, line, choices)
    tapped.play(f"{typed.partition(':')[0]}: [Прежняя]")
    assert state(tapped) == state(told) != before


def state(chat):
    game = chat.record.game
    return game.model_dump_json().replace(game.tag, ""), chat.dice.rolled


def test_a_name_is_told_from_its_namesake(party):
    party.play("Мастер: /battle 2 волка\nМастер: /stop")
    hero, game = party["Мира"], party.record.game
    with party.door.change(party.door.campaign_in(CHAT), Origin.SHEET, "") as change:
        change.update(game=game.put(party["Волк 1"].evolve(name="Мира")))
    offer(party, f"hp -2 за #{hero.id}")
    party.play("Мастер: [Прежняя]")
    assert party.record.game.character(hero.id).health == 18


@pytest.mark.parametrize("fate", ["/remove Мира", "/set Мира имя Ольга"])
def test_a_name_that_has_passed_to_another_is_out_of_date(party, fate):
    offer(party, "hp -2 за {Мира}")
    party.play(f"Мастер: {fate}\nВера: /new Мира 2 1 0")
    assert "устарела" in party.refused("Мастер: [Прежняя]")


@pytest.mark.parametrize(
    ("line", "choices"), [("me #gone-1", []), ("give § за {Торин}", THING), ("sell §", THING)]
)
def test_what_cannot_be_said_is_out_of_date(party, line, choices):
    offer(party, line, choices)
    assert "больше не работает" in party.refused("Мастер: [Прежняя]")


def test_two_namesakes_in_one_line_are_not_guessed():
    assert migrated("xp 2 #a-2 #a-3").does == Say("")


def test_a_persons_own_words_stay():
    assert migrated("note #todo §", group="me").does == Say("note #todo §")


def test_a_question_of_its_own_is_still_asked(party):
    offer(party, "effect {Торин}, {Мира}", [["?own", "yes"]])
    assert "какое состояние" in party.play("Мастер: [Прежняя]")
    party.play("Мастер: Всем должен")
    assert party["Торин"].conditions == party["Мира"].conditions == ("Всем должен",)


@pytest.mark.parametrize(
    ("line", "action", "field"),
    [
        ("levelup специализация … за #a-1", do.Choose("a-1", Talent.SPECIALISATION), "text"),
        ("learn … за #a-1", do.Learn("a-1", ""), "spells"),
        ("effect #a-1 …", do.PutOn("a-1", ""), "condition"),
        ("new …", menus.HeroBonuses(""), "name"),
    ],
)
def test_the_reply_to_a_prompt_fills_a_field(line, action, field):
    _, state = rewritten([], {"prompts": {"5": {"line": line}}})
    control = Control.of(state["prompts"]["5"]["control"])
    assert (control.actions, [hole.field for hole in control.holes]) == ((action,), [field])
