"""A strike: d20 against d20, its damage, and what comes with a hit."""

from rules.battle.battlefield import slots, stats
from rules.battle.fighters import enemy, fighting
from rules.characters import bearing
from rules.effects import impact
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.definitions import BLEEDING
from rules.model.draft import Draft
from rules.model.effects.stats import Terms, stat
from rules.model.events import Contest, Struck
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Defence, Power, Stat
from rules.notation.dice import Dice
from rules.russian.text import bare_name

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
    accuracy = stat(attacker, Stat.ACCURACY, ruleset, means)
    resistance = stat(target, Stat(defence), ruleset)
    return Contest(
        accuracy=accuracy.total,
        aim=rules.aim_bonus if aimed else 0,
        penalty=penalty,
        defence=defence,
        resistance=resistance.total,
        guard=rules.defence_bonus if guarded and defence is Defence.BLOCK else 0,
        accuracy_terms=accuracy.terms,
        resistance_terms=resistance.terms,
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
    if not hits(numbers, (DIE, 1)) and not _worth_a_miss(means):
        raise Refusal(Why.CANNOT_HIT, who=target.name, penalty=penalty)
    return numbers


def _worth_a_miss(means: Weapon | Power) -> bool:
    """A sure miss may still take half, or be one of several."""
    own = means.traits
    return isinstance(means, Power) and bool(own.half or own.area or own.targets > 1)


def throw(dice: Dice) -> tuple[int, int]:
    return dice.roll(DIE), dice.roll(DIE)


def hits(numbers: Contest, faces: tuple[int, int]) -> bool:
    return faces[0] + numbers.offence > faces[1] + numbers.protection


def resolve(
    draft: Draft, by: str, at: str, means: Weapon | Power, aimed: bool, ruleset: Ruleset, dice: Dice
) -> Terms:
    """Return the attacker's terms that changed a roll."""
    numbers, faces = contest(draft.campaign, by, at, means, aimed, ruleset), throw(dice)
    hit, own = hits(numbers, faces), means.traits
    blow = stats.blow(draft[by], means, ruleset) if hit or own.half else None
    damage, dealt = blow.roll(dice) if blow else (None, [])
    terms = blow.terms if blow else ()
    draft.tell(Struck(draft[by], draft[at], means, numbers, faces, hit, damage, terms))
    bearing.spend(draft, at, numbers.resistance_terms)
    if damage:
        impact.hurt(draft, at, dealt, ruleset, half=not hit)
    if hit:
        if isinstance(means, Power):
            name, lasting, physical = means.name, not means.sharpened, not means.magical
        else:
            name, lasting, physical = bare_name(means.item or ""), own.coated, True
        impact.leave(draft, at, name, own, ruleset, dice, own=lasting)
        if faces[0] == DIE and physical and not draft[at].bloodless:
            impact.inflict(draft, at, [BLEEDING], ruleset, dice)
    return numbers.accuracy_terms + terms
