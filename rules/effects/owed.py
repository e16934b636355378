"""Rolls that the GM or a trap asks for. Each is owed until it is made, once."""

from collections.abc import Sequence
from dataclasses import replace

from rules import rolls
from rules.characters import bearing, bestiary
from rules.effects import impact
from rules.model import limits
from rules.model.actions import Check
from rules.model.campaign import Campaign
from rules.model.character import Owed
from rules.model.definitions import brings_a_secret, spelt_out, traits_of
from rules.model.draft import Draft, Outcome, living
from rules.model.effects import conditions
from rules.model.effects.stats import Term
from rules.model.events import RollsOwed, RollsWaived
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from rules.russian.text import bare_name


def ask(
    campaign: Campaign, checks: Sequence[Check], trap: str, ruleset: Ruleset, dice: Dice
) -> Outcome:
    """Asking again for the same ability replaces the request, while each trap is its own."""
    draft, asked = Draft(campaign), []
    trap = trap and spelt_out(conditions.checked(trap), ruleset)
    if trap and brings_a_secret(trap, ruleset):
        trap = bearing.in_secret(trap, ruleset)
    for each in checks:
        who = living(bestiary.on_scene(draft.campaign, each.by, ruleset))
        kept = tuple(o for o in who.owed if trap or o.trap or o.ability is not each.ability)
        if len(kept) >= limits.OWED_ROLLS:
            raise Refusal(Why.TOO_MANY_OWED, who=who.name, limit=limits.OWED_ROLLS)
        draft.campaign, _ = draft.campaign.fresh_id()
        owed = Owed(
            number=draft.campaign.issued,
            ability=each.ability,
            advantage=each.advantage,
            specialisation=each.specialisation,
            bonus=each.bonus,
            needed=each.needed,
            trap=trap,
        )
        asked.append((draft.put(who.evolve(owed=(*kept, owed))), owed))
    draft.tell(RollsOwed(tuple(asked)))
    for who, owed in asked:
        if who.is_npc and draft[who.id].alive:
            draft.take(make(draft.campaign, who.id, owed.number, "", ruleset, dice))
    return draft.outcome


def make(
    campaign: Campaign, who_id: str, number: int, specialisation: str, ruleset: Ruleset, dice: Dice
) -> Outcome:
    who = bestiary.on_scene(campaign, who_id, ruleset)
    if not (owed := next((each for each in who.owed if each.number == number), None)):
        raise Refusal(Why.NOT_OWED)
    return _roll(
        campaign, Check(who_id, owed.ability, specialisation=specialisation), owed, ruleset, dice
    )


def check(campaign: Campaign, action: Check, ruleset: Ruleset, dice: Dice) -> Outcome:
    """A danger roll is also the oldest one owed with its ability."""
    who = bestiary.lookup(campaign, action.by, ruleset)
    owed = next((each for each in who.owed if each.ability is action.ability), None)
    return _roll(campaign, action, owed, ruleset, dice)


def waive(campaign: Campaign, ids: Sequence[str]) -> Outcome:
    draft = Draft(campaign)
    if not (debtors := [c for c in campaign.characters if c.owed and (c.id in ids or not ids)]):
        raise Refusal(Why.NOTHING_OWED)
    draft.tell(RollsWaived(tuple(draft.put(who.evolve(owed=())) for who in debtors)))
    return draft.outcome


def _roll(
    campaign: Campaign, action: Check, owed: Owed | None, ruleset: Ruleset, dice: Dice
) -> Outcome:
    draft = Draft(campaign)
    if owed:
        who = draft[action.by]
        needed = ruleset.rolls.danger if owed.needed is None else owed.needed
        other_bonus = owed.bonus and action.bonus not in (0, owed.bonus)
        if other_bonus or action.needed not in (None, needed):
            raise Refusal(Why.TERMS_ARE_SET, who=who.name)
        draft.put(who.evolve(owed=tuple(each for each in who.owed if each is not owed)))
        action = replace(
            action,
            advantage=action.advantage or owed.advantage,
            specialisation=action.specialisation or owed.specialisation,
            bonus=action.bonus or owed.bonus,
            needed=owed.needed,
        )
    rolled = rolls.danger(rolls.trying(draft.campaign, action, ruleset), ruleset, dice)
    draft.tell(rolled)
    rolls.spend(draft, rolled.attempt)
    if owed and owed.trap:
        name, traits = bare_name(owed.trap), traits_of(owed.trap, ruleset)
        if not rolled.success or traits.half:
            cause = Term(name, secret=traits.secret)
            impact.at_once(draft, action.by, cause, traits, ruleset, dice, rolled.success)
        if not rolled.success:
            impact.leave(draft, action.by, name, traits, ruleset, dice)
    return draft.outcome
