"""Rolls, and the powers that were used."""

from rules.model.character import Ability, Character
from rules.model.effects.stats import Term, Terms
from rules.model.fact import BaseFact
from rules.model.tags import Power
from rules.notation.dice import Roll


class Attempt(BaseFact):
    who: Character
    ability: Ability
    roll: Roll
    cancelled: bool  # heavy armour took the advantage away
    extra: int = 0  # the part of the roll's bonus that is not the ability
    terms: Terms = ()  # and the parts that gear and conditions add
    edge: Term | None = None  # what gave advantage, unless it was asked for


class DangerRolled(BaseFact):
    attempt: Attempt
    needed: int
    success: bool


class OpposedRolled(BaseFact):
    actor: Attempt
    defender: Attempt
    actor_wins: bool
    tie: bool


class PowerUsed(BaseFact):
    who: Character
    power: Power
    target: Character | None
    roll: Roll | None
    terms: Terms = ()  # of the roll


class SaveRolled(BaseFact):
    against: Term
    roll: DangerRolled


class Rolled(BaseFact):
    """The dice of a trap or a condition."""

    who: Character
    cause: Term
    roll: Roll
    heals: bool = False
    term: bool = False  # they say how long it lasts


RollEvent = DangerRolled | OpposedRolled | PowerUsed | SaveRolled | Rolled
