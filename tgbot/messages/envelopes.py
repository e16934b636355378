"""What passes between a transport and the game."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from rules.model.campaign import Campaign
from rules.model.value import Value
from sheets_sync.tabs.read_only import ReadOnlyTab
from tgbot.campaign.person import Person
from tgbot.messages.field_picture import FieldPicture
from tgbot.messages.text import Text, compose, plain


@dataclass(frozen=True)
class Incoming:
    """A typed line, or a button press."""

    chat_id: int
    sender: Person
    text: str = ""  # without our own @username; another bot's command keeps its @
    press: str | None = None  # the button's data
    thread_id: int | None = None
    update_id: int | None = None
    username: str = ""  # the sender's, without its @
    private: bool = False
    reply_to: Person | None = None  # the person, never a bot, who is replied to or mentioned
    replies_to_bot: bool = False
    message_id: int | None = None  # its own, or of the message that the button is on
    replied_id: int | None = None
    replied_campaign: int | None = None  # in private: the game of our message that it replies to
    sent_at: datetime | None = None  # when it was written, or last edited; None: just now
    edited: bool = False  # it corrects the earlier text of `message_id`
    # Numbers of lines in `text.splitlines()`, from 0, that the writer set off in Telegram's way.
    quoted_lines: frozenset[int] = frozenset()
    monospace_lines: frozenset[int] = frozenset()
    chat_title: str = ""
    names_bot: bool = False  # our @username stood in the text
    gm_screen: bool = False  # on a GM's page: out of the group's sight, and answered there alone
    anonymous: bool = False  # an administrator who writes as the chat, under its id
    # Known only where `Dispatcher.wants_roster` asked for them.
    is_admin: bool = False
    gms_gone: bool = False


@dataclass(frozen=True)
class Answer:
    """How a request went. A toast is for the presser alone, 200 characters at most."""

    toast: str = ""
    fault: Exception | None = None  # the command crashed, and changed nothing
    refused: bool = False  # nothing ran, and its author was told why or asked back


Colour = Literal["primary", "success", "danger"]


class Key(Value):
    label: str
    data: str
    url: str = ""  # a link, which sends no data
    colour: Colour | None = None


Keyboard = tuple[tuple[Key, ...], ...]


class Simulation(Value):
    """An encounter to play out many times; its report is the message's text."""

    kind: Literal["simulation"] = "simulation"
    game: Campaign
    sides: tuple[tuple[tuple[str, int | None], ...], ...]  # ids, with slots where given
    counts: tuple[str, ...] = ()  # for each of those in turn, its dice if it has any
    on_field: bool
    distance: int | None = None
    ambush: bool = False


class Document(Value):
    kind: Literal["document"] = "document"
    filename: str
    text: str


class Photo(Value):
    kind: Literal["photo"] = "photo"
    data: str  # in base64


class Workbook(Value):
    """An audience's view of the campaign, as an .xlsx file."""

    kind: Literal["workbook"] = "workbook"
    filename: str
    stamp: str
    game: Campaign
    people: dict[int, str]
    views: tuple[ReadOnlyTab, ...]
    veiled: tuple[str, ...] = ()  # the ids of those who show a name alone
    cards: bool = False


# Made ready by `deferred.render` when the message is sent, outside any transaction.
Attachment = Annotated[
    FieldPicture | Simulation | Document | Photo | Workbook, Field(discriminator="kind")
]


class Secret(Value):
    """Only for someone who, when it is sent, is still in this campaign's chat."""

    campaign_id: int
    for_gm: bool = True  # and is still its GM


class Tap(Value):
    """The message whose button was pressed, and what the answer does to it."""

    message_id: int
    # append: goes under its results, beside the buttons that still work.
    # replace: goes under its results, in place of its buttons.
    # browse: takes its place, if it only showed something to the same person.
    manner: Literal["append", "replace", "browse", "apart"]


class Outgoing(Value):
    chat_id: int
    spans: Text
    thread_id: int | None = None  # a forum's topic; if negative, the comments under that post
    keyboard: Keyboard = ()
    silent: bool = False
    asks: bool = False  # wants a typed reply from whoever is mentioned
    keep: bool = False  # to a private chat: if that is closed, hold it until the person opens it
    secret: Secret | None = None
    view: str = ""  # what it shows, if it tells of no change: it may wait, or yield to a newer one
    attachment: Attachment | None = None
    tap: Tap | None = None
    asker: int = 0
    campaign_id: int | None = None  # the game that it belongs to, where a reply in private goes
    cause: int | None = None  # the typed message that it answers
    lasting: int = 0  # how many of its characters are results, which outlast a later edit
    entries: tuple[int, ...] = ()  # of the journal: what an /undo in reply to it can take back

    @property
    def text(self) -> str:
        return plain(self.spans)

    @property
    def of_campaign(self) -> int | None:
        return self.secret.campaign_id if self.secret else self.campaign_id


def notice(to: Incoming, text: str) -> Outgoing:
    """A transport's own word, in place of the game's answer or beside it."""
    return Outgoing(chat_id=to.chat_id, spans=compose([text]), thread_id=to.thread_id)
