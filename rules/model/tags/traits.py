"""What tags amount to."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from rules.model.character import Ability
from rules.notation.dice import NOTHING, Amount


class ItemKind(StrEnum):
    GEAR = "gear"
    LIGHT = "light"
    HEAVY = "heavy"
    RANGED = "ranged"
    SHIELD = "shield"
    LIGHT_ARMOR = "light_armor"
    HEAVY_ARMOR = "heavy_armor"
    POTION = "potion"
    MEDICINE = "medicine"
    RATION = "ration"


WEAPONS = (ItemKind.LIGHT, ItemKind.HEAVY, ItemKind.RANGED)
ARMORS = (ItemKind.LIGHT_ARMOR, ItemKind.HEAVY_ARMOR)


class Defence(StrEnum):
    """Named as the character's fields are."""

    BLOCK = "block"
    ENDURANCE = "endurance_defence"
    REACTION = "reaction_defence"
    WILL = "will_defence"


class Stat(StrEnum):
    """What a modifier can change. An `Ability` or a `Defence` has the value of its own stat."""

    ARMOR = "armor"
    ATTACK = "attack"
    DAMAGE = "damage"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    WILL = "will"
    SPEED = "speed"
    ACCURACY = "accuracy"
    BLOCK = "block"
    ENDURANCE = "endurance_defence"
    REACTION = "reaction_defence"
    WILL_DEFENCE = "will_defence"


DEFENCE_OF = {
    Ability.STRENGTH: Defence.ENDURANCE,
    Ability.DEXTERITY: Defence.REACTION,
    Ability.WILL: Defence.WILL,
}


class Resistance(Enum):
    HALF = auto()
    IMMUNE = auto()
    DOUBLE = auto()


class Until(Enum):
    BATTLE_END = auto()
    NIGHT = auto()
    WOUND = auto()
    ROLL = auto()


class Area(Enum):
    ALL = auto()
    FRONT = auto()
    ROW = auto()
    SELF = auto()


class Topic(Enum):
    """What a tag speaks of, which decides where it has a meaning."""

    THING = auto()
    AT_ONCE = auto()
    LASTING = auto()
    DURATION = auto()
    SECRECY = auto()
    MANNER = auto()  # of a power, in words that also describe things: «магия», «воля»
    TARGETS = auto()
    USES = auto()
    SAVE = auto()
    PRICE = auto()
    OTHER = auto()  # description, or the name of a definition
    UNCLEAR = auto()  # looks like a rule, and is none


class Harm(NamedTuple):
    amount: Amount
    element: str = ""  # as written: «огнём»


class Tick(NamedTuple):
    amount: Amount
    element: str
    heals: bool
    nightly: bool


class Unrolled(NamedTuple):
    """A duration in dice. They are rolled once, as the condition is put on."""

    unit: str  # «rounds» or «nights»
    amount: Amount
    times: int  # of the unit for each pip: 7 in «1д4 недели»


class Uses(NamedTuple):
    times: int
    daily: bool  # or else in a battle


@dataclass(frozen=True)
class Traits:
    kind: ItemKind = ItemKind.GEAR
    heavy: bool = False  # a ranged weapon can be, too
    one_handed: bool = False
    trifle: bool = False  # takes no place
    single_use: bool = False
    innate: bool = False  # claws or a hide: cannot be looted
    price: int | None = None

    harms: tuple[Harm, ...] = ()
    element: str = ""  # of damage that names none itself
    heals: Amount | None = None

    modifiers: tuple[tuple[Stat, int], ...] = ()
    natural_armor: int | None = None
    resistances: tuple[tuple[str, Resistance], ...] = ()
    ticks: tuple[Tick, ...] = ()
    skips: bool = False
    advantage: bool = False
    secret: bool = False

    rounds: int | None = None
    nights: int | None = None
    unrolled: tuple[Unrolled, ...] = ()
    until: tuple[Until, ...] = ()
    until_save: Ability | None = None

    defence: Defence | None = None
    ranged: bool | None = None
    magical: bool | None = None
    area: Area | None = None
    targets: int = 1
    ally: bool = False
    uses: Uses | None = None
    charges: int | None = None  # uses that never come back
    left: int | None = None  # of a thing's uses or charges, once it has been used
    save: Ability | None = None
    half: bool = False

    riders: tuple[str, ...] = ()  # the definitions that its other words name
    written: tuple[tuple[str, Topic], ...] = field(default=(), compare=False)

    def about(self, *topics: Topic) -> list[str]:
        return [tag for tag, topic in self.written if topic in topics]

    @cached_property
    def damage(self) -> Amount | None:
        return sum((harm.amount for harm in self.harms), NOTHING) if self.harms else None

    @cached_property
    def lasts(self) -> bool:
        """Whether it leaves a condition behind."""
        return bool(self.about(Topic.LASTING, Topic.DURATION))

    @cached_property
    def hinders(self) -> bool:
        """Whether any of what lasts is bad for the bearer."""
        return (
            self.skips
            or any(value < 0 for _, value in self.modifiers)
            or any(not tick.heals for tick in self.ticks)
            or any(how is Resistance.DOUBLE for _, how in self.resistances)
        )

    @cached_property
    def coated(self) -> bool:
        """Ruling: a weapon's harmful tags with a duration are for whoever it hits."""
        return self.kind in WEAPONS and self.hinders and bool(self.about(Topic.DURATION))

    @cached_property
    def castable(self) -> bool:
        """Ruling: a thing with uses is a power. A scroll, or a thing that only has targets or a
        save, is a power that uses the thing up."""
        does = self.harms or self.heals or self.lasts or self.riders
        aimed = does and (self.single_use or self.about(Topic.TARGETS, Topic.SAVE))
        if self.charges:
            return self.kind not in (ItemKind.POTION, ItemKind.MEDICINE, ItemKind.RATION)
        return bool(self.uses or (aimed and self.kind not in (*WEAPONS, *ARMORS, ItemKind.POTION)))

    @cached_property
    def battle_bound(self) -> bool:
        rounds = self.rounds or any(each.unit == "rounds" for each in self.unrolled)
        return bool(rounds or self.until_save) or Until.BATTLE_END in self.until


@dataclass(frozen=True)
class Power:
    """A spell, a technique, or what a thing can do so many times."""

    name: str
    is_spell: bool
    traits: Traits = field(default=Traits(), hash=False)
    item: str | None = None  # the thing that has it

    @property
    def damage(self) -> Amount | None:
        return self.traits.damage

    @property
    def heals(self) -> Amount | None:
        return self.traits.heals

    @property
    def ranged(self) -> bool:
        return bool(self.traits.ranged)

    @property
    def magical(self) -> bool:
        return self.is_spell if self.traits.magical is None else self.traits.magical

    @property
    def defence(self) -> Defence:
        return self.traits.defence or DEFENCE_OF[self.traits.save or Ability.DEXTERITY]

    @cached_property
    def friendly(self) -> bool:
        """Whether it is meant for one's own side."""
        own = self.traits
        if own.ally or own.heals or own.area is Area.SELF:
            return True
        hostile = own.area or own.harms or own.riders or own.hinders or own.save or own.defence
        return bool(own.about(Topic.LASTING)) and not hostile

    @cached_property
    def sharpened(self) -> bool:
        """Ruling: in «Выпад (1д6, меткость +5)» the bonus is the strike's own, and no condition."""
        own, striking = self.traits, (Stat.ATTACK, Stat.ACCURACY, Stat.DAMAGE)
        bonuses = sum(value > 0 and stat in striking for stat, value in own.modifiers)
        lasting = own.about(Topic.LASTING, Topic.DURATION)
        return 0 < bonuses == len(lasting) and not self.friendly
