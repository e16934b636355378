"""Conditions, «Справочник», house rules, the shop, owed rolls and allies."""

from typing import Literal

from rules.model.character import Character
from rules.model.definitions import Definition
from rules.model.fact import BaseFact
from tgbot.campaign.reports.campaign import Withheld


class TagsUnclear(BaseFact):
    """Tags that look like rules and are none."""

    who: Character | None  # None: of a definition or a trap
    name: str
    tags: tuple[str, ...]
    secret: bool = False


class TagsRead(BaseFact):
    """A thing or a power that has just been written down or put on."""

    who: Character
    text: str
    what: Literal["thing", "spell", "technique"]
    secret: bool = False  # it is only a name here, and what that stands for is the GM's to know


class ConditionsListed(BaseFact):
    who: tuple[Character, ...]


class EntryShown(BaseFact):
    definition: Definition


class ShopListed(BaseFact):
    buyer: Character | None


class OwedListed(BaseFact):
    pass


class AlliesListed(BaseFact):
    pass


Listing = ConditionsListed | EntryShown | ShopListed | OwedListed | AlliesListed


EffectReport = Withheld | TagsRead | TagsUnclear | Listing
