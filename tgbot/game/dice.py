"""Where the faces come from."""

import secrets
from collections import deque
from collections.abc import Iterable


class SystemDice:
    """The operating system's randomness."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class QueuedDice(SystemDice):
    """Scripted faces first, then random ones. A face too big for its die is the die's highest."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.faces = deque(faces)

    def load(self, faces: Iterable[int]) -> None:
        self.faces = deque(faces)

    def roll(self, sides: int) -> int:
        return min(self.faces.popleft(), sides) if self.faces else super().roll(sides)
