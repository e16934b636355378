"""Where the faces come from."""

import secrets
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager

from rules.notation.dice import Dice

# By command and by the sides of the die.
Faces = dict[tuple[str, int], list[int]]


class SystemDice:
    """The operating system's randomness."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class QueuedDice(SystemDice):
    """Scripted faces first, then random ones. A face too big for its die is the die's highest."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.load(faces)

    def load(self, faces: Iterable[int]) -> None:
        self.faces = deque(faces)

    def roll(self, sides: int) -> int:
        return min(self.faces.popleft(), sides) if self.faces else super().roll(sides)


class Dealt:
    """The dice of one request, which first shows the faces kept for each of its commands."""

    def __init__(self, dice: Dice, kept: Faces) -> None:
        self._dice, self._command = dice, ""
        self.kept, self.shown = kept, Faces()

    def begin(self, command: str) -> None:
        self._command = command

    def roll(self, sides: int) -> int:
        key = (self._command, sides)
        face = self.kept[key].pop(0) if self.kept.get(key) else self._dice.roll(sides)
        self.shown.setdefault(key, []).append(face)
        return face


class Spares:
    """Faces that fell in a request that was then refused, kept for the asker's next try.

    Otherwise «/attack орка» with «/loot орка» under it, all or none, would be a free reroll until
    the blow kills.
    """

    _MOST_ASKERS = 1000

    def __init__(self) -> None:
        self._kept: dict[Hashable, Faces] = {}

    @contextmanager
    def dealing(self, asker: Hashable, dice: Dice) -> Iterator[Dealt]:
        dealt = Dealt(dice, self._kept.pop(asker, {}))
        try:
            yield dealt
        except Exception:
            for key, faces in dealt.shown.items():
                dealt.kept[key] = faces + dealt.kept.get(key, [])
            raise
        finally:
            if any(dealt.kept.values()):
                self._kept[asker] = dealt.kept
            if len(self._kept) > self._MOST_ASKERS:
                del self._kept[next(iter(self._kept))]
