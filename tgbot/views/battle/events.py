"""What happens in a battle, in words, with the arithmetic shown."""

from rules.model import events as ev
from rules.model.battle import Fright, Out
from rules.model.character import Place
from rules.model.gear import Weapon
from rules.model.tags import Power
from rules.russian.text import bare_name
from tgbot.campaign.seen import Veiled
from tgbot.messages.text import Line, bold, folded, hint
from tgbot.views import rolls, words
from tgbot.views.words import RoundHeading, names, number, term

_FRIGHTS = {
    Fright.HALF_NUMBER: "выбыла половина бойцов",
    Fright.LEADER: "выбыл вожак",
    Fright.HALF_HEALTH: "потеряна половина здоровья",
    Fright.MAGIC: "против них магия",
}
_LONG_SUM = 40  # characters: more than a line of a phone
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


def _means(means: Weapon | Power) -> str:
    if isinstance(means, Power):
        return means.name
    return bare_name(means.item) if means.item else "без оружия"


def describe(event: ev.BattleEvent) -> Line:
    match event:
        case ev.CountRolled(name, dice, roll):
            return f"🎲 {name}, сколько их: {dice} = {max(roll.total, 1)}"
        case ev.BattleBegan(sides):
            return "⚔️ Бой! " + " 🆚 ".join(", ".join(who.name for who in side) for side in sides)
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
        case ev.TurnLost(who, None):
            return f"⏳ {who.name} теряет ход после прицельного удара."
        case ev.TurnLost(who, cause):
            return f"⏳ {who.name} пропускает ход{words.source(cause)}."
        case ev.SearchBegan(who, item, rounds):
            return (
                f"🔎 {who.name} ищет в рюкзаке «{bare_name(item)}»: "
                f"{words.rounds(rounds)}, считая этот."
            )
        case ev.Searched(who, item, 0, place):
            where = _FOUND.get(place, "под рукой")
            return f"🔎 {who.name} находит «{bare_name(item)}», теперь эта вещь {where}."
        case ev.Searched(who, _, left):
            return f"🔎 {who.name} роется в рюкзаке: ещё {words.rounds(left)}."
        case ev.SearchAbandoned(who):
            return f"🔎 {who.name} бросает поиски."
        case ev.Frightened(frights):
            causes = ", ".join(_FRIGHTS[fright] for fright in frights)
            return [f"😨 НПС могут дрогнуть: {causes}. Мастер, проверить мораль?", hint(" /morale")]
        case ev.MoraleRolled(roll):
            verdict = (
                "НПС дерутся дальше." if roll.success else "Бегство или сдача — решает мастер."
            )
            return [*rolls.danger(roll), f". {verdict}"]
        case ev.InitiativeRolled(count, sides, throws):
            *ties, last = throws
            first, second = side_names(sides)
            again = "".join(f"ничья {a}:{b}, " for a, b in ties)
            return RoundHeading(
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
        case ev.OrderSet(order):
            listed = (f"{who.name} {list(ties)}" if ties else who.name for who, ties in order)
            return f"Порядок ходов (при равной скорости — по д20): {', '.join(listed)}"
        case ev.RoundBegan(count):
            return RoundHeading(f"\n🔔 Раунд {count}")
        case ev.Stepped(who, slot):
            return f"👣 {who.name} шагает на слот {slot}."
        case ev.Struck():
            return _strike(event)
        case ev.Guarded(who, bonus):
            return f"🛡 {who.name} в глухой обороне: блок +{bonus} до конца следующего хода."
        case ev.BecameFront(who):
            return f"⬆️ {who.name} теперь на фронте."


def _attack(event: ev.Attacked) -> Line:
    roll, secret = event.roll, isinstance(event.who, Veiled) or isinstance(event.target, Veiled)
    edge = f", преимущество: {event.edge.name}" if event.edge else ""
    line = f"⚔️ {event.who.name} → {event.target.name} ({_means(event.weapon)}{edge}): "
    line += words.arithmetic(roll, event.attack_terms)
    if not secret:
        line += f" против брони {event.armor}{words.among(event.armor_terms)}"
    if event.cancelled:
        line = f"Тяжёлая броня отменяет преимущество засады.\n{line}"
    if not event.damage:
        return [f"{line} — ", bold("промах")]
    crit = "💥 Крит! " if event.crit else ""
    if secret:
        return [f"{line} — ", bold(crit.rstrip() or "попадание")]
    sums = f"{number(roll.total)} − {event.armor}"
    sums += term(event.adjustment, "тяжёлое" if event.adjustment > 0 else "без оружия")
    sums += "".join(term(each.value, each.name) for each in event.damage_terms)
    summed = roll.total - event.armor + event.adjustment + sum(t.value for t in event.damage_terms)
    if summed < 1:
        sums += ", но урон не меньше "
    else:
        sums = f"({sums}) × {event.damage // summed} = " if event.crit else f"{sums} = "
    if len(sums) > _LONG_SUM:
        dealt = bold(f"{crit}Урон: {event.damage}")
        return [f"{line}\n", dealt, "\n", folded(f"{sums}{event.damage}")]
    return [f"{line}\n", bold(f"{crit}Урон:"), f" {sums}", bold(str(event.damage))]


def _strike(event: ev.Struck) -> Line:
    numbers, (mine, theirs) = event.contest, event.faces
    offence, protection = f"[{mine}]", f"[{theirs}]"
    modifiers = term(numbers.aim, "прицел") + term(-numbers.penalty, "строй")
    if isinstance(event.who, Veiled):
        offence += modifiers
    else:
        offence += words.added(numbers.accuracy, numbers.accuracy_terms)
        offence += f"{modifiers} = {number(mine + numbers.offence)}"
    if not isinstance(event.target, Veiled):
        protection += words.added(numbers.resistance, numbers.resistance_terms)
        protection += f"{term(numbers.guard, 'оборона')} = {number(theirs + numbers.protection)}"
    outcome, own = "", event.means.traits
    if event.damage:
        outcome = f", урон {words.arithmetic(event.damage, event.damage_terms)}"
    elif event.hit and not (own.lasts or own.riders):
        outcome = ", эффект опишет мастер"
    icon = "✨" if isinstance(event.means, Power) else "🎯" if numbers.aim else "⚔️"
    return [
        f"{icon} {event.who.name} → {event.target.name} ({_means(event.means)}): ",
        bold("попадание" if event.hit else "промах"),
        f"{outcome}\n",
        folded(f"меткость {offence}, {words.DEFENCES[numbers.defence]} {protection}"),
    ]
