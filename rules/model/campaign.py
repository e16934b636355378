"""Everything that the rules know about one group's game."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt

from rules.model import limits
from rules.model.battle import Battle, Fighter, ShieldQuestion, Skirmish
from rules.model.character import Character, Items, Role
from rules.model.refusal import Refusal, Why
from rules.model.value import Permanent, Value

HouseValue = bool | int | str | tuple[int, ...] | None


class Pile(StrEnum):
    """Named as the campaign's fields are."""

    GROUND = "ground"
    PURSE = "purse"


class Campaign(Value):
    # Begins each new id, so that others' rows in a sheet are never taken for ours.
    tag: Annotated[str, Permanent]
    issued: Annotated[int, Permanent] = 0
    issued_in_secret: Annotated[int, Permanent] = 0  # apart, or a gap in the ids would tell
    characters: tuple[Character, ...] = ()
    creatures: tuple[Character, ...] = ()  # the GM's own and changed entries of the bestiary
    ground: Items = ()
    ground_coins: NonNegativeInt = 0
    purse: Items = ()  # «общак»
    purse_coins: NonNegativeInt = 0
    mislaid: Items = ()  # cursed things that were struck off a list since the last night
    # Holders and names of things written down since then, while another had a cursed one so named.
    lookalikes: tuple[tuple[str, str], ...] = ()
    battle: Annotated[Battle, Field(discriminator="system")] | None = None
    safe_since: datetime | None = None
    safe_for: tuple[str, ...] = ()  # who is in the safe place; none: everybody
    # The GM's entries of «Справочник». Lines of text, since every command loads all of them.
    definitions: tuple[str, ...] = ()
    secret_definitions: tuple[str, ...] = ()
    house: tuple[tuple[str, HouseValue], ...] = ()  # keys of the ruleset, such as «rolls.danger»

    def fresh_id(self, secret: bool = False) -> tuple[Self, str]:
        """An id that is no number and is never issued again, even after an undo."""
        if secret:
            number = self.issued_in_secret + 1
            return self.evolve(issued_in_secret=number), f"{self.tag}-s{number}"
        return self.evolve(issued=self.issued + 1), f"{self.tag}-{self.issued + 1}"

    def find(self, character_id: str) -> Character | None:
        for character in self.characters + self.creatures:
            if character.id == character_id:
                return character
        return None

    def character(self, character_id: str) -> Character:
        for character in self.characters:
            if character.id == character_id:
                return character
        if creature := self.find(character_id):
            return creature
        raise KeyError(character_id)

    def put(self, character: Character) -> Self:
        """Replace the character with this id, or add it."""
        home = "creatures" if character.role is Role.TEMPLATE else "characters"
        by_id = {other.id: other for other in getattr(self, home)}
        by_id[character.id] = character
        return self.evolve(**{home: tuple(by_id.values())})

    def without(self, ids: Iterable[str]) -> Self:
        gone = set(ids)
        return self.evolve(
            characters=tuple(c for c in self.characters if c.id not in gone),
            creatures=tuple(c for c in self.creatures if c.id not in gone),
        )

    def pile(self, which: Pile) -> tuple[Items, int]:
        """Its things and its coins."""
        return getattr(self, which), getattr(self, f"{which}_coins")

    def with_pile(self, which: Pile, items: Items, coins: int) -> Self:
        low, high = limits.BOUNDS["coins"]
        if not low <= coins <= max(high, self.pile(which)[1]):
            raise Refusal(Why.OUT_OF_RANGE, field="coins", low=low, high=high)
        if len(items) > max(limits.ITEMS_ON_GROUND, len(self.pile(which)[0])):
            full = Why.GROUND_FULL if which is Pile.GROUND else Why.TOO_MANY_ITEMS
            raise Refusal(full, limit=limits.ITEMS_ON_GROUND)
        return self.evolve(**{which.value: items, f"{which}_coins": coins})

    @property
    def roster(self) -> tuple[Character, ...]:
        """Players' characters, the dead, benched and retired ones too."""
        return tuple(c for c in self.characters if c.role is not Role.NPC)

    @property
    def party(self) -> tuple[Character, ...]:
        """The living heroes who are in play."""
        return tuple(c for c in self.characters if not c.is_npc and c.alive and not c.benched)

    @property
    def present(self) -> tuple[Character, ...]:
        """Those who fight, then the rest of the party and its allies."""
        fighting = (self.character(f.id) for f in self.battle.standing()) if self.battle else ()
        return tuple({c.id: c for c in (*fighting, *self.party, *self.allies)}.values())

    @property
    def question(self) -> ShieldQuestion | None:
        return self.battle.question if isinstance(self.battle, Skirmish) else None

    @property
    def sides(self) -> tuple[tuple[Character, ...], ...]:
        """Those who still fight on each."""
        standing = map(self.battle.standing, (0, 1)) if self.battle else ()
        return tuple([tuple([self.character(f.id) for f in side]) for side in standing])

    @property
    def named(self) -> tuple[Character, ...]:
        return tuple(c for c in self.characters if c.named)

    @property
    def allies(self) -> tuple[Character, ...]:
        return tuple(c for c in self.characters if c.ally and c.alive)

    def fighter(self, character_id: str) -> Fighter | None:
        """The character's part in the battle, while they still fight."""
        fighter = self.battle.find(character_id) if self.battle else None
        return fighter if fighter and not fighter.out else None
