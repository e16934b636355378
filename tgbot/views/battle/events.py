"""What happens in a battle, in words, with the arithmetic shown."""

from typing import assert_never

from rules.model import events as ev
from rules.model.battle import Fright, Out
from rules.model.character import Character, Place
from rules.model.gear import Weapon
from rules.model.tags import Power
from rules.russian.text import bare_name
from tgbot.campaign.seen import Veiled
from tgbot.messages.text import Line
from tgbot.views import rolls, words
from tgbot.views.words import names, number, plural, term

_FRIGHTS = {
    Fright.HALF_NUMBER: "выбыла половина бойцов",
    Fright.LEADER: "выбыл вожак",
    Fright.HALF_HEALTH: "потеряна половина здоровья",
    Fright.MAGIC: "против них магия",
}
_FOUND = {Place.HANDS: "в руках", Place.BELT: "на поясе"}


def side_names(sides: ev.Sides) -> tuple[str, str]:
    heroic = [any(not character.is_npc for character in side) for side in sides]

    def name(index: int) -> str:
        if len(sides[index]) == 1:
            return sides[index][0].name
        if heroic[0] != heroic[1]:
            return "Герои" if heroic[index] else "Противники"
        return f"{sides[index][0].name} и союзники"

    return name(0), name(1)


def describe(event: ev.BattleEvent | ev.SkirmishEvent | ev.FieldEvent) -> Line:
    if isinstance(event, ev.SkirmishEvent):
        return _skirmish(event)
    if isinstance(event, ev.FieldEvent):
        return _field(event)
    return _any_battle(event)


def _in_full(side: tuple[Character, ...]) -> str:
    return ", ".join(character.name for character in side)


def _rounds(count: int) -> str:
    return plural(count, "раунд", "раунда", "раундов")


def _means(means: Weapon | Power) -> str:
    if isinstance(means, Power):
        return means.name
    return bare_name(means.item) if means.item else "без оружия"


def _any_battle(event: ev.BattleEvent) -> Line:
    match event:
        case ev.BattleBegan((first, second)):
            return f"⚔️ Бой! {_in_full(first)} 🆚 {_in_full(second)}"
        case ev.BattleEnded(stopped=True):
            return "🏁 Мастер заканчивает бой."
        case ev.BattleEnded(winners):
            verb = "Побеждает" if len(winners) == 1 else "Побеждают:"
            return "🏁 Бой окончен. " + (
                f"{verb} {names(winners)}." if winners else "Победивших нет."
            )
        case ev.Joined(who):
            return f"➕ {who.name} вступает в бой."
        case ev.Left(who, Out.SURRENDERED):
            return f"🏳️ {names(who)} {'сдаётся' if len(who) == 1 else 'сдаются'}."
        case ev.Left(who):
            return f"🏃 {names(who)} {'бежит' if len(who) == 1 else 'бегут'} с поля боя."
        case ev.Passed(who):
            return f"⏭ {names(who)} {'заканчивает' if len(who) == 1 else 'заканчивают'} ход."
        case ev.SearchBegan(who, item, rounds):
            return (
                f"🔎 {who.name} ищет в рюкзаке «{bare_name(item)}»: {_rounds(rounds)}, считая этот."
            )
        case ev.Searched(who, item, 0, place):
            where = _FOUND.get(place, "под рукой")
            return f"🔎 {who.name} находит «{bare_name(item)}», теперь эта вещь {where}."
        case ev.Searched(who, _, left):
            return f"🔎 {who.name} роется в рюкзаке: ещё {_rounds(left)}."
        case ev.SearchAbandoned(who):
            return f"🔎 {who.name} бросает поиски."
        case ev.Frightened(frights):
            causes = ", ".join(_FRIGHTS[fright] for fright in frights)
            return f"😨 НПС могут дрогнуть: {causes}. Мастер, проверить мораль? /morale"
        case ev.MoraleRolled(roll):
            verdict = (
                "НПС дерутся дальше." if roll.success else "Бегство или сдача — решает мастер."
            )
            return [*rolls.danger(roll), f". {verdict}"]
        case _:
            assert_never(event)


def _skirmish(event: ev.SkirmishEvent) -> Line:
    match event:
        case ev.InitiativeRolled(count, sides, throws):
            *ties, last = throws
            first, second = side_names(sides)
            again = "".join(f"ничья {a}:{b}, " for a, b in ties)
            return (
                f"\n🎲 Раунд {count}. Инициатива: {again}{first} [{last[0]}], {second} [{last[1]}]"
            )
        case ev.AmbushSprung(ambushers):
            return f"🌿 Засада! Первый ход и преимущество на атаки: {names(ambushers)}."
        case ev.AmbushNoticed(roll):
            verdict = "Засада раскрыта!" if roll.success else "Засада удаётся."
            return [*rolls.danger(roll), f". {verdict}"]
        case ev.Moved(who, metres, away, other, gap):
            verb = "отходит на" if away else "проходит"
            return f"👣 {who.name} {verb} {metres} м, {other.name} в {gap} м."
        case ev.Attacked():
            return _attack(event)
        case ev.ShieldBroken(who, damage):
            stopped = "удар" if isinstance(who, Veiled) else f"урон {damage}"
            return f"🛡 {who.name} жертвует щитом: он разбит, {stopped} не проходит."
        case _:
            assert_never(event)


def _attack(event: ev.Attacked) -> str:
    roll, secret = event.roll, isinstance(event.who, Veiled) or isinstance(event.target, Veiled)
    line = f"⚔️ {event.who.name} → {event.target.name} ({_means(event.weapon)}): "
    line += words.arithmetic(roll)
    if not secret:
        line += f" против брони {event.armor}"
    if event.cancelled:
        line = f"Тяжёлая броня отменяет преимущество засады.\n{line}"
    if not event.damage:
        return f"{line} — промах"
    crit = "💥 Крит! " if event.crit else ""
    if secret:
        return f"{line} — {crit or 'попадание'}".rstrip()
    margin = roll.total - event.armor
    sums = f"{number(roll.total)} − {event.armor}"
    sums += term(event.adjustment, "тяжёлое" if event.adjustment > 0 else "без оружия")
    least = max(margin + event.adjustment, 1)
    if least != margin + event.adjustment:
        return f"{line}\n{crit}Урон: {sums}, но не меньше {event.damage}"
    if event.crit:
        sums = f"({sums}) × {event.damage // least}"
    return f"{line}\n{crit}Урон: {sums} = {event.damage}"


def _field(event: ev.FieldEvent) -> str:
    match event:
        case ev.OrderSet(order):
            listed = (f"{who.name} {list(ties)}" if ties else who.name for who, ties in order)
            return f"Порядок ходов (при равной скорости — по д20): {', '.join(listed)}"
        case ev.RoundBegan(count):
            return f"\n🔔 Раунд {count}"
        case ev.Stepped(who, slot):
            return f"👣 {who.name} шагает на слот {slot}."
        case ev.Struck():
            return _strike(event)
        case ev.Bleeds(who, stacks):
            return f"🩸 Выпало 20! {who.name} истекает кровью" + (
                f": ×{stacks}" if stacks > 1 else "."
            )
        case ev.Guarded(who, bonus):
            return f"🛡 {who.name} в глухой обороне: блок +{bonus} до конца следующего хода."
        case ev.TurnLost(who):
            return f"⏳ {who.name} теряет ход после прицельного удара."
        case ev.BecameFront(who):
            return f"⬆️ {who.name} теперь на фронте."
        case _:
            assert_never(event)


def _strike(event: ev.Struck) -> str:
    numbers, (mine, theirs) = event.contest, event.faces
    offence, protection = f"[{mine}]", f"[{theirs}]"
    modifiers = term(numbers.aim, "прицел") + term(-numbers.penalty, "строй")
    if isinstance(event.who, Veiled):
        offence += modifiers
    else:
        offence += f"{term(numbers.accuracy)}{modifiers} = {number(mine + numbers.offence)}"
    if not isinstance(event.target, Veiled):
        protection += f"{term(numbers.resistance)}{term(numbers.guard, 'оборона')}"
        protection += f" = {number(theirs + numbers.protection)}"
    verdict = "попадание" if event.hit else "промах"
    if event.damage:
        verdict += f", урон {words.arithmetic(event.damage)}"
    elif event.hit:
        verdict += ", эффект опишет мастер"
    icon = "✨" if isinstance(event.means, Power) else "🎯" if numbers.aim else "⚔️"
    return (
        f"{icon} {event.who.name} → {event.target.name} ({_means(event.means)}): {verdict}\n"
        f"меткость {offence}, {words.DEFENCES[numbers.defence]} {protection}"
    )
