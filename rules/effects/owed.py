"""Rolls that the GM or a trap asks for. Each is owed until it is made, once."""

from collections.abc import Sequence
from dataclasses import replace

from rules import rolls
from rules.characters import bearing, bestiary
from rules.effects import impact
from rules.model import limits
from rules.model.actions import Check
from rules.model.character import Character, Owed
from rules.model.definitions import brings_a_secret, spelt_out, traits_of
from rules.model.draft import Draft, living
from rules.model.effects import conditions
from rules.model.effects.stats import Term
from rules.model.events import RollsOwed, RollsWaived
from rules.model.refusal import Refusal, Why
from rules.russian.text import bare_name


def ask(draft: Draft, checks: Sequence[Check], trap: str) -> None:
    """Asking again for the same ability replaces the request, while each trap is its own."""
    asked = []
    trap = trap and spelt_out(conditions.checked(trap), draft.ruleset)
    if trap and brings_a_secret(trap, draft.ruleset):
        trap = bearing.in_secret(trap, draft.ruleset)
    for each in checks:
        who = living(bestiary.on_scene(draft.campaign, each.by, draft.ruleset))
        kept = tuple(o for o in who.owed if trap or o.trap or o.ability is not each.ability)
        if len(kept) >= limits.OWED_ROLLS:
            raise Refusal(Why.TOO_MANY_OWED, who=who.name, limit=limits.OWED_ROLLS)
        draft.fresh_id()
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
            make(draft, draft[who.id], owed.number, "")


def make(draft: Draft, who: Character, number: int, specialisation: str) -> None:
    if not (owed := next((each for each in who.owed if each.number == number), None)):
        raise Refusal(Why.NOT_OWED)
    _roll(draft, Check(who.id, owed.ability, specialisation=specialisation), owed)


def check(draft: Draft, action: Check) -> None:
    """A danger roll is also the oldest one owed with its ability."""
    who = bestiary.lookup(draft.campaign, action.by, draft.ruleset)
    owed = next((each for each in who.owed if each.ability is action.ability), None)
    _roll(draft, action, owed)


def waive(draft: Draft, ids: Sequence[str]) -> None:
    debtors = [c for c in draft.campaign.characters if c.owed and (c.id in ids or not ids)]
    if not debtors:
        raise Refusal(Why.NOTHING_OWED)
    draft.tell(RollsWaived(tuple(draft.put(who.evolve(owed=())) for who in debtors)))


def _roll(draft: Draft, action: Check, owed: Owed | None) -> None:
    if owed:
        who = draft[action.by]
        needed = draft.ruleset.rolls.danger if owed.needed is None else owed.needed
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
    trying = rolls.trying(draft.campaign, action, draft.ruleset)
    success = rolls.risk(draft, trying, lambda rolled: rolled)
    if owed and owed.trap:
        name, traits = bare_name(owed.trap), traits_of(owed.trap, draft.ruleset)
        if not success or traits.half:
            impact.at_once(draft, action.by, Term(name, secret=traits.secret), traits, success)
        if not success:
            impact.leave(draft, action.by, name, traits)
