"""Events in words."""

from rules.model import actions as do
from rules.model import events as ev
from rules.model.character import Ability, Character, Role
from rules.model.definitions import BLEEDING
from rules.model.items import without
from rules.russian.text import clip
from tgbot.campaign.seen import Seen, Veiled
from tgbot.messages.controls import Control
from tgbot.messages.text import Line, hint, listed
from tgbot.views import words
from tgbot.views.buttons import paths
from tgbot.views.cards import health, health_told
from tgbot.views.words import field_name, things

_MISSED = {"dinner": "без ужина", "ration": "нет пайка", "battle": "в бою"}


def describe(event: ev.CharacterEvent, seen: Seen) -> Line | None:
    match event:
        case ev.Created(who) if who.named:
            return f"📖 Новый именной НПС: {who.name}."
        case ev.Created(who) if who.role is Role.TEMPLATE:
            return f"📖 В бестиарии новая запись: {who.name}."
        case ev.Created(who):
            bonuses = (f"{words.ABILITIES[a]} {words.signed(who.bonus(a))}" for a in Ability)
            return f"✨ {who.name} в игре! ❤️ {health(who)}, {', '.join(bonuses)}."
        case ev.Edited():
            return edits([event])
        case ev.Wounded(who, damage, cause):
            bleeds = cause and cause.name == BLEEDING
            title = (
                f"🩸 {BLEEDING}. {who.name}" if bleeds else f"💔 {who.name}{words.source(cause)}"
            )
            if isinstance(who, Veiled):
                return f"{title}: {health(who)}" if who.alive else None
            return f"{title}: −{damage}, здоровье {health(who)}"
        case ev.Healed(who, gained, cause):
            gain = "" if isinstance(who, Veiled) else f"+{gained}, здоровье "
            return f"💚 {who.name}{words.source(cause)}: {gain}{health(who)}"
        case ev.Died(who):
            return f"💀 {who.name} погибает."
        case ev.Revived(who):
            return f"🌅 {who.name} возвращается к жизни."
        case ev.Awarded(heroes, xp):
            return f"⭐ Опыт +{xp}: " + ", ".join(f"{h.name} (всего {h.xp})" for h in heroes)
        case ev.LevelGained(who, gain):
            return f"🎉 {who.name}: уровень {who.level}! Здоровье +{gain}: {health(who)}"
        case ev.LevelAhead(who, earned):
            return f"⚠️ {who.name}: уровень {who.level}, а опыта хватает на {earned}-й."
        case ev.LevelsTaken(who, loss, spent):
            line = f"⭐ {who.name}: уровень {who.level}. Здоровье −{loss}: {health(who)}."
            if spent:
                line += f"\n⚠️ Уже выбранные улучшения ({spent}) мастер убирает сам: /set."
            return line
        case ev.Retired(who):
            return f"🏡 {who.name} уходит на покой и становится НПС."
        case ev.TookUp(_, benched, new=True):
            return listed(map(_benched, benched), "\n")
        case ev.TookUp(who):
            return f"🎭 {seen.player_name(who)}: теперь ваш герой — {who.name}."
        case ev.Removed(who, left, reset):
            fate = "правки сброшены" if reset else "больше не в игре"
            return f"🗑 {who.name}: {fate}{', вещи на земле' if left else ''}. Передумали? /undo"
        case ev.Dined(who):
            fate = "ужинает" if who.dinner else "остаётся без ужина: ближайшая ночь не вылечит"
            return f"🍲 {who.name} {fate}."
        case ev.Slept():
            return sleep(event)


def _benched(hero: Character) -> Line:
    return [f"{hero.name} уходит в запас.", hint(f" Вернуть: /use {hero.name}")]


def levels_back(hero: Character) -> Control:
    seen = paths(hero, "xp", "level")
    return Control(f"↩️ Снять уровни: {hero.name}", do.TakeLevelsBack(hero.id), seen=seen)


def sleep(slept: ev.Slept) -> str | None:
    who = slept.who
    if slept.missed:
        return f"{who.name}: {_MISSED[slept.missed]}, {health_told(who)}"
    news = ["съеден паёк"] if slept.ate else []
    news += [f"+{slept.gained}, {health_told(who)}"] if slept.gained else []
    return f"{who.name}: {', '.join(news)}" if news else None


def edits(edited: list[ev.Edited]) -> str:
    return f"✏️ {edited[0].who.name}: " + "; ".join(map(_edit, edited))


def _edit(edit: ev.Edited) -> str:
    name, old, new = field_name(edit.field).lower(), edit.old, edit.new
    if edit.field == "name":
        return f"новое имя, прежнее — {old}"
    if isinstance(edit.who, Veiled):
        in_play = edit.field == "health" and edit.who.role is not Role.TEMPLATE
        return health(edit.who) if in_play else f"правка в поле «{name}»"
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
