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


def button(stage, label):
    return buttons.newest_labelled(stage.door.db, CHAT, label)


def press(stage, label, person=GM, data=None):
    """What the chat hears, or else what the presser alone is told."""
    incoming = Incoming(CHAT, person, press=data or button(stage, label))
    toast = Dispatcher(stage.door).handle(incoming).toast
    return stage.heard() or toast


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, drawn in tabs.items():
        tab = book.create_sheet(title)
        for row in rows_of(drawn):
            tab.append([None if value == "" else value for value in row])
    book.save(file := BytesIO())
    return file.getvalue()


def send(stage, data):
    asyncio.run(receive_workbook(stage.door, Incoming(CHAT, GM), data))
    return stage.heard()


def coins(stage):
    return {hero.name: hero.coins for hero in stage.game.roster}
