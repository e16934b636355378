"""Everything that the rules know about one group's game."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Self

from pydantic import Field

from rules.model import limits
from rules.model.battle import Battle, Fighter
from rules.model.character import Character, Items, Role
from rules.model.refusal import Refusal, Why
from rules.model.value import Permanent, Value

HouseValue = bool | int | str | tuple[int, ...] | None


class Campaign(Value):
    # Begins each new id, so that others' rows in a sheet are never taken for ours.
    tag: Annotated[str, Permanent]
    issued: Annotated[int, Permanent] = 0
    issued_in_secret: Annotated[int, Permanent] = 0  # apart, or a gap in the ids would tell
    characters: tuple[Character, ...] = ()
    creatures: tuple[Character, ...] = ()  # the GM's own and changed entries of the bestiary
    ground: Items = ()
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

    def littered(self, items: Items) -> Self:
        """With these things on the ground as well."""
        if items and len(self.ground) + len(items) > limits.ITEMS_ON_GROUND:
            raise Refusal(Why.GROUND_FULL, limit=limits.ITEMS_ON_GROUND)
        return self.evolve(ground=self.ground + items) if items else self

    @property
    def roster(self) -> tuple[Character, ...]:
        """Players' characters, the dead, benched and retired ones too."""
        return tuple(c for c in self.characters if c.role is not Role.NPC)

    @property
    def party(self) -> tuple[Character, ...]:
        """The living heroes who are in play."""
        return tuple(c for c in self.characters if not c.is_npc and c.alive and not c.benched)

    @property
    def allies(self) -> tuple[Character, ...]:
        return tuple(c for c in self.characters if c.ally and c.alive)

    def fighter(self, character_id: str) -> Fighter | None:
        """The character's part in the battle, while they still fight."""
        fighter = self.battle.find(character_id) if self.battle else None
        return fighter if fighter and not fighter.out else None
