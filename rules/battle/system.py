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

    def apply(self, draft: Draft, action: FighterAction) -> None: ...

    def awaited(self, campaign: Campaign) -> list[str]: ...

    def skip(self, draft: Draft) -> None:
        """Pass over whoever is awaited."""

    def go_on(self, draft: Draft, through: int = 0) -> None: ...

    def join(self, draft: Draft, recruits: Sequence[Recruit], side: int) -> None: ...


def of(campaign: Campaign) -> System:
    return skirmish if isinstance(battle_of(campaign), Skirmish) else battlefield


def start(draft: Draft, fight: StartBattle) -> None:
    listed = {*fight.without, *(recruit.id for side in fight.sides for recruit in side)}
    party = tuple(Recruit(hero.id) for hero in draft.campaign.party if hero.id not in listed)
    if any(fight.sides):
        fight = replace(fight, sides=tuple(side or party for side in fight.sides))

    def enter(draft: Draft, sides: recruits.Sides) -> None:
        if not fight.on_field:
            skirmish.start(draft, sides, fight.distance, 0 if fight.ambush else None)
        elif fight.ambush or fight.distance is not None:
            raise Refusal(Why.NO_AMBUSH_ON_FIELD)
        else:
            battlefield.start(draft, sides)

    recruits.rolled(draft, with_allies(draft.campaign, fight), enter)


def join(draft: Draft, newcomers: Sequence[Recruit], side: int) -> None:
    def enter(draft: Draft, sides: recruits.Sides) -> None:
        of(draft.campaign).join(draft, sides[0], side)

    recruits.rolled(draft, [newcomers], enter)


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
    if known := battle_of(campaign).find(newcomer):
        return known.side
    heroic = [any(not each.is_npc for each in side) for side in campaign.sides]
    return None if heroic[0] == heroic[1] else heroic.index(not is_npc)


def skip(draft: Draft, ids: Sequence[str]) -> None:
    """Pass over these fighters, or with none named over all who are awaited."""
    in_force = of(draft.campaign)
    waiting = in_force.awaited(draft.campaign)
    if ids and {*ids} != {*waiting}:
        for each in ids:
            in_force.check(draft.campaign, EndTurn(each), draft.ruleset)
        for each in dict.fromkeys(ids):
            draft.events += draft.untold(in_force.apply, EndTurn(each))
    elif draft.battle.stalled and not waiting:
        in_force.go_on(draft, through=draft.battle.round)
    else:
        in_force.skip(draft)


def awaited(campaign: Campaign) -> list[str]:
    return of(campaign).awaited(campaign) if campaign.battle else []


def settle(campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
    """Let a battle catch up with changes made outside it, such as a death in the sheet."""
    if not campaign.battle:
        return campaign, ()
    of(campaign).go_on(draft := Draft(campaign, ruleset, dice))
    return draft.outcome


def withdraw(draft: Draft, ids: Sequence[str], how: Out) -> None:
    """The GM's call, in anybody's turn: these fighters flee or surrender."""
    before = draft.battle
    fighters.leave(draft, ids, how)
    if isinstance(before, Battlefield):
        tell_new_fronts(draft, before)
    for side in {draft.fighter(each).side for each in ids if draft[each].is_npc}:
        morale.set_nerve(draft, side, offered=False, broken=False)
    of(draft.campaign).go_on(draft)


def stop(draft: Draft) -> None:
    fighters.close(draft, BattleEnded((), stopped=True))
