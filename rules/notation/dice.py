"""The dice that rules are handed, and the rolls made with them."""

import re
from dataclasses import dataclass
from typing import Protocol, Self


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class WouldRoll(Exception):
    """A rule has come to its first die, which is as far as it can refuse."""


class _NoDice:
    def roll(self, sides: int) -> int:
        raise WouldRoll


NO_DICE = _NoDice()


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


# With at most 100 sides each, this keeps exact odds quick.
MOST_DICE = 20
_PART = re.compile(r"([+-])(?:([1-9]\d?)?[dдк](100|[1-9]\d?)|(\d{1,4}))(?=[+-]|$)")


@dataclass(frozen=True, slots=True)
class Amount:
    """Damage or healing: any sum of dice and numbers, such as «2», «2d4+1» or «1д8+1д6»."""

    dice: tuple[tuple[int, int], ...]  # how many, below zero if taken away, and their sides
    bonus: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if re.search(r"\d\s+\d", text):
            return None
        text = "+" + re.sub("[–—−]", "-", "".join(text.lower().split()))
        if _PART.sub("", text) or not _PART.match(text):
            return None
        parts = _PART.findall(text)
        amount = cls(
            tuple((int(sign + (n or "1")), int(sides)) for sign, n, sides, _ in parts if sides),
            sum(int(sign + flat) for sign, _, _, flat in parts if flat),
        )
        return amount if amount.count <= MOST_DICE else None

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.dice + other.dice, self.bonus + other.bonus)

    @property
    def count(self) -> int:
        return sum(abs(count) for count, _ in self.dice)

    @property
    def mean(self) -> float:
        return sum(count * (sides + 1) / 2 for count, sides in self.dice) + self.bonus

    def roll(self, dice: Dice) -> Roll:
        faces = tuple(
            dice.roll(sides) * (1 if count > 0 else -1)
            for count, sides in self.dice
            for _ in range(abs(count))
        )
        return Roll(faces, faces, self.bonus)


NOTHING = Amount((), 0)
