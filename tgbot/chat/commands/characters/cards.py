"""Looking at characters, and setting their fields outright."""

import re

from rules.model import actions as do
from rules.russian.text import clip
from sheets_sync.tabs.belongings import sorted_out
from sheets_sync.tabs.cells import stated_maximum
from sheets_sync.tabs.columns import CellKind
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import amounts, fields, lookup
from tgbot.chat.reading.names import Quality
from tgbot.chat.registry import LONG, Takes, command
from tgbot.views import manual
from tgbot.views.mistakes import characters as says


@command(manual.ME, acts=True)
def on_me(call: Call) -> None:
    who = lookup.one(call, templates=True)
    call.do(ask.ShowCharacter(who.id))


@command(manual.PARTY)
def on_party(call: Call) -> None:
    call.require_no_words()
    call.do(ask.Show("party"))


@command(manual.SET, longest=LONG, takes=Takes.FIELDS)
def on_set(call: Call) -> None:
    readings = fields.readings(call.text)
    if not readings:
        word = re.match(r"\s*([^\W\d]+)", lookup.split_name(call, call.text)[1])
        lack = says.NO_SUCH_FIELD.format(clip(word[1], 30)) if word else says.NAME_THE_FIELD
        call.usage(says.FIELDS_ARE_COLUMNS.format(lack))
    # A hero may be called «Воля».
    exact = (r for r in readings if lookup.quality(call, r.before) is Quality.EXACT)
    reading = next(exact, readings[0])
    _refuse_misplaced_words(call, reading)
    if reading.before and not re.match(r"за\s", reading.before, re.IGNORECASE):
        who = lookup.character(call, reading.before, templates=call.is_gm)
    else:
        lookup.take_stand_in(call, after=r"\d+")
        who, reading = call.actor, (fields.readings(call.text) or readings)[0]
    if reading.column.kind is CellKind.COUNTER and re.match(r"[+\-–—−]\s*\d", reading.after):
        raise Mistake(says.SET_TAKES_NO_SIGN)
    value = fields.value(call, reading.column, reading.after, who.is_creature)
    values = sorted_out({reading.column.field: value}, who, call.ruleset)
    most = stated_maximum(reading.after) if reading.column.field == "health" else None
    if most not in (None, who.max_health):
        values = {"max_health": most, **values}
    fields.name_leftovers(call, who, values)
    call.do(do.SetFields(who.id, values))


def _refuse_misplaced_words(call: Call, reading: fields.HeaderSplit) -> None:
    before, numeric = reading.before, re.search(r"\d", reading.after)
    unsure = before and not re.match(r"(?i)за\s", before) and not lookup.quality(call, before)
    if unsure and lookup.leading(call, before)[0][1:]:
        raise Mistake(says.SET_ONE_CHARACTER)
    if unsure and not call.is_gm and lookup.quality(call, before, templates=True):
        call.require_gm()
    if reading.column.kind in (CellKind.TEXT, CellKind.ITEMS) or not numeric:
        return
    if any(re.search(r"\d", each.before) and each.after for each in fields.readings(reading.after)):
        raise Mistake(says.SET_ONE_FIELD)
    if not before and lookup.split_name(call, reading.after[: numeric.start()])[0]:
        call.usage(says.NAME_BEFORE_FIELD)


@command(manual.HP, acts=True)
def on_hp(call: Call) -> None:
    if (amount := amounts.read(call, call.text, amounts.HEALTH)).given:
        amounts.apply(call, amount, do.ChangeHealth)
    else:
        call.do(*(ask.ShowCharacter(who.id, "health") for who in call.whom(amount.who)))
