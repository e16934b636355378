"""Danger rolls, opposed rolls and powers in words."""

from typing import assert_never

from rules.model.character import Character
from rules.model.events import Attempt, DangerRolled, OpposedRolled, PowerUsed, RollEvent
from rules.notation.dice import Roll
from tgbot.campaign.record import Record
from tgbot.views import words


def shown(who: Character, roll: Roll, record: Record) -> str:
    """With hidden numbers, only the faces: a total would give the bonus away."""
    return words.faces(roll) if record.hides(who) else words.arithmetic(roll)


def attempt(tried: Attempt, record: Record) -> str:
    edge = " с преимуществом" if len(tried.roll.faces) > len(tried.roll.kept) else ""
    line = f"🎲 {tried.who.name}, {words.ABILITIES[tried.ability]}{edge}: "
    line += shown(tried.who, tried.roll, record)
    return line + ("\nТяжёлая броня отменяет преимущество." if tried.cancelled else "")


def describe(event: RollEvent, record: Record) -> str:
    match event:
        case DangerRolled(tried, needed, success):
            verdict = "✅ Успех" if success else f"❌ Провал: нужно {needed} или больше"
            return f"{attempt(tried, record)}\n{verdict}"
        case OpposedRolled(actor, defender, actor_wins):
            tie = actor.roll.total == defender.roll.total
            winner = (actor if actor_wins else defender).who.name
            verdict = f"🏆 Побеждает {winner}{': ничья в пользу защиты' if tie else ''}"
            return f"{attempt(actor, record)}\n{attempt(defender, record)}\n{verdict}"
        case PowerUsed(who, power, target, roll):
            at = f" → {target.name}" if target and target.id != who.id else ""
            if not roll:
                return f"✨ {who.name}: «{power.name}»{at}. Что выходит, расскажет мастер."
            effect = "лечение" if power.heals else "урон"
            return f"✨ {who.name}: «{power.name}»{at}, {effect} {words.arithmetic(roll)}"
        case _:
            assert_never(event)
