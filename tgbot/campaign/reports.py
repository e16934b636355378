"""Facts that the bot adds to the rules' events: answers to looks, and news of the campaign."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from rules.forecast.odds import AttackOdds
from rules.model.actions.adventure import Check
from rules.model.actions.fighting import Attack, FighterAction
from rules.model.actions.running import StartBattle
from rules.model.campaign import Campaign
from rules.model.character import Character, Items
from rules.model.events import Event, Slept
from rules.notation import Result
from tgbot.campaign.effect_reports import EffectReport
from tgbot.campaign.imports import ImportReport
from tgbot.campaign.journal import Entry
from tgbot.campaign.slow_reports import SlowReport


@dataclass(frozen=True)
class Welcomed:
    gms: tuple[str, ...]
    new: bool


@dataclass(frozen=True)
class GmsListed:
    changed: bool


@dataclass(frozen=True)
class SettingsListed:
    next_night: datetime | None
    changed: str = ""  # the field


@dataclass(frozen=True)
class JournalListed:
    entries: tuple[Entry, ...]
    whole: bool


@dataclass(frozen=True)
class Undone:
    entry: Entry


@dataclass(frozen=True)
class Forgotten:
    pass


@dataclass(frozen=True)
class Unlinked:
    pass


@dataclass(frozen=True)
class SheetTurned:
    cards: bool


@dataclass(frozen=True)
class Exported:
    aside: bool = False  # to a private seat


@dataclass(frozen=True)
class CellRefused:
    """Something in the sheet that was not taken. A whole row's trouble has no header."""

    tab: str
    name: str
    header: str
    typed: str
    reason: str
    of_npc: bool


@dataclass(frozen=True)
class CellsRefused:
    cells: tuple[CellRefused, ...]


JournalReport = JournalListed | Undone
CampaignReport = (
    Welcomed
    | GmsListed
    | SettingsListed
    | Forgotten
    | Unlinked
    | SheetTurned
    | Exported
    | CellsRefused
)


@dataclass(frozen=True)
class Remarked:
    text: str


@dataclass(frozen=True)
class DiceRolled:
    by: str  # the person's name
    result: Result


@dataclass(frozen=True)
class SecretOpened:
    """Heads what only the GM is told."""


@dataclass(frozen=True)
class RolledInSecret:
    by: str


@dataclass(frozen=True)
class Specialised:
    who: Character
    specialisation: str


@dataclass(frozen=True)
class RollSaved:
    name: str
    formula: str | None  # None: deleted


@dataclass(frozen=True)
class RollsListed:
    user: int
    saved: Mapping[str, str]


RollReport = (
    Remarked | DiceRolled | SecretOpened | RolledInSecret | Specialised | RollSaved | RollsListed
)


@dataclass(frozen=True)
class Card:
    who: Character


@dataclass(frozen=True)
class SentToGm:
    """What the group has just seen in part, the GM who asked gets whole."""


@dataclass(frozen=True)
class Party:
    pass


@dataclass(frozen=True)
class Things:
    who: Character


@dataclass(frozen=True)
class Figure:
    who: Character
    field: str  # health or coins
    unchanged: bool = False  # it was set to what it is


@dataclass(frozen=True)
class Ground:
    items: Items
    bodies: tuple[Character, ...]


@dataclass(frozen=True)
class ShieldHabitKept:
    who: Character


@dataclass(frozen=True)
class NextSteps:
    who: Character


@dataclass(frozen=True)
class PicksAwaited:
    heroes: tuple[Character, ...]


@dataclass(frozen=True)
class Rested:
    """A night, or a day in a safe place, that the GM let pass."""

    full: bool
    slept: tuple[Slept, ...]


@dataclass(frozen=True)
class Sheltered:
    until: datetime | None  # None: the party has left
    named: tuple[Character, ...] = ()  # if it is only these who came or left


@dataclass(frozen=True)
class TimePassed:
    """What the clock has brought since it last came."""

    nights: int
    sheltered: bool
    gains: tuple[tuple[Character, int], ...]
    rations: tuple[tuple[Character, int], ...] = ()  # who ate how many

    @property
    def eventful(self) -> bool:
        return bool(self.gains or self.rations)


@dataclass(frozen=True)
class TagsUnclear:
    """Tags that look like rules and are none."""

    who: Character | None  # None: of a definition or a trap
    name: str
    tags: tuple[str, ...]
    secret: bool = False


HeroReport = (
    Card
    | SentToGm
    | Party
    | Things
    | Figure
    | Ground
    | ShieldHabitKept
    | NextSteps
    | PicksAwaited
    | Rested
    | Sheltered
    | TimePassed
)


@dataclass(frozen=True)
class Moves:
    """What a fighter may do now."""

    by: str
    legal: tuple[FighterAction, ...]
    strikes: tuple[Attack, ...]  # the one to offer against each target


@dataclass(frozen=True)
class Turn:
    """Who is awaited. `moves` are the awaited heroes', or if there are none the first NPC's."""

    moves: tuple[Moves, ...]
    whole: bool  # with the whole scene


@dataclass(frozen=True)
class Menu:
    moves: Moves


@dataclass(frozen=True)
class GmTools:
    besides: str | None  # the fighter whose menu stands above


@dataclass(frozen=True)
class Aftermath:
    loot: bool


@dataclass(frozen=True)
class Reminded:
    pass


TurnReport = Turn | Menu | GmTools | Aftermath | Reminded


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
Report = (
    JournalReport
    | CampaignReport
    | ImportReport
    | TagsUnclear
    | EffectReport
    | RollReport
    | HeroReport
    | TurnReport
    | ForecastReport
    | SlowReport
)
Fact = Event | Report
