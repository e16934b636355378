"""What an audience may see: `tgbot.game.audiences` makes these, and views take nothing else."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NewType

from rules.model.character import Character
from rules.notation.dice import Roll
from tgbot.campaign.record import Record


class Audience(StrEnum):
    GROUP = "group"
    GM = "gm"  # out of the group's sight


Seen = NewType("Seen", Record)

UNNAMED = "?"  # a secret term of a sum, which keeps only its number


class Veiled(Character):
    """An NPC without its numbers and notes. Its health is in quarters, out of four."""


@dataclass(frozen=True, slots=True)
class Faces(Roll):
    """A roll without its bonus, which its total would give away."""
