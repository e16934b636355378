"""Everything that a seat can ask for: the rules' actions, and those about the campaign itself."""

from dataclasses import dataclass
from typing import Literal

from rules.model.actions.adventure import Check, Oppose
from rules.model.actions.fighting import Attack, Cast
from rules.model.actions.running import StartBattle
from rules.notation import Request
from rules.play import RuleAction
from tgbot.campaign.effect_reports import Listing
from tgbot.game.slow.actions import SlowAction
from tgbot.messages.text import Person


@dataclass(frozen=True, slots=True)
class StartGame:
    """Found a campaign in this chat, or greet the one that is on."""


@dataclass(frozen=True, slots=True)
class RollDice:
    request: Request


@dataclass(frozen=True, slots=True)
class SaveRoll:
    name: str
    formula: str | None  # None: delete it


@dataclass(frozen=True, slots=True)
class ListRolls:
    pass


# These need no campaign.
PersonalAction = StartGame | RollDice | SaveRoll | ListRolls


@dataclass(frozen=True, slots=True)
class TakeOver:
    """An administrator becomes the GM, if every GM has left."""


@dataclass(frozen=True, slots=True)
class NameGm:
    person: Person
    appointed: bool


@dataclass(frozen=True, slots=True)
class Introduce:
    """Remember the name of someone who is spoken of."""

    person: Person


@dataclass(frozen=True, slots=True)
class ChangeSetting:
    field: str
    value: object


@dataclass(frozen=True, slots=True)
class Undo:
    entries: tuple[int, ...] = ()  # none: the latest command


@dataclass(frozen=True, slots=True)
class Forget:
    pass


@dataclass(frozen=True, slots=True)
class AwaitText:
    """The speaker's next message goes in place of «…» in the line."""

    line: str


@dataclass(frozen=True, slots=True)
class Remark:
    """A caption, for the chat and the journal."""

    text: str


CampaignAction = TakeOver | NameGm | Introduce | ChangeSetting | Undo | Forget | AwaitText | Remark


@dataclass(frozen=True, slots=True)
class AskSheet:
    """A command never waits for Google: this leaves a request, and `tgbot.sheets` answers it."""

    kind: Literal["link", "status", "sync"]
    spreadsheet: str = ""


@dataclass(frozen=True, slots=True)
class Unlink:
    pass


@dataclass(frozen=True, slots=True)
class TurnSheet:
    cards: bool


@dataclass(frozen=True, slots=True)
class Export:
    pass


SheetAction = AskSheet | Unlink | TurnSheet | Export


@dataclass(frozen=True, slots=True)
class SeekParty:
    """Show the party that waits to be imported again, or look for one in the linked sheet."""


@dataclass(frozen=True, slots=True)
class AnswerImport:
    accepted: bool
    number: int | None = None  # of the preview; None: whichever waits


ImportAction = SeekParty | AnswerImport


@dataclass(frozen=True, slots=True)
class ShowCharacter:
    who: str
    part: Literal["card", "things", "health", "coins"] = "card"


@dataclass(frozen=True, slots=True)
class Show:
    part: Literal["party", "ground", "gms", "settings", "scene"]


@dataclass(frozen=True, slots=True)
class ShowTurn:
    """All that the speaker's awaited fighter, or this one, can do; or else who is awaited."""

    fighter: str | None = None


@dataclass(frozen=True, slots=True)
class ShowJournal:
    count: int | None  # None: all of it


@dataclass(frozen=True, slots=True)
class WeighChecks:
    """The odds of these rolls of one character."""

    checks: tuple[Check, ...]


@dataclass(frozen=True, slots=True)
class WeighOpposed:
    roll: Oppose


@dataclass(frozen=True, slots=True)
class WeighAttack:
    action: Attack | Cast
    on_field: bool = False


@dataclass(frozen=True, slots=True)
class Simulate:
    fight: StartBattle | None  # None: the battle that is on


@dataclass(frozen=True, slots=True)
class Consult:
    """Conditions, «Справочник», house rules, the shop, owed rolls or allies."""

    listing: Listing


# These change nothing.
Look = (
    ShowCharacter
    | Consult
    | Show
    | ShowTurn
    | ShowJournal
    | WeighChecks
    | WeighOpposed
    | WeighAttack
    | Simulate
)


@dataclass(frozen=True, slots=True)
class PassTime:
    """The nights and the safe day that are due."""


@dataclass(frozen=True, slots=True)
class Remind:
    pass


ClockAction = PassTime | Remind
Action = (
    RuleAction
    | PersonalAction
    | CampaignAction
    | SheetAction
    | ImportAction
    | Look
    | ClockAction
    | SlowAction
)
