"""Odds and simulations."""

from dataclasses import dataclass
from fractions import Fraction

from rules.forecast.odds import AttackOdds
from rules.model.actions import Check, StartBattle
from rules.model.campaign import Campaign
from rules.model.character import Character


@dataclass(frozen=True)
class DangerChances:
    """Of one character: each roll asked about, and how likely it is to succeed."""

    who: Character
    chances: tuple[tuple[Check, Fraction], ...]


@dataclass(frozen=True)
class OpposedChance:
    sides: tuple[tuple[Character, Check], ...]
    chance: Fraction


@dataclass(frozen=True)
class AttackChances:
    who: Character
    target: Character
    odds: AttackOdds


@dataclass(frozen=True)
class SimulationBegun:
    """It runs on the true game, and only its tally is shown."""

    game: Campaign
    fight: StartBattle | None


ForecastReport = DangerChances | OpposedChance | AttackChances | SimulationBegun
