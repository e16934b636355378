"""A change in the making. A rule that refuses throws its draft away, so nothing is spent."""

from rules.model.battle import Battle, Fighter
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.events import Died, Event, Healed, Wounded
from rules.model.refusal import Refusal, Why

Outcome = tuple[Campaign, tuple[Event, ...]]


def living(character: Character) -> Character:
    if not character.alive:
        raise Refusal(Why.DEAD, who=character.name)
    return character


def battle_of(campaign: Campaign) -> Battle:
    if not campaign.battle:
        raise Refusal(Why.NO_BATTLE)
    return campaign.battle


class Draft:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.events: list[Event] = []

    def __getitem__(self, character_id: str) -> Character:
        return self.campaign.character(character_id)

    @property
    def outcome(self) -> Outcome:
        return self.campaign, tuple(self.events)

    @property
    def battle(self) -> Battle:
        return battle_of(self.campaign)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def take(self, outcome: Outcome) -> None:
        self.campaign = outcome[0]
        self.events += outcome[1]

    def set(self, **changes: object) -> None:
        self.campaign = self.campaign.evolve(**changes)

    def put(self, character: Character) -> Character:
        self.campaign = self.campaign.put(character)
        return character

    def set_battle(self, **changes: object) -> None:
        self.set(battle=self.battle.evolve(**changes))

    def fighter(self, fighter_id: str) -> Fighter:
        if fighter := self.battle.find(fighter_id):
            return fighter
        raise KeyError(fighter_id)

    def set_fighter(self, fighter_id: str, **changes: object) -> None:
        self.set(battle=self.battle.put(self.fighter(fighter_id).evolve(**changes)))

    def wound(self, character_id: str, damage: int, bleeding: bool = False) -> None:
        before, damage = self[character_id], max(damage, 0)
        after = self.put(before.evolve(health=max(before.health - damage, 0)))
        self.tell(Wounded(after, damage, bleeding))
        if not after.alive:
            self.tell(Died(after))

    def heal(self, character_id: str, amount: int) -> None:
        before = self[character_id]
        gained = min(max(amount, 0), before.max_health - before.health)
        self.tell(Healed(self.put(before.evolve(health=before.health + gained)), gained))
