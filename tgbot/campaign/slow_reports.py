"""Facts of a game over days: orders, automatic play, the story so far, and the private seat."""

from dataclasses import dataclass
from datetime import datetime

from rules.forecast.orders import Order
from rules.model.actions.fighting import FighterAction
from rules.model.character import Character
from rules.model.refusal import Refusal
from tgbot.campaign.journal import Entry


@dataclass(frozen=True)
class OrderGiven:
    who: Character
    order: Order
    actions_left: int
    doubt: Refusal | None  # why it could not be carried out as things stand


@dataclass(frozen=True)
class OrderStands:
    who: Character
    order: Order | None
    cancelled: bool = False


@dataclass(frozen=True)
class OrdersOffered:
    """What could be ordered now, or with `more` added to the standing order."""

    who: Character
    legal: tuple[FighterAction, ...]
    user: int
    more: bool


@dataclass(frozen=True)
class OrderBegun:
    who: Character


@dataclass(frozen=True)
class OrderFailed:
    who: Character
    refusal: Refusal
    begun: bool  # its earlier deeds were done


OrderReport = OrderGiven | OrderStands | OrdersOffered | OrderBegun | OrderFailed


@dataclass(frozen=True)
class Autopilot:
    who: tuple[Character, ...]
    on: bool


@dataclass(frozen=True)
class PlayedFor:
    """Opens a hero's turn on autopilot."""

    who: Character


@dataclass(frozen=True)
class TurnOverdue:
    who: tuple[Character, ...]


@dataclass(frozen=True)
class Halted:
    rounds: int


@dataclass(frozen=True)
class Waiting:
    """Closes a turn's announcement."""

    deadline: datetime | None
    orders: bool  # some player could give one
    stalled: bool  # a hero who plays automatically is awaited, after an undo or a halt


AutomaticReport = Autopilot | PlayedFor | TurnOverdue | Halted | Waiting


@dataclass(frozen=True)
class SceneShown:
    changed: bool


@dataclass(frozen=True)
class NotesListed:
    pass


@dataclass(frozen=True)
class NoteChanged:
    text: str
    number: int
    added: bool


@dataclass(frozen=True)
class Shift:
    who: Character
    field: str
    was: int


@dataclass(frozen=True)
class Recap:
    """What has happened since a person last acted."""

    since: datetime | None  # None: they never have
    missed: int  # how many entries
    entries: tuple[Entry, ...]  # the latest few, of those or else of any
    shifts: tuple[Shift, ...]


@dataclass(frozen=True)
class NothingAwaited:
    pass


StoryReport = SceneShown | NotesListed | NoteChanged | Recap | NothingAwaited


@dataclass(frozen=True)
class Letter:
    """For one person's private chat, and no other audience."""

    user: int
    author: str
    text: str
    back: str  # whom to name in an answer: the author's hero, or «мастеру»


@dataclass(frozen=True)
class Whispered:
    to: tuple[str, ...]
    overheard: bool  # it was typed in the group


@dataclass(frozen=True)
class Game:
    id: int
    title: str  # of its chat
    gms: tuple[str, ...]
    hero: str
    solo: bool
    is_gm: bool


@dataclass(frozen=True)
class GamesListed:
    games: tuple[Game, ...]
    current: int | None


PrivateReport = Letter | Whispered | GamesListed
SlowReport = OrderReport | AutomaticReport | StoryReport | PrivateReport
