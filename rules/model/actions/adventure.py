"""What can be done to characters and their things, in a battle or outside one."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from rules.model.character import Ability, Items, Place, Role, ShieldHabit, Talent


@dataclass(frozen=True, slots=True)
class CreateHero:
    name: str
    abilities: tuple[int, ...]
    owner: int


@dataclass(frozen=True, slots=True)
class PlayAs:
    hero: str
    owner: int


@dataclass(frozen=True, slots=True)
class Equip:
    by: str
    kit: str


@dataclass(frozen=True, slots=True)
class Award:
    xp: int
    heroes: tuple[str, ...] = ()  # none: the party


@dataclass(frozen=True, slots=True)
class Choose:
    by: str
    choice: Ability | Talent
    text: str = ""  # names a specialisation or a spell


@dataclass(frozen=True, slots=True)
class Learn:
    by: str
    spells: str


@dataclass(frozen=True, slots=True)
class Retire:
    by: str


GrowthAction = CreateHero | PlayAs | Equip | Award | Choose | Learn | Retire


@dataclass(frozen=True, slots=True)
class SetFields:
    who: str
    values: Mapping[str, object]
    spill: bool = False  # what overfills a place drops to the ground, instead of being refused


@dataclass(frozen=True, slots=True)
class IssueId:
    """Reserve the next id, for a row of the sheet that is not a character yet."""


@dataclass(frozen=True, slots=True)
class Admit:
    """Make a character of values as they stand."""

    values: Mapping[str, object]
    role: Role = Role.HERO
    id: str | None = None  # None: a fresh one


@dataclass(frozen=True, slots=True)
class Newcomer:
    values: Mapping[str, object]
    replaces: str | None = None  # the id of a hero who has not played


@dataclass(frozen=True, slots=True)
class Bring:
    """Heroes who were made elsewhere. One who is replaced keeps what is not among `fields`."""

    newcomers: tuple[Newcomer, ...]
    fields: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Remove:
    who: str


@dataclass(frozen=True, slots=True)
class ChangeHealth:
    by: str
    amount: int
    relative: bool = True
    kind: str = ""  # of a loss, as it was said: «огнём»


@dataclass(frozen=True, slots=True)
class SetShieldHabit:
    by: str
    habit: ShieldHabit


EditAction = SetFields | IssueId | Admit | Bring | Remove | ChangeHealth | SetShieldHabit


@dataclass(frozen=True, slots=True)
class Take:
    by: str
    items: Items
    place: Place = Place.BACKPACK


@dataclass(frozen=True, slots=True)
class Put:
    by: str
    item: str
    count: int
    place: Place


@dataclass(frozen=True, slots=True)
class Drop:
    by: str
    item: str
    count: int


@dataclass(frozen=True, slots=True)
class Give:
    by: str
    to: str
    item: str
    count: int
    place: Place | None = None  # None: wherever is handiest


@dataclass(frozen=True, slots=True)
class Pay:
    by: str
    to: str
    coins: int


@dataclass(frozen=True, slots=True)
class ChangeCoins:
    by: str
    amount: int
    relative: bool = True


@dataclass(frozen=True, slots=True)
class Loot:
    by: str
    bodies: tuple[str, ...] = ()  # none: every NPC that can be searched


@dataclass(frozen=True, slots=True)
class ClearGround:
    pass


ThingAction = Take | Put | Drop | Give | Pay | ChangeCoins | Loot | ClearGround


@dataclass(frozen=True, slots=True)
class Night:
    rations: bool
    only: tuple[str, ...] = ()  # none: everybody


@dataclass(frozen=True, slots=True)
class FullRest:
    only: tuple[str, ...] = ()  # none: everybody
    night: bool = False  # it counts as one for conditions; the clock's own nights need no help


@dataclass(frozen=True, slots=True)
class Shelter:
    since: datetime | None  # None: the party leaves
    only: tuple[str, ...] = ()  # none: everybody


@dataclass(frozen=True, slots=True)
class Dine:
    by: str
    had: bool


@dataclass(frozen=True, slots=True)
class GiveMedicine:
    by: str
    patient: str


RestAction = Night | FullRest | Shelter | Dine | GiveMedicine


@dataclass(frozen=True, slots=True)
class Check:
    """A danger roll."""

    by: str
    ability: Ability
    advantage: bool = False
    specialisation: str = ""
    bonus: int = 0  # for the circumstances, on top of the ability
    needed: int | None = None  # None: the usual threshold


@dataclass(frozen=True, slots=True)
class Oppose:
    actor: Check
    defender: Check


RollAction = Check | Oppose
