"""News of the campaign itself."""

from datetime import datetime

from rules.model.fact import BaseFact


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
