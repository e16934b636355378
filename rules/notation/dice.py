"""The dice that rules are handed, and the rolls made with them."""

import re
from dataclasses import dataclass
from typing import Protocol, Self


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


@dataclass(frozen=True, slots=True)
class Roll:
    """Faces as they fell, those that count, and what is added to them."""

    faces: tuple[int, ...]
    kept: tuple[int, ...]
    bonus: int

    @property
    def total(self) -> int:
        return sum(self.kept) + self.bonus


def roll_2d6(dice: Dice, bonus: int, advantage: bool = False) -> Roll:
    """Advantage is a flag, so no number of reasons for it adds more than one die."""
    faces = tuple(dice.roll(6) for _ in range(3 if advantage else 2))
    kept = list(faces)
    if advantage:
        kept.remove(min(faces))
    return Roll(faces, tuple(kept), bonus)


# At most 20 dice of 100 sides, which keeps exact odds quick.
_AMOUNT = re.compile(r"(20|1?\d)?[dдк](100|\d\d?)(?:([+\-–—−])(\d{1,3}))?|(\d{1,4})")


@dataclass(frozen=True, slots=True)
class Amount:
    """Damage or healing: «2», «1д6», «2d4+1»."""

    count: int
    sides: int
    bonus: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        match = _AMOUNT.fullmatch("".join(text.lower().split()))
        if not match:
            return None
        count, sides, sign, bonus, flat = match.groups()
        if flat:
            return cls(0, 0, int(flat))
        if not int(sides):
            return None
        return cls(int(count or 1), int(sides), int(bonus or 0) * (1 if sign == "+" else -1))

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    def roll(self, dice: Dice) -> Roll:
        faces = tuple(dice.roll(self.sides) for _ in range(self.count))
        return Roll(faces, faces, self.bonus)


NOTHING = Amount(0, 0, 0)
