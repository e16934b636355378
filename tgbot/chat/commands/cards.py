"""Looking at characters, and setting their fields outright."""

import re

from rules import bestiary
from rules.character import Character, Role
from rules.edits import edit
from rules.events import Dropped
from tgbot.chat import fields, lookup, phrases
from tgbot.chat.call import Call, Mistake
from tgbot.chat.names import Quality
from tgbot.chat.registry import Section, command
from tgbot.chat.views import buttons, characters, words
from tgbot.reply import Button

_PLAYERS_OWN = {"name", "hands", "worn", "belt", "backpack", "coins", "health", "notes", "dinner"}


@command(
    "me",
    "лист",
    about="Лист персонажа",
    example="/me\n/me Мира",
    section=Section.HERO,
    acts=True,
)
def on_me(call: Call) -> None:
    who = lookup.character(call, call.text, templates=True) if call.text else call.actor
    call.reply.say(*characters.card(who, call.table, call.ruleset))
    if who.alive and not who.is_npc:
        buttons.offer_card(call.reply, who, call.ruleset)


@command("party", "партия", about="Все герои", example="/party", section=Section.HERO)
def on_party(call: Call) -> None:
    if not (roster := call.game.roster):
        raise Mistake("Героев пока нет. Создайте: /new Торин 2 1 0", [buttons.NEW_HERO])
    call.reply.say(*(characters.party_line(hero, call.table, call.ruleset) for hero in roster))
    cards = (Button(label=f"📜 {hero.name}", line=f"me #{hero.id}") for hero in call.game.party)
    call.reply.offer(list(cards)[: buttons.MOST_IN_A_LIST], per_row=3)


@command(
    "set",
    "задать",
    about="Записать значение в лист",
    example="/set Торин руки меч, щит\n/set Торин макс. здоровье 30\n/set заметки боится пауков",
    section=Section.HERO,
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
        lookup.take_stand_in(call)
        who, reading = call.actor, (fields.readings(call.text) or readings)[0]
    call.require_control(who)
    if reading.column.editable and reading.column.field not in _PLAYERS_OWN:
        call.require_gm(f"Менять поле «{reading.column.header}» командой")
    set_fields(call, who, {reading.column.field: fields.value(call, reading.column, reading.after)})


def set_fields(call: Call, who: Character, values: dict[str, object]) -> None:
    outcome = edit(call.game, who.id, values, call.ruleset)
    if spilt := next((event for event in outcome[1] if isinstance(event, Dropped)), None):
        place = words.field_name(str(spilt.overflow))
        raise Mistake(
            f"{who.name}, {place}: не помещается {words.clip(words.things(spilt.items), 200)}. "
            "Уберите лишнее из списка. Сколько где места: /rules вещи"
        )
    call.apply(outcome)
    if not outcome[1]:
        now = bestiary.lookup(call.game, who.id, call.ruleset)
        health = f", здоровье {characters.health(now, call.table)}" if "health" in values else ""
        call.reply.say(f"{who.name}: всё так и есть{health}.")


@command(
    "hp",
    "хп",
    "здоровье",
    about="Изменить здоровье",
    example="/hp -2\n/hp Торин +1\n/hp Торин 4 — ровно 4",
    section=Section.HERO,
    acts=True,
)
def on_hp(call: Call) -> None:
    name, amount, relative = phrases.trailing_number(call.text)
    if not relative and lookup.quality(call, call.text) >= Quality.PARTIAL:
        name, amount = call.text, None  # «Гоблин 2»
    elif amount is None and (swapped := re.fullmatch(r"(\W?\s*\d+)\s+(.+)", call.text)):
        name, (_, amount, relative) = swapped[2], phrases.trailing_number(swapped[1])
    if amount is None and re.search(r"\d", name) and lookup.quality(call, name) < Quality.TYPO:
        call.usage("Нужно целое число.")
    who = lookup.character(call, name, templates=True) if name else call.actor
    if amount is None:
        call.reply.say(f"❤️ {who.name}: {characters.health(who, call.table)}")
        return
    if who.role is Role.TEMPLATE:
        raise Mistake(f"{who.name}: такого сейчас нет на сцене. Запись в бестиарии меняет /npc.")
    call.require_control(who)
    set_fields(call, who, {"health": who.health + amount if relative else amount})
