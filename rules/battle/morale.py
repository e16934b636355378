"""NPCs' nerve. The rules only offer the roll; rolling and what follows are the GM's."""

from collections.abc import Callable

from rules.model.battle import Fighter, Fright, Morale
from rules.model.campaign import Campaign
from rules.model.character import Ability, Character
from rules.model.draft import Draft, battle_of
from rules.model.events import DangerRolled, Edited, Event, Frightened, MoraleRolled, Wounded
from rules.model.refusal import Refusal, Why
from rules.rolls import Try, risk

FEARLESS = Morale(frights=tuple(Fright))  # nothing is left to offer a roll for


def with_leaders(draft: Draft, fighters: list[Fighter]) -> list[Fighter]:
    """Ruling: where the GM names no leader, it is the one NPC sturdier than all its fellows."""
    leaders = set()
    for side in (0, 1):
        own = [f for f in fighters if f.side == side]
        npcs = sorted((draft[f.id].max_health, f.id) for f in own if _may_waver(draft[f.id]))
        if not any(f.leader for f in own) and len(npcs) > 1 and npcs[-1][0] > npcs[-2][0]:
            leaders.add(npcs[-1][1])
    return [f.evolve(leader=True) if f.id in leaders else f for f in fighters]


def _may_waver(character: Character) -> bool:
    """Ruling: no roll is offered for the party's allies, though the GM may ask for one."""
    return character.is_npc and not character.ally


def roll_will(draft: Draft, group: list[Fighter], told: Callable[[DangerRolled], Event]) -> bool:
    """Its leader rolls for a group, or else the strongest will."""
    best = max(group, key=lambda f: (f.leader, draft[f.id].will))
    return risk(draft, Try(draft[best.id], Ability.WILL), told)


def npcs_of(campaign: Campaign, side: int) -> list[Fighter]:
    return [f for f in battle_of(campaign).standing(side) if campaign.character(f.id).is_npc]


def review(draft: Draft) -> None:
    """Ruling: «half health» is the leader's, or all the side's NPCs' together, after a wound."""
    if not (sides := [s for s in (0, 1) if draft.battle.morale[s] is not FEARLESS]):
        return
    wounded = set(filter(None, map(_wounded, draft.events)))
    for side in sides:
        npcs = [(f, draft[f.id]) for f in draft.battle.fighters if f.side == side]
        npcs = [(fighter, character) for fighter, character in npcs if _may_waver(character)]
        lost = [fighter for fighter, character in npcs if fighter.out or not character.alive]
        if len(lost) == len(npcs):
            continue
        hurt = [(fighter, character) for fighter, character in npcs if fighter.id in wounded]
        together = bool(hurt) and sum(2 * c.health - c.max_health for _, c in npcs) <= 0
        causes = {
            Fright.HALF_NUMBER: 2 * len(lost) >= len(npcs),
            Fright.LEADER: any(fighter.leader for fighter in lost),
            Fright.HALF_HEALTH: together
            or any(f.leader and 0 < 2 * c.health <= c.max_health for f, c in hurt),
        }
        _frighten(draft, side, [fright for fright, holds in causes.items() if holds])


def after_edit(draft: Draft) -> None:
    """Health that is lowered by hand is a wound too, and only its events tell so."""
    if any(map(_wounded, draft.events)):
        review(draft)


def _wounded(event: Event) -> str | None:
    match event:
        case Wounded(who, damage) if damage:
            return who.id
        case Edited(who, "health", int(old), int(new)) if new < min(old, who.max_health):
            return who.id
        case _:
            return None


def suffer_magic(draft: Draft, caster_id: str, target_id: str) -> None:
    side = draft.fighter(target_id).side
    witnesses = any(draft[f.id].alive for f in npcs_of(draft.campaign, side))
    if _may_waver(draft[target_id]) and side != draft.fighter(caster_id).side and witnesses:
        _frighten(draft, side, [Fright.MAGIC])


def shaken_side(campaign: Campaign) -> int:
    """The side that a bare /morale is about."""
    battle = battle_of(campaign)
    if not (sides := [side for side in (0, 1) if npcs_of(campaign, side)]):
        raise Refusal(Why.NO_NPCS)

    def urgency(side: int) -> tuple[bool, bool, bool]:
        nerve, no_heroes = battle.morale[side], npcs_of(campaign, side) == battle.standing(side)
        return nerve.broken, nerve.offered, no_heroes

    return max(sides, key=urgency)


def roll(draft: Draft, side: int) -> None:
    if not (npcs := npcs_of(draft.campaign, side)):
        raise Refusal(Why.NO_NPCS)
    set_nerve(draft, side, offered=False, broken=not roll_will(draft, npcs, MoraleRolled))


def set_nerve(draft: Draft, side: int, **changes: object) -> None:
    nerves: list[Morale] = list(draft.battle.morale)
    nerves[side] = nerves[side].evolve(**changes)
    draft.set_battle(morale=tuple(nerves))


def _frighten(draft: Draft, side: int, frights: list[Fright]) -> None:
    seen = draft.battle.morale[side].frights
    if new := tuple(fright for fright in frights if fright not in seen):
        set_nerve(draft, side, frights=seen + new, offered=True)
        # Everything that one action brings on is one offer.
        earlier = [event for event in draft.events if isinstance(event, Frightened)]
        draft.events = [event for event in draft.events if event not in earlier]
        draft.tell(Frightened(tuple(f for event in earlier for f in event.frights) + new))
