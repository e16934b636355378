"""The journal: its latest entries, and the rest a page at a time."""

from collections import Counter

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.transports.web.parts import Button, JournalRow, Panel, strip
from tgbot.transports.web.viewer import Viewer
from tgbot.views.journal import told

_PAGE = 30


def latest(viewer: Viewer, count: int = 5, skipped: int = 0) -> list[JournalRow]:
    """The newest first. An entry's id stays here: a gap between two would tell of a secret."""
    (listed,) = viewer.ask(ask.ShowJournal(skipped + count))
    entries = listed.entries[::-1][skipped:] if isinstance(listed, rp.JournalListed) else ()
    zone, found, at_once = viewer.seen.settings.tz, [], Counter[float]()
    for entry in reversed(entries):
        at, moment = entry.at.astimezone(zone), entry.at.timestamp()
        at_once[moment] += 1
        today = at.date() == viewer.now.astimezone(zone).date()
        heading = [at.strftime("%H:%M" if today else "%d.%m %H:%M"), entry.author]
        if entry.backstage:
            heading.append("втайне")
        if entry.undone:
            heading.append("отменено")
        key, title = f"{moment}-{at_once[moment]}", " · ".join(filter(None, heading))
        found.append(JournalRow(key, title, told(entry), entry.undone))
    return found[::-1]


def panel(viewer: Viewer, page: str) -> Panel:
    number = int(page) if page.isascii() and page.isdecimal() and len(page) < 5 else 0
    listed = latest(viewer, _PAGE + 1, number * _PAGE)
    turns = [Button("Позже", go=viewer.to(panel=f"journal:{number - 1}"))] if number else []
    if len(listed) > _PAGE:
        turns.append(Button("Раньше", go=viewer.to(panel=f"journal:{number + 1}")))
    return Panel("Журнал", strip("", turns), journal=listed[:_PAGE])
