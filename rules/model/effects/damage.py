"""Kinds of damage, and what resistance makes of them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from rules.model.character import Character
from rules.model.definitions import BLEEDING
from rules.model.effects import stats
from rules.model.effects.stats import Term, Terms
from rules.model.ruleset import Ruleset
from rules.model.tags import Resistance, Traits
from rules.notation.dice import NOTHING, Amount, Dice, Roll
from rules.russian.morphology import same_phrase
from rules.russian.text import fold

Kinds = tuple[str, ...]

# Every blow is of the first kind, so «стоек к урону» halves them all.
ANY, WEAPON, MAGIC = ("урон",), ("оружие", "физический урон"), ("магия", "магический урон")


class Blow(NamedTuple):
    """Damage before it is rolled: an amount for each kind. The terms add to the first."""

    parts: tuple[tuple[Amount, Kinds], ...]
    terms: Terms = ()

    @property
    def amount(self) -> Amount:
        return sum((amount for amount, _ in self.parts), NOTHING)

    def roll(self, dice: Dice) -> tuple[Roll, list[tuple[int, Kinds]]]:
        """The whole roll, and how much of it is of each kind."""
        rolls = [amount.roll(dice) for amount, _ in self.parts]
        dealt = [(roll.total, kinds) for roll, (_, kinds) in zip(rolls, self.parts, strict=True)]
        if len(rolls) == 1:
            return rolls[0], dealt
        faces = tuple(face for roll in rolls for face in roll.faces)
        return Roll(faces, faces, sum(roll.bonus for roll in rolls)), dealt


class Landing(NamedTuple):
    """What the dice of a strike have decided. The blow of one that did not hit deals half."""

    hit: bool
    blow: Blow | None

    @classmethod
    def of(cls, hit: bool, blow: Blow | None, half: bool) -> Self:
        return cls(hit, blow if hit or half else None)


def blow(traits: Traits, by: Kinds, terms: Terms = (), usual: Amount | None = None) -> Blow | None:
    """Of these tags, or of the usual amount where they name none."""
    amounts: dict[str, Amount] = {}
    for amount, element in traits.harms or ([(usual, "")] if usual else []):
        element = element or traits.element
        amounts[element] = amounts[element] + amount if element in amounts else amount
    if not amounts:
        return None
    parts = [(amount, kinds_of(element, by)) for element, amount in amounts.items()]
    if terms:
        parts[0] = (parts[0][0] + Amount((), sum(term.value for term in terms)), parts[0][1])
    return Blow(tuple(parts), terms)


def kinds_of(element: str, by: Kinds) -> Kinds:
    """Fire from a sword is fire, and no longer a weapon's damage. From a spell it is also magic."""
    return (element, *(() if by is WEAPON else by), *ANY) if element else (*by, *ANY)


@lru_cache(maxsize=4096)
def is_one_of(word: str, kinds: Kinds) -> bool:
    return any(same_phrase(fold(word), fold(kind).removeprefix("от ")) for kind in kinds if kind)


def resistances(target: Character, kinds: Kinds, ruleset: Ruleset) -> dict[Resistance, Term]:
    """Each way of resisting counts once, however many things grant it."""
    bearing = stats.bearing(target, ruleset)
    found = {
        how: source.term()
        for source in (bearing.sources if bearing.resists else ())
        for word, how in source.traits.resistances
        if is_one_of(word, kinds)
    }
    return {Resistance.IMMUNE: found[Resistance.IMMUNE]} if Resistance.IMMUNE in found else found


def resisted(amount: int, ways: Sequence[Resistance] | dict[Resistance, Term]) -> int:
    if Resistance.IMMUNE in ways:
        return 0
    return max(amount, 0) * (1 + (Resistance.DOUBLE in ways)) // (1 + (Resistance.HALF in ways))


def halved(amount: int) -> int:
    """Ruling: a save or a miss halves what resistance has let through."""
    return amount // 2


def immunity(target: Character, name: str, ruleset: Ruleset) -> Term | None:
    """What keeps a condition of this name off."""
    if target.bloodless and fold(name) == fold(BLEEDING):
        return Term("нет крови")
    return resistances(target, (name,), ruleset).get(Resistance.IMMUNE)
