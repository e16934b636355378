"""The numbers of the game. Their defaults and meanings are in the TOML files of `config`."""

import re
from datetime import time
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    Strict,
    ValidationInfo,
    model_validator,
)

from rules.model import limits
from rules.model.character import Character, Items, Pick
from rules.model.refusal import Refusal
from rules.model.tags import Topic, Traits, with_tags
from rules.model.value import Value
from rules.notation.dice import Amount
from rules.russian.text import split_list


def _amount(value: object) -> Amount:
    if amount := value if isinstance(value, Amount) else Amount.parse(str(value)):
        return amount
    raise ValueError('expected a number or dice such as "1d4+1"')


def _items(value: object, info: ValidationInfo) -> object:
    """The context is the reader of lists, which needs the rest of the ruleset."""
    try:
        return info.context(value) if isinstance(value, str) and info.context else value
    except Refusal:
        raise ValueError('expected a list such as "меч, факел x3"') from None


def _tags(text: str, refused: tuple[Topic, ...]) -> str:
    for tag in with_tags(Traits(), split_list(text)).about(*refused):
        raise ValueError(f"unknown tag «{tag}»")
    return text


def _clock(value: object) -> object:
    """Left to itself, pydantic reads `4` as four seconds past midnight and accepts a zone."""
    if isinstance(value, time):
        return value
    if isinstance(value, str) and re.fullmatch(r"\d\d?:\d\d", value):
        return value.zfill(5)
    raise ValueError('expected a time such as "04:00"')


Whole = Annotated[int, Strict(), Field(ge=0, le=1000)]
Positive = Annotated[int, Strict(), Field(ge=1, le=1000)]
Bonus = Annotated[int, Strict(), Field(ge=-20, le=20)]
Speed = Annotated[int, Strict(), Field(ge=1, le=limits.BOUNDS["speed"][1])]
Name = Annotated[str, Field(pattern=r"\w", max_length=limits.NAME_LENGTH)]
Damage = Annotated[Amount, PlainValidator(_amount)]
Listed = Annotated[Items, BeforeValidator(_items)]
KnownTags = Annotated[str, AfterValidator(lambda text: _tags(text, (Topic.OTHER, Topic.UNCLEAR)))]
ClearTags = Annotated[str, AfterValidator(lambda text: _tags(text, (Topic.UNCLEAR,)))]


class RollRules(Value):
    danger: Positive


class CharacterRules(Value):
    health: Positive
    abilities: tuple[Bonus, Bonus, Bonus]
    ability_cap: Bonus | None = None


class GrowthRules(Value):
    max_award: Positive
    health_per_level: Whole
    thresholds: tuple[Positive, ...]
    picks: tuple[Pick, ...]

    @model_validator(mode="after")
    def _one_pick_for_each_rising_threshold(self) -> Self:
        if list(self.thresholds) != sorted(set(self.thresholds)):
            raise ValueError("thresholds must rise")
        if len(self.thresholds) != len(self.picks):
            raise ValueError("thresholds and picks must be equally long")
        return self

    @property
    def top_level(self) -> int:
        return len(self.thresholds) + 1

    def level_at(self, xp: int) -> int:
        return 1 + sum(xp >= threshold for threshold in self.thresholds)

    def xp_for(self, level: int) -> int:
        return (0, *self.thresholds)[level - 1]


class ArmorRules(Value):
    base: Whole
    light: Whole
    heavy: Whole
    shield: Whole


class InventoryRules(Value):
    hands: Positive
    belt: Whole
    backpack: Whole
    search_die: Positive
    sale_percent: Whole


class SkirmishRules(Value):
    distance: Whole
    move: Positive
    reach: Whole
    heavy_bonus: Whole
    unarmed_penalty: Whole
    crit_multiplier: Positive


class WeaponDamage(Value):
    unarmed: Damage
    light: Damage
    ranged: Damage
    heavy: Damage


class BattlefieldRules(Value):
    speed: Speed
    stat_base: Whole
    stat_step: Whole
    defence_bonus: Whole
    aim_bonus: Whole
    bleeding: Whole
    spend_spells: Annotated[bool, Strict()]
    front_shoots_support: Whole
    support_strikes_front: Whole
    support_shoots_support: Whole
    damage: WeaponDamage


class HealingRules(Value):
    night: Whole
    medicine: Whole
    safe_hours: Positive
    night_at: Annotated[time, BeforeValidator(_clock)]


class Kit(Value):
    hands: Listed = ()
    worn: Listed = ()
    belt: Listed = ()
    backpack: Listed = ()
    coins: Whole = 0


class Creature(Kit):
    name: Name
    health: Positive
    strength: Bonus = 0
    dexterity: Bonus = 0
    will: Bonus = 0
    attack: Bonus = 0
    spell_slots: Whole = 0
    spells: str = ""
    techniques: str = ""
    notes: str = ""
    speed: Speed | None = None
    accuracy: Whole | None = None
    block: Whole | None = None
    endurance_defence: Whole | None = None
    reaction_defence: Whole | None = None
    will_defence: Whole | None = None
    bloodless: bool = False

    def template(self, key: str) -> Character:
        own = {"id": f"npc-{key}", "role": "template", "max_health": self.health}
        return Character.model_validate(self.__dict__ | own)


class Ruleset(Value):
    rolls: RollRules
    character: CharacterRules
    growth: GrowthRules
    armor: ArmorRules
    inventory: InventoryRules
    skirmish: SkirmishRules
    battlefield: BattlefieldRules
    healing: HealingRules
    catalogue: dict[Name, KnownTags]
    kits: dict[Name, Kit]
    bestiary: dict[str, Creature]
    definitions: dict[Name, ClearTags]

    # By identity, so that a ruleset is a cheap key for caches of what follows from it.
    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)


class CampaignRuleset(Ruleset):
    """The host's ruleset with one campaign's house rules and definitions on top."""

    host: Ruleset
    own_definitions: tuple[str, ...]
    secret_definitions: tuple[str, ...]


def host_of(ruleset: Ruleset) -> Ruleset:
    return ruleset.host if type(ruleset) is CampaignRuleset else ruleset
