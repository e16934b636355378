"""Conditions, «Справочник», house rules, the shop, owed rolls and allies."""

from dataclasses import dataclass
from typing import Literal

from rules.model.character import Character
from rules.model.definitions import Definition
from tgbot.campaign.reports.campaign import Withheld


@dataclass(frozen=True)
class TagsUnclear:
    """Tags that look like rules and are none."""

    who: Character | None  # None: of a definition or a trap
    name: str
    tags: tuple[str, ...]
    secret: bool = False


@dataclass(frozen=True)
class TagsRead:
    """A thing or a power that has just been written down or put on."""

    who: Character
    text: str
    what: Literal["thing", "spell", "technique"]
    secret: bool = False  # it is only a name here, and what that stands for is the GM's to know


@dataclass(frozen=True)
class ConditionsListed:
    who: tuple[Character, ...]


@dataclass(frozen=True)
class EntryShown:
    definition: Definition


@dataclass(frozen=True)
class ShopListed:
    buyer: Character | None


@dataclass(frozen=True)
class OwedListed:
    pass


@dataclass(frozen=True)
class AlliesListed:
    pass


Listing = ConditionsListed | EntryShown | ShopListed | OwedListed | AlliesListed


EffectReport = Withheld | TagsRead | Listing
