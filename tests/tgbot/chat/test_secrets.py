"""Each kind of secret carries a mark. No command or button brings one to another player."""

import re
from contextlib import suppress
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.playing import PARTY, Chat, default_rules
from tests.tgbot.chat.test_every_word import Rewind
from tgbot.chat import registry
from tgbot.messages.envelopes import Simulation, Workbook
from tgbot.store import outbox
from tgbot.transports.deferred import render
from tgbot.transports.terminal import CHAT, person

SECRETS = """
    Аня: /kit воин
    Мастер: /settings скрывать да
    Мастер (лично): /npc Барон здоровье 7411 монеты 7772 заметки меткаЗаметки
    Мастер (лично): /npc Прохор здоровье 7433 заметки меткаСоюзника
    Мастер: /ally Прохор
    Мастер (лично): /effect Торин МеткаПорчи (воля -1, 1 урон за раунд, тайно)
    Мастер (лично): /trap Торин воля МеткаЛовушки (1д3, тайно)
    Мастер (лично): /whisper Мира меткаШёпота
    Боря (лично): /secret д20 меткаБроска
"""
FIGHT = """
    :dice 1 6
    Мастер: /{} Барон
    Мастер (лично): /effect Барон МеткаЩита (броня +1, тайно)
    Мастер: /settings авто да
    Боря: /away
"""
MARKS = re.compile(r"(?i)метка\w+|\b7[347]\d\d\b")
ALWAYS_SECRET = re.compile(r"(?i)метка(?!заметки|союзника)\w+")
ARGUMENTS = ("", "Барон", "Торин", "Прохор", "атака Барона")
TAPS = 3  # of an answer's buttons


def attached(message):
    if isinstance(message.attachment, Simulation):
        return ""  # it is the input of a run, of which only figures are sent
    if isinstance(message.attachment, Workbook):  # «Бестиарий» is known to show NPCs' numbers
        book = load_workbook(BytesIO(render(message, default_rules()).file))
        return str([list(tab.values) for tab in book if tab.title != "Бестиарий"])
    return repr(message.attachment)


def heard(chat, line, chats):
    toasts = chat.terminal.play(line)
    assert not chat.terminal.faults, line
    messages = [m for m in outbox.drain(chat.door.db) if m.chat_id in chats]
    labels = [key.label for m in messages for row in m.keyboard for key in row]
    return " ".join([*toasts, *labels, *(f"{m.text} {attached(m)}" for m in messages)]), labels


def prepared(fight):
    chat, hers = Chat(), (CHAT, person("Аня").id)
    chat.play(PARTY)
    for line in filter(str.strip, (SECRETS + (FIGHT.format(fight) if fight else "")).splitlines()):
        assert not MARKS.search(shown := heard(chat, line.strip(), hers)[0]), (line, shown)
    return chat, hers


@pytest.mark.parametrize("seat", ["Аня", "Аня (лично)", "Мастер"])
@pytest.mark.parametrize(("fight", "hidden"), [("", True), ("field", True), ("battle", False)])
def test_no_mark_reaches_a_player(fight, hidden, seat):
    (chat, hers), marks = prepared(fight), MARKS if hidden else ALWAYS_SECRET
    chat.play("" if hidden else "Мастер: /settings скрывать нет")
    for line in (f"/{c.name} {words}" for c in registry.commands() for words in ARGUMENTS):
        with suppress(Rewind), chat.door.db.transaction():  # each from the same state
            shown, labels = heard(chat.afresh(), f"{seat}: {line}", hers)
            for label in labels[:TAPS]:
                shown += heard(chat, f"{seat}: [{label}]", hers)[0]
            assert not marks.search(shown), (line, shown)
            raise Rewind


@pytest.mark.parametrize("fight", ["battle", "field"])
def test_nor_when_rounds_are_played_told_and_undone(fight):
    chat, hers = prepared(fight)
    lines = ["Аня: /check воля", "Аня: /away", "Мастер: /auto", ":wait 24h", "Аня: /recap"]
    lines += ["Аня: /log 30", "Аня (лично): /log файл", *["Мастер: /undo"] * 8]
    for line in lines:
        assert not MARKS.search(shown := heard(chat, line, hers)[0]), (line, shown)


def test_the_marks_are_there_to_be_found():
    chat, _ = prepared("battle")
    asked = ("/me Барон", "/me Прохор", "/me Торин", "/owed")
    shown = " ".join(chat.play(f"Мастер (лично): {line}") for line in asked)
    kinds = {"7411", "меткаЗаметки", "меткаСоюзника", "МеткаПорчи", "МеткаЩита", "МеткаЛовушки"}
    assert kinds - set(MARKS.findall(shown)) == set()
