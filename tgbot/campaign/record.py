"""A campaign as the bot stores it: the game, its people, its settings and its calendar."""

from datetime import date, datetime, time
from typing import Self
from zoneinfo import ZoneInfo

from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.value import Value


class CampaignSettings(Value):
    night_at: time
    zone: str
    rations: bool = False
    paused: bool = False
    hidden: bool = False  # NPCs' numbers are not shown
    remind_hours: int = 0  # 0: no reminders

    @property
    def tz(self) -> ZoneInfo:
        return ZoneInfo(self.zone)


class Calendar(Value):
    next_night: datetime | None = None
    last_night: datetime | None = None
    last_date: date | None = None  # local, in the zone that the campaign had then
    waiting_since: datetime | None = None  # for a move in battle, until a reminder is sent


class Prompt(Value):
    """A question whose answer is free text, and completes this command line."""

    line: str
    asked: datetime


class Record(Value):
    game: Campaign
    settings: CampaignSettings
    gms: tuple[int, ...]
    people: dict[int, str]  # Telegram id to name
    prompts: dict[int, Prompt] = {}  # noqa: RUF012 - pydantic copies it
    calendar: Calendar = Calendar()
    thread_id: int | None = None  # the forum topic of the latest play, for announcements

    def hides(self, character: Character) -> bool:
        return self.settings.hidden and character.is_npc

    def unhidden(self) -> Self:
        """For what only the GM reads."""
        return self.evolve(settings=self.settings.evolve(hidden=False))

    def player_name(self, character: Character) -> str:
        return self.people.get(character.owner, "") if character.owner else ""
