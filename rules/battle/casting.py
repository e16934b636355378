"""Whom a power reaches, in either system and outside a battle."""

from collections.abc import Iterator, Sequence

from rules.effects import powers
from rules.model.actions import Cast
from rules.model.battle import Battle, Battlefield, Fighter
from rules.model.campaign import Campaign
from rules.model.draft import living
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Area, Power

ROWS = 3  # of the battlefield


def is_hostile(power: Power) -> bool:
    own = power.traits
    return not power.friendly and bool(
        own.harms or own.hinders or own.riders or own.area or own.save
    )


def picks_its_targets(power: Power) -> bool:
    return power.traits.area in (Area.ALL, Area.FRONT, Area.SELF)


def power_of(campaign: Campaign, cast: Cast, ruleset: Ruleset) -> Power:
    return powers.named(campaign.character(cast.by), cast.power, ruleset)


def targets(campaign: Campaign, cast: Cast, ruleset: Ruleset) -> list[str]:
    """In the order of their rolls. None: what it does is the GM's to tell."""
    power = power_of(campaign, cast, ruleset)
    area = power.traits.area
    named = list(dict.fromkeys(filter(None, (cast.target, *cast.more))))
    caster, battle = campaign.fighter(cast.by), campaign.battle
    for each in named:
        name = living(campaign.character(each)).name
        if bool(caster) != bool(campaign.fighter(each)):
            raise Refusal(
                Why.NOT_FIGHTING, who=name if caster else campaign.character(cast.by).name
            )
    if area is Area.SELF:
        if named not in ([], [cast.by]):
            raise Refusal(Why.ONLY_ON_ONESELF, what=power.name)
        return [cast.by]
    if not area and len(named) > power.traits.targets:
        raise Refusal(Why.TOO_MANY_TARGETS, what=power.name, limit=power.traits.targets)
    if area and caster and battle:
        reached = _in_area(battle, caster, power, named, ruleset)
        require_reached(campaign, power, named, reached)
        return reached
    if named:
        return named
    if area and power.friendly and not campaign.character(cast.by).is_npc:
        return [c.id for c in campaign.party + campaign.allies if not campaign.fighter(c.id)]
    if caster and battle and power.traits.targets > 1:
        return [f.id for f in _within_reach(battle, caster, power)][: power.traits.targets]
    if caster and is_hostile(power):
        raise Refusal(Why.NEEDS_TARGET, what=power.name)
    return [cast.by] if power.friendly or (power.traits.lasts and not is_hostile(power)) else []


def require_reached(
    campaign: Campaign, power: Power, named: Sequence[str], reached: Sequence[str]
) -> None:
    for each in named:
        if each not in reached:
            raise Refusal(Why.OUT_OF_AREA, who=campaign.character(each).name, what=power.name)


def candidates(battle: Battle, caster: Fighter, power: Power) -> Iterator[Cast]:
    """Each target in turn; a power with several takes those who stand next in the list."""
    if picks_its_targets(power):
        yield Cast(caster.id, power.name)
        return
    ids = [fighter.id for fighter in _within_reach(battle, caster, power)]
    for number, each in enumerate(ids):
        more = (ids[number + 1 :] + ids[:number])[: power.traits.targets - 1]
        yield Cast(caster.id, power.name, each, more=tuple(more))


def _within_reach(battle: Battle, caster: Fighter, power: Power) -> list[Fighter]:
    side = battle.standing(caster.side if power.friendly else 1 - caster.side)
    in_melee = isinstance(battle, Battlefield) and not (power.friendly or power.ranged)
    return _fronts(side) if in_melee else side


def _fronts(side: Sequence[Fighter]) -> list[Fighter]:
    return [f for f in side if not any(_row(o) == _row(f) and o.place < f.place for o in side)]


def _row(fighter: Fighter) -> int:
    return fighter.place % ROWS


def _in_area(
    battle: Battle, caster: Fighter, power: Power, named: Sequence[str], ruleset: Ruleset
) -> list[str]:
    """Ruling: on the line, the front is those nearest to the other side, and a row is the target
    with whoever stands within reach of it."""
    side = battle.standing(caster.side if power.friendly else 1 - caster.side)
    on_field, reach = isinstance(battle, Battlefield), ruleset.skirmish.reach
    if power.traits.area is Area.ROW:
        if not (aim := next((f for f in side if f.id in named), None)):
            raise Refusal(Why.NEEDS_TARGET, what=power.name)
        side = [
            f
            for f in side
            if (_row(f) == _row(aim) if on_field else abs(f.place - aim.place) <= reach)
        ]
    elif power.traits.area is Area.FRONT and on_field:
        side = _fronts(side)
    elif power.traits.area is Area.FRONT:
        others = battle.standing(1 - side[0].side)
        gaps = {f.id: min(abs(f.place - other.place) for other in others) for f in side}
        side = [f for f in side if gaps[f.id] <= max(min(gaps.values()), reach)]
    if on_field:
        within = _within_reach(battle, caster, power)
        side = sorted((f for f in side if f in within), key=lambda fighter: fighter.place)
    return [fighter.id for fighter in side]
