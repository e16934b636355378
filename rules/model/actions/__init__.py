"""Everything that can be asked of the rules. Callers import this as `do`."""

from rules.model.actions.battle import *
from rules.model.actions.characters import *
from rules.model.actions.effects import *
from rules.model.actions.fighting import *
from rules.model.actions.growth import *
from rules.model.actions.healing import *
from rules.model.actions.rolls import *
from rules.model.actions.things import *

RuleAction = (
    GrowthAction
    | CharacterAction
    | ThingAction
    | HealingAction
    | RollAction
    | FighterAction
    | BattleAction
    | EffectAction
)
