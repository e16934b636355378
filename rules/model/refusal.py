"""Why the rules say no. A refusal is raised before any die is rolled."""

from enum import Enum, auto


class Why(Enum):
    # Characters
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    TEXT_TOO_LONG = auto()
    OUT_OF_RANGE = auto()
    TOO_MANY_HEROES = auto()
    TOO_MANY_CREATURES = auto()
    BAD_ABILITIES = auto()
    DEAD = auto()
    NOT_A_HERO = auto()
    ONLY_A_TEMPLATE = auto()
    SAME_CHARACTER = auto()
    # Growth
    BAD_AWARD = auto()
    NOBODY_TO_AWARD = auto()
    NO_PICK = auto()
    ABILITY_AT_CAP = auto()
    SPECIALISATION_KNOWN = auto()
    ONE_SPECIALISATION = auto()
    TOO_EARLY_TO_RETIRE = auto()
    # Things
    ITEM_TOO_LONG = auto()
    TOO_MANY_ITEMS = auto()
    BAD_COUNT = auto()
    OPEN_BRACKET = auto()
    PLACE_FULL = auto()
    HANDS_FULL = auto()
    GROUND_FULL = auto()
    NO_SUCH_ITEM = auto()
    TOO_FEW_ITEMS = auto()
    ALREADY_THERE = auto()
    PART_OF_BODY = auto()
    TOO_FEW_COINS = auto()
    NOT_LOOTABLE = auto()
    NOTHING_TO_LOOT = auto()
    IN_BACKPACK = auto()
    NO_DRESSING_IN_BATTLE = auto()
    NOT_DRINKABLE = auto()
    # Healing and spells
    FULL_HEALTH = auto()
    NO_MEDICINE = auto()
    ALREADY_DOSED = auto()
    NO_SUCH_POWER = auto()
    SPELL_SPENT = auto()
    NO_SLOT_READY = auto()
    NO_EMPTY_SLOT = auto()
    TECHNIQUE_OFF_FIELD = auto()
    NEEDS_TARGET = auto()
    # Any battle
    NO_BATTLE = auto()
    BATTLE_IS_ON = auto()
    EMPTY_SIDE = auto()
    LISTED_TWICE = auto()
    TOO_MANY_FIGHTERS = auto()
    NOT_FIGHTING = auto()
    ALREADY_FIGHTING = auto()
    NOT_YOUR_TURN = auto()
    OWN_SIDE = auto()
    NOT_A_WEAPON = auto()
    NOT_IN_BACKPACK = auto()
    NOT_SEARCHING = auto()
    ALREADY_SEARCHING = auto()
    NO_NPCS = auto()
    NOT_NPC_TURN = auto()
    # Skirmish
    ONLY_IN_SKIRMISH = auto()
    ALREADY_ACTED = auto()
    SHIELD_PENDING = auto()
    NO_SHIELD_QUESTION = auto()
    SHOT_IN_MELEE = auto()
    TOO_FAR = auto()
    MOVE_TOO_LONG = auto()
    NO_MOVE_LEFT = auto()
    ALREADY_CLOSE = auto()
    BAD_DISTANCE = auto()
    NO_AMBUSH = auto()
    # Battlefield
    ONLY_ON_FIELD = auto()
    NO_SUCH_SLOT = auto()
    SLOT_TAKEN = auto()
    SIDE_FULL = auto()
    SLOT_NOT_ADJACENT = auto()
    TARGET_COVERED = auto()
    CANNOT_HIT = auto()
    ALREADY_AIMED = auto()
    ALREADY_DEFENDING = auto()
    SEARCH_NEEDS_WHOLE_TURN = auto()


class Refusal(Exception):
    """A reason and the facts that its wording needs."""

    def __init__(self, why: Why, **facts: object) -> None:
        super().__init__(why)
        self.why, self.facts = why, facts
