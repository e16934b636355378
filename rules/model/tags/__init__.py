"""One vocabulary of tags for conditions, things, spells, techniques and traps."""

from rules.model.tags.reading import read, tagged, with_tags
from rules.model.tags.traits import (
    ARMORS,
    WEAPONS,
    Area,
    Defence,
    Harm,
    ItemKind,
    Power,
    Resistance,
    Stat,
    Tick,
    Topic,
    Traits,
    Until,
    Uses,
)

__all__ = [
    "ARMORS",
    "WEAPONS",
    "Area",
    "Defence",
    "Harm",
    "ItemKind",
    "Power",
    "Resistance",
    "Stat",
    "Tick",
    "Topic",
    "Traits",
    "Until",
    "Uses",
    "read",
    "tagged",
    "with_tags",
]
