"""What an audience may see: `tgbot.game.sight` makes these, and views take nothing else."""

from dataclasses import dataclass
from typing import NewType

from rules.model.character import Character
from rules.notation.dice import Roll
from tgbot.campaign.record import Record

Seen = NewType("Seen", Record)
UNNAMED = "?"  # a secret condition or term, which keeps only its numbers


class Veiled(Character):
    """An NPC without its numbers and notes. Its health is in quarters, out of four."""


@dataclass(frozen=True, slots=True)
class Faces(Roll):
    """A roll without its bonus, which its total would give away."""
