"""One vocabulary of tags for conditions, things, spells, techniques and traps."""

from rules.model.tags.reading import *  # noqa: F403
from rules.model.tags.traits import *  # noqa: F403
