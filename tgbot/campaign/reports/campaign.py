"""News of the campaign itself: its GMs, settings and journal."""

from datetime import datetime

from rules.model.fact import BaseFact
from tgbot.campaign.journal import Entry


class Withheld(BaseFact):
    """Stands where an audience may not learn that anything happened."""


class Welcomed(BaseFact):
    gms: tuple[str, ...]
    new: bool
    in_private: bool = False


class GmsListed(BaseFact):
    changed: bool


class SettingsListed(BaseFact):
    next_night: datetime | None
    changed: str = ""  # the field


class Forgotten(BaseFact):
    pass


CampaignReport = Welcomed | GmsListed | SettingsListed | Forgotten


class JournalListed(BaseFact):
    entries: tuple[Entry, ...]
    whole: bool


class Undone(BaseFact):
    entry: Entry


JournalReport = JournalListed | Undone
