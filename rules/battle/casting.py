"""Whom a power reaches, in either system and outside a battle."""

from collections.abc import Iterator, Sequence

from rules.effects import powers
from rules.model.actions import Cast
from rules.model.battle import ROWS, Battle, Battlefield, Fighter
from rules.model.campaign import Campaign
from rules.model.draft import living
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Area, Power


def is_hostile(power: Power) -> bool:
    own = power.traits
    hurts = own.harms or own.hinders or own.riders or own.area or own.save
    return bool(hurts) and not power.friendly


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
        target = living(campaign.character(each))
        if bool(caster) != bool(campaign.fighter(each)):
            outsider = target if caster else campaign.character(cast.by)
            raise Refusal(Why.NOT_FIGHTING, who=outsider.name)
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
    if isinstance(battle, Battlefield) and not (power.friendly or power.ranged):
        return list(filter(battle.is_front, side))
    return side


def _in_area(
    battle: Battle, caster: Fighter, power: Power, named: Sequence[str], ruleset: Ruleset
) -> list[str]:
    """Ruling: on the line, the front is those nearest to the other side, and a row is the target
    with whoever stands within reach of it."""
    side = battle.standing(caster.side if power.friendly else 1 - caster.side)
    area, reach = power.traits.area, ruleset.skirmish.reach
    aim = next((f for f in side if f.id in named), None) if area is Area.ROW else None
    if area is Area.ROW and not aim:
        raise Refusal(Why.NEEDS_TARGET, what=power.name)
    if isinstance(battle, Battlefield):
        side = sorted(_within_reach(battle, caster, power), key=lambda fighter: fighter.place)
        if aim:
            return [f.id for f in side if f.place % ROWS == aim.place % ROWS]
        return [f.id for f in side if area is not Area.FRONT or battle.is_front(f)]
    if area is Area.FRONT:
        others = battle.standing(1 - side[0].side)
        gaps = {f.id: min(abs(f.place - other.place) for other in others) for f in side}
        return [each for each, gap in gaps.items() if gap <= max(min(gaps.values()), reach)]
    return [f.id for f in side if not aim or abs(f.place - aim.place) <= reach]
