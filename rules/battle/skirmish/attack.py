"""The attack roll, its damage and the shield."""

from dataclasses import dataclass, field

from rules.characters import bearing
from rules.effects import impact
from rules.model import gear
from rules.model.actions import Attack
from rules.model.battle import ShieldQuestion, Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Character, ShieldHabit
from rules.model.draft import Draft
from rules.model.effects import stats
from rules.model.effects.damage import WEAPON, Blow, Kinds, Landing, kinds_of
from rules.model.effects.stats import Term, Terms
from rules.model.events import Attacked, ShieldBroken
from rules.model.gear import Weapon
from rules.model.items import without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Stat
from rules.notation.dice import Amount, Dice, Roll, roll_2d6
from rules.russian.text import bare_name
from rules.things import uses


@dataclass(frozen=True)
class Swing:
    """An attack before its dice fall. Play, odds and automatic play all begin from it."""

    bonus: int
    armor: int
    adjustment: int  # for a heavy weapon or bare hands
    extra: int
    advantage: bool
    crit_multiplier: int
    kinds: Kinds
    attack_terms: Terms = field(compare=False)
    armor_terms: Terms = field(compare=False)
    damage_terms: Terms = field(compare=False)
    edge: Term | None = field(compare=False)

    def throw(self, dice: Dice) -> tuple[Roll, int]:
        """Ruling: no margin is a miss even on two sixes, and a crit doubles the adjusted damage."""
        rolled = roll_2d6(dice, self.bonus, self.advantage)
        if (margin := rolled.total - self.armor) <= 0:
            return rolled, 0
        dealt = max(margin + self.adjustment + self.extra, 1)
        return rolled, dealt * self.crit_multiplier if _is_crit(rolled) else dealt

    def lands(self, dice: Dice) -> Landing:
        dealt = self.throw(dice)[1]
        return Landing(dealt > 0, Blow(((Amount((), dealt), self.kinds),)))


def swing(
    attacker: Character, target: Character, weapon: Weapon, advantage: bool, ruleset: Ruleset
) -> Swing:
    rules = ruleset.skirmish
    source = None if advantage else stats.advantage(attacker, ruleset, weapon)
    bonus = stats.stat(attacker, Stat.ATTACK, ruleset, weapon)
    armor = stats.stat(target, Stat.ARMOR, ruleset)
    extra = stats.stat(attacker, Stat.DAMAGE, ruleset, weapon)
    adjustment = rules.heavy_bonus * weapon.heavy if weapon.item else -rules.unarmed_penalty
    numbers = bonus.total, armor.total, adjustment, extra.total, advantage or source is not None
    terms = bonus.terms, armor.terms, extra.terms, source
    return Swing(*numbers, rules.crit_multiplier, _kinds(weapon), *terms)


def edge(campaign: Campaign, attack: Attack, ruleset: Ruleset) -> tuple[bool, bool]:
    """Whether the attack has advantage, and whether heavy armour took an ambush's away."""
    battle, fighter = campaign.battle, campaign.fighter(attack.by)
    ambush = isinstance(battle, Skirmish) and fighter is not None and battle.ambush == fighter.side
    if not ambush or attack.advantage:
        return attack.advantage, False
    clanks = gear.in_heavy_armor(campaign.character(attack.by), ruleset)
    return not clanks, clanks


def _is_crit(rolled: Roll) -> bool:
    return rolled.kept == (6, 6)


def _kinds(weapon: Weapon) -> Kinds:
    """Ruling: a weapon's dice are the battlefield's. Here the margin is plain damage if any of
    them are, and otherwise of their first kind."""
    own = weapon.traits
    elements = [harm.element or own.element for harm in own.harms] or [own.element]
    return kinds_of(elements[0] if all(elements) else "", WEAPON)


def resolve(draft: Draft, action: Attack, weapon: Weapon) -> None:
    me, target = draft[action.by], draft[action.target]
    advantage, clanks = edge(draft.campaign, action, draft.ruleset)
    made = swing(me, target, weapon, advantage, draft.ruleset)
    rolled, dealt = made.throw(draft.dice)
    result = made.adjustment, dealt > 0 and _is_crit(rolled), dealt, clanks and not made.edge
    extra = made.damage_terms if dealt else ()
    terms = made.attack_terms, made.armor_terms, extra, made.edge
    draft.tell(Attacked(me, target, weapon, rolled, made.armor, *result, *terms))
    bearing.spend(draft, me.id, (*made.attack_terms, *extra, made.edge))
    bearing.spend(draft, target.id, made.armor_terms)
    if dealt:
        dealt = impact.softened(draft, target.id, [(dealt, made.kinds)], False)
        _land(draft, draft[target.id], dealt, weapon.item)
    uses.throw(draft, me.id, weapon)


def ready_shield(target: Character, ruleset: Ruleset) -> str | None:
    """Ruling: whoever is losing their turns cannot put a shield in a blow's way."""
    return None if stats.bearing(target, ruleset).skips else gear.shield(target, ruleset)


def _land(draft: Draft, target: Character, dealt: int, item: str | None) -> None:
    """Ruling: the defender sees the damage before deciding on the shield."""
    habit = ShieldHabit.LETHAL if target.is_npc else target.shield_habit
    if not dealt:
        _follow(draft, target.id, item)
    elif habit is ShieldHabit.ASK and ready_shield(target, draft.ruleset):
        draft.set_battle(question=ShieldQuestion(target=target.id, damage=dealt, weapon=item))
    else:
        _suffer(draft, target, dealt, item, habit is ShieldHabit.LETHAL and dealt >= target.health)


def question(campaign: Campaign) -> ShieldQuestion:
    if campaign.question:
        return campaign.question
    raise Refusal(Why.NO_SHIELD_QUESTION)


def answer(draft: Draft, question: ShieldQuestion, parry: bool | None) -> None:
    """With no choice made, the shield is given up only to save a life."""
    draft.set_battle(question=None)
    target, lethal = draft[question.target], question.damage >= draft[question.target].health
    _suffer(draft, target, question.damage, question.weapon, lethal if parry is None else parry)


def _suffer(draft: Draft, target: Character, dealt: int, item: str | None, parry: bool) -> None:
    """A shield that takes the hit also stops whatever rides on the weapon."""
    if parry and (shield := ready_shield(target, draft.ruleset)):
        target = draft.change(target.id, hands=without(target.hands, [shield]))
        draft.tell(ShieldBroken(target, dealt))
    else:
        draft.wound(target.id, dealt)
        _follow(draft, target.id, item)


def _follow(draft: Draft, target_id: str, item: str | None) -> None:
    """The conditions that a weapon leaves, unless the target makes its save."""
    if not item or not ((own := gear.traits(item, draft.ruleset)).coated or own.riders):
        return
    name, alive = bare_name(item), draft[target_id].alive
    if not (own.save and alive and impact.save(draft, target_id, own.save, Term(name))):
        impact.leave(draft, target_id, name, own, own=own.coated, saves=True)
