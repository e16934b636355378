"""Rolls of every kind in words."""

from rules import notation
from rules.model import events as ev
from rules.model.actions import Check
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import Line, Span, bold
from tgbot.views import words
from tgbot.views.notation import describe_roll


def describe(event: ev.RollEvent) -> Line:
    match event:
        case ev.DangerRolled():
            return danger(event)
        case ev.OpposedRolled(actor, defender, actor_wins, tie):
            winner = (actor if actor_wins else defender).who.name
            tied = ": ничья в пользу защиты" if tie else ""
            rolled = f"{_attempt(actor)}\n{_attempt(defender)}\n🏆 "
            return [rolled, bold(f"Побеждает {winner}"), tied]
        case ev.PowerUsed(who, power, target, roll, named):
            line = f"✨ {who.name}: «{power.name}»"
            line += f" → {target.name}" if target and target.id != who.id else ""
            if roll:
                effect = "лечение" if power.heals else "урон"
                return f"{line}, {effect} {words.arithmetic(roll, named)}"
            own = power.traits
            follows = target and (own.lasts or own.riders or own.harms)
            return line if follows else f"{line}. Что выходит, расскажет мастер."
        case ev.SaveRolled(against, rolled):
            verdict = "Спасбросок удаётся" if rolled.success else "Спасбросок не удаётся"
            mark = "✅" if rolled.success else "❌"
            return [f"{_attempt(rolled.attempt)}\n{mark} ", bold(verdict), words.source(against)]
        case ev.Rolled(who, cause, roll, heals, term):
            effect = "срок" if term else "лечение" if heals else "урон"
            return f"🎲 «{cause.name}» → {who.name}: {effect} {words.arithmetic(roll)}"


def danger(rolled: ev.DangerRolled) -> list[str | Span]:
    attempt = _attempt(rolled.attempt)
    if rolled.success:
        return [f"{attempt}\n✅ ", bold("Успех")]
    return [f"{attempt}\n❌ ", bold("Провал"), f": нужно {rolled.needed} или больше"]


def _attempt(tried: ev.Attempt) -> str:
    edge = " с преимуществом" if len(tried.roll.faces) > len(tried.roll.kept) else ""
    edge += words.source(tried.edge)
    extra = f", поправка {words.signed(tried.extra)}" if tried.extra else ""
    line = f"🎲 {tried.who.name}, {words.ABILITIES[tried.ability]}{edge}{extra}: "
    line += words.arithmetic(tried.roll, tried.terms)
    return line + ("\nТяжёлая броня отменяет преимущество." if tried.cancelled else "")


def word(reply: Reply, report: rp.RollReport) -> None:
    match report:
        case rp.Remarked(text):
            reply.say(f"💬 {text}")
        case rp.DiceRolled(by, result):
            label = result.request.label
            reply.say(f"🎲 {by}{f': {label}' if label else ''}", describe_roll(result))
        case rp.SecretOpened():
            reply.say("🤫 Тайный бросок")
        case rp.RolledInSecret(by):
            reply.say(
                f"🤫 {by} бросает тайно. Результат придёт мастеру в личку, если там нажат «Старт»."
            )
        case rp.Specialised(who, specialisation):
            reply.say(
                f"🎓 {who.name}: специализация{f' «{specialisation}»' if specialisation else ''}"
            )
        case rp.RollSaved(name, None):
            reply.say(f"Заготовка «{name}» удалена.")
        case rp.RollSaved(name, formula):
            reply.say(f"Запомнил «{name}»: {formula}. Бросить: /r {name}")
        case rp.RollsListed(_, saved) if not saved:
            reply.say("Заготовок пока нет. Пример: /save урон 2д6+1")
        case rp.RollsListed(user, saved):
            reply.say("🎲 Ваши заготовки:", *(f"{name}: {dice}" for name, dice in saved.items()))
            rolls = {name: ask.RollDice(notation.parse_loosely(name, saved)) for name in saved}
            reply.offer((Control(name, roll, user=user) for name, roll in rolls.items()), 3)


def terms(check: Check) -> str:
    """What a roll has beyond its ability, in words that a command reads back."""
    extra = f" {words.signed(check.bonus)}" if check.bonus else ""
    needed = "" if check.needed is None else f", сложность {check.needed}"
    return f"{extra}{' с преимуществом' if check.advantage else ''}{needed}"
