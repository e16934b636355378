"""Finding the command, permissions, faults and redelivery."""

import re
from dataclasses import replace

import pytest

from tests.playing import DUEL, Chat
from tgbot.chat import posts, registry
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.store import outbox
from tgbot.transports.terminal import CHAT, person
from tgbot.views.manual import SECTIONS


@pytest.mark.parametrize(
    "line", ["/roll 2d6", "/R 2Д6", "/бросок 2к6", "/БРОСОК  2д6", "/r2д6", "/2д6", "/r"]
)
def test_a_command_in_any_spelling(party, line):
    assert "= 7" in party.play(f":dice 3 4\nАня: {line}")


@pytest.mark.parametrize("line", ["привет", "/ban Аня", "/roll@other_bot 2d6", "/", "2д6"])
def test_talk_and_other_bots_commands_get_silence(party, line):
    assert party.play(f"Аня: {line}") == ""


def test_a_mistyped_command_gets_a_button_that_keeps_its_arguments(party):
    assert "/coins" in party.refused("Аня: /conis +3")
    party.play("Аня: [/coins]")
    assert party["Торин"].coins == 3


@pytest.mark.parametrize(
    "line",
    [
        "/xp 2",
        "/undo",
        "/rest",
        "/safe да",
        "/settings пауза да",
        "/npc Барон 12",
        "/battle орк",
        "/field орк",
        "/remove Мира",
        "/forget",
        "/gm Аня",
        "/set Торин сила 4",
        "/set Торин опыт 40",
        "/set Мира заметки трусиха",
        "/hp Мира -1",
        "/coins Мира +1",
        "/take факел за Миру",
        "/dinner Мира нет",
        "/loot очистить",
    ],
)
def test_what_a_player_may_not_do(party, line):
    assert "мастер" in party.refused(f"Аня: {line}")


@pytest.mark.parametrize("line", ["/stop", "/next", "/auto", "/morale", "/alert", "/join орк"])
def test_only_the_gm_runs_a_battle(party, line):
    party.play(DUEL)
    assert "мастер" in party.refused(f"Аня: {line}")


def test_an_overlong_command_is_refused_unread_but_notes_may_be_long(party):
    assert "400" in party.refused("Мастер: /hp " + "Торин, " * 60 + "-1")
    party.play("Аня: /set заметки " + "я" * 2000)
    assert len(party["Торин"].notes) == 2000


def test_the_gm_acts_for_a_player_and_it_is_marked(party):
    assert "действует мастер" in party.play("Мастер: /take факел за Торина")
    assert party["Торин"].backpack == ("факел",)


def test_za_before_anything_but_a_name_is_just_a_word(party):
    party.play("Аня: /take плата за проезд")
    assert party["Торин"].backpack == ("плата за проезд",)


def test_a_gm_with_no_hero_is_asked_for_whom(party):
    party.refused("Мастер: /coins +4")
    party.play("Мастер: [Мира]")
    assert party["Мира"].coins == 4


def test_only_an_administrator_starts_the_game_but_anyone_rolls():
    chat = Chat()
    assert "= 7" in chat.play(":dice 3 4\nМастер: /r 2д6")
    assert "администратор" in chat.play("Аня: /start")
    assert "/start" in chat.play("Аня: /new Торин 2 1 0")
    assert chat.door.campaign_in(CHAT) is None


def test_gms_are_added_and_the_last_one_stays(party):
    party.refused("Мастер: /gm нет")
    party.play("Мастер: /gm Аня\nМастер: /gm нет")
    assert party.record.gms == (person("Аня").id,)


@pytest.mark.parametrize(("gone", "gm"), [(True, "Аня"), (False, "Мастер")])
def test_an_administrator_takes_over_only_from_a_gm_who_has_left(party, gone, gm):
    Dispatcher(party.door).handle(
        Incoming(CHAT, person("Аня"), "/gm", is_admin=True, gms_gone=gone)
    )
    assert party.record.gms == (person(gm).id,)


def test_each_chat_has_its_own_characters(party):
    for text in ("/start", "/new Торин 0 1 2", "/coins +7"):
        Dispatcher(party.door).handle(Incoming(-2, person("Аня"), text, is_admin=True))
    (other,) = party.door.record(party.door.campaign_in(-2)).game.characters
    assert (other.coins, party["Торин"].coins) == (7, 0)


def test_a_redelivered_update_counts_once(party):
    for _ in range(2):
        Dispatcher(party.door).handle(Incoming(CHAT, person("Аня"), "/coins +1", update_id=5))
    assert (party["Торин"].coins, len(outbox.drain(party.door.db))) == (1, 1)


def test_a_fault_is_logged_and_answered_and_changes_nothing(party, monkeypatch, caplog):
    coins = registry.by_name()["coins"]

    def fail_halfway(call):
        coins.handler(call)
        raise RuntimeError("a bug")

    monkeypatch.setitem(registry.by_name(), "coins", replace(coins, handler=fail_halfway))
    monkeypatch.setattr(posts, "read", posts.read.__wrapped__)  # its cache holds commands
    (answer,) = party.terminal.feed("Аня: /coins +1")
    assert "Ничего не изменилось" in answer
    assert party["Торин"].coins == 0
    assert "a bug" in caplog.text
    assert [str(fault) for fault in party.terminal.faults] == ["a bug"]


def test_an_unknown_anonymous_administrator_confirms_by_a_button(party):
    Dispatcher(party.door).handle(Incoming(CHAT, person("Аноним"), "/xp 1", anonymous=True))
    assert party["Торин"].xp == 0
    party.refused("Аня: [Это я]")
    party.play("Мастер: [Это я]")
    assert party["Торин"].xp == 1


def test_every_command_has_a_menu_name_a_russian_name_and_help(party):
    names = [name for command in registry.commands() for name in command.names]
    assert len(names) == len(registry.by_name())
    overview = "".join(party.play(f"Аня: /help\nАня: [{s.title}]") for s in SECTIONS)
    described = [each.name for section in SECTIONS for each in section.commands]
    assert described == [command.name for command in registry.commands()]
    for command in registry.commands():
        assert re.fullmatch("[a-z]{1,32}", command.name)
        assert re.fullmatch("[а-яё]+", command.names[1])
        assert f"{command.about} (/{command.names[1]})" in overview
        assert command.example in party.play(f"Аня: /help /{command.names[1]}")
