"""A change in the making. A rule that refuses throws its draft away, so nothing is spent."""

from collections.abc import Callable
from typing import TypeVarTuple

from rules.model.battle import Battle, Fighter
from rules.model.campaign import Campaign, Pile
from rules.model.character import Character, Items
from rules.model.effects.stats import Term
from rules.model.events import ConditionEnded, Died, Ending, Event, Healed, Wounded
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Until, read
from rules.notation.dice import NO_DICE, Dice

_Args = TypeVarTuple("_Args")
Outcome = tuple[Campaign, tuple[Event, ...]]


def living(character: Character) -> Character:
    if not character.alive:
        raise Refusal(Why.DEAD, who=character.name, npc=character.is_npc)
    return character


def battle_of(campaign: Campaign) -> Battle:
    if not campaign.battle:
        raise Refusal(Why.NO_BATTLE)
    return campaign.battle


class Draft:
    """What a rule works on: it changes `campaign`, and tells what happened."""

    def __init__(self, campaign: Campaign, ruleset: Ruleset, dice: Dice = NO_DICE) -> None:
        self.campaign, self.ruleset, self.dice = campaign, ruleset, dice
        self.events: list[Event] = []

    def __getitem__(self, character_id: str) -> Character:
        return self.campaign.character(character_id)

    @property
    def outcome(self) -> Outcome:
        return self.campaign, tuple(self.events)

    @property
    def battle(self) -> Battle:
        return self.campaign.battle or battle_of(self.campaign)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def untold(self, rule: Callable[["Draft", *_Args], object], *args: *_Args) -> list[Event]:
        """Run a rule as a step of its own, which sees no earlier events, and return its events."""
        rule(step := Draft(self.campaign, self.ruleset, self.dice), *args)
        self.campaign = step.campaign
        return step.events

    def set(self, **changes: object) -> None:
        self.campaign = self.campaign.evolve(**changes)

    def put(self, character: Character) -> Character:
        self.campaign = self.campaign.put(character)
        return character

    def change(self, character_id: str, **changes: object) -> Character:
        return self.put(self[character_id].evolve(**changes))

    def fresh_id(self, secret: bool = False) -> str:
        self.campaign, fresh = self.campaign.fresh_id(secret)
        return fresh

    def heap(self, pile: Pile, items: Items, coins: int = 0) -> None:
        held, had = self.campaign.pile(pile)
        if items or coins:
            self.campaign = self.campaign.with_pile(pile, held + items, had + coins)

    def set_battle(self, **changes: object) -> None:
        self.campaign = self.campaign.evolve(battle=self.battle.evolve(**changes))

    def fighter(self, fighter_id: str) -> Fighter:
        if fighter := self.battle.find(fighter_id):
            return fighter
        raise KeyError(fighter_id)

    def set_fighter(self, fighter_id: str, **changes: object) -> None:
        changed = self.fighter(fighter_id).evolve(**changes)
        self.campaign = self.campaign.evolve(battle=self.battle.put(changed))

    def end(
        self, character_id: str, which: Callable[[str], object], why: Ending = Ending.REMOVED
    ) -> None:
        """Take off the conditions that pass this test."""
        bearer = self[character_id]
        if gone := dict.fromkeys(filter(which, bearer.conditions)):
            kept = tuple(text for text in bearer.conditions if text not in gone)
            bearer = self.put(bearer.evolve(conditions=kept))
            self.events += [ConditionEnded(bearer, text, why) for text in gone]

    def wake(self, character_id: str) -> None:
        """After a wound."""
        self.end(character_id, lambda text: Until.WOUND in read(text).until, Ending.WOUND)

    def wound(
        self, character_id: str, damage: int, cause: Term | None = None, down_to: int | None = None
    ) -> None:
        """`down_to` is the health that is left, where the wound is part of a larger sum."""
        before, damage = self[character_id], max(damage, 0)
        left = max(before.health - damage, 0) if down_to is None else down_to
        after = self.put(before.evolve(health=left))
        self.tell(Wounded(after, damage, cause))
        if not after.alive:
            self.tell(Died(after))
        elif damage and after.conditions:
            self.wake(character_id)

    def heal(self, character_id: str, amount: int, cause: Term | None = None) -> None:
        before = self[character_id]
        gained = min(max(amount, 0), before.max_health - before.health)
        self.tell(Healed(self.put(before.evolve(health=before.health + gained)), gained, cause))
