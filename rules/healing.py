"""Nights, safe places, medicine and potions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from rules.effects import impact
from rules.model import gear
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft, Outcome, living
from rules.model.effects.stats import Term
from rules.model.events import Consumed, Dined, Slept
from rules.model.items import find
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import ItemKind
from rules.notation.dice import Dice
from rules.russian.text import bare_name
from rules.things import inventory, uses


def resting(campaign: Campaign, only: Sequence[str]) -> list[Character]:
    return [living(campaign.character(each)) for each in dict.fromkeys(only)] or [
        *campaign.characters
    ]


def _heals(character: Character, only: Sequence[str]) -> bool:
    return bool(only) or (character.alive and (character.ally or not character.is_npc))


def night(
    campaign: Campaign, ruleset: Ruleset, rations: bool = False, only: Sequence[str] = ()
) -> Outcome:
    """Heroes, allies and those named eat and heal. The day ends for NPCs and the dead as well."""
    draft = Draft(campaign)
    for each in resting(campaign, only):
        spent = each.spent_spells if campaign.fighter(each.id) else ()
        draft.put(each.evolve(dinner=True, dosed=False, spent_spells=spent))
        if _heals(each, only):
            _sleep(draft, each, rations and not each.ally, ruleset)
    return draft.outcome


def mend_the_named(campaign: Campaign, ruleset: Ruleset) -> Campaign:
    """Wherever they are. Nobody is told, since the party does not see them sleep."""
    for each in campaign.named:
        if 0 < each.health < each.max_health and not (each.ally or campaign.fighter(each.id)):
            health = min(each.health + ruleset.healing.night, each.max_health)
            campaign = campaign.put(each.evolve(health=health))
    return campaign


def _sleep(draft: Draft, hero: Character, rations: bool, ruleset: Ruleset) -> None:
    ration = gear.of_kind(hero.belongings, ItemKind.RATION, ruleset) if rations else None
    if draft.campaign.fighter(hero.id):
        draft.tell(Slept(hero, 0, "battle"))
    elif not hero.dinner:
        draft.tell(Slept(hero, 0, "dinner"))
    elif rations and not ration:
        draft.tell(Slept(hero, 0, "ration"))
    else:
        if ration:
            uses.spend(draft, hero.id, ration, ruleset)
        gained = min(ruleset.healing.night, hero.max_health - hero.health)
        rested = draft.put(draft[hero.id].evolve(health=hero.health + gained))
        draft.tell(Slept(rested, gained, ate=bool(ration)))


def full_rest(campaign: Campaign, only: Sequence[str] = ()) -> Outcome:
    """The end of a day in a safe place."""
    if campaign.battle and (not only or any(map(campaign.fighter, only))):
        raise Refusal(Why.BATTLE_IS_ON)
    draft = Draft(shelter(campaign, None, only))
    for hero in resting(campaign, only):
        if _heals(hero, only):
            rested = hero.evolve(health=hero.max_health, spent_spells=(), dosed=False)
            draft.tell(Slept(draft.put(rested), hero.max_health - hero.health))
    return draft.outcome


def shelter(campaign: Campaign, now: datetime | None, only: Sequence[str] = ()) -> Campaign:
    """Come to a safe place, or with no time leave it. Only a newcomer restarts the day."""
    everybody = [each.id for each in campaign.characters if _heals(each, ())]
    inside = (campaign.safe_since and (campaign.safe_for or everybody)) or ()
    if not now:
        staying = tuple(each for each in inside if only and each not in only)
        return campaign.evolve(
            safe_since=campaign.safe_since if staying else None, safe_for=staying
        )
    if campaign.battle:
        raise Refusal(Why.BATTLE_IS_ON)
    if campaign.safe_since and {*(only or everybody)} <= {*inside}:
        return campaign
    return campaign.evolve(safe_since=now, safe_for=only and (*dict.fromkeys((*inside, *only)),))


def dine(campaign: Campaign, hero: Character, had: bool) -> Outcome:
    hero = living(hero).evolve(dinner=had)
    return campaign.put(hero), (Dined(hero),)


def medicine_of(owner: Character, ruleset: Ruleset) -> str:
    if dose := gear.of_kind(owner.belongings, ItemKind.MEDICINE, ruleset):
        return dose
    raise Refusal(Why.NO_MEDICINE, who=owner.name)


def check_dose(
    campaign: Campaign, owner_id: str, item: str, patient_id: str, ruleset: Ruleset
) -> None:
    owner, patient = living(campaign.character(owner_id)), living(campaign.character(patient_id))
    item = find(inventory.at_hand(campaign, owner, ruleset), item) or item
    if not gear.drink_of(item, ruleset):
        raise Refusal(Why.NOT_DRINKABLE, what=bare_name(item))
    if known := gear.drink_of(item, ruleset, as_known=True):
        if known.kind is ItemKind.MEDICINE and patient.dosed:
            raise Refusal(Why.ALREADY_DOSED, who=patient.name)
        only_heals = known.heals and not (known.lasts or known.riders)
        healthy = patient.health == patient.max_health
        if (known.kind is ItemKind.MEDICINE or only_heals) and healthy:
            raise Refusal(Why.FULL_HEALTH, who=patient.name)
    inventory.require_at_hand(campaign, owner, item, ruleset)
    uses.require_left(item, ruleset)


def dose(
    campaign: Campaign, owner_id: str, item: str, patient_id: str, ruleset: Ruleset, dice: Dice
) -> Outcome:
    """Medicine or a potion. One with no tags is drunk, and the GM tells what it does."""
    check_dose(campaign, owner_id, item, patient_id, ruleset)
    item, _ = inventory.within_reach(campaign, campaign.character(owner_id), item, ruleset)
    draft, traits = Draft(campaign), gear.drink_of(item, ruleset) or gear.traits(item, ruleset)
    roll = traits.heals.roll(dice) if traits.heals and traits.kind is ItemKind.POTION else None
    draft.tell(Consumed(draft[patient_id], item, roll))
    if traits.kind is ItemKind.MEDICINE:
        draft.put(draft[patient_id].evolve(dosed=True))
        draft.heal(patient_id, ruleset.healing.medicine)
    elif roll:
        draft.heal(patient_id, roll.total)
    uses.spend(draft, owner_id, item, ruleset)
    name = bare_name(item)
    impact.at_once(draft, patient_id, Term(name), replace(traits, heals=None), ruleset, dice)
    impact.leave(draft, patient_id, name, traits, ruleset, dice, saves=True)
    return draft.outcome
