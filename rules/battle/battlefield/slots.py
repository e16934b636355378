"""The nine slots: 1, 2, 3 in front, and the rows 1-4-7, 2-5-8 and 3-6-9."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.effects import powers
from rules.model import gear
from rules.model.battle import ROWS as ROWS
from rules.model.battle import Battlefield, Fighter, is_covered
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft, battle_of
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset

SLOTS = range(1, 10)


def field_of(campaign: Campaign) -> Battlefield:
    if isinstance(battle := battle_of(campaign), Battlefield):
        return battle
    raise Refusal(Why.ONLY_ON_FIELD)


def neighbours(slot: int) -> list[int]:
    depth, row = divmod(slot - 1, ROWS)
    return [s for s in SLOTS if abs((s - 1) // ROWS - depth) + abs((s - 1) % ROWS - row) == 1]


class Stance(NamedTuple):
    """How one stands to an enemy. By default they are face to face."""

    from_front: bool = True
    at_front: bool = True
    guarded: bool = False

    def penalty(self, ranged: bool, ruleset: Ruleset) -> int | None:
        """The reach table. None: melee cannot get there."""
        rules = ruleset.battlefield
        if self.at_front:
            return 0 if self.from_front or ranged else rules.support_strikes_front
        if not ranged:
            return None
        return rules.front_shoots_support if self.from_front else rules.support_shoots_support


def stances(battle: Battlefield, fighter: Fighter, foes: Sequence[Fighter]) -> list[Stance]:
    in_front, theirs = battle.is_front(fighter), battle.taken(1 - fighter.side)
    return [Stance(in_front, not is_covered(foe.place, theirs), foe.guard > 0) for foe in foes]


def fights_from_afar(character: Character, ruleset: Ruleset) -> bool:
    """An archer, or a caster whose spells need no enemy within reach."""
    spells = powers.spells(character, ruleset)
    return gear.weapon(character, ruleset).ranged or any(p.ranged or p.friendly for p in spells)


def frail(side: Sequence[Character], ruleset: Ruleset) -> set[str]:
    """Ruling: those with under half the health of the sturdiest, unless they are the majority."""
    melee = [each for each in side if not fights_from_afar(each, ruleset)]
    most = max((each.health for each in melee), default=0)
    weak = {each.id for each in melee if 2 * each.health < most}
    return weak if 2 * len(weak) <= len(melee) else set()


def seat(draft: Draft, newcomers: Sequence[Fighter], occupied: Collection[int]) -> list[Fighter]:
    """Give one side's fighters their slots: those asked for, then the sturdy ahead of the rest."""
    used, slots = set(occupied), {}
    if len(used) + len(newcomers) > len(SLOTS):
        raise Refusal(Why.SIDE_FULL, have=len(used) + len(newcomers))
    side = [draft[fighter.id] for fighter in newcomers]
    afar = {each.id for each in side if fights_from_afar(each, draft.ruleset)}
    behind = afar | frail(side, draft.ruleset)
    melee = sorted((each for each in side if each.id not in behind), key=lambda each: -each.health)
    spare = {each.id for each in melee[ROWS:]}
    for fighter in sorted(
        newcomers, key=lambda f: (not f.place, f.id in afar, f.id in behind, f.id in spare)
    ):
        if fighter.place in used:
            raise Refusal(Why.SLOT_TAKEN, slot=fighter.place)
        free = [slot for slot in SLOTS if slot not in used]
        sheltered = [slot for slot in free if fighter.id in behind and is_covered(slot, used)]
        slots[fighter.id] = fighter.place or (sheltered or free)[0]
        used.add(slots[fighter.id])
    return [fighter.evolve(place=slots[fighter.id]) for fighter in newcomers]
