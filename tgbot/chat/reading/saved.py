"""Reading a roll that may name saved ones."""

from collections.abc import Mapping

from rules import notation


def read(text: str, saved: Mapping[str, str]) -> notation.RollLine:
    """«урон*2 по орку» is all of the saved «урон» doubled, with a label, which may come first."""
    return notation.parse_loosely(text, saved)
