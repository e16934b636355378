"""Spells and techniques: knowing them, and casting under the 2d6 rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules import rolls
from rules.characters import bearing
from rules.characters.edits import edit
from rules.effects import impact
from rules.model import gear
from rules.model.campaign import Campaign
from rules.model.character import Character, Items, names_of
from rules.model.definitions import held_traits
from rules.model.draft import Draft, living
from rules.model.effects import damage, stats
from rules.model.effects.damage import Blow, Landing
from rules.model.effects.stats import Term
from rules.model.events import DangerRolled, PowerUsed, SaveRolled
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Power, Stat, read
from rules.notation.dice import Dice
from rules.rolls import Try
from rules.russian.text import bare_name, fold, split_list
from rules.things import inventory
from rules.things.uses import spend as spend_use


@lru_cache(maxsize=1024)
def _listed(text: str, is_spell: bool, ruleset: Ruleset) -> tuple[Power, ...]:
    return tuple(
        Power(bare_name(entry), is_spell, held_traits(entry, ruleset)) for entry in split_list(text)
    )


@lru_cache(maxsize=1024)
def _of_things(items: Items, ruleset: Ruleset) -> tuple[Power, ...]:
    return tuple(filter(None, (gear.power_of(item, ruleset) for item in dict.fromkeys(items))))


def spells(character: Character, ruleset: Ruleset) -> tuple[Power, ...]:
    return _listed(character.spells, True, ruleset)


def known(character: Character, ruleset: Ruleset) -> tuple[Power, ...]:
    """Spells, techniques, and what the character's things can do."""
    own = spells(character, ruleset) + _listed(character.techniques, False, ruleset)
    return own + _of_things(character.belongings, ruleset)


def named(character: Character, name: str, ruleset: Ruleset) -> Power:
    """Of several with one name, one that is not spent."""
    same = [power for power in known(character, ruleset) if power.name == name]
    same = same or [power for power in known(character, ruleset) if fold(power.name) == fold(name)]
    if not same:
        if any(fold(bare_name(item)) == fold(name) for item in character.belongings):
            raise Refusal(Why.NOT_A_POWER, what=name)
        raise Refusal(Why.NO_SUCH_POWER, who=character.name, what=name)
    return min(same, key=lambda power: is_spent(character, power)) if same[1:] else same[0]


def empty_slots(character: Character) -> int:
    return max(character.spell_slots - len(split_list(character.spells)), 0)


def is_spent(character: Character, power: Power) -> bool:
    """A spell written twice fills two slots, and is cast twice. A thing carries its own count."""
    name, uses = fold(power.name), power.traits.uses
    if power.item:
        return bool(uses) and read(power.item).left == 0
    if _is_out_of_charges(character, power):
        return True
    if uses:
        used = character.used_today if uses.daily else character.used_in_battle
    else:
        used = character.spent_spells if power.is_spell and not power.traits.charges else ()
    if name not in used:
        return False
    written = split_list(character.spells if power.is_spell else character.techniques)
    copies = sum(fold(bare_name(text)) == name for text in written)
    return used.count(name) >= copies * (uses.times if uses else 1)


def _is_out_of_charges(character: Character, power: Power) -> bool:
    charges = None if power.item else power.traits.charges
    return charges is not None and character.used_charges.count(fold(power.name)) >= charges


def learn(draft: Draft, character_id: str, text: str) -> None:
    character = living(draft[character_id])
    if len(split_list(text)) > empty_slots(character):
        raise Refusal(Why.NO_EMPTY_SLOT, who=character.name)
    listed = ", ".join(split_list(character.spells) + split_list(text))
    edit(draft, character_id, {"spells": listed})


def require_ready(campaign: Campaign, caster: Character, power: Power, ruleset: Ruleset) -> None:
    if _is_out_of_charges(caster, power):
        raise Refusal(Why.NO_CHARGES, what=power.name)
    if is_spent(caster, power):
        uses = power.traits.uses
        out = Why.NO_USES_TODAY if uses and uses.daily else Why.NO_USES_IN_BATTLE
        raise Refusal(out if uses else Why.SPELL_SPENT, what=power.name)
    if power.item:
        inventory.require_at_hand(campaign, caster, power.item, ruleset)


def spend(draft: Draft, caster_id: str, power: Power, spell: bool = True) -> None:
    """Ruling: a spell with uses of its own is limited by them alone."""
    if power.item:
        spend_use(draft, caster_id, power.item)
        return
    own, fields = power.traits, []
    if own.uses:
        fields.append("used_today" if own.uses.daily else "used_in_battle")
    if own.charges:
        fields.append("used_charges")
    if not fields and power.is_spell and spell:
        fields.append("spent_spells")
    for field in fields:
        draft.change(caster_id, **{field: (*getattr(draft[caster_id], field), fold(power.name))})


def require_need(campaign: Campaign, power: Power, targets: Sequence[str]) -> None:
    """One that only heals is not spent on the healthy."""
    if power.heals and targets and not (power.traits.lasts or power.traits.riders):
        patients = [campaign.character(each) for each in targets]
        if all(each.health == each.max_health for each in patients):
            raise Refusal(Why.FULL_HEALTH, who=names_of(patients))


def works_off_field(power: Power) -> bool:
    """Ruling: with no roll to hit, a technique needs a save or a limit, or must be no attack."""
    own = power.traits
    harmless = power.friendly and not power.heals
    return bool(power.is_spell or power.item or own.uses or own.charges or own.save or harmless)


def check_cast(campaign: Campaign, caster_id: str, power: Power, ruleset: Ruleset) -> None:
    caster = living(campaign.character(caster_id))
    if not works_off_field(power):
        raise Refusal(Why.TECHNIQUE_OFF_FIELD, what=power.name)
    require_ready(campaign, caster, power, ruleset)
    # Ruling: an NPC who was given spells and no slots casts each of them once.
    limited = power.traits.uses or power.traits.charges
    slotted = power.is_spell and not limited and (caster.spell_slots or not caster.is_npc)
    if slotted and len(caster.spent_spells) >= caster.spell_slots:
        raise Refusal(Why.NO_SLOT_READY, who=caster.name, limit=caster.spell_slots)


def cast(draft: Draft, caster_id: str, power: Power, targets: Sequence[str]) -> None:
    """A spell is spent until a night's rest, and needs no roll to hit."""
    require_need(draft.campaign, power, targets)
    take_effect(draft, caster_id, power, targets)
    spend(draft, caster_id, power)


def blow_of(caster: Character, power: Power, ruleset: Ruleset) -> Blow | None:
    """Of the power's own dice."""
    if power.heals or not power.damage:
        return None
    terms = stats.stat(caster, Stat.DAMAGE, ruleset, power).terms
    return damage.blow(power.traits, damage.MAGIC if power.magical else damage.WEAPON, terms)


class Casting(NamedTuple):
    """A power in a 2d6 scene, before its dice fall. Play, odds and automatic play begin from it."""

    save: Try | None
    blow: Blow | None
    half: bool  # a save still takes half
    ruleset: Ruleset

    def throw(self, dice: Dice) -> tuple[DangerRolled | None, Landing]:
        rolled = self.save and rolls.danger(self.save, self.ruleset, dice)
        return rolled, Landing.of(not (rolled and rolled.success), self.blow, self.half)

    def lands(self, dice: Dice) -> Landing:
        return self.throw(dice)[1]


def casting(caster: Character, target: Character, power: Power, ruleset: Ruleset) -> Casting:
    own, resists = power.traits, target is not caster and not power.friendly
    save = Try(target, own.save) if own.save and resists else None
    return Casting(save, blow_of(caster, power, ruleset), own.half, ruleset)


def take_effect(draft: Draft, caster_id: str, power: Power, targets: Sequence[str]) -> None:
    """For each target: a save, the dice, then what lasts. Anything else is the GM's to tell."""
    blow, own = blow_of(draft[caster_id], power, draft.ruleset), power.traits
    terms = blow.terms if blow else ()
    if not targets:
        rolled = blow.roll(draft.dice)[0] if blow else None
        draft.tell(PowerUsed(draft[caster_id], power, None, rolled, terms))
    for each in targets:
        heading = len(draft.events)
        made = casting(draft[caster_id], draft[each], power, draft.ruleset)
        save, (hit, landed) = made.throw(draft.dice)
        if save:
            draft.tell(SaveRolled(Term(power.name), save))
            rolls.spend(draft, save.attempt)
        roll, dealt = landed.roll(draft.dice) if landed else (None, [])
        roll = power.heals.roll(draft.dice) if power.heals else roll
        draft.events.insert(heading, PowerUsed(draft[caster_id], power, draft[each], roll, terms))
        if roll and power.heals:
            draft.heal(each, roll.total)
        elif roll:
            impact.hurt(draft, each, dealt, half=not hit)
        if hit:
            impact.leave(draft, each, power.name, own, own=not power.sharpened, saves=True)
    bearing.spend(draft, caster_id, terms)
