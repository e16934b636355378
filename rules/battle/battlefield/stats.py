"""Battlefield stats in force. The rule text gives no scale, so blank ones follow our ruling."""

from rules.effects import powers
from rules.model import gear
from rules.model.character import Character
from rules.model.effects.damage import WEAPON, Blow
from rules.model.effects.damage import blow as blow_of
from rules.model.effects.stats import stat
from rules.model.gear import Weapon
from rules.model.ruleset import Ruleset
from rules.model.tags import Power, Stat


def speed(character: Character, ruleset: Ruleset) -> int:
    return stat(character, Stat.SPEED, ruleset).total


def blow(character: Character, means: Weapon | Power, ruleset: Ruleset) -> Blow | None:
    """Ruling: a physical technique with no dice and nothing lasting deals the weapon's damage."""
    terms = stat(character, Stat.DAMAGE, ruleset, means).terms
    if isinstance(means, Power):
        lasts = means.traits.lasts and not means.sharpened
        if means.damage or means.friendly or means.is_spell or means.magical or means.item or lasts:
            return powers.blow_of(character, means, ruleset)
        means = gear.weapon(character, ruleset)
    table = ruleset.battlefield.damage
    usual = table.heavy if means.heavy else table.ranged if means.ranged else table.light
    return blow_of(means.traits, WEAPON, terms, usual if means.item else table.unarmed)
