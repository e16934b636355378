"""Limits that keep one campaign from exhausting the host. All lie well above real use."""

NAME_LENGTH = 40
ITEM_LENGTH = 120
TEXT_LENGTH = 2000
NOTES_LENGTH = 10_000
ITEMS_IN_PLACE = 500
ITEMS_ON_GROUND = 2000  # and in the common purse
MISLAID = 20
HEROES = 60
CREATURES = 100
FIGHTERS = 40
DISTANCE = 1000
TAGS = 16  # of one thing, power or condition
PRICE = 1_000_000
CELL_LENGTH = 32_767  # of a spreadsheet, in UTF-16 units
EFFECT_LENGTH = 240  # a condition, a definition or a trap, with its tags
CONDITIONS = 12  # different ones on one character
STACKS = 99
DEFINITIONS = 300  # the GM's own and changed ones
OWED_ROLLS = 10  # of one hero
ALLIES = 8

_BONUS = (-20, 20)
_STAT = (-99, 999)
BOUNDS: dict[str, tuple[int, int]] = {
    "max_health": (1, 9999),
    "xp": (0, 9999),
    "coins": (0, 999_999_999),
    "armor": (0, 30),
    "strength": _BONUS,
    "dexterity": _BONUS,
    "will": _BONUS,
    "attack": _BONUS,
    "spell_slots": (0, 50),
    "speed": (1, 20),
    "accuracy": _STAT,
    "block": _STAT,
    "endurance_defence": _STAT,
    "reaction_defence": _STAT,
    "will_defence": _STAT,
}
TERM = 99  # rounds or nights of a condition
