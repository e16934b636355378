"""The journal, and what was taken back."""

from rules.model.fact import BaseFact
from tgbot.campaign.journal import Entry


class JournalListed(BaseFact):
    entries: tuple[Entry, ...]
    whole: bool


class Undone(BaseFact):
    entry: Entry


JournalReport = JournalListed | Undone
