"""Why a request is turned down before, or apart from, the rules of the game."""

from enum import Enum, auto


class Denial(Enum):
    NO_CAMPAIGN = auto()
    NOT_AN_ADMINISTRATOR = auto()
    GM_ONLY = auto()
    GM_BATTLE = auto()
    GM_SETTINGS = auto()
    GM_FIELD = auto()
    GM_HARM = auto()
    GM_WHILE_HIDDEN = auto()
    NOT_YOURS = auto()
    HAS_A_PLAYER = auto()
    LAST_GM = auto()
    NO_HEROES = auto()
    TOO_MANY_SAVED_ROLLS = auto()
    NOTHING_TO_IMPORT = auto()
    STALE_IMPORT = auto()
    NOTHING_TO_UNDO = auto()
    ALREADY_UNDONE = auto()
    CHANGED_SINCE = auto()
    UNDO_UNSEATS = auto()
    NO_SEAT = auto()
    ONLY_IN_PRIVATE = auto()
    ONLY_IN_GROUP = auto()
    GM_SHEET_IN_GROUP = auto()
    NO_PLAYER = auto()
    NPCS_MOVE_ALONE = auto()
    NOT_AWAY = auto()
    NO_POWERS = auto()
    NO_POTIONS = auto()
    EMPTY_BACKPACK = auto()
    NOWHERE_TO_GO = auto()
    ORDER_TOO_LONG = auto()
    TEXT_TOO_LONG = auto()
    SAME_NOTE = auto()
    TOO_MANY_NOTES = auto()
    NO_SUCH_NOTE = auto()
    NOTEBOOK_IN_PRIVATE = auto()
    EMPTY_NOTEBOOK = auto()
    NO_SUCH_PAGE = auto()
    NO_SUCH_LINE = auto()
    TOO_MANY_PAGES = auto()
    PAGE_TOO_LONG = auto()
    NOT_A_TABLE = auto()
    TOO_MANY_ROWS = auto()
    TABLES_TOO_DEEP = auto()
    NO_SUCH_CLOCK = auto()
    BAD_CLOCK = auto()
    TOO_MANY_CLOCKS = auto()


class Denied(Exception):
    """A reason and the facts that its wording needs."""

    def __init__(self, why: Denial, **facts: object) -> None:
        super().__init__(why)
        self.why, self.facts = why, facts
