"""A character: a hero, an NPC or an entry of the bestiary."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from pydantic import NonNegativeInt, PositiveInt

from rules.model.value import Value

# An item is its own text, «Коготь зари (тяжёлое, 1д8)»; a stack is the same text repeated.
Items = tuple[str, ...]


class Role(StrEnum):
    HERO = "hero"
    RETIRED = "retired"
    NPC = "npc"  # a copy made for a battle, or a named one
    TEMPLATE = "template"  # an entry of the bestiary, which never fights itself


class Ability(StrEnum):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    WILL = "will"


class Place(StrEnum):
    HANDS = "hands"
    WORN = "worn"
    BELT = "belt"
    BACKPACK = "backpack"


class Pick(StrEnum):
    ABILITY = "ability"
    TALENT = "talent"  # +1 attack, a spell slot or a specialisation


class Talent(StrEnum):
    """Named as the character's fields are."""

    ATTACK = "attack"
    SPELL_SLOT = "spell_slots"
    SPECIALISATION = "specialisations"


class ShieldHabit(StrEnum):
    ASK = "ask"
    LETHAL = "lethal"
    NEVER = "never"


class Owed(Value):
    """A danger roll that the GM or a trap has asked for."""

    number: int  # never issued again, so a button knows its own roll
    ability: Ability
    advantage: bool = False
    specialisation: str = ""
    bonus: int = 0
    needed: int | None = None
    trap: str = ""  # with its tags: what a failure brings


class Character(Value):
    id: str
    name: str
    role: Role = Role.HERO
    owner: int | None = None
    benched: bool = False  # its owner plays another character now
    captive: bool = False  # has surrendered, and can be searched
    ally: bool = False  # an NPC who travels with the party
    named: bool = False  # an NPC who is one person, and stays in the game between battles
    unmet: bool = False  # such an NPC, whom the group has yet to hear of
    secret: bool = False  # a creature that the GM prepared out of the group's sight, or its copy

    health: NonNegativeInt
    max_health: PositiveInt
    xp: NonNegativeInt = 0
    level: PositiveInt = 1  # the highest level whose gains were granted, whatever the XP
    picks: tuple[Pick, ...] = ()
    kitless: bool = False  # made in the game, and has yet to take a kit

    strength: int = 0
    dexterity: int = 0
    will: int = 0
    attack: int = 0
    spell_slots: NonNegativeInt = 0
    specialisations: str = ""
    spells: str = ""
    techniques: str = ""
    notes: str = ""
    secret_notes: str = ""  # the GM's alone, even once the creature is revealed

    # Battlefield stats; None means derived.
    speed: PositiveInt | None = None
    accuracy: int | None = None
    block: int | None = None
    endurance_defence: int | None = None
    reaction_defence: int | None = None
    will_defence: int | None = None
    bloodless: bool = False

    hands: Items = ()
    worn: Items = ()
    belt: Items = ()
    backpack: Items = ()
    coins: NonNegativeInt = 0
    coin_dice: str = ""  # of an entry of the bestiary: rolled for each copy
    shield_habit: ShieldHabit = ShieldHabit.ASK

    # Like an item, each is its own text, «Яд (1 урон за раунд, 2 раунда)». It counts down.
    conditions: tuple[str, ...] = ()
    owed: tuple[Owed, ...] = ()
    used_in_battle: tuple[str, ...] = ()  # a spell's or a technique's name for each use
    used_charges: tuple[str, ...] = ()  # which never come back
    # Until the next night.
    used_today: tuple[str, ...] = ()
    dinner: bool = True
    dosed: bool = False
    spent_spells: tuple[str, ...] = ()

    def model_post_init(self, context: object, /) -> None:
        """A validator would run again for every character whenever the campaign changes."""
        if self.health > self.max_health:
            raise ValueError("health exceeds its maximum")

    @property
    def has_field_stats(self) -> bool:
        """Whether any is given, and not derived."""
        defences = (self.endurance_defence, self.reaction_defence, self.will_defence)
        given = (self.speed, self.accuracy, self.block, *defences)
        return self.bloodless or any(each is not None for each in given)

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def is_npc(self) -> bool:
        return self.role is not Role.HERO

    @property
    def is_creature(self) -> bool:
        return self.role in (Role.NPC, Role.TEMPLATE)

    @property
    def is_unknown(self) -> bool:
        """To the group, for which it does not exist."""
        return self.secret and (self.unmet or self.role is Role.TEMPLATE)

    @property
    def shown_notes(self) -> str:
        """For the one cell that there is. The group's view has no secret ones."""
        return self.secret_notes or self.notes

    @property
    def belongings(self) -> Items:
        return self.hands + self.worn + self.belt + self.backpack

    def bonus(self, ability: Ability) -> int:
        value: int = getattr(self, ability)
        return value

    def items(self, place: Place) -> Items:
        value: Items = getattr(self, place)
        return value

    def holding(self, place: Place, items: Items) -> Self:
        return self.evolve(**{place.value: items})


def names_of(characters: Iterable[Character]) -> str:
    return ", ".join(character.name for character in characters)
