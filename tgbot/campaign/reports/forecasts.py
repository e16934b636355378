"""Odds and simulations."""

from fractions import Fraction

from rules.forecast.odds import AttackOdds
from rules.model.actions import Check, StartBattle
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.fact import BaseFact


class DangerChances(BaseFact):
    """Of one character: each roll asked about, and how likely it is to succeed."""

    who: Character
    chances: tuple[tuple[Check, Fraction], ...]


class OpposedChance(BaseFact):
    sides: tuple[tuple[Character, Check], ...]
    chance: Fraction


class AttackChances(BaseFact):
    who: Character
    target: Character
    odds: AttackOdds


class SimulationBegun(BaseFact):
    """It runs on the true game, and only its tally is shown."""

    game: Campaign
    fight: StartBattle | None


ForecastReport = DangerChances | OpposedChance | AttackChances | SimulationBegun
