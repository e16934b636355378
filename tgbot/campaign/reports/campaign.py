"""News of the campaign itself."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Withheld:
    """Stands where an audience may not learn that anything happened."""


@dataclass(frozen=True)
class Welcomed:
    gms: tuple[str, ...]
    new: bool
    in_private: bool = False


@dataclass(frozen=True)
class GmsListed:
    changed: bool


@dataclass(frozen=True)
class SettingsListed:
    next_night: datetime | None
    changed: str = ""  # the field


@dataclass(frozen=True)
class Forgotten:
    pass


CampaignReport = Welcomed | GmsListed | SettingsListed | Forgotten
