"""With «скрывать», an NPC's marked numbers and notes reach no player by any way."""

import re

import pytest

from tests.playing import PARTY, Chat
from tgbot.campaign.journal import Origin
from tgbot.chat import registry
from tgbot.sheets.contents import read_only_tabs
from tgbot.store import outbox
from tgbot.transports.terminal import CHAT

BARON = (
    "/npc Барон здоровье 7411 монеты 7772 атака -17 воля 19 меткость -83 блок -84 "
    "защита реакции -86 руки Жало (1д1+0, клеймо) заметки секретик"
)
# With what each becomes after a few wounds.
MARKS = re.compile(r"\b(7[34]\d\d|777\d|8[346])\b|[−+] ?1[79]\b|секретик|клеймо")
ARGUMENTS = ("", "Барон", "атака Барона", "Барон воля", "сила Барон воля", "за Барона", "20")


def prepared(fight):
    """The GM makes the NPC before hiding anything, and wounds it after."""
    chat = Chat()
    chat.play(PARTY + f"Мастер: {BARON}\n:dice 1 6\nМастер: {fight}")
    chat.play("Мастер: /settings скрывать да\nМастер: /set Барон здоровье 7399")
    return chat


def sent_to_the_group(chat, line):
    """Everything in the messages: words, buttons and attachments. Also the labels, to tap."""
    toasts = chat.terminal.play(line)
    assert not chat.terminal.faults, line
    messages = [m for m in outbox.drain(chat.door.db) if m.chat_id == CHAT]
    labels = [key.label for m in messages for row in m.keyboard for key in row]
    shown = [f"{m.text} {m.attachment!r}" for m in messages]
    return " ".join(toasts + shown + labels), labels


@pytest.mark.parametrize("fight", ["/battle Барон", "/field Барон"])
def test_no_command_or_button_of_a_player_shows_a_mark(fight):
    chat = prepared(fight)
    for command in registry.commands():
        for words in ARGUMENTS:
            shown, labels = sent_to_the_group(chat, f"Аня: /{command.name} {words}")
            for label in labels[:4]:
                shown += sent_to_the_group(chat, f"Аня: [{label}]")[0]
            assert not MARKS.search(shown), (command.name, words, shown)


@pytest.mark.parametrize("fight", ["/battle Барон", "/field Барон"])
def test_nor_does_what_the_gm_does_in_the_group_or_the_read_only_tabs(fight):
    chat = prepared(fight)
    lines = [
        *("/next", "/auto", "/attack Барона за Торина", "/next", "/auto", "/morale"),
        *("/me Барон", "/bestiary Барон", "/coins Барон", "/coins Барон +1", "/hp Барон -3"),
        *(
            "/vs Барон воля Торин воля",
            "/odds Барон воля",
            "/check Барон воля",
            "/log",
            "/log файл",
        ),
        *["/undo"] * 3,
    ]
    for line in lines:
        assert not MARKS.search(shown := sent_to_the_group(chat, f"Мастер: {line}")[0]), shown
    with chat.door.change(chat.door.campaign_in(CHAT), Origin.SHEET) as change:
        assert not MARKS.search(shown := str(read_only_tabs(change))), shown


def test_the_marks_are_there_to_be_found():
    chat = prepared("/battle Барон")
    assert "7399" in chat.play("Мастер: /log").partition("(лично мастеру)")[2]
    chat.play("Мастер: /settings скрывать нет")
    for line in ("/me Барон", "/coins Барон", "/log", "/inv Барон"):
        assert MARKS.search(sent_to_the_group(chat, f"Аня: {line}")[0]), line
