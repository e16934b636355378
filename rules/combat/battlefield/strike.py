"""A strike: d20 against d20, its damage and bleeding."""

from rules.combat.battlefield import slots, stats
from rules.combat.fighters import enemy, fighting
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft
from rules.model.events import Bleeds, Contest, Struck
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Defence, Power
from rules.notation.dice import Dice

DIE = 20


def face_to_face(
    attacker: Character,
    target: Character,
    means: Weapon | Power,
    aimed: bool,
    ruleset: Ruleset,
    penalty: int = 0,
    guarded: bool = False,
) -> Contest:
    rules = ruleset.battlefield
    defence = means.defence if isinstance(means, Power) else Defence.BLOCK
    return Contest(
        accuracy=stats.accuracy(attacker, ruleset),
        aim=rules.aim_bonus if aimed else 0,
        penalty=penalty,
        defence=defence,
        resistance=stats.defence(target, defence, ruleset),
        guard=rules.defence_bonus if guarded and defence is Defence.BLOCK else 0,
    )


def contest(
    campaign: Campaign, by: str, at: str, means: Weapon | Power, aimed: bool, ruleset: Ruleset
) -> Contest:
    """The numbers of a strike between two fighters as they stand, if it can hit at all."""
    battle, fighter = slots.field_of(campaign), fighting(campaign, by)
    foe, target = enemy(campaign, fighter, at), campaign.character(at)
    fronts = slots.is_front(battle, fighter), slots.is_front(battle, foe)
    if (penalty := slots.penalty(*fronts, means.ranged, ruleset)) is None:
        raise Refusal(Why.TARGET_COVERED, who=target.name)
    numbers = face_to_face(
        campaign.character(by), target, means, aimed, ruleset, penalty, foe.guard > 0
    )
    if not hits(numbers, (DIE, 1)):
        raise Refusal(Why.CANNOT_HIT, who=target.name, penalty=penalty)
    return numbers


def throw(dice: Dice) -> tuple[int, int]:
    return dice.roll(DIE), dice.roll(DIE)


def hits(numbers: Contest, faces: tuple[int, int]) -> bool:
    return faces[0] + numbers.offence > faces[1] + numbers.protection


def resolve(
    draft: Draft, by: str, at: str, means: Weapon | Power, aimed: bool, ruleset: Ruleset, dice: Dice
) -> None:
    numbers, faces = contest(draft.campaign, by, at, means, aimed, ruleset), throw(dice)
    hit, amount = hits(numbers, faces), stats.damage(draft[by], means, ruleset)
    damage = amount.roll(dice) if hit and amount else None
    draft.tell(Struck(draft[by], draft[at], means, numbers, faces, hit, damage))
    if damage:
        draft.wound(at, damage.total)
    physical = not (isinstance(means, Power) and means.magical)
    if hit and faces[0] == DIE and physical and draft[at].alive and not draft[at].bloodless:
        stacks = draft.fighter(at).bleeding + 1
        draft.set_fighter(at, bleeding=stacks)
        draft.tell(Bleeds(draft[at], stacks))
