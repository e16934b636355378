"""The battle in progress, under whichever system the GM picked for it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from rules.battle import battlefield, fighters, morale, recruits, skirmish
from rules.battle.battlefield.slots import SLOTS
from rules.battle.battlefield.turns import tell_new_fronts
from rules.model.actions import EndTurn, FighterAction, Recruit, StartBattle
from rules.model.battle import Battlefield, Out, Skirmish
from rules.model.campaign import Campaign
from rules.model.draft import Draft, Outcome, battle_of
from rules.model.events import BattleEnded
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice


class System(Protocol):
    def check(self, campaign: Campaign, action: FighterAction, ruleset: Ruleset) -> None:
        """Raise the refusal that `apply` would."""

    def apply(
        self, campaign: Campaign, action: FighterAction, ruleset: Ruleset, dice: Dice
    ) -> Outcome: ...

    def awaited(self, campaign: Campaign) -> list[str]: ...

    def skip(self, campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
        """Pass over whoever is awaited."""

    def settle(self, campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome: ...

    def join(
        self,
        campaign: Campaign,
        recruits: Sequence[Recruit],
        side: int,
        ruleset: Ruleset,
        dice: Dice,
    ) -> Outcome: ...


def of(campaign: Campaign) -> System:
    if isinstance(battle_of(campaign), Skirmish):
        return skirmish
    return battlefield


def start(campaign: Campaign, fight: StartBattle, ruleset: Ruleset, dice: Dice) -> Outcome:
    listed = {*fight.without, *(recruit.id for side in fight.sides for recruit in side)}
    party = tuple(Recruit(hero.id) for hero in campaign.party if hero.id not in listed)
    if any(fight.sides):
        fight = replace(fight, sides=tuple(side or party for side in fight.sides))

    def enter(sides: recruits.Sides, dice: Dice) -> Outcome:
        if not fight.on_field:
            ambush = 0 if fight.ambush else None
            return skirmish.start(campaign, sides, ruleset, dice, fight.distance, ambush)
        if fight.ambush or fight.distance is not None:
            raise Refusal(Why.NO_AMBUSH_ON_FIELD)
        return battlefield.start(campaign, sides, ruleset, dice)

    return recruits.rolled(campaign, with_allies(campaign, fight), enter, ruleset, dice)


def join(
    campaign: Campaign, newcomers: Sequence[Recruit], side: int, ruleset: Ruleset, dice: Dice
) -> Outcome:
    def enter(sides: recruits.Sides, dice: Dice) -> Outcome:
        return of(campaign).join(campaign, sides[0], side, ruleset, dice)

    return recruits.rolled(campaign, [newcomers], enter, ruleset, dice)


def with_allies(campaign: Campaign, fight: StartBattle) -> Sequence[Sequence[Recruit]]:
    """Ruling: allies follow the greater part of the party, but not into a fight between heroes."""
    if not (allies := campaign.allies) or not fight.sides:
        return fight.sides
    party = {hero.id for hero in campaign.party}
    counts = [len(party.intersection(recruit.id for recruit in side)) for side in fight.sides]
    if min(counts) or 2 * max(counts) < len(party) or not party:
        return fight.sides
    listed = {*fight.without, *(recruit.id for side in fight.sides for recruit in side)}
    sides = [list(side) for side in fight.sides]
    ours = sides[counts.index(max(counts))]
    room = len(SLOTS) - len(ours) if fight.on_field else len(allies)
    ours += [Recruit(ally.id) for ally in allies if ally.id not in listed][: max(room, 0)]
    return sides


def usual_side(campaign: Campaign, newcomer: str, is_npc: bool) -> int | None:
    """Their earlier one; else a hero joins the heroes, and an NPC their enemies. None: unclear."""
    battle = battle_of(campaign)
    if known := battle.find(newcomer):
        return known.side
    heroic = [any(not campaign.character(f.id).is_npc for f in battle.standing(s)) for s in (0, 1)]
    return None if heroic[0] == heroic[1] else heroic.index(not is_npc)


def skip(campaign: Campaign, ids: Sequence[str], ruleset: Ruleset, dice: Dice) -> Outcome:
    """Pass over these fighters, or with none named over all who are awaited."""
    in_force, draft = of(campaign), Draft(campaign)
    if not ids or {*ids} == {*awaited(campaign)}:
        return in_force.skip(campaign, ruleset, dice)
    for each in ids:
        in_force.check(campaign, EndTurn(each), ruleset)
    for each in dict.fromkeys(ids):
        draft.take(in_force.apply(draft.campaign, EndTurn(each), ruleset, dice))
    return draft.outcome


def awaited(campaign: Campaign) -> list[str]:
    return of(campaign).awaited(campaign) if campaign.battle else []


def settle(campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
    """Let a battle catch up with changes made outside it, such as a death in the sheet."""
    return of(campaign).settle(campaign, ruleset, dice) if campaign.battle else (campaign, ())


def withdraw(
    campaign: Campaign, ids: Sequence[str], how: Out, ruleset: Ruleset, dice: Dice
) -> Outcome:
    """The GM's call, in anybody's turn: these fighters flee or surrender."""
    draft = Draft(campaign)
    fighters.leave(draft, ids, how)
    if isinstance(campaign.battle, Battlefield):
        tell_new_fronts(draft, campaign.battle)
    for side in {draft.fighter(each).side for each in ids if draft[each].is_npc}:
        morale.set_nerve(draft, side, offered=False, broken=False)
    draft.take(settle(draft.campaign, ruleset, dice))
    return draft.outcome


def stop(campaign: Campaign, ruleset: Ruleset) -> Outcome:
    fighters.close(draft := Draft(campaign), BattleEnded((), stopped=True), ruleset)
    return draft.outcome
