"""Battlefield stats. The rule text gives no scale, so a blank one is derived by our ruling."""

from rules.model import gear
from rules.model.character import Ability, Character
from rules.model.gear import Weapon
from rules.model.ruleset import Ruleset
from rules.model.tags import Defence, Power
from rules.notation.dice import Amount

_ABILITIES = {
    Defence.ENDURANCE: Ability.STRENGTH,
    Defence.REACTION: Ability.DEXTERITY,
    Defence.WILL: Ability.WILL,
}


def _derived(bonus: int, ruleset: Ruleset) -> int:
    return ruleset.battlefield.stat_base + ruleset.battlefield.stat_step * bonus


def speed(character: Character, ruleset: Ruleset) -> int:
    return character.speed or ruleset.battlefield.speed


def accuracy(character: Character, ruleset: Ruleset) -> int:
    return _derived(character.attack, ruleset) if character.accuracy is None else character.accuracy


def defence(character: Character, kind: Defence, ruleset: Ruleset) -> int:
    own: int | None = getattr(character, kind)
    if own is not None:
        return own
    if kind is Defence.BLOCK:
        return _derived(gear.armor(character, ruleset) - ruleset.armor.base, ruleset)
    return _derived(character.bonus(_ABILITIES[kind]), ruleset)


def damage(character: Character, means: Weapon | Power, ruleset: Ruleset) -> Amount | None:
    """Ruling: a physical technique with no dice of its own deals the weapon's damage."""
    if isinstance(means, Power):
        if means.damage or means.heals or means.is_spell or means.magical:
            return means.damage
        means = gear.weapon(character, ruleset)
    table = ruleset.battlefield.damage
    if means.item is None:
        return table.unarmed
    usual = table.heavy if means.heavy else table.ranged if means.ranged else table.light
    return means.traits.damage or usual
