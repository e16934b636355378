"""What happened, as facts. Callers import this as `ev`.

A character in an event is as they stood just after it.
"""

from rules.model.events.battle import *
from rules.model.events.characters import *
from rules.model.events.effects import *
from rules.model.events.rolls import *
from rules.model.events.things import *

Event = (
    CharacterEvent
    | Equipped
    | Allied
    | ItemEvent
    | RollEvent
    | BattleEvent
    | ConditionEvent
    | BookEvent
    | OwedEvent
)
