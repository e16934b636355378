"""A strike: d20 against d20, its damage, and what comes with a hit."""

from typing import NamedTuple

from rules.battle.battlefield import slots, stats
from rules.battle.battlefield.slots import Stance
from rules.battle.fighters import enemy, fighting
from rules.characters import bearing
from rules.effects import impact
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.definitions import BLEEDING
from rules.model.draft import Draft
from rules.model.effects.damage import Blow, Landing
from rules.model.effects.stats import Terms, stat
from rules.model.events import Contest, Struck
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Defence, Power, Stat
from rules.notation.dice import Dice

DIE = 20


class Strike(NamedTuple):
    """A strike before its dice fall. Play, odds and automatic play all begin from it."""

    contest: Contest
    blow: Blow | None
    half: bool  # a miss still deals half

    def throw(self, dice: Dice) -> tuple[tuple[int, int], Landing]:
        faces = dice.roll(DIE), dice.roll(DIE)
        hit = faces[0] + self.contest.offence > faces[1] + self.contest.protection
        return faces, Landing.of(hit, self.blow, self.half)

    def lands(self, dice: Dice) -> Landing:
        return self.throw(dice)[1]


def strike(
    attacker: Character,
    target: Character,
    means: Weapon | Power,
    aimed: bool,
    stance: Stance,
    ruleset: Ruleset,
) -> Strike:
    """Refused if it cannot reach."""
    if (penalty := stance.penalty(means.ranged, ruleset)) is None:
        raise Refusal(Why.TARGET_COVERED, who=target.name)
    rules = ruleset.battlefield
    defence = means.defence if isinstance(means, Power) else Defence.BLOCK
    accuracy = stat(attacker, Stat.ACCURACY, ruleset, means)
    resistance = stat(target, Stat(defence), ruleset)
    contest = Contest(
        accuracy=accuracy.total,
        aim=rules.aim_bonus if aimed else 0,
        penalty=penalty,
        defence=defence,
        resistance=resistance.total,
        guard=rules.defence_bonus if stance.guarded and defence is Defence.BLOCK else 0,
        accuracy_terms=accuracy.terms,
        resistance_terms=resistance.terms,
    )
    return Strike(contest, stats.blow(attacker, means, ruleset), means.traits.half)


def between(
    campaign: Campaign, by: str, at: str, means: Weapon | Power, aimed: bool, ruleset: Ruleset
) -> Strike:
    """Of two fighters as they stand, if it can hit at all."""
    fighter, target = fighting(campaign, by), campaign.character(at)
    (stance,) = slots.stances(slots.field_of(campaign), fighter, [enemy(campaign, fighter, at)])
    found = strike(campaign.character(by), target, means, aimed, stance, ruleset)
    if _is_hopeless(found.contest) and not _worth_a_miss(means):
        raise Refusal(Why.CANNOT_HIT, who=target.name, penalty=found.contest.penalty)
    return found


def _is_hopeless(numbers: Contest) -> bool:
    """By what the group knows, since a refusal would betray a secret."""
    lead = numbers.offence - numbers.protection
    for terms, sign in ((numbers.accuracy_terms, -1), (numbers.resistance_terms, 1)):
        lead += sign * sum([term.value for term in terms if term.secret])
    return lead + DIE <= 1


def _worth_a_miss(means: Weapon | Power) -> bool:
    """A sure miss may still take half, or be one of several."""
    own = means.traits
    return isinstance(means, Power) and bool(own.half or own.area or own.targets > 1)


def resolve(draft: Draft, by: str, at: str, means: Weapon | Power, aimed: bool) -> Terms:
    """Return the attacker's terms that changed a roll."""
    made = between(draft.campaign, by, at, means, aimed, draft.ruleset)
    faces, (hit, blow) = made.throw(draft.dice)
    damage, dealt = blow.roll(draft.dice) if blow else (None, [])
    terms = blow.terms if blow else ()
    draft.tell(Struck(draft[by], draft[at], means, made.contest, faces, hit, damage, terms))
    bearing.spend(draft, at, made.contest.resistance_terms)
    if damage:
        impact.hurt(draft, at, dealt, half=not hit)
    if hit:
        name, lasting = impact.mark_of(means)
        impact.leave(draft, at, name, means.traits, own=lasting)
        physical = not (isinstance(means, Power) and means.magical)
        if faces[0] == DIE and physical and not draft[at].bloodless:
            impact.inflict(draft, at, [BLEEDING])
    return made.contest.accuracy_terms + terms
