"""Events in words. The type checker catches an event that has none."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import assert_never

from rules.model import events as ev
from rules.model import gear
from rules.model.character import Ability, Character, Place, Role
from rules.model.items import without
from rules.model.ruleset import Ruleset
from rules.model.tags import Kind
from rules.russian.text import bare_name, clip
from tgbot.campaign.record import Record
from tgbot.views import battles, rolls, words
from tgbot.views.characters import condition, health
from tgbot.views.words import field_name, things

_MISSED = {"dinner": "без ужина", "ration": "нет пайка", "battle": "в бою"}


def narrate(events: Sequence[ev.Event], record: Record, ruleset: Ruleset) -> list[str]:
    lines = []
    for edited, run in groupby(events, lambda e: isinstance(e, ev.Edited) and e.who.id):
        if edited:
            lines.append(_edits([e for e in run if isinstance(e, ev.Edited)], record))
        else:
            lines += filter(None, (_describe(event, record, ruleset) for event in run))
    return lines


def _describe(event: ev.Event, record: Record, ruleset: Ruleset) -> str | None:
    if isinstance(event, ev.CharacterEvent):
        return _character(event, record)
    if isinstance(event, ev.ItemEvent):
        return _item(event, record, ruleset)
    if isinstance(event, ev.RollEvent):
        return rolls.describe(event, record)
    return battles.describe(event, record)


def _character(event: ev.CharacterEvent, record: Record) -> str | None:
    match event:
        case ev.Created(who) if who.role is Role.TEMPLATE:
            return f"📖 В бестиарии новая запись: {who.name}."
        case ev.Created(who):
            bonuses = (f"{words.ABILITIES[a]} {words.signed(who.bonus(a))}" for a in Ability)
            return f"✨ {who.name} в игре! ❤️ {health(who, record)}, {', '.join(bonuses)}."
        case ev.Edited():
            return _edits([event], record)
        case ev.Wounded(who, damage, bleeding):
            cause = "🩸 Кровотечение. " if bleeding else "💔 "
            if record.hides(who):
                return f"{cause}{who.name}: {condition(who)}" if who.alive else None
            return f"{cause}{who.name}: −{damage}, здоровье {health(who, record)}"
        case ev.Healed(who, gained):
            if record.hides(who):
                return f"💚 {who.name}: {condition(who)}"
            return f"💚 {who.name}: +{gained}, здоровье {health(who, record)}"
        case ev.Died(who):
            return f"💀 {who.name} погибает."
        case ev.Revived(who):
            return f"🌅 {who.name} возвращается к жизни."
        case ev.Awarded(heroes, xp):
            return f"⭐ Опыт +{xp}: " + ", ".join(f"{h.name} (всего {h.xp})" for h in heroes)
        case ev.LevelGained(who, gain):
            return f"🎉 {who.name}: уровень {who.level}! Здоровье +{gain}: {health(who, record)}"
        case ev.Retired(who):
            return f"🏡 {who.name} уходит на покой и становится НПС."
        case ev.Slept(who, gained, missed):
            if missed:
                return f"{who.name}: {_MISSED[missed]}, здоровье {health(who, record)}"
            return f"{who.name}: +{gained}, здоровье {health(who, record)}" if gained else None
        case _:
            assert_never(event)


def _edits(edits: list[ev.Edited], record: Record) -> str:
    who = edits[0].who
    return f"✏️ {who.name}: " + "; ".join(_edit(edit, record.hides(who)) for edit in edits)


def _edit(edit: ev.Edited, hidden: bool) -> str:
    name, old, new = field_name(edit.field).lower(), edit.old, edit.new
    if edit.field == "name":
        return f"новое имя, прежнее — {old}"
    if hidden:
        in_play = edit.field == "health" and edit.who.role is not Role.TEMPLATE
        return condition(edit.who) if in_play else f"правка в поле «{name}»"
    if isinstance(old, tuple) and isinstance(new, tuple):
        moves = {"добавлено": without(new, old), "убрано": without(old, new)}
        listed = [f"{verb}: {clip(things(items), 200)}" for verb, items in moves.items() if items]
        return f"{name} — {'; '.join(listed) or 'в новом порядке'}"
    if isinstance(new, bool):
        return f"{name} — {'да' if new else 'нет'}"
    if isinstance(new, str):
        return f"{name} — {clip(new, 200) or 'пусто'}"
    before, after = (words.number(v) if isinstance(v, int) else "авто" for v in (old, new))
    maximum = f" из {edit.who.max_health}" if edit.field == "health" else ""
    return f"{name} {before} → {after}{maximum if edit.who.role is not Role.TEMPLATE else ''}"


def _item(event: ev.ItemEvent, record: Record, ruleset: Ruleset) -> str:
    match event:
        case ev.Stowed(who, items, place, source):
            origin = " с земли" if source == "ground" else ""
            line = f"🎒 {who.name}: {things(items)}{origin} → {words.INTO[place]}"
            return line + _armor_note(who, items, record, ruleset, {place, source})
        case ev.Dropped(who, items, None):
            return f"🎒 {who.name}: {things(items)} → на землю"
        case ev.Dropped(who, items, place):
            where = field_name(str(place)).lower()
            return f"🎒 {who.name}, {where}: нет места, на землю падает {things(items)}. См. /loot."
        case ev.Given(who, to, items, coins):
            return f"🤝 {who.name} → {to.name}: {things(items) or words.coins(coins)}"
        case ev.Looted(who, bodies, items, coins):
            haul = ", ".join(filter(None, [things(items), words.coins(coins) if coins else ""]))
            return f"💰 {who.name} собирает добычу ({words.names(bodies)}){haul and ': '}{haul}"
        case ev.Consumed(who, item, roll):
            effect = f", лечит {words.arithmetic(roll)}" if roll else ""
            if not roll and gear.traits(item, ruleset).kind is Kind.POTION:
                effect = ". Что выходит, расскажет мастер."
            return f"🧪 {who.name} принимает: {bare_name(item)}{effect}"
        case _:
            assert_never(event)


def _armor_note(
    who: Character, items: Iterable[str], record: Record, ruleset: Ruleset, places: set[object]
) -> str:
    on_body = places & {Place.HANDS, Place.WORN}
    if not on_body or record.hides(who) or not any(gear.protects(i, ruleset) for i in items):
        return ""
    return f". Броня: {gear.armor(who, ruleset)}"
