"""The attack roll, its damage and the shield."""

from rules.model import gear
from rules.model.actions.fighting import Attack
from rules.model.battle import ShieldQuestion, Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Character, ShieldHabit
from rules.model.draft import Draft
from rules.model.events import Attacked, ShieldBroken
from rules.model.gear import Weapon
from rules.model.items import without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice, roll_2d6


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
    rolled = roll_2d6(dice, attacker.attack, advantage[0])
    armor, adjusted = gear.armor(target, ruleset), adjustment(weapon, ruleset)
    dealt = damage(rolled.kept, rolled.total - armor, adjusted, ruleset)
    crit = bool(dealt) and is_crit(rolled.kept)
    return Attacked(attacker, target, weapon, rolled, armor, adjusted, crit, dealt, advantage[1])


def land(draft: Draft, target_id: str, dealt: int, ruleset: Ruleset) -> None:
    """Ruling: the defender sees the damage before deciding on the shield."""
    target = draft[target_id]
    habit = ShieldHabit.LETHAL if target.is_npc else target.shield_habit
    if habit is ShieldHabit.ASK and gear.shield(target, ruleset):
        draft.set_battle(question=ShieldQuestion(target=target_id, damage=dealt))
    else:
        lethal = habit is ShieldHabit.LETHAL and dealt >= target.health
        _suffer(draft, target_id, dealt, lethal, ruleset)


def question(campaign: Campaign) -> ShieldQuestion:
    if isinstance(campaign.battle, Skirmish) and campaign.battle.question:
        return campaign.battle.question
    raise Refusal(Why.NO_SHIELD_QUESTION)


def answer(
    draft: Draft, question: ShieldQuestion, sacrifice: bool | None, ruleset: Ruleset
) -> None:
    """With no choice made, the shield is given up only to save a life."""
    draft.set_battle(question=None)
    if sacrifice is None:
        sacrifice = question.damage >= draft[question.target].health
    _suffer(draft, question.target, question.damage, sacrifice, ruleset)


def _suffer(draft: Draft, target_id: str, dealt: int, sacrifice: bool, ruleset: Ruleset) -> None:
    target = draft[target_id]
    if sacrifice and (shield := gear.shield(target, ruleset)):
        target = draft.put(target.evolve(hands=without(target.hands, [shield])))
        draft.tell(ShieldBroken(target, dealt))
    else:
        draft.wound(target_id, dealt)
