"""The attack roll, its damage and the shield."""

from rules.effects import impact
from rules.model import gear
from rules.model.actions import Attack
from rules.model.battle import ShieldQuestion, Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Character, ShieldHabit
from rules.model.draft import Draft
from rules.model.effects import stats
from rules.model.effects.damage import WEAPON, Kinds, kinds_of
from rules.model.effects.stats import Term
from rules.model.events import Attacked, ShieldBroken
from rules.model.gear import Weapon
from rules.model.items import without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Stat
from rules.notation.dice import Dice, roll_2d6
from rules.russian.text import bare_name


def adjustment(weapon: Weapon, ruleset: Ruleset) -> int:
    if weapon.item is None:
        return -ruleset.skirmish.unarmed_penalty
    return ruleset.skirmish.heavy_bonus if weapon.heavy else 0


def edge(campaign: Campaign, attack: Attack, ruleset: Ruleset) -> tuple[bool, bool]:
    """Whether the attack has advantage, and whether heavy armour took an ambush's away."""
    battle, fighter = campaign.battle, campaign.fighter(attack.by)
    ambush = isinstance(battle, Skirmish) and fighter is not None and battle.ambush == fighter.side
    if not ambush or attack.advantage:
        return attack.advantage, False
    clanks = gear.in_heavy_armor(campaign.character(attack.by), ruleset)
    return not clanks, clanks


def damage(kept: tuple[int, ...], margin: int, adjusted: int, ruleset: Ruleset) -> int:
    """Ruling: no margin is a miss even on two sixes, and a crit doubles the adjusted damage."""
    if margin <= 0:
        return 0
    return max(margin + adjusted, 1) * (ruleset.skirmish.crit_multiplier if is_crit(kept) else 1)


def is_crit(kept: tuple[int, ...]) -> bool:
    return kept == (6, 6)


def roll(
    attacker: Character,
    target: Character,
    weapon: Weapon,
    advantage: tuple[bool, bool],
    ruleset: Ruleset,
    dice: Dice,
) -> Attacked:
    source = None if advantage[0] else stats.advantage(attacker, ruleset, weapon)
    bonus = stats.stat(attacker, Stat.ATTACK, ruleset, weapon)
    armor = stats.stat(target, Stat.ARMOR, ruleset)
    extra, adjusted = (
        stats.stat(attacker, Stat.DAMAGE, ruleset, weapon),
        adjustment(weapon, ruleset),
    )
    rolled = roll_2d6(dice, bonus.total, advantage[0] or source is not None)
    dealt = damage(rolled.kept, rolled.total - armor.total, adjusted + extra.total, ruleset)
    crit, cancelled = bool(dealt) and is_crit(rolled.kept), advantage[1] and not source
    named = (bonus.terms, armor.terms, extra.terms if dealt else ())
    return Attacked(
        attacker,
        target,
        weapon,
        rolled,
        armor.total,
        adjusted,
        crit,
        dealt,
        cancelled,
        *named,
        source,
    )


def kinds(weapon: Weapon) -> Kinds:
    """Ruling: a weapon's dice are the battlefield's. Here the margin is of its first kind."""
    own = weapon.traits
    return kinds_of((own.harms[0].element if own.harms else "") or own.element, WEAPON)


def land(draft: Draft, hit: Attacked, ruleset: Ruleset, dice: Dice) -> None:
    """Ruling: the defender sees the damage before deciding on the shield."""
    target, item = draft[hit.target.id], hit.weapon.item
    dealt = impact.softened(draft, target.id, [(hit.damage, kinds(hit.weapon))], False, ruleset)
    habit = ShieldHabit.LETHAL if target.is_npc else target.shield_habit
    if not dealt:
        _follow(draft, target.id, item, ruleset, dice)
    elif habit is ShieldHabit.ASK and gear.shield(target, ruleset):
        draft.set_battle(question=ShieldQuestion(target=target.id, damage=dealt, weapon=item))
    else:
        lethal = habit is ShieldHabit.LETHAL and dealt >= target.health
        if _suffer(draft, target.id, dealt, lethal, ruleset):
            _follow(draft, target.id, item, ruleset, dice)


def question(campaign: Campaign) -> ShieldQuestion:
    if isinstance(campaign.battle, Skirmish) and campaign.battle.question:
        return campaign.battle.question
    raise Refusal(Why.NO_SHIELD_QUESTION)


def answer(
    draft: Draft, question: ShieldQuestion, sacrifice: bool | None, ruleset: Ruleset, dice: Dice
) -> None:
    """With no choice made, the shield is given up only to save a life."""
    draft.set_battle(question=None)
    if sacrifice is None:
        sacrifice = question.damage >= draft[question.target].health
    if _suffer(draft, question.target, question.damage, sacrifice, ruleset):
        _follow(draft, question.target, question.weapon, ruleset, dice)


def _suffer(draft: Draft, target_id: str, dealt: int, sacrifice: bool, ruleset: Ruleset) -> bool:
    """False if the shield took the hit, and with it whatever rides on the weapon."""
    target = draft[target_id]
    if sacrifice and (shield := gear.shield(target, ruleset)):
        target = draft.put(target.evolve(hands=without(target.hands, [shield])))
        draft.tell(ShieldBroken(target, dealt))
        return False
    draft.wound(target_id, dealt)
    return True


def _follow(draft: Draft, target_id: str, item: str | None, ruleset: Ruleset, dice: Dice) -> None:
    """The conditions that a weapon leaves, unless the target makes its save."""
    if not item or not ((own := gear.traits(item, ruleset)).coated or own.riders):
        return
    name, alive = bare_name(item), draft[target_id].alive
    if not (
        own.save and alive and impact.save(draft, target_id, own.save, Term(name), ruleset, dice)
    ):
        impact.leave(draft, target_id, name, own, ruleset, dice, own=own.coated, saves=True)
