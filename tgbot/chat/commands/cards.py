"""Looking at characters, and setting their fields outright."""

import re

from rules.adventure.edits import edit
from rules.model.character import Character, Role
from rules.model.events import Dropped
from rules.russian.text import clip
from sheets_sync.tabs.columns import Kind
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import amounts, fields, lookup
from tgbot.chat.reading.names import Quality
from tgbot.chat.registry import LONG, Section, command
from tgbot.messages.reply import Button
from tgbot.views import buttons, characters, words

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
    show_card(call, who)
    if not who.is_npc:
        buttons.offer_card(call.reply, who, call.ruleset)


def show_card(call: Call, who: Character) -> None:
    call.reply.say(*characters.card(who, call.record, call.ruleset))
    if call.record.hides(who) and call.is_gm:
        call.tell_gms("\n".join(characters.card(who, call.record.unhidden(), call.ruleset)))
        call.reply.say("Мастеру они отправлены в личку.")


@command("party", "партия", about="Все герои", example="/party", section=Section.HERO)
def on_party(call: Call) -> None:
    if not (roster := call.game.roster):
        raise Mistake("Героев пока нет. Создайте: /new Торин 2 1 0", [buttons.NEW_HERO])
    call.reply.say(*(characters.party_line(hero, call.record, call.ruleset) for hero in roster))
    cards = (Button(label=f"📜 {hero.name}", line=f"me #{hero.id}") for hero in call.game.party)
    call.reply.offer(list(cards)[: buttons.MOST_IN_A_LIST], per_row=3)


@command(
    "set",
    "задать",
    about="Записать значение в лист",
    example="/set Торин руки меч, щит\n/set Торин макс. здоровье 30\n/set заметки боится пауков",
    section=Section.HERO,
    longest=LONG,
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
    call.require_control(who)
    if reading.column.editable and reading.column.field not in _PLAYERS_OWN:
        call.require_gm(f"Менять поле «{reading.column.header}» командой")
    set_fields(call, who, {reading.column.field: fields.value(call, reading.column, reading.after)})
    if reading.column.kind is Kind.COUNTER and reading.after[0] in "+-–—−":
        call.reply.say("Это итог, а не прибавка: прибавляют /hp, /coins и /xp. Вернуть: /undo")


def set_fields(call: Call, who: Character, values: dict[str, object]) -> None:
    outcome = edit(call.game, who.id, values, call.ruleset)
    if spilt := next((event for event in outcome[1] if isinstance(event, Dropped)), None):
        place = words.field_name(str(spilt.overflow))
        raise Mistake(
            f"{who.name}, {place}: не помещается {clip(words.things(spilt.items), 200)}. "
            "Уберите лишнее из списка. Сколько где места: /rules вещи"
        )
    call.apply(outcome)
    if not outcome[1]:
        health = f", здоровье {characters.health(who, call.record)}" if "health" in values else ""
        call.reply.say(f"{who.name}: без изменений{health}.")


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
    named, amount, signed = amounts.read(call, call.text)
    for who in named or [call.actor]:
        if amount is None:
            call.reply.say(f"❤️ {who.name}: {characters.health(who, call.record)}")
        elif who.role is Role.TEMPLATE:
            raise Mistake(
                f"{who.name}: такого сейчас нет на сцене. Запись в бестиарии меняет /npc."
            )
        else:
            call.require_control(who)
            set_fields(call, who, {"health": who.health + amount if signed else amount})
