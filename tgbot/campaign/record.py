"""A campaign as the bot stores it: the game, its people, its settings and its calendar."""

from datetime import date, datetime, time
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from rules.forecast.orders import Order
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.value import Permanent, Value
from tgbot.campaign.notebook.clocks import Clock

# What a setting in hours is when it is merely turned on.
USUAL_HOURS = {"remind_hours": 12, "deadline_hours": 24}


class CampaignSettings(Value):
    night_at: time
    zone: str
    rations: bool = False
    paused: bool = False
    hidden: bool = False  # NPCs' numbers are not shown
    remind_hours: int = 0  # 0: no reminders
    nights: bool = True  # the clock brings them
    auto: bool = False  # NPCs move by themselves
    deadline_hours: int = 0  # 0: a turn is waited for without end
    hints: bool = True  # a move that is told to the group gets buttons
    cards: bool = False  # «Персонажи» gives each hero a column

    @property
    def tz(self) -> ZoneInfo:
        return ZoneInfo(self.zone)


class Calendar(Value):
    next_night: datetime | None = None
    nights: int = 0  # how many the clock has brought
    last_night: datetime | None = None
    last_date: date | None = None  # local, in the zone that the campaign had then
    waiting_since: datetime | None = None  # for a move in battle, until a reminder is sent
    turn_since: datetime | None = None  # when the awaited turn or question began
    owed_since: tuple[tuple[int, datetime], ...] = ()  # by the number of each owed roll
    attended: int = 0  # the round of the battle in which a person last acted
    field_used: bool = False  # a battle has been fought on the battlefield


class Prompt(Value):
    """A question whose answer is free text, and fills a control's hole."""

    control: str  # `Control.json()`
    asked: datetime
    out_of_sight: bool = False  # asked in a private chat, about a group's game


class Record(Value):
    game: Campaign
    settings: CampaignSettings
    gms: tuple[int, ...]
    gms_left: Annotated[tuple[int, ...], Permanent] = ()  # known to have left the chat
    orders: tuple[Order, ...] = ()  # in the order in which they were given
    away: tuple[str, ...] = ()  # characters on autopilot
    overdue: str = ""  # the turn whose deadline has passed, as `calendar.turn_of` names it
    scene: str = ""
    notes: tuple[str, ...] = ()
    clocks: tuple[Clock, ...] = ()
    rests: int = 0  # nights that the GM has let pass
    people: Annotated[dict[int, str], Permanent]  # Telegram id to name
    usernames: Annotated[dict[str, int], Permanent] = Field(default_factory=dict)
    prompts: Annotated[dict[int, Prompt], Permanent] = Field(default_factory=dict)
    calendar: Annotated[Calendar, Permanent] = Calendar()
    # The thread of the latest play, for announcements.
    thread_id: Annotated[int | None, Permanent] = None
    title: Annotated[str, Permanent] = ""  # of its chat

    @property
    def day(self) -> int:
        """Of the game. Each night, of either kind, starts the next."""
        return 1 + self.calendar.nights + self.rests

    @property
    def gm_names(self) -> tuple[str, ...]:
        return tuple(self.people.get(gm, "Мастер") for gm in self.gms)

    @property
    def gm_on_call(self) -> int:
        return next((gm for gm in self.gms if gm not in self.gms_left), self.gms[0])

    def player_of(self, character: Character) -> int:
        """The GM plays NPCs, and heroes whom nobody has claimed."""
        return self.gm_on_call if character.is_npc or not character.owner else character.owner

    def player_name(self, character: Character) -> str:
        return self.people.get(character.owner, "") if character.owner else ""
