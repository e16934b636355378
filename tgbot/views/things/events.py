"""What happens to things and coins, in words."""

from rules.model import events as ev
from rules.model import gear
from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.model.effects import stats
from rules.model.ruleset import Ruleset
from rules.model.tags import ItemKind, Stat
from rules.russian.text import bare_name, clip
from tgbot.campaign.seen import Veiled
from tgbot.views import words
from tgbot.views.words import field_name, things

_FROM = {Pile.GROUND: "с земли", Pile.PURSE: "из общака"}


def goods(items: Items, coins: int) -> str:
    """«меч, факел ×2, 5 монет»."""
    return ", ".join(filter(None, [clip(things(items), 1500), words.coins(coins) if coins else ""]))


def describe(event: ev.ItemEvent, ruleset: Ruleset) -> str:
    match event:
        case ev.Stowed():
            return _stowed(event, ruleset)
        case ev.Overflowed(who, items, place):
            where = field_name(place).lower()
            return f"🎒 {who.name}, {where}: нет места, {things(items)} → в рюкзак."
        case ev.Dropped(who, items, None, coins):
            return f"🎒 {who.name}: {goods(items, coins)} → на землю"
        case ev.Dropped(who, items, place):
            where = field_name(str(place)).lower()
            return f"🎒 {who.name}, {where}: нет места, на землю падает {things(items)}. См. /loot."
        case ev.Given(who, to, items, coins, place):
            line = f"🤝 {who.name} → {to.name}: {goods(items, coins) or 'монеты'}"
            return f"{line} → {words.INTO[place]}" if place else line
        case ev.Looted(who, bodies, items, coins):
            line = f"💰 {who.name} собирает добычу ({words.names(bodies)})"
            return f"{line}: {goods(items, coins)}" if items or coins else line
        case ev.Consumed():
            return _consumed(event, ruleset)
        case ev.Used():
            return _used(event)
        case ev.GroundCleared(items, coins):
            return f"🧹 С земли убрано: {clip(goods(items, coins), 500) or 'ничего'}."
        case ev.Pooled(who, items, coins, total):
            line = f"💼 {f'{who.name}: ' if who else ''}{goods(items, coins)} → в общак."
            return f"{line} Теперь там {words.coins(total)}." if coins else line
        case ev.PurseEdited():
            return _purse_edited(event)
        case ev.Sold(who, items, coins):
            line = f"🛒 {who.name} продаёт: {things(items)}. Выручка — {coins}"
            return f"{line}{_in_pocket(who)}."
        case ev.Bought(who, items, place, cost):
            paid = f"Цена — {cost}{_in_pocket(who)}"
            return f"🛒 {who.name} покупает: {things(items)} → {words.INTO[place]}. {paid}."
        case ev.Granted(who, items, place):
            return f"🎁 {who.name} получает: {things(items)} → {words.INTO[place]}"
        case ev.Shared(coins, shares, left):
            line = f"💰 Делёж, {words.coins(coins)}: " + ", ".join(_share(*each) for each in shares)
            if left is not None:
                line += f"\n💼 Это из общака, в нём остаётся {words.coins(left)}."
            return line
        case ev.Spent(who, items, left):
            rest = "" if who.is_npc else f" Осталось: {left}." if left else " Больше нет."
            return f"🔥 {who.name} тратит: {things(items)}.{rest}"


def _in_pocket(who: Character) -> str:
    return "" if who.is_npc else f", в кошельке {who.coins}"


def _share(who: Character, coins: int) -> str:
    return f"{who.name} +{coins}" + ("" if who.is_npc else f" (всего {who.coins})")


def _stowed(event: ev.Stowed, ruleset: Ruleset) -> str:
    who, items = event.who, event.items
    origin = f" {_FROM[event.source]}" if isinstance(event.source, Pile) else ""
    lines = []
    if items:
        lines.append(f"🎒 {who.name}: {things(items)}{origin} → {words.INTO[event.place]}")
        on_body = {event.place, event.source} & {Place.HANDS, Place.WORN}
        protects = on_body and any(gear.protects(item, ruleset) for item in items)
        if protects and not isinstance(who, Veiled):
            lines[0] += f". Броня: {words.stat(stats.stat(who, Stat.ARMOR, ruleset))}"
    if event.coins:
        lines.append(f"💰 {who.name}: {words.coins(event.coins)}{origin}{_in_pocket(who)}.")
    return "\n".join(lines)


def _consumed(event: ev.Consumed, ruleset: Ruleset) -> str:
    line = f"🧪 {event.who.name} принимает: {bare_name(event.item)}"
    if event.roll:
        return f"{line}, лечит {words.arithmetic(event.roll)}"
    own = gear.traits(event.item, ruleset)
    if own.kind is ItemKind.POTION and not (own.lasts or own.riders or own.harms):
        return f"{line}. Что выходит, расскажет мастер."
    return line


def _used(event: ev.Used) -> str:
    name = bare_name(event.item)
    if event.charges == 0:
        return f"🔥 Вещь истрачена: «{name}»."
    counts = (("зарядов", event.charges), ("применений", event.uses))
    left = ", ".join(f"{what} — {count}" for what, count in counts if count is not None)
    return f"🔋 «{name}»: осталось {left}."


def _purse_edited(event: ev.PurseEdited) -> str:
    moves = {"добавлено": event.came, "убрано": event.went}
    parts = [f"{verb}: {clip(things(items), 200)}" for verb, items in moves.items() if items]
    if event.coins != event.old_coins:
        parts.insert(0, f"монеты {event.old_coins} → {event.coins}")
    return f"✏️ Общак: {'; '.join(parts)}"
