"""Bringing a group's own sheet to a chat that has no heroes yet."""

import asyncio
from io import BytesIO

import openpyxl

from tests.sheets_sync.importing.drawing import rows_of
from tests.tgbot.sheets.stage import CHAT, GM
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.upload import receive_workbook
from tgbot.store import buttons

THEIRS = """
Поход на Чёрную башню
Персонаж | Имя  | Класс | ХП  | Сила | Золото | Инвентарь
Торин    | Аня  | воин  | 4/6 | 2    | 35 зм  | меч, щит, кольчуга, мел
Мира     | Боря | вор   | 3/4 | 0    | 12     | лук
Итого    |      |       |     |      | 47
"""
PLAIN = """
Имя   | Здоровье | Макс. здоровье | Монеты
Торин | 4        | 6              | 35
Мира  | 3        | 4              | 12
"""


def button(stage, label, chat=CHAT):
    return buttons.newest_labelled(stage.door.db, chat, label)


def press(stage, label, person=GM, data=None, chat=CHAT):
    """What the chat hears, or else what the presser alone is told."""
    incoming = Incoming(
        chat, person, press=data or button(stage, label, chat), private=chat != CHAT, message_id=7
    )
    toast = Dispatcher(stage.door).handle(incoming).toast
    return stage.heard() or toast


def tap(stage, *labels, chat=CHAT):
    return [press(stage, label, chat=chat) for label in labels][-1]


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, drawn in tabs.items():
        tab = book.create_sheet(title)
        for row in rows_of(drawn):
            tab.append([None if value == "" else value for value in row])
    book.save(file := BytesIO())
    return file.getvalue()


def send(stage, data, name="партия.xlsx", chat=CHAT):
    asyncio.run(receive_workbook(stage.door, Incoming(chat, GM, private=chat != CHAT), data, name))
    return stage.heard()


def coins(stage):
    return {hero.name: hero.coins for hero in stage.game.roster}
