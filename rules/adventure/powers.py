"""Spells and techniques: knowing them, and casting under the 2d6 rules."""

from functools import lru_cache

from rules.adventure.edits import edit
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft, Outcome, living
from rules.model.events import PowerUsed
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Power, read
from rules.notation.dice import Dice
from rules.russian.text import bare_name, fold, split_list


@lru_cache(maxsize=1024)
def read_power(text: str, is_spell: bool) -> Power:
    return Power(bare_name(text), is_spell, read(text))


def spells(character: Character) -> list[Power]:
    return [read_power(text, is_spell=True) for text in split_list(character.spells)]


def known(character: Character) -> list[Power]:
    techniques = [read_power(text, is_spell=False) for text in split_list(character.techniques)]
    return spells(character) + techniques


def empty_slots(character: Character) -> int:
    return max(character.spell_slots - len(spells(character)), 0)


def is_spent(character: Character, spell: Power) -> bool:
    """A spell written twice fills two slots, and is cast twice."""
    name = fold(spell.name)
    written = sum(fold(other.name) == name for other in spells(character))
    return character.spent_spells.count(name) >= written


def learn(campaign: Campaign, character_id: str, text: str, ruleset: Ruleset) -> Outcome:
    character = living(campaign.character(character_id))
    if len(split_list(text)) > empty_slots(character):
        raise Refusal(Why.NO_EMPTY_SLOT, who=character.name)
    listed = ", ".join(split_list(character.spells) + split_list(text))
    return edit(campaign, character_id, {"spells": listed}, ruleset)


def require_known(character: Character, power: Power) -> None:
    if power not in known(character):
        raise Refusal(Why.NO_SUCH_POWER, who=character.name, what=power.name)


def require_ready(caster: Character, power: Power) -> None:
    if power.is_spell and is_spent(caster, power):
        raise Refusal(Why.SPELL_SPENT, what=power.name)


def spend(draft: Draft, caster_id: str, spell: Power) -> None:
    caster = draft[caster_id]
    draft.put(caster.evolve(spent_spells=(*caster.spent_spells, fold(spell.name))))


def check_cast(campaign: Campaign, caster_id: str, spell: Power, target_id: str | None) -> None:
    caster = living(campaign.character(caster_id))
    require_known(caster, spell)
    if not spell.is_spell:
        raise Refusal(Why.TECHNIQUE_OFF_FIELD, what=spell.name)
    require_ready(caster, spell)
    if len(caster.spent_spells) >= caster.spell_slots:
        raise Refusal(Why.NO_SLOT_READY, who=caster.name, limit=caster.spell_slots)
    if target_id:
        living(campaign.character(target_id))


def cast(
    campaign: Campaign, caster_id: str, spell: Power, target_id: str | None, dice: Dice
) -> Outcome:
    """The spell is spent until a night's rest, and needs no roll to hit."""
    check_cast(campaign, caster_id, spell, target_id)
    draft = Draft(campaign)
    spend(draft, caster_id, spell)
    take_effect(draft, caster_id, spell, target_id, dice)
    return draft.outcome


def take_effect(
    draft: Draft, caster_id: str, power: Power, target_id: str | None, dice: Dice
) -> None:
    """Roll the power's own healing or damage. Anything else is the GM's to tell."""
    amount = power.heals or power.damage
    roll = amount.roll(dice) if amount else None
    target_id = target_id or (caster_id if power.heals else None)
    draft.tell(PowerUsed(draft[caster_id], power, draft[target_id] if target_id else None, roll))
    if roll and target_id:
        (draft.heal if power.heals else draft.wound)(target_id, roll.total)
