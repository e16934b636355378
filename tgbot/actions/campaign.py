"""The campaign itself: its GMs, settings and journal."""

from rules.model.actions.base import BaseAction, Manner, May, Via
from tgbot.campaign.person import Person


class StartGame(BaseAction, may=May.STRANGER, manner=Manner.QUIET, via=Via.CHAT):
    """Found a campaign in this chat, or greet the one that is on."""


class TakeOver(BaseAction, may=May.ANYONE, manner=Manner.ALOUD, via=Via.WORDS):
    """An administrator becomes the GM, if every GM has left."""


class NameGm(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    person: Person
    appointed: bool


class Introduce(BaseAction, may=May.ANYONE, manner=Manner.ALOUD, via=Via.WORDS):
    """Remember the name of someone who is spoken of."""

    person: Person


class ChangeSetting(BaseAction, may=May.GM, manner=Manner.ALOUD):
    field: str
    value: object


class Undo(BaseAction, may=May.GM, manner=Manner.ALOUD):
    entries: tuple[int, ...] = ()  # none: the latest command


class Forget(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    pass


class AwaitText(BaseAction, may=May.ANYONE, manner=Manner.QUIET, via=Via.WORDS):
    """The speaker's next message fills the control's first hole."""

    control: str  # `Control.json()`


class Remark(BaseAction, may=May.ANYONE, manner=Manner.ALOUD, via=Via.WORDS):
    """A caption, for the chat and the journal."""

    text: str


CampaignAction = (
    StartGame | TakeOver | NameGm | Introduce | ChangeSetting | Undo | Forget | AwaitText | Remark
)
