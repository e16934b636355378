"""Looking at characters, and setting their fields outright."""

import re

from rules.model import actions as do
from sheets_sync.tabs.columns import CellKind
from tgbot import actions as ask
from tgbot.chat.call import Call
from tgbot.chat.reading import amounts, fields, lookup
from tgbot.chat.reading.names import Quality
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import LONG, Section, command


@command(
    "me",
    "лист",
    about="Лист персонажа",
    example="/me\n/me Мира",
    section=Section.HERO,
    acts=True,
)
def on_me(call: Call) -> None:
    who = lookup.one(call, templates=True)
    call.do(ask.ShowCharacter(who.id))


@command("party", "партия", about="Все герои", example="/party", section=Section.HERO)
def on_party(call: Call) -> None:
    call.require_no_words()
    call.do(ask.Show("party"))


@command(
    "set",
    "задать",
    about="Записать значение в лист",
    example="/set Торин руки меч, щит\n/set Торин макс. здоровье 30\n/set заметки боится пауков",
    section=Section.HERO,
    longest=LONG,
    takes=Takes.FIELDS,
)
def on_set(call: Call) -> None:
    readings = fields.readings(call.text)
    if not readings:
        call.usage("Не нахожу поля: они называются как столбцы таблицы.")
    # A hero may be called «Воля».
    exact = (r for r in readings if lookup.quality(call, r.before) is Quality.EXACT)
    reading = next(exact, readings[0])
    if reading.before and not re.match(r"за\s", reading.before, re.IGNORECASE):
        who = lookup.character(call, reading.before, templates=call.is_gm)
    else:
        lookup.take_stand_in(call, after=r"\d+")
        who, reading = call.actor, (fields.readings(call.text) or readings)[0]
    value = fields.value(call, reading.column, reading.after)
    fields.name_leftovers(call, who, {reading.column.field: value})
    call.do(do.SetFields(who.id, {reading.column.field: value}))
    if reading.column.kind is CellKind.COUNTER and reading.after[0] in "+-–—−":
        call.warn("Это итог, а не прибавка: прибавляют /hp, /coins и /xp. Вернуть: /undo")


@command(
    "hp",
    "хп",
    "здоровье",
    about="Изменить здоровье",
    example="/hp -2\n/hp Торин +1\n/hp Торин 1д6 урона\n/hp Торин 4 — ровно 4",
    section=Section.HERO,
    acts=True,
)
def on_hp(call: Call) -> None:
    if (amount := amounts.read(call, call.text, amounts.HEALTH)).given:
        amounts.apply(call, amount, do.ChangeHealth)
    else:
        call.do(*(ask.ShowCharacter(who.id, "health") for who in call.whom(amount.who)))
