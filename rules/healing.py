"""Nights, safe places, medicine and potions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from rules.effects import impact, ticks
from rules.model import gear
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft, living
from rules.model.effects.stats import Term
from rules.model.events import Consumed, Dined, Slept
from rules.model.items import find
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import ItemKind
from rules.russian.text import bare_name
from rules.things import inventory, uses


def _resting(draft: Draft, only: Sequence[str]) -> Sequence[Character]:
    return [living(draft[each]) for each in dict.fromkeys(only)] or draft.campaign.characters


def _heals(character: Character, only: Sequence[str]) -> bool:
    return bool(only) or (character.alive and (character.ally or not character.is_npc))


def nights(draft: Draft, rations: bool, only: Sequence[str], count: int) -> None:
    """Whoever dies in one night sleeps no more."""
    for _ in range(count):
        draft.events += draft.untold(night, rations, only)
        if only and not (only := [each for each in only if draft[each].alive]):
            break


def night(draft: Draft, rations: bool = False, only: Sequence[str] = ()) -> None:
    """Heroes, allies and those named eat and heal. The day ends for NPCs and the dead as well."""
    for each in _resting(draft, only):
        spent = each.spent_spells if draft.campaign.fighter(each.id) else ()
        draft.put(each.evolve(dinner=True, dosed=False, spent_spells=spent))
        if _heals(each, only):
            _sleep(draft, each, rations and not each.ally)
    _end_day(draft, only, counts=True)


def _end_day(draft: Draft, only: Sequence[str], counts: bool) -> None:
    """Named NPCs heal wherever they are. Nobody is told: the party does not see them sleep."""
    for each in draft.campaign.named if counts and not only else ():
        if 0 < each.health < each.max_health and not (each.ally or draft.campaign.fighter(each.id)):
            draft.untold(Draft.heal, each.id, draft.ruleset.healing.night)
    ticks.night(draft, _resting(draft, only), counts)
    if not only:
        uses.renew_in_piles(draft, daily=True)
        draft.set(mislaid=(), lookalikes=())


def _sleep(draft: Draft, hero: Character, rations: bool) -> None:
    ration = gear.of_kind(hero.belongings, ItemKind.RATION, draft.ruleset) if rations else None
    if draft.campaign.fighter(hero.id):
        draft.tell(Slept(hero, 0, "battle"))
    elif not hero.dinner:
        draft.tell(Slept(hero, 0, "dinner"))
    elif rations and not ration:
        draft.tell(Slept(hero, 0, "ration"))
    else:
        if ration:
            uses.spend(draft, hero.id, ration)
        gained = min(draft.ruleset.healing.night, hero.max_health - hero.health)
        rested = draft.change(hero.id, health=hero.health + gained)
        draft.tell(Slept(rested, gained, ate=bool(ration)))


def full_rest(draft: Draft, only: Sequence[str], counts: bool) -> None:
    """The end of a day in a safe place, which may count as a night for conditions."""
    if draft.campaign.battle and (not only or any(map(draft.campaign.fighter, only))):
        raise Refusal(Why.BATTLE_IS_ON)
    shelter(draft, None, only)
    for hero in _resting(draft, only):
        if _heals(hero, only):
            rested = hero.evolve(health=hero.max_health, spent_spells=(), dosed=False)
            draft.tell(Slept(draft.put(rested), hero.max_health - hero.health))
    _end_day(draft, only, counts)


def shelter(draft: Draft, now: datetime | None, only: Sequence[str]) -> None:
    """Come to a safe place, or with no time leave it. Only a newcomer restarts the day."""
    campaign = draft.campaign
    everybody = [each.id for each in campaign.characters if _heals(each, ())]
    inside = (campaign.safe_since and (campaign.safe_for or everybody)) or ()
    if not now:
        staying = tuple(each for each in inside if only and each not in only)
        draft.set(safe_since=campaign.safe_since if staying else None, safe_for=staying)
    elif campaign.battle:
        raise Refusal(Why.BATTLE_IS_ON)
    elif not (campaign.safe_since and {*(only or everybody)} <= {*inside}):
        draft.set(safe_since=now, safe_for=only and (*dict.fromkeys((*inside, *only)),))


def dine(draft: Draft, hero: Character, had: bool) -> None:
    draft.tell(Dined(draft.put(living(hero).evolve(dinner=had))))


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


def dose(draft: Draft, owner_id: str, item: str, patient_id: str) -> None:
    """Medicine or a potion. One with no tags is drunk, and the GM tells what it does."""
    check_dose(draft.campaign, owner_id, item, patient_id, draft.ruleset)
    item, _ = inventory.within_reach(draft, owner_id, item)
    traits = gear.drink_of(item, draft.ruleset) or gear.traits(item, draft.ruleset)
    heals = traits.heals if traits.kind is ItemKind.POTION else None
    roll = heals.roll(draft.dice) if heals else None
    draft.tell(Consumed(draft[patient_id], item, roll))
    if traits.kind is ItemKind.MEDICINE:
        draft.change(patient_id, dosed=True)
        draft.heal(patient_id, draft.ruleset.healing.medicine)
    elif roll:
        draft.heal(patient_id, roll.total)
    uses.spend(draft, owner_id, item)
    name = bare_name(item)
    impact.at_once(draft, patient_id, Term(name), replace(traits, heals=None))
    impact.leave(draft, patient_id, name, traits, saves=True)
