"""The journal, and what was taken back."""

from dataclasses import dataclass

from tgbot.campaign.journal import Entry


@dataclass(frozen=True)
class JournalListed:
    entries: tuple[Entry, ...]
    whole: bool


@dataclass(frozen=True)
class Undone:
    entry: Entry


JournalReport = JournalListed | Undone
